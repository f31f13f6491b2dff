"""Where the table is among the rows: below a title and a header, above any notes or totals."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from outlierlab.core.arrays import Indices, Mask
from outlierlab.core.errors import InputError
from outlierlab.io.cells import Block, Cells
from outlierlab.io.values import MISSING_NUMBER, is_date, is_number

LOOK = 200
"""The rows examined at the top of a file, and the columns at either end: more than any title."""
FOOT = 20
"""The rows at the end that may be notes or totals."""
PREAMBLE = 3
"""The most rows of numbers that pass for part of a title. More may be a table of their own."""
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|(?P<grade>mean|average|median)):?")
Row = list[str]


class Fit(NamedTuple):
    """A row's cells, counted by how they compare with their columns."""

    native: int  # a number among numbers, a date among dates, or a category seen elsewhere
    foreign: int  # a word among numbers or dates
    rare: int  # a category seen nowhere else


class Profile:
    """What the columns usually hold, judged from a sample of rows."""

    def __init__(self, sample: list[Row]) -> None:
        self.sample, self.kinds = sample, []
        self.counts = [Counter(column) for column in zip(*sample, strict=True)]
        for column in zip(*sample, strict=True):
            known = [cell for cell in column if cell and cell.lower() not in MISSING_NUMBER]
            kinds = Counter(filter(None, map(_kind, known[-20:])))
            if kinds and 2 * kinds.total() >= len(known[-20:]):
                self.kinds.append(kinds.most_common(1)[0][0])
            else:
                self.kinds.append("category" if 0 < 2 * len(set(known)) <= len(known) else "text")

    def fit(self, row: Row) -> Fit:
        native = foreign = rare = 0
        # A header may recur in joined files, but among categories alone equal rows are usual.
        copies = self.sample.count(row) if "number" in self.kinds else row in self.sample
        for cell, kind, counts in zip(row, self.kinds, self.counts, strict=True):
            if not cell or kind == "text" or cell.lower() in MISSING_NUMBER:
                continue
            if counts[cell] > copies or (kind != "category" and _kind(cell) in (kind, "number")):
                native += 1
            elif kind == "category":
                rare += 1
            else:
                foreign += 1
        return Fit(native, foreign, rare)


def _kind(cell: str) -> str | None:
    if is_number(cell.lstrip("<>≤≥='\" ").rstrip('"')):
        return "number"
    return "date" if is_date(cell) else "quantity" if re.match(r"-?[\d.,]+ ?\D+$", cell) else None


