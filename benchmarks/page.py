"""The measured parts of docs/performance.md. Each part of the benchmark has a marked section."""

import os
import re
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean

from tabulate import tabulate
from threadpoolctl import threadpool_info

from benchmarks.harness import Row
from outlierlab.core.files import save
from outlierlab.display.style import BLUE, WIDE, canvas, log_axis, name_rows, use_style

PAGE = Path(__file__).parents[1] / "docs/performance.md"
PACKAGES = ["numpy", "numba", "scikit-learn", "scipy", "faiss-cpu", "pyod"]
SLOW_SECONDS = 0.01  # below this, fixed costs in Python decide a comparison


def write(part: str, rows: list[Row]) -> None:
    """Rewrite the section of one part, and leave the rest of the page as it is."""
    packages = [*PACKAGES, "artlib"] if part == "named_detectors" else PACKAGES
    blocks = [table(rows), machine(packages)]
    if part == "search":
        blocks.insert(0, _markdown(search_summary(rows)))
        plot(rows)
    replace_section(part, "\n\n".join(blocks))


def replace_section(name: str, text: str) -> None:
    marked = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    page, count = marked.subn(
        lambda found: f"{found[1]}{text}\n{found[2]}", PAGE.read_text("utf-8")
    )
    if count != 1:
        raise SystemExit(f"{PAGE} should have one section marked <!-- {name} -->.")
    save(page, PAGE)


def machine(packages: list[str] = PACKAGES) -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    kernels = sorted({each["architecture"] for each in threadpool_info() if "architecture" in each})
    versions = [f"{name} {version(name)}" for name in packages]
    return (
        f"Measured on {len(os.sched_getaffinity(0))} cores of an {processor}, with OpenBLAS's "
        f"{' and '.join(kernels)} kernels; {', '.join(versions)}."
    )


def cells(row: Row) -> dict[str, str]:
    """One line of a table, by heading. Under a peer's name is its time over ours."""
    time = f"{row.seconds:.3g} s" if row.seconds >= 0.9995 else f"{1000 * row.seconds:.3g} ms"
    line = {"Work": row.work, "Threads": str(row.threads), "Time": time}
    line["Peak MB"] = f"{row.megabytes:,.0f}"
    if row.floor:
        line["Time over floor"] = f"{row.seconds / row.floor:.1f}x"
    for peer in row.peers:
        line[peer] = f"{row.ratio(peer):.1f}x"
        if peer in row.inexact:
            line[peer] += " (wrong)"
    return line


def table(rows: list[Row]) -> str:
    """The rows of one part, with the thread counts of each piece of work together."""
    order = list(dict.fromkeys(row.work for row in rows))
    return _markdown([cells(row) for row in sorted(rows, key=lambda row: order.index(row.work))])


def search_summary(rows: list[Row]) -> list[dict[str, str]]:
    def of(group: str, threads: int = 1) -> list[Row]:
        return [row for row in rows if row.group == group and row.threads == threads]

    figures = []
    for peer in ["faiss", "scikit-learn"]:
        mean = geometric_mean(row.ratio(peer) for row in of("gaussian"))
        figures.append(("Large Gaussian", f"{peer}, geometric mean", mean))
    most = max(row.threads for row in rows)
    for group, data in [("gaussian", "Large Gaussian"), ("shapes", "Other data")]:
        least = min(row.ratio() for row in of(group))
        figures.append((data, "the fastest exact peer, worst case", least))
        if most > 1:
            gains = [a.seconds / b.seconds for a, b in zip(of(group), of(group, most), strict=True)]
            beside = f"one thread when it has {most}, geometric mean"
            figures.append((data, beside, geometric_mean(gains)))
    slow = [row for row in rows if row.threads == 1 and row.ratio() * row.seconds >= SLOW_SECONDS]
    least = min(row.ratio() for row in slow)
    figures.append(("All that take a peer 10 ms", "the fastest exact peer, worst case", least))
    return [{"Data": data, "Beside": peer, "Speed": f"{x:.2f}x"} for data, peer, x in figures]


def plot(rows: list[Row]) -> None:
    use_style()
    compared = [row for row in rows if row.threads == 1]
    figure, (axes,) = canvas(WIDE, 0.7 + 0.2 * len(compared))
    for y, row in enumerate(compared):
        axes.plot([1, row.ratio()], [y, y], color=BLUE, marker="o", markevery=[1])
    axes.axvline(1, color="black", lw=0.8)
    log_axis(axes.xaxis, [1, 2, 5, 10, 20, 50, 100])
    name_rows(axes, [row.work for row in compared])
    axes.set_xlabel("Times as fast as the fastest exact peer, on one thread")
    figure.savefig(PAGE.with_suffix(".png"), metadata={"Software": None})


def _markdown(lines: list[dict[str, str]]) -> str:
    return tabulate(lines, "keys", "github", disable_numparse=True)
