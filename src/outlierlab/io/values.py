"""What the text of a cell means: a number in one spelling or another, a date, or nothing."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from outlierlab.core.arrays import Floats, Mask

MISSING = frozenset({"?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n", "(null)"})
# Among numbers these mean "missing" too. Among words they may be categories.
MISSING_NUMBER = MISSING | {"-", "--", "---", "\u2013", "\u2014", ".", "..", "none", "nil"}
MISSING_NUMBER |= {"missing", "unknown", "nd", "n.d.", *("*" * n for n in range(1, 9))}
MISSING_NUMBER |= {"#value!", "#div/0!", "#num!", "#ref!", "#null!"}

_SIGNS = "$£¥\u0e3f\u20a0-\u20c0%"  # the range is Unicode's block of currency signs
_CURRENCY = r"[A-Z]{1,2}\$|(?:AUD|BRL|CAD|CHF|CNY|DKK|EUR|GBP|INR|JPY|NOK|PLN|SEK|USD|Rs\.?|kr\.?) "
NUMBER_START = rf"^(\PL|{_CURRENCY})"  # a cell that starts otherwise is never a number
_RESPELLINGS = [
    (r"^=\"(.*)\"$|^'(.*)$", r"\1\2"),  # kept as text in a spreadsheet
    (rf"^(-?)(?:{_CURRENCY}) ?", r"\1"),
    (r"^([\d.,]+)-$", r"-\1"),  # a trailing minus
    (r"(\.\d*)[dD]([-+]\d+)$", r"\1e\2"),  # Fortran's exponent
]
_GAPS = " '\u2019\u00a0\u202f"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m|z|utc|gmt|[+-]\d\d:?(\d\d)?)?"
CLOCK = (
    r"^(?:(?P<days>\d+) days?,? )?(?:(?P<high>\d+):)?(?P<middle>\d+):(?P<low>[0-5]\d(?:[.,]\d+)?)$"
)
_DATE = re.compile(
    rf"^(([a-z]+,? )?(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?"
    rf"|(19|20)\d\d[-/]\d\d"
    rf"|\d\d?(st|nd|rd|th)?\.?[- ]?{_MONTH}([-, ]*\d{{2,4}})?"
    rf"|{_MONTH}[- ]\d\d?(st|nd|rd|th)?(,? \d{{4}})?"
    rf"|{_MONTH}[- ]\d{{4}})([t, ]+{_TIME})?|{_TIME})$",
    re.IGNORECASE,
)


def _number_pattern(decimal: str) -> str:
    group = "," if decimal == "." else "."
    lakhs = rf"[1-9]\d?([{group}]\d\d)+[{group}]\d{{3}}"  # as in India: 12,34,567
    whole = rf"(\d+|[1-9]\d{{0,2}}([{group}{_GAPS}]\d{{3}})+|{lakhs})"
    digits = rf"({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?"
    sign = "[-+\u2212]?"
    plain = rf"{sign}([{_SIGNS}] ?{sign})?{digits}([{_GAPS}]?[{_SIGNS}])?"
    return rf"^({plain}|\([{_SIGNS}]?{digits}\))$"


NUMBER = {mark: _number_pattern(mark) for mark in ".,"}
_UNIT = r"^([^\pL]*\d) ?(%|[\pL°][\pL/]{0,7}|[\pL/]{0,5}m[23])$"
_QUANTITY = (
    r"^[-+$£€]?(\d[\d,]*\.?\d*|[\d.]+,\d+)( [\pL°][\w/]{0,7}| ?%|[a-zµ]{1,3}|[KM]| ?(±|\+/-).*)?$"
    r"|^([4-9]|[12]\d)\d ?/ ?\d{2,3}$"  # a blood pressure
)
_MOST_UNITS = 5
"""With more endings than this, a column holds codes such as 04a and 06f."""
_ANY_NUMBER = re.compile("|".join(NUMBER.values()), re.ASCII)


def is_date(text: str) -> bool:
    return bool(_DATE.match(text))


def is_number(text: str) -> bool:
    return bool(_ANY_NUMBER.match(text))


def matches(text: pa.ChunkedArray, pattern: str) -> Mask:
    return pc.match_substring_regex(text, pattern).fill_null(False).to_numpy()


def are_quantities(text: pa.ChunkedArray, share: float) -> bool:
    """Whether this share of the cells are measurements: in mixed units, 9.1 ± 0.2, or 120/80."""
    units = pc.replace_substring_regex(text, r"\PL", "").unique()
    return matches(text, _QUANTITY).mean() > share and len(units) <= _MOST_UNITS


def decimal_votes(text: pa.ChunkedArray) -> tuple[int, int]:
    """How many cells are numbers only with a decimal point, and how many only with a comma."""
    point, comma = (matches(text, NUMBER[mark]) for mark in ".,")
    return int((point & ~comma).sum()), int((comma & ~point).sum())


def bare_numbers(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """The cells without the column's commonest unit. One with another unit or currency is null."""
    text = pc.utf8_normalize(text, "NFKC")
    if not matches(text, r"[^-\d.,]|-$").any():
        return text
    currency = pc.extract_regex(text, f"(?P<sign>{_CURRENCY}|[{_SIGNS[:-1]}])").flatten()[0]
    text = pc.if_else(_is_commonest(currency), text, None)
    for old, new in _RESPELLINGS:
        text = pc.replace_substring_regex(text, old, new)
    unit = pc.if_else(matches(text, _UNIT), pc.replace_substring_regex(text, _UNIT, r"\2"), "")
    unit = pc.if_else(matches(text, "[1-9]"), unit, None)  # zero is zero in any unit
    return pc.if_else(_is_commonest(unit), pc.replace_substring_regex(text, _UNIT, r"\1"), None)


def _is_commonest(text: pa.ChunkedArray) -> Mask:
    """Whether each cell is null or has the commonest value."""
    found, counts = pc.value_counts(text.drop_null()).flatten()
    if len(found) < 2:
        return np.ones(len(text), bool)
    return pc.equal(text, found[counts.to_numpy().argmax()]).fill_null(True).to_numpy()


def parse_numbers(text: pa.ChunkedArray, decimal: str) -> Floats:
    """The cells as numbers with this decimal mark, or NaN."""
    digits = pc.if_else(matches(text, NUMBER[decimal]), text, None)
    for old, new in [("^\\(|\u2212", "-"), (f"[^-+0-9eE{decimal}]", ""), (",", ".")]:
        digits = pc.replace_substring_regex(digits, old, new)
    return pc.cast(digits, pa.float64()).to_numpy()


def parse_clock(text: pa.ChunkedArray) -> Floats:
    """Readings such as 1:05:30 in the unit of their last field, or NaN."""
    fields = pc.extract_regex(pc.replace_substring_regex(text, r",(\d)", r".\1"), CLOCK).flatten()
    padded = (pc.utf8_lpad(field, 1, "0") for field in fields)
    days, high, middle, low = (pc.cast(field, pa.float64()).to_numpy() for field in padded)
    return ((24 * days + high) * 60 + middle) * 60 + low