def find_table(
    cells: Cells,
    header: bool | None,
    wanted: Collection[str],
    header_line: int | str | None = None,
    skip: Collection[int | str] = (),
) -> None:
    """Cut `cells` down to the data rows and name the columns. `wanted` are names the user gave.

    `header_line` and each item of `skip` is a line, or a range of lines such as "3-4".
    """
    filled = np.concatenate([_filled(block) for block in cells.blocks])
    keep = np.ones(len(filled), bool)

    def leave_out(rows: Mask | Indices | list[int], why: str) -> None:
        gone = np.zeros_like(keep)
        gone[rows] = True
        if (gone := gone & keep).any():
            count = f"{gone.sum():,} row{'s' * int(gone.sum() > 1)}"
            cells.notes.append(f"Left out {count} ({why}): {_where(cells, gone)}.")
            keep[gone] = False

    leave_out(_on_lines(cells, skip), "`skip`")
    named = _on_lines(cells, [] if header_line is None else [header_line]) & keep & (filled > 0)
    if header_line is not None and (cells.names is not None or header is False or not named.any()):
        raise InputError(f"{cells.unit} {header_line} cannot be its `header_line`.")
    if cells.names is None:
        leave_out(filled == 0, "empty")
        comments = _comments(cells, filled) & keep & ~named
        rows = np.flatnonzero(keep & ~comments)
        if not len(rows):
            raise InputError("it has no rows of data.")
        top = _rows(cells, rows[:LOOK])
        _refuse_prose(top, cells.delimiter == " ")
        wide = 2 * filled[rows] > np.median(filled[rows[len(rows) // 2 :]])
        full = [row for row, is_wide in zip(top, wide, strict=False) if is_wide] or top
        profile = Profile(full[min(len(full) // 2, FOOT) :])
        apart = np.append(False, np.diff(np.cumsum(filled == 0)[rows]) > 0)  # below an empty row
        block = np.flatnonzero(named[rows]).tolist()
        if not block and header is not False:
            block = _header(cells, rows, top, profile, wide, apart, header, wanted)
        first = next((i for i, row in enumerate(top) if wide[i] or _is_data(profile.fit(row))), 0)
        start = block[-1] + 1 if block else first
        heading = rows[block]
        if not block and header is not False and cells.widths is not None and rows[start]:
            above = rows[start] - 1  # a comment such as "# x y" names columns that spaces separate
            if comments[above] and cells.widths[above] - 1 == cells.widths[rows[start]]:
                heading = np.array([above] if cells.delimiter == " " else [], int)
        names, used = _names(cells, heading, profile, wanted)
        keep[used] = False
        leave_out(comments, "comments")
        leave_out(heading, "more of the header")
        leave_out(rows[:start], "above the table")
        for row in heading:
            leave_out(_copies(cells, row), "repeats of the header")
        leave_out(_footer(cells, keep, filled, profile), "totals or notes")
        cells.has_header = bool(len(heading))
        cells.kind += "" if cells.has_header else ", no header"
        cells.names = _aligned(cells, names, used, keep) if keep.any() else names
    if cells.delimiter and (tall := keep & np.append(np.diff(cells.lines) > 1, False)).any():
        cells.notes.append(f"A quoted cell runs over several lines from {_where(cells, tall)}.")
    if not keep.any():
        raise InputError(" ".join(["it has a header but no rows of data.", *cells.notes]))
    codes = [
        j for j, name in enumerate(cells.names) if _has([name], wanted) or str(j + 1) in wanted
    ]
    cells.keep_rows(keep, codes)


def _on_lines(cells: Cells, ranges: Iterable[int | str]) -> Mask:
    chosen = np.zeros(len(cells.lines), bool)
    for each in ranges:
        ends = re.fullmatch(r"(\d+)(?:-(\d+))?", str(each).strip())
        if not ends or not 0 < int(ends[1]) <= min(int(ends[2] or ends[1]), int(cells.lines[-1])):
            advice = f"Give one from 1 to {cells.lines[-1]}, or a range such as 3-4."
            raise InputError(f"it has no {cells.unit} {each!r}. {advice}")
        chosen |= (cells.lines >= int(ends[1])) & (cells.lines <= int(ends[2] or ends[1]))
    return chosen


def _where(cells: Cells, rows: Mask) -> str:
    lines = cells.lines[rows]
    runs = np.split(lines, np.flatnonzero(np.diff(lines) > 1)[:8] + 1)
    listed = [f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs[:8]]
    return f"{cells.unit}{'s' * (len(lines) > 1)} " + ", ".join(listed + ["..."] * len(runs[8:]))


def _filled(block: Block) -> Indices:
    """The number of non-empty cells in each row."""
    gappy = [column for column in block.columns if column.null_count]
    whole = np.full(len(block.lines), len(block.columns) - len(gappy))
    return sum((column.is_valid().to_numpy() for column in gappy), whole)


def _rows(cells: Cells, rows: Indices, every_column: bool = False) -> list[Row]:
    columns, found = range(max(len(block.columns) for block in cells.blocks)), list[Row]()
    shown = columns if every_column else [*columns[:LOOK], *columns[LOOK:][-LOOK:]]
    for block in cells.blocks:
        if (keep := np.isin(block.lines, cells.lines[rows])).any():
            parts = (block.column(j, keep).cast(pa.string()).to_pylist() for j in shown)
            found += [[cell or "" for cell in row] for row in zip(*parts, strict=True)]
    return found


def _matching(cells: Cells, j: int, pattern: str) -> Mask:
    """The rows whose text in column `j` has this pattern."""
    return np.concatenate(
        [
            pc.match_substring_regex(block.columns[j], pattern).fill_null(False).to_numpy()
            if j < len(block.columns) and block.columns[j].type == pa.string()
            else np.zeros(len(block.lines), bool)
            for block in cells.blocks
        ]
    )


def _comments(cells: Cells, filled: Indices) -> Mask:
    """Lines that start with # and show two signs of being no row, unlike "# of visits,age"."""
    marked = _matching(cells, 0, "^(#|```)")
    if cells.widths is None or marked.all() or not marked.any():
        return np.zeros_like(marked)
    uneven = cells.widths != np.bincount(cells.widths[~marked], filled[~marked] > 0).argmax()
    signs = [_matching(cells, 0, "^#( |$)"), uneven, (filled == 1) | (cells.delimiter == " ")]
    return marked & (np.sum(signs, axis=0) > 1)


def _copies(cells: Cells, row: int) -> Mask:
    """The rows that repeat this one, as in joined files, unless each name is also a value."""
    names = {j: name for j, name in enumerate(_rows(cells, np.array([row]), True)[0]) if name}
    words = {j: name for j, name in names.items() if not is_number(name)}
    same = np.full(len(cells.lines), len(words) > 1)
    fewest = len(same)
    for j, name in words.items():
        if same.sum() > 1:
            found = _matching(cells, j, rf"^\x{{feff}}?\Q{name.replace(chr(92) + 'E', '')}\E$")
            same, fewest = same & found, min(fewest, found.sum())
    return same & (same.sum() == fewest)


def _refuse_prose(top: list[Row], by_spaces: bool) -> None:
    """Prose is mostly words: in a cell or two on each line, or in lines of uneven length."""
    rows, wordy = [[cell for cell in row if cell] for row in top[-50:]], 0
    for row in rows:
        if (by_spaces or len(row) < 3) and len(words := " ".join(row).split()) > 3:
            few_numbers = 2 * sum(map(is_number, words)) < len(words)
            wordy += few_numbers and (by_spaces or not any(map(is_number, row)))
    lengths = Counter(map(len, rows))
    even = max(lengths.values()) > 0.8 * len(rows) and min(map(len, rows[len(rows) // 2 :])) > 1
    if 2 * wordy > len(rows) and not even:
        raise InputError("it reads as prose, not as a table. Give the file that holds the data.")


def _is_data(fit: Fit) -> bool:
    return fit.native > 0 and fit.native >= fit.foreign


def _has(row: Row, wanted: Collection[str]) -> bool:
    return any(
        name.strip().lower() in map(str.lower, row) for name in wanted if not is_number(name)
    )


def _header(
    cells: Cells,
    rows: Indices,
    top: list[Row],
    profile: Profile,
    wide: Mask,
    apart: Mask,
    header: bool | None,
    wanted: Collection[str],
) -> list[int]:
    """The positions in `top` of the block of rows that heads the data."""

    def unclear(*candidates: int) -> InputError:
        shown = (
            f"{cells.unit} {cells.lines[rows[i]]}: {' | '.join(top[i])[:70]}" for i in candidates
        )
        advice = "Give `header_line`, `skip` the rows that are not data, or turn `header` off."
        return InputError("its header is unclear. It may be\n  " + "\n  ".join([*shown, advice]))

    fits, sizes = [profile.fit(row) for row in top], [sum(map(bool, row)) for row in top]
    block: list[int] = []
    data = 0  # the rows since the last of `block`
    for i, (row, (native, foreign, rare)) in enumerate(zip(top, fits, strict=True)):
        named = _has(row, wanted) and not any(_has(top[k], wanted) for k in block)
        worded = wide[i] and foreign and not native
        if block and not data:  # units, or a further row of names
            marked = not native and all(c[0] in "([" or not c.strip("-:") for c in row if c)
            lone = not row[0] and foreign == sizes[i]
            below_title = apart[i] or named or (top[i - 1][0] and sizes[i] > sizes[i - 1])
            if marked or lone or foreign > 2 * native + 1 or (worded and below_title):
                block = [i] if apart[i] and sizes[i] != sizes[i - 1] and row[0] else [*block, i]
                continue
        elif wide[i] and not block and not data:  # the first full row
            numeric = not foreign and any(map(_kind, row))
            if named or (not numeric and (foreign + rare > native or not native)):
                block = [i]
                continue
        elif worded and row not in [top[k] for k in block]:  # names below rows with numbers
            plain = named or sizes[i] > max(sizes[:i])
            likely = (foreign > 1 and not block) or (apart[i] and (foreign > 1 or not block))
            varied = len(set(row) - {""}) > sizes[i] / 2
            if (plain or likely) and varied and any(map(_is_data, fits[i + 1 : i + 1 + PREAMBLE])):
                if data > PREAMBLE and not (plain and (apart[i] or foreign > 1)):
                    raise unclear(block[0] if block else 0, i)
                block, data = [i], 0
                continue
        data += bool(block or wide[i])
    if block:
        names = [name for name in top[block[0]] if name]
        grouped = block[0] and not apart[block[0]] and sizes[block[0] - 1] > 1
        return [block[0] - 1, *block] if grouped and len(set(names)) < len(names) else block
    first = int(wide[:LOOK].argmax())
    fit = fits[first]
    if header or _numbered(top[first], top[first + 1 : first + FOOT], fit):
        return [first]
    if 3 * fit.foreign > fit.native or (
        fit.rare > 1 and fit.rare == profile.kinds.count("category")
    ):
        raise unclear(first)
    return []


def _numbered(row: Row, below: list[Row], fit: Fit) -> bool:
    """Whether a row is a header such as 0, 1, 2 or sample, 400, 410, 420."""
    values, *others = (
        [float(cell) for cell in each if re.fullmatch(r"-?\d*\.?\d+", cell)]
        for each in [row, *below]
    )
    rising = [len(each) > 1 and all(a < b for a, b in pairwise(each)) for each in [values, *others]]
    if not rising[0] or not below:
        return False
    steps, fractions = set(np.diff(values).round(6)), [v % 1 > 0 for each in others for v in each]
    signs = [
        len(values) > 5,
        len(steps) == 1 and (len(values) > 2 or steps == {1}),
        len(below) > 1 and not any(v % 1 for v in values) and sum(fractions) > 0.8 * len(fractions),
        fit.foreign + fit.rare > 0 or (not row[0] and all(each[0] for each in below)),
    ]
    return sum(signs) >= (3 if np.mean(rising[1:]) > 0.8 else 2)


def _names(
    cells: Cells, heading: Indices, profile: Profile, wanted: Collection[str]
) -> tuple[Row, Indices]:
    """The names, and the rows that give them: the fullest, or all if it cannot name each column."""
    rows = [[" ".join(cell.split()) for cell in row] for row in _rows(cells, heading, True)]
    if not rows:
        return [""] * max(len(block.columns) for block in cells.blocks), heading
    foreign = [profile.fit(row).foreign for row in _rows(cells, heading)]
    close = np.append(np.diff(heading) == 1, True)
    ranks = [(_has(r, wanted), sum(map(bool, r)), foreign[i], close[i]) for i, r in enumerate(rows)]
    best = ranks.index(max(ranks))
    names = rows[best]
    if cells.delimiter == " " and names[0] == "#" and cells.widths is not None:
        names, cells.widths[heading[best]] = [*names[1:], ""], cells.widths[heading[best]] - 1
    complete = len(set(filter(None, names))) >= sum(map(any, zip(*rows, strict=True)))
    merged = best and any(a and a == b for a, b in zip(rows[best - 1], names, strict=True))
    if len(rows) == 1 or (complete and not merged):
        return names, heading[[best]]
    # A name above several columns stands in the first of them.
    groups = [pd.Series(row).replace("", None).ffill().fillna("") for row in rows[:-1]]
    parts = zip(*groups, rows[-1], strict=True)
    joined = (" ".join(dict.fromkeys(filter(None, each))) for each in parts)
    return [name * any(own) for name, *own in zip(joined, *rows, strict=True)], heading


def _footer(cells: Cells, keep: Mask, filled: Indices, profile: Profile) -> list[int]:
    """The last rows, as long as each is labelled as a total, holds sums, or is a lone remark."""
    rows, footer, above = np.flatnonzero(keep)[1:][-FOOT:], list[int](), keep.copy()
    usual = np.median(filled[keep]) if len(rows) else 0
    gaps = np.flatnonzero(filled == 0)
    gaps = gaps[gaps > keep.argmax()]
    for i, row in reversed(list(zip(rows, _rows(cells, rows), strict=True))):
        j, text = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
        fit, above[i] = profile.fit(row), False
        apart = bool(((gaps < i) & (gaps >= rows[0] - 1)).any())
        total = TOTAL.fullmatch(text.lower())
        graded = total and total["grade"] and profile.kinds[j] == "category" and filled[i] >= usual
        labelled = total and not graded and not _matching(cells, j, f"^{text}$")[above].any()
        short = cells.widths is not None and cells.widths[i] < usual
        worded = fit.foreign or short or re.match(r"\w+: |\*|(\S+ ){3}", text)
        remark = not fit.native and (filled[i] == 1 < usual and worded)
        remark = remark or (apart and not fit.native and (2 * filled[i] <= usual or fit.foreign))
        if not (labelled or remark or (apart and _sums(cells, row, above))):
            break
        footer.append(i)
    return footer


def _sums(cells: Cells, row: Row, above: Mask) -> bool:
    """Whether each number in the row is the sum or the mean of the column above it."""
    numbers = {j: cell for j, cell in enumerate(row[:LOOK]) if re.fullmatch(r"-?\d+\.?\d*", cell)}
    summed = False
    for j, cell in numbers.items():
        column = pd.to_numeric(cells.column(j, above).to_pandas(), errors="coerce")
        is_sum, is_mean = np.isclose(float(cell), [column.sum(), column.mean()], rtol=1e-4, atol=0)
        if not is_sum and not is_mean:
            return False
        summed |= column.nunique() > 2
    return summed


def _aligned(cells: Cells, names: Row, heading: Indices, keep: Mask) -> Row:
    """Check that every row of a text file has the same fields, and match the names to them."""
    if cells.widths is None:
        return names
    usual = int(np.bincount(cells.widths[keep]).argmax())
    width = int(cells.widths[heading].max()) if len(heading) else usual
    if width == usual - 1 and cells.column(width, keep).null_count < keep.sum():
        first = [row[0] for row in _rows(cells, np.flatnonzero(keep)[:LOOK])]
        counted = all(map(str.isdecimal, first)) and first == sorted(first, key=int)
        if len(set(first)) < len(first) or not (counted or not any(map(is_number, first))):
            raise InputError(
                f"{cells.unit} {cells.lines[heading[0]]} has {width} names, but the rows below "
                f"have {usual} fields. Add the missing name."
            )
        cells.notes.append("The header is one name short: took column 1 for row names, as in R.")
        names, width = ["", *names[:-1]], usual
    wrong = keep & (cells.widths < min(usual, width))
    for j in range(width, len(names)):
        wrong |= keep & cells.column(j, np.ones_like(keep)).is_valid().to_numpy()
    if wrong.any():
        i = wrong.argmax()
        raise InputError(
            f"line {cells.lines[i]} has {cells.widths[i]} fields, but the table has {width} "
            f"(read as {cells.kind}). Mend or `skip` that line, or give the right `delimiter`."
        )
    return names[: max(width, 1)]
