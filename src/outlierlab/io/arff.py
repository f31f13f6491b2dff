"""Weka's ARFF format, dense and sparse, with line numbers for messages."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO

import pyarrow as pa

from outlierlab.core.errors import InputError
from outlierlab.io.cells import Block, Cells, Reason, as_numbers, from_rows

TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}]|[^\s,{}%]+""")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def read_arff(opened: Callable[[], IO[bytes]]) -> Cells:
    lines = _tokens(opened)
    names: list[str] = []
    categories, unusable = {}, {}
    for line, tokens in lines:
        keyword = tokens[0].lower()
        if keyword == "@data":
            break
        if keyword == "@relation":
            continue
        if keyword != "@attribute" or len(tokens) < 3:
            raise InputError(f"line {line} should be @relation, '@attribute NAME TYPE' or @data.")
        kind = tokens[2].lower()
        if kind == "{":
            while tokens[-1] != "}" and (more := next(lines, None)):
                tokens += more[1]
            categories[len(names)] = list(dict.fromkeys(_value(each) for each in tokens[3:-1]))
        elif kind in ("string", "date"):
            unusable[len(names)] = Reason.DATES if kind == "date" else Reason.FREE_TEXT
        elif kind not in ("numeric", "real", "integer"):
            given = tokens[2]
            raise InputError(f"line {line} declares the type {given!r}, which is not supported.")
        names.append(_value(tokens[1]))
    zeros = [(categories.get(j) or ["0"])[0] for j in range(len(names))]
    blocks = partial(_blocks, opened, line if names else 0, zeros)
    cells = Cells.of("ARFF", blocks(""), partial(blocks, "?"))
    cells.names, cells.categories, cells.unusable, cells.retype = (
        names,
        categories,
        unusable,
        _retype,
    )
    return cells


def _blocks(
    opened: Callable[[], IO[bytes]], after: int, zeros: list[str], missing: str
) -> Iterator[Block]:
    rows = ((line, tokens) for line, tokens in _tokens(opened) if line > after)
    return from_rows((line, _row(line, tokens, zeros, missing)) for line, tokens in rows)


def _retype(cells: Cells) -> None:
    for j in set(range(len(cells.columns))) - {*cells.categories, *cells.unusable}:
        with suppress(pa.ArrowInvalid):  # a stray word is reported later, with its line
            cells.columns[j] = as_numbers(cells.columns[j])


def _tokens(opened: Callable[[], IO[bytes]]) -> Iterator[tuple[int, list[str]]]:
    with io.TextIOWrapper(opened(), encoding="utf-8-sig") as text:
        for number, line in enumerate(text, start=1):
            if tokens := [token for token in TOKEN.findall(line) if token[0] != "%"]:
                yield number, tokens


def _value(token: str, missing: str = "") -> str:
    if token[0] not in "'\"":
        return missing if token == "?" else token
    return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), token[1:-1]).strip()


def _row(line: int, tokens: list[str], zeros: list[str], missing: str) -> list[str]:
    if "{" in tokens[1:]:
        raise InputError(f"line {line} has a row weight, which is not supported. Remove it.")
    if tokens[0] != "{":
        if len(tokens) != len(zeros):
            raise InputError(
                f"line {line} has {len(tokens)} values for {len(zeros)} attributes. "
                "Write ? for a missing value, and quote values that hold spaces."
            )
        return [_value(token, missing) for token in tokens]
    row, indices, values = zeros.copy(), tokens[1:-1:2], tokens[2:-1:2]
    valid = all(index.isdecimal() and int(index) < len(row) for index in indices)
    if not valid or tokens[-1] != "}" or len(indices) != len(values):
        raise InputError(f"line {line} should be a sparse row, such as {{0 2, 3 yes}}.")
    for index, value in zip(indices, values, strict=True):
        row[int(index)] = _value(value, missing)
    return row
