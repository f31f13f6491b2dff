"""Reading a catalogue of figures, and what is said about a bad one."""

import pytest

from outlierlab.core.errors import InputError
from outlierlab.display.catalog import read_catalog

SETTINGS = {"synthetic": {"rows": 1000, "share": 0.05}}
GOOD = """
hubs:
  draw: some.module:hubs
  data: [hubness]
  answers: Section 2
  caption: >-
    $N_{k}$ of {{ synthetic.rows | thousands }} rows, {{ synthetic.share | percent }} outliers.
"""


def read(folder, *texts):
    files = [folder / f"{i}.yaml" for i in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
    return read_catalog(files, SETTINGS)


def test_entries_keep_their_order_and_get_their_settings(tmp_path):
    catalog = read(tmp_path, GOOD, GOOD.replace("\nhubs:", "\nanother:"))
    assert list(catalog) == ["hubs", "another"]
    assert catalog["hubs"].caption == "$N_{k}$ of 1,000 rows, 5% outliers."


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("  data:", "  option: {}\n  data:", "option: Extra"),
        ("  answers: Section 2\n", "", "answers: Field required"),
        ("[hubness]", "hubness", "data: .*list"),
        ("module:hubs", "module.hubs", "draw: "),
        ("synthetic.rows", "synthetic.row", "caption: .*'row'"),
        ("synthetic.share", "synthetic.shares", "caption: .*'shares'"),
        ("synthetic.rows | thousands", "seeds", "caption: 'seeds'"),
        ("percent }}", "percent }", "caption: "),
        (GOOD, "hubs:", "dictionary"),
        (GOOD, GOOD + GOOD, "another figure has this name"),
    ],
    ids=range(10),
)
def test_a_bad_entry_is_named_with_its_file(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=rf"0\.yaml, figure hubs: .*{cause}"):
        read(tmp_path, GOOD.replace(old, new))


def test_a_name_is_not_repeated_in_another_file(tmp_path):
    with pytest.raises(InputError, match=r"1\.yaml, figure hubs: another"):
        read(tmp_path, GOOD, GOOD)


@pytest.mark.parametrize("text", ["", "- hubs", "hubs: ["])
def test_a_file_that_is_no_catalogue(tmp_path, text):
    with pytest.raises(InputError, match=r"0\.yaml: "):
        read(tmp_path, text)
