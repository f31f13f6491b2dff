"""The figures of a project: what draws each, from which tables, under which caption."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import pydantic
import yaml

from outlierlab.core.errors import InputError

CAPTIONS = jinja2.Environment(undefined=jinja2.StrictUndefined)
CAPTIONS.filters["thousands"] = lambda count: f"{int(count):,}"
CAPTIONS.filters["percent"] = lambda share: f"{float(share):.0%}"


class Drawing(pydantic.BaseModel, extra="forbid", frozen=True):
    """What a figure depends on. The caption is separate, so that editing it redraws nothing."""

    draw: str = pydantic.Field(pattern=r"^\w+(\.\w+)*:\w+$")
    """The function that returns the figure, as `package.module:function`."""
    data: list[str] = pydantic.Field(min_length=1)
    """The tables that the function takes, in order: `confusion` is tables/confusion.csv."""
    options: dict[str, Any] = {}
    """The function's keyword arguments."""


class Entry(Drawing, frozen=True):
    """One figure of a catalogue."""

    caption: str = pydantic.Field(min_length=1)
    """In the file, a Jinja template of the settings: `{{ synthetic.rows | thousands }} rows`."""
    answers: str = pydantic.Field(min_length=1)
    """The part of a paper, or the question, that the figure answers."""
    number: str = ""
    """The paper's own number, such as "3", or one of our series, such as "R3"."""
    title: str = ""
    """What the figure shows, as a heading. By default, `answers`."""
    alt: str = ""
    """Alternative text for readers who cannot see the figure. By default, the title."""

    @property
    def heading(self) -> str:
        return f"Figure {self.number}. {self.title}" if self.number else self.title


def read_catalog(files: Sequence[Path], settings: Mapping[str, Any]) -> dict[str, Entry]:
    """The entries of some YAML files by name, in order, with `settings` filled in to captions.

    A file may begin with `phrases`, which its captions use like settings.
    A bad entry raises an InputError that names its file and figure.
    """
    catalog: dict[str, Entry] = {}
    for file in files:
        known = dict(settings)
        for name, fields in _named_fields(file):
            if name == "phrases":
                for key, text in fields.items():
                    known[key] = CAPTIONS.from_string(text).render(known)
                continue
            where = f"{file}, figure {name}"
            if name in catalog:
                raise InputError(f"{where}: another figure has this name.")
            try:
                entry = Entry.model_validate(fields)
                caption = CAPTIONS.from_string(entry.caption).render(known)
            except pydantic.ValidationError as error:
                faults = [": ".join([*map(str, e["loc"]), e["msg"]]) for e in error.errors()]
                raise InputError(f"{where}: {'; '.join(faults)}") from None
            except jinja2.TemplateError as error:
                raise InputError(f"{where}: caption: {error}") from None
            title = entry.title or entry.answers
            texts = {"caption": caption, "title": title, "alt": entry.alt or title}
            catalog[name] = entry.model_copy(update=texts)
    return catalog


def _named_fields(file: Path) -> list[tuple[str, Any]]:
    """A file's names and their fields. Loaded as a dict, it would hide a repeated name."""
    loader = yaml.SafeLoader(file.read_text(encoding="utf-8"))
    try:
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise InputError(f"{file}: expected the names of figures, each with its keys.")
        return loader.construct_pairs(root, deep=True)
    except yaml.YAMLError as error:
        raise InputError(f"{file}: {error}") from None
