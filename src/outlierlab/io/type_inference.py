"""What each column is: numbers, categories, or something to set aside."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from outlierlab.core.arrays import Floats, Indices
from outlierlab.core.errors import InputError
from outlierlab.io import identifiers, values
from outlierlab.io.cells import GAPS, Cells, Reason
from outlierlab.io.identifiers import FEW_VALUES, MOST
from outlierlab.io.values import matches

Feature: TypeAlias = Floats | pd.Categorical
Forced = Literal["keep", "number", "nominal"] | None
Reading = tuple[Feature | None, Reason | None]
"""A column's values, and why to set it aside, if it should be."""
SAMPLE = 1000
"""The cells that show how a column is spelt. More would cost time and seldom change the answer."""
BOUND = "^([<>]=?|[≤≥]) ?"


class Reader:
    """Interprets the columns of a table's cells, one at a time."""

    def __init__(
        self,
        cells: Cells,
        names: list[str],
        missing: Collection[str],
        decimal: str | None,
        lenient: bool = False,
        default_missing: bool = True,
    ) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f"the decimal mark must be '.' or ',', not {decimal!r}.")
        self.cells, self.names = cells, names
        self.unreadable: dict[str, pd.Series] = {}  # stays empty unless it is lenient
        self._lenient, self._default_missing, self._decimal = lenient, default_missing, decimal
        self._marks = {mark.strip().lower() for mark in missing}
        self._codes = pd.to_numeric([m.replace(",", ".") for m in self._marks], errors="coerce")
        self._notes: dict[str, dict[int, str]] = defaultdict(dict)
        samples = [column[:200] for column in cells.columns[:500]]
        text = [chunk for each in samples if each.type == pa.string() for chunk in each.chunks]
        points, commas = values.decimal_votes(pa.chunked_array(text, pa.string()))
        typed = (pc.cast(each, pa.string()) for each in samples if pa.types.is_floating(each.type))
        if (
            points
            or not (commas or cells.delimiter)
            or any(values.decimal_votes(t)[0] for t in typed)
        ):
            self._usual: str | None = "."
        else:
            self._usual = "," if commas else None

    def header(self, j: int) -> str | None:
        """The name in the file: "" for an empty header cell, None if there is no header."""
        return self.cells.names[j] if self.cells.names and self.cells.has_header else None

    def text(self, j: int) -> pd.Series:
        return pd.Series(pc.cast(self.cells.columns[j], pa.string()), dtype="str")

    def notes(self, used: Collection[int | None]) -> list[str]:
        """What was assumed about the columns `used`: a sentence for each kind of assumption."""
        lists = {
            sentence: some(f"{self.names[j]!r}{more}" for j, more in found.items() if j in used)
            for sentence, found in self._notes.items()
        }
        return [sentence.format(listed) for sentence, listed in lists.items() if listed]

    def feature(self, j: int, forced: Forced, leading: bool) -> Reading:
        """Read column `j`. `leading` says that no feature stands to its left."""
        column = self.cells.columns[j]
        if not forced and j in self.cells.unusable:
            return None, self.cells.unusable[j]
        if forced == "nominal" or (j in self.cells.categories and forced != "number"):
            result = self.categories(j)
            many = pd.Series(result).nunique() > max(FEW_VALUES, len(result) / 2)
            return result, Reason.IDENTIFIER if many and not forced else None
        if column.type != pa.string():
            return self._measured(j, forced, leading, column.to_numpy().astype(float, copy=False))
        text = self._known(j, values.MISSING_NUMBER, unnamed=GAPS)
        if forced != "number" and self._usual == "." and _are_choices(text):
            self._notes["Read as lists of choices, and so as categories: {}."][j] = ""
            return self.categories(j), None
        if 2 * matches(text[:SAMPLE], values.CLOCK).sum() > pc.count(text[:SAMPLE]).as_py():
            return self._clock(j, forced, text)
        if not forced and _are_padded(text[:SAMPLE].drop_null()):
            return None, Reason.IDENTIFIER
        numbers = self._parse(j, text)
        strays = np.flatnonzero(text.is_valid().to_numpy() & np.isnan(numbers))
        if not len(strays):
            return self._measured(j, forced, leading, numbers)
        return self._with_words(j, forced, text, numbers, strays)

    def _with_words(
        self, j: int, forced: Forced, text: pa.ChunkedArray, numbers: Floats, strays: Indices
    ) -> Reading:
        """A column with some text in it: numbers with faults, text to set aside, or categories."""
        name, sample = identifiers.words(self.header(j)), text.drop_null()[:SAMPLE]
        known, words = numbers[~np.isnan(numbers)], pd.Series(text, dtype="str")
        why = None if forced else identifiers.judge_text(name, words)
        few = len(strays) <= max(1, len(known) // 10) and len(known) > 1
        varied = len(pd.unique(known)) > max(FEW_VALUES, words.iloc[strays[:SAMPLE]].nunique())
        varied = varied and matches(sample, r"^\d+[A-Z]$").mean() < MOST  # not seats such as 12A
        quantities = values.are_quantities(sample, MOST)
        numeric = few or varied or (quantities and why in (Reason.IDENTIFIER, Reason.FREE_TEXT))
        plain = why is Reason.DATES or (why and identifiers.IDENTIFIER.fullmatch(name))
        if forced == "number" or (numeric and not plain):
            self._unreadable(j, strays, tolerable=forced == "number" or len(strays) < len(known))
            return self._measured(j, "number", False, numbers)
        if why:
            return None, why
        if quantities or 4 * len(known) > len(strays):
            mixed = "Read as categories, since they are not all numbers of one format: {}."
            self._notes[mixed][j] = f" ({words.iloc[strays[0]][:40]!r})"
        return self.categories(j), None

    def _parse(self, j: int, text: pa.ChunkedArray) -> Floats:
        """Text as numbers of one format. A cell that does not have it is NaN."""
        decimal, sample = self._decimal or self._usual, text[:SAMPLE].drop_null()
        grouped = (  # 987, 1.234, 12.500
            not decimal
            and self.cells.delimiter != ","
            and matches(sample, r"^-?\d{1,3}(\.\d{3})?$").all()
            and matches(sample, r"^-?\d{3}$").any()
        )
        if decimal != "," and not grouped:
            with suppress(pa.ArrowInvalid):
                pc.cast(sample, pa.float64())  # Arrow is slow to refuse a long column of words
                return pc.cast(text, pa.float64()).to_numpy()
        # Words, and codes such as "c12", need none of the slow passes below.
        if not (matches(text, r"\pN") & matches(text, values.NUMBER_START)).any():
            return np.full(len(text), np.nan)
        bounded = matches(text, BOUND)
        bare = values.bare_numbers(pc.replace_substring_regex(text, BOUND, ""))
        points, commas = values.decimal_votes(bare)
        if points != commas and not self._decimal:
            decimal = "." if points > commas else ","
        numbers = values.parse_numbers(bare, decimal or ".")
        unclear = matches(bare, "[.,]") & ~np.isnan(numbers)
        if (
            not decimal
            and unclear.any()
            and 2 * np.isfinite(numbers).sum() > pc.count(text).as_py()
        ):
            raise InputError(
                f"{self._cell(j, int(unclear.argmax()))}, which could have a decimal mark or a "
                "thousands mark. Give `decimal` ',' or '.'."
            )
        if bounded.any():
            exact = pd.unique(numbers[~bounded & ~np.isnan(numbers)])
            if len(exact) <= FEW_VALUES and not (exact % 1).any():  # classes: 1, 2, >2
                return np.where(bounded, np.nan, numbers)
            example = f" ({bounded.sum():,} such as {text[int(bounded.argmax())].as_py()[:40]!r})"
            self._notes["Read a value beyond a limit as the limit: {}."][j] = example
        return numbers

    def _measured(self, j: int, forced: Forced, leading: bool, numbers: Floats) -> Reading:
        """A column of numbers: measurements, codes for categories, or something to set aside."""
        name = identifiers.words(self.header(j))
        if self._marks and (coded := np.isin(numbers, self._codes)).any():
            numbers = np.where(coded, np.nan, numbers)
        known = numbers
        if not np.isfinite(numbers).all():
            if np.isinf(numbers).any() and not forced and identifiers.IDENTIFIER.fullmatch(name):
                return None, Reason.IDENTIFIER  # such as 12e999
            numbers = self.finite(j, numbers)
            known = numbers[~np.isnan(numbers)]
        if forced:
            return numbers, None
        if not len(known):
            words = self.categories(j)  # such as "none" and "unknown"
            return words, None if len(words.categories) > 1 else Reason.EMPTY
        if why := identifiers.judge_numbers(self.header(j), known, leading):
            return numbers, why
        named = identifiers.CODE.fullmatch(name) and identifiers.is_whole(known)
        if named and len(pd.unique(known)) <= min(FEW_VALUES, len(known) / 2):
            return self.categories(j), None
        if other := identifiers.doubt(name, known[:SAMPLE], leading):
            self._notes[f"Kept as numbers, but may be {other}: {{}}. See `ignore`."][j] = ""
        return numbers, None

    def _clock(self, j: int, forced: Forced, text: pa.ChunkedArray) -> Reading:
        """Readings such as 9:30: durations, categories such as the dilution 1:20, or times."""
        numbers = values.parse_clock(text)
        readings = text.filter(~np.isnan(numbers))
        named = identifiers.DURATION.fullmatch(identifiers.words(self.header(j)))
        if forced != "number" and not named:
            if len(readings.unique()) <= FEW_VALUES and matches(readings, r"^\d+:\d\d$").all():
                return self.categories(j), None
            beyond_a_day = matches(readings, r"^(\d+ day|(2[5-9]|[3-9]\d|\d{3,}):|\d+:\d\d[.,])")
            if not (forced or beyond_a_day.any() or matches(readings, "^00?:").all()):
                return None, Reason.TIMES_OF_DAY
        if len(strays := np.flatnonzero(text.is_valid().to_numpy() & np.isnan(numbers))):
            self._unreadable(j, strays, tolerable=True)
        return numbers, None

    def finite(self, j: int, numbers: Floats) -> Floats:
        """The numbers of column `j`, with infinite ones listed as unreadable and made NaN."""
        rows = np.flatnonzero(np.isinf(numbers))
        if not len(rows):
            return numbers
        if not self._lenient:
            at = self._cell(j, rows[0])
            raise InputError(f"{at}, which is infinite. Correct it, or give it as `missing`.")
        self._list(j, pd.Series(numbers[rows], rows).astype("str"))
        return np.where(np.isinf(numbers), np.nan, numbers)

    def _list(self, j: int, text: pd.Series) -> None:
        self.unreadable[self.names[j]] = pd.concat([self.unreadable.get(self.names[j]), text])

    def _unreadable(self, j: int, strays: Indices, tolerable: bool) -> None:
        """List these cells of a numeric column, or else refuse them."""
        if not (self._lenient and tolerable):
            more = f" (nor are {len(strays) - 1:,} more cells)" if len(strays) > 1 else ""
            raise InputError(
                f"{self._cell(j, strays[0])}, which is not a number in the column's one format and "
                f"unit{more}. Correct it, give it as `missing`, or name the column with `nominal` "
                "or `ignore`."
            )
        self._list(j, self.text(j).iloc[strays].str[:40])

    def _known(
        self, j: int, usual: Collection[str], unnamed: Collection[str] = ()
    ) -> pa.ChunkedArray:
        """Column `j` as text, with the user's marks for missing and the `usual` ones made null."""
        text = pc.cast(self.cells.columns[j], pa.string())
        marks = self._marks.union(usual if self._default_missing else ())
        marked = pc.is_in(pc.utf8_lower(text), pa.array(list(marks), pa.string()))
        note = self._notes["Read as missing: {}. `default_missing` turns the usual marks off."]
        note.pop(j, None)
        if not pc.any(marked).as_py():
            return text
        counts = pc.value_counts(text.filter(marked)).to_pylist()
        named = (each for each in counts if each["values"] not in unnamed)
        if listed := some("{counts:,} of {values!r}".format(**each) for each in named):
            note[j] = f" ({listed})"
        return pc.if_else(marked, None, text)

    def categories(self, j: int, shortest_merged: int = 3) -> pd.Categorical:
        """Categories of text. Spellings that differ only in letter case or spacing are one.

        Features keep short codes apart, since "AA", "Aa" and "aa" may well differ.
        """
        declared = self.cells.categories.get(j)
        usual = values.MISSING if declared is None else frozenset()
        if usual and "na" not in self._marks and _has_code_na(self.cells.columns[j]):
            usual -= {"na"}
            self._notes["Read 'NA' as a code like the others in {}. See `missing`."][j] = ""
        codes, found = pd.factorize(pd.Series(self._known(j, usual), dtype="str"))
        if declared is not None:
            positions = pd.Index(declared).get_indexer(found)
            if (positions < 0).any():
                where = self._cell(j, int((codes == positions.argmin()).argmax()))
                raise InputError(f"{where}, which its @attribute line does not declare.")
            return pd.Categorical.from_codes(np.append(positions, -1)[codes], declared)
        spellings = found.tolist()
        keys = [category_key(each, shortest_merged) for each in spellings]
        counts = np.bincount(codes[codes >= 0], minlength=len(keys)).tolist()
        by_count = sorted(zip(counts, spellings, keys, strict=True))
        commonest = {key: each for _, each, key in by_count}
        order = sorted(commonest, key=lambda key: (key.casefold(), key))
        if len(order) < len(keys):
            self._notes["Merged values of {} that differ only in letter case or spelling."][j] = ""
        positions = pd.Index(order, dtype="str").get_indexer(keys)
        names = pd.Index([commonest[key] for key in order], dtype="str")
        return pd.Categorical.from_codes(np.append(positions, -1)[codes], names)

    def _cell(self, j: int, row: int) -> str:
        text = str(self.cells.columns[j][row].as_py())[:40]
        return f"{self.cells.unit} {self.cells.lines[row]}, column {self.names[j]!r} has {text!r}"


def _are_choices(text: pa.ChunkedArray) -> bool:
    """Whether cells such as 1,3 list rising numbers, most of which also occur alone."""
    sample = text[:SAMPLE].drop_null()
    if not matches(sample, ",").any() or not matches(sample, r"^\d\d?(, ?\d\d?)*$").all():
        return False
    lists = [[int(part) for part in cell.split(",")] for cell in sample.to_pylist()]
    alone = [[part] in lists for part in {part for each in lists for part in each[1:]}]
    return all(each == sorted(set(each)) for each in lists) and 2 * sum(alone) >= len(alone)


def _are_padded(sample: pa.ChunkedArray) -> bool:
    """Whether cells are mostly distinct, and leading zeros give them all one length."""
    zeros = bool(matches(sample, r"^[='\"]*0\d{2,}\"?$").any())
    return (
        zeros
        and len(pc.utf8_length(sample).unique()) == 1
        and 2 * len(sample.unique()) > len(sample)
    )


def _has_code_na(column: pa.ChunkedArray) -> bool:
    """Whether NA stands among other codes in capitals, such as EU and APAC."""
    found = set(column.unique().drop_null().to_pylist())
    if "NA" not in found or len(found) < 2 or found & {"YES", "TRUE", "FALSE"}:
        return False
    return all(re.fullmatch("[A-Z]{2,5}", each) for each in found)


def category_key(text: str, shortest_merged: int = 1) -> str:
    """What two spellings of one category have in common. 1 and 1.0 are one; 7 and 007 are two."""
    whole, _, fraction = text.replace(",", ".").partition(".")
    if whole.lstrip("-").isdecimal() and fraction and not fraction.strip("0") and len(fraction) < 3:
        return whole
    if len(text) < shortest_merged:
        return text
    words = " ".join(unicodedata.normalize("NFKC", text).replace("\0", "").split())
    return re.sub(r"(?<=[^\W\d])\.$", "", words).casefold()


def some(items: Iterable[str], most: int = 12) -> str:
    """A list for a message, cut short if it is long."""
    items = list(items)
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
