"""Which columns name or date the rows. Only plain evidence counts: in doubt a column is kept."""

import re

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Floats
from outlierlab.io.cells import Reason
from outlierlab.io.values import is_date

FEW_VALUES = 12
"""So many distinct values may be categories whatever they look like, as the months are."""
MOST = 0.8
"""The share of cells that decides a column's kind. It leaves room for slips and odd entries."""
LONG_CODE = 100_000
"""Whole numbers with fewer than six digits are too often counts to be suspected as codes."""
SERIAL_DATES = 29_000, 55_000
"""The days from 1979 to 2050, as a spreadsheet counts them."""

_THING = (
    "(sample|patient|subject|case|record|row|obs|observation|participant|respondent|specimen|serial"
    "|customer|account|order|invoice|ticket|user|student|employee|phone|item|entry|animal|client"
    "|household|member|person|session|transaction)"
)
_COUNTER = "(no|nr|num|number|#|index|idx|ref|reference)"
_CODE = "(code|c[oó]digo|codice|key|zip|zipcode|postcode)"
# These patterns are matched against the whole of a name, as `words` spells it.
IDENTIFIER = re.compile(
    r"(.* )?(ids?|identifier|[ug]uid|uid|pid|mrn|barcode|accession|sku|isbn|ssn|row ?names?)\d*"
    rf"|id .*|(.* )?{_THING}(id|( {_COUNTER}| {_CODE})+)|(s|sl|sr) no|patient|subject|participant"
    r"|.{3,}nummer|\w{4,} ?nr|unnamed \d.*|index level \d"
)
CODE = re.compile(rf"(.* )?{_CODE}")
SUSPECT = re.compile(rf"{_THING}|(.* )?({_CODE}|{_COUNTER})")
AXIS = re.compile(
    r".*\b(age|day|depth|dose|hour|minute|month|rank|second|time|wave\w+|week|year)s?\b.*"
)
DURATION = re.compile(
    r".*\b(delay|duration|elapsed|lap|latency|length|min|minute|pace|runtime|sec|second|spent"
    r"|split|total|wait|waiting)s?\b.*"
)
DATE = re.compile(r"(date|datetime|timestamp|dob)( .*)?|.* (date|datetime|timestamp)")
MOMENT = re.compile(r".*\b(at|ts|epoch|unix|created|updated)\b.*")


def words(name: str | None) -> str:
    """A name in lower case, with a space between its words: "PatientID" is "patient id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z][a-z])", " ", name or "")
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def judge_text(name: str, text: pd.Series) -> Reason | None:
    """Why a column that is not numbers should be set aside, if it should."""
    known = text.dropna()
    sample, distinct = known.iloc[:: max(1, len(known) // 300)].tolist(), known.nunique()
    dates = [cell for cell in sample if is_date(cell)]
    serials = sum(
        cell.isdecimal() and SERIAL_DATES[0] < float(cell) < SERIAL_DATES[1] for cell in sample
    )
    long = all(len(cell) > 6 for cell in dates)  # not ranges such as "5-Sep"
    if (
        len(dates) > 1
        and len(dates) + serials >= MOST * len(sample)
        and (long or distinct > FEW_VALUES)
    ):
        return Reason.DATES
    share = distinct / len(known)
    coded = share > 0.5 or "id" in name.split() or re.search(r"\d", "".join(sample))
    if IDENTIFIER.fullmatch(name) and coded:  # a column "subject" may list school subjects
        return Reason.IDENTIFIER
    wordy = np.mean([len(cell.split()) for cell in sample]) > 3
    usual = 0.1 if wordy else 0.2 if name.endswith("name") else 0.5
    if (share == 1 and distinct > 3) or (distinct > FEW_VALUES and share > usual):
        return Reason.FREE_TEXT if wordy else Reason.IDENTIFIER
    return None


def judge_numbers(header: str | None, known: Floats, leading: bool) -> Reason | None:
    """Why a column with these `known` numbers should be set aside, if it should.

    `header` is "" for an empty header cell and None if there is no header. `leading` says that no
    feature stands to the column's left.
    """
    name, low, high = words(header), known.min(), known.max()
    unix = any(low / unit > 9e8 and high / unit < 2.2e9 for unit in (1, 1000))  # 1998 to 2039
    if (low > 10_000 and DATE.fullmatch(name)) or (unix and MOMENT.fullmatch(name)):
        return Reason.DATES
    if not is_whole(known):
        return None
    if IDENTIFIER.fullmatch(name) or header in ("...1", "level_0"):
        return Reason.IDENTIFIER
    if low >= 19000101 and high <= 20991231 and len(known) > 3:
        days = pd.to_datetime(
            pd.unique(known).astype(int).astype(str), format="%Y%m%d", errors="coerce"
        )
        return None if days.hasnans else Reason.DATES
    if leading and (header == "" or re.fullmatch(_COUNTER, name)) and distinct_share(known) > MOST:
        return Reason.ROW_NUMBERS
    if re.fullmatch(f"{_CODE}|(zip|post|postal) code", name) and len(pd.unique(known)) > FEW_VALUES:
        return Reason.IDENTIFIER
    start = low in (0, 1) or (leading and low > 2100)  # not years
    counts = start and high - low + 1 == len(known) >= 10 and (np.diff(known) == 1).all()
    return Reason.ROW_NUMBERS if counts and not AXIS.fullmatch(name) else None


def doubt(name: str, sample: Floats, leading: bool) -> str | None:
    """What a column that is kept as measurements may be instead."""
    if SERIAL_DATES[0] < sample.min() and sample.max() < SERIAL_DATES[1]:
        return "a spreadsheet's serial numbers for dates"
    if not is_whole(sample) or AXIS.fullmatch(name):
        return None
    exposed = (leading or sample[0] >= LONG_CODE) and len(sample) > FEW_VALUES
    return (
        "codes" if (exposed and distinct_share(sample) > MOST) or SUSPECT.fullmatch(name) else None
    )


def are_sample_codes(first: Floats, others: Floats) -> bool:
    """Whether a first column is mostly distinct and has six digits, while no other column has."""
    known = first[~np.isnan(first)]
    long = np.mean(known >= LONG_CODE) > MOST and is_whole(known) and distinct_share(known) > MOST
    return bool(long and len(others)) and not any((each >= LONG_CODE).any() for each in others)


def distinct_share(known: Floats) -> float:
    return len(pd.unique(known)) / len(known)


def is_whole(known: Floats) -> bool:
    return bool(known[0] % 1 == 0 and (known == np.floor(known)).all())
