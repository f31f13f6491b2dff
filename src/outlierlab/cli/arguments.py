"""The commands' options."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from outlierlab.core.version import __version__

COLUMN_OPTIONS = ["ignore", "keep", "nominal"]
READING = [*COLUMN_OPTIONS, "missing", "header", "decimal", "delimiter", "encoding", "sheet"]
READING += ["default_missing", "header_line", "skip"]
SAME_NAME = "label outlier method train contamination out report top repeats seed cores"
OPTIONS = {name: f"--{name}" for name in [*READING, *SAME_NAME.split()]}
"""The option for each Python keyword that the library's messages may name."""
OPTIONS |= {"n_neighbors": "--neighbors", "n_features": "--features", "scale": "--no-scale"}
OPTIONS |= {"default_missing": "--no-default-missing", "header_line": "--header-line"}
OPTIONS |= {"no_header": "--no-header"}
REPLICATION = Path("outlierlab-replication")
EXAMPLES = {
    "reproduce": ["outlierlab reproduce", "outlierlab reproduce my-copy --offline --cores 4"],
    "study": [
        "outlierlab study patients.csv --label diagnosis --outlier ill",
        "outlierlab study credit.arff --label class --outlier bad --out credit-study",
    ],
    "compare": [
        "outlierlab compare my_module:MyDetector --out comparison",
        "outlierlab compare pyod.models.ecod:ECOD --datasets my-data --out comparison",
    ],
    "detect": [
        "outlierlab detect readings.xlsx --out scores.csv --report scores.html",
        "outlierlab detect today.csv --train clean.csv --method antihub --ignore batch",
    ],
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"outlierlab: error: {message}. See `{self.prog} --help`.\n")


def _number(kind: type, least: float, most: float, what: str) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            if least <= kind(text) <= most:
                return kind(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not {what}")

    return convert


COUNT = _number(int, 1, 10**9, "a whole number of at least 1")
SEED = _number(int, 0, 2**31 - 1, "a seed")
SHARE = _number(float, 1e-9, 0.5, "a share above 0 and at most 0.5, or auto")


def _share(text: str) -> float | str:
    return text if text == "auto" else SHARE(text)


def _described(description: str, examples: list[str]) -> dict[str, Any]:
    return {
        "description": description,
        "epilog": "examples:\n" + "".join(f"  {example}\n" for example in examples),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }


class Command:
    """A subcommand, to which options are added as (flags and placeholder, help)."""

    def __init__(self, commands: Any, name: str, summary: str) -> None:
        self.parser = commands.add_parser(name, help=summary, **_described(summary, EXAMPLES[name]))

    def add(self, usage: str, text: str, **more: Any) -> None:
        *flags, placeholder = usage.split()
        self.parser.add_argument(*flags, metavar=placeholder, help=text, **more)

    def switch(self, flag: str, text: str, action: Any = "store_true") -> None:
        self.parser.add_argument(flag, action=action, help=text)


def parser() -> Parser:
    summary = "Replicate two papers on outlier detection, or try their methods."
    root = Parser("outlierlab", **_described(summary, [each[0] for each in EXAMPLES.values()]))
    root.add_argument("--version", action="version", version=f"outlierlab {__version__}")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    c = Command(commands, "reproduce", "Run the whole replication in a folder of its own.")
    c.add("directory DIR", "default: %(default)s", nargs="?", type=Path, default=REPLICATION)
    c.add("--settings FILE.yaml", "values that override config.yaml", type=Path)
    _workflow_options(c)

    summary = "Compare classifiers, selectors and detectors on a labelled table."
    c = Command(commands, "study", summary)
    _table_options(c, label_required=True)
    c.add("--out DIR", "default: the file's name with -study", type=Path)
    c.add("--features N", "features that a selector keeps (half, at most 5)", type=COUNT)
    c.add("--repeats N", "repeats of the folds (10; fewer on large tables)", type=COUNT)
    c.add("--seed N", "default: 1", type=SEED, default=1)
    _workflow_options(c)
    _reading_options(c)

    c = Command(commands, "detect", "Find the rows and cells of a table that stand out, if any do.")
    _table_options(c, label_required=False)
    methods = "consensus (default), iqr, knn_distance, antihub, lof, abod, ..."
    c.add("--method NAME", methods, default="consensus")
    c.add("--train CLEAN_FILE", "learn what is normal from these rows instead", type=Path)
    c.add("--out FILE.csv", "write every row with score, rank and is_outlier", type=Path)
    c.add("--cells FILE.csv", "write each suspect cell with its expected value", type=Path)
    c.add("--report FILE.html", "write a page with plots", type=Path)
    c.add("--top N", "rows to print (10)", type=COUNT, default=10)
    share = "flag a top share, such as 0.05; by default, auto, the evidence decides"
    c.add("--contamination SHARE", share, type=_share, default="auto")
    c.add("-k --neighbors K", "default: a tenth of the rows, from 5 to 200 (abod: 30)", type=COUNT)
    c.switch("--no-scale", "leave numeric columns in their own units")
    _reading_options(c)

    c = Command(commands, "compare", "Rank your own detectors against ours, on many data sets.")
    c.add("detectors MODULE:NAME", "a scikit-learn or PyOD detector, or a function", nargs="+")
    c.add("--datasets DIR", ".npz files with X and y (default: our benchmark)", type=Path)
    c.add("--out DIR", "where the tables and the figure go", type=Path, required=True)
    c.add("--seed N", "default: 1", type=SEED, default=1)
    c.add("--cores N", "default: all", type=COUNT)
    return root


def _table_options(c: Command, label_required: bool) -> None:
    c.add("file FILE", "CSV, TSV, .data, ARFF, xlsx or Parquet", type=Path)
    column = "the class column: a name, or a position from 1"
    c.add("--label COLUMN", column, required=label_required)
    c.add("--outlier VALUE", "an outlying class; may be repeated", action="append", default=[])


def _workflow_options(c: Command) -> None:
    c.switch("--offline", "open no connection")
    c.add("--cores N", "default: all", type=COUNT)
    c.add("--profile PROFILE", "a Snakemake profile: a folder, or 'slurm'")


def _reading_options(c: Command) -> None:
    several: dict[str, Any] = {"action": "append", "default": []}
    c.add("--ignore COLUMN", "set a column aside; may be repeated, like the next three", **several)
    c.add("--keep COLUMN", "use a column that would be set aside", **several)
    c.add("--nominal COLUMN", "read a column as categories", **several)
    c.add("--missing TEXT", "a further mark for a missing value, such as -999", **several)
    marks = "take NA, ? and the other usual marks for missing as they stand"
    c.parser.add_argument(
        "--no-default-missing", action="store_false", dest="default_missing", help=marks
    )
    c.switch("--header", "whether a row names the columns", argparse.BooleanOptionalAction)
    c.add("--header-line LINES", "the header's line, or a range such as 3-4")
    c.add("--skip LINES", "a line or a range to leave out; may be repeated", **several)
    c.add("--decimal MARK", "'.' or ','", choices=[".", ","])
    tab = {"tab": "\t", "\\t": "\t"}
    c.add("--delimiter CHAR", "one character, or 'tab'", type=lambda text: tab.get(text, text))
    c.add("--encoding NAME", "if not Unicode or Western European, such as cp1251")
    c.add("--sheet NAME", "default: the largest visible sheet")


def reading(options: argparse.Namespace) -> dict[str, Any]:
    """The options that `read_table` takes."""
    return {name: getattr(options, name) for name in READING}
