"""What each figure plots, read from its marks and labels, against its committed tables."""

import pytest

from outlierlab.display import draw
from tests.replication.figure_checks import (  # noqa: F401
    ABOUT,
    CATALOG,
    CHECKS,
    beyond,
    bhutada,
    committed,
    kurian,
)


@pytest.mark.parametrize("name", CATALOG)
def test_a_figure_shows_its_tables(name):
    assert name in CHECKS, f"Add a function with @checks({name!r}, ...) to figure_checks/."
    entry = CATALOG[name]
    CHECKS[name](draw.draw_figure(entry, [committed(table) for table in entry.data], ABOUT))


def test_every_check_has_a_figure():
    assert set(CHECKS) <= set(CATALOG)


def test_numbers_are_unique_and_ours_are_consecutive():
    numbers = [entry.number for entry in CATALOG.values()]
    assert len(set(numbers)) == len(numbers)
    ours = [number for number in numbers if number.startswith("R")]
    assert ours == [f"R{index + 1}" for index in range(len(ours))]
    assert all(entry.alt != entry.title for entry in CATALOG.values())
