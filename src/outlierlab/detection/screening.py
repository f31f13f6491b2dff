"""What is settled about a table's cells and columns before a detector sees them."""

import numpy as np
import pandas as pd

from outlierlab.core.arrays import Mask
from outlierlab.detection import invalid_cells
from outlierlab.detection.column_notes import describe_zeros, find_scaled_groups
from outlierlab.detection.drift import MANY, change, describe_shift
from outlierlab.detection.invalid_cells import Fault
from outlierlab.detection.wording import counted, shown
from outlierlab.io import Table


class Screening:
    """Finds faulty cells and changed columns, and makes codes for missing values NaN.

    Attributes
    ----------
    features, reference : DataFrame
        The rows to score and those to learn from, which are one object without a training table.
    changed : dict
        For each column that changed as a whole, how.
    lone_codes : list of int
        The rows with a code that occurs only once, and so may as well be a gross error.
    """

    def __init__(self, table: Table, train: Table | None) -> None:
        self.features = self.reference = table.features.copy(deep=False)
        if train is not None:  # its names may differ in letter case, or it may have none
            self.reference = train.features.set_axis(self.features.columns, axis=1)
        self.changed: dict[str, str] = {}
        self.lone_codes: list[int] = []
        self._notes: list[str] = []
        self._faults: list[Fault] = []
        self._alarms: dict[str, Mask] = {}
        for name, text in table.unreadable.items():
            if name in self.features:
                rows = text.index.to_numpy()
                self._faults.append(Fault(name, rows, text.to_numpy(), "which is not a number"))
        for name in self.features:
            self._remove_codes(name)
            column = self.features[name]
            if train is None:
                self._faults += invalid_cells.lone_categories(column)
            elif how := change(column, self.reference[name]):
                self.changed[name] = how
            else:
                found, self._alarms[name] = invalid_cells.against_training(
                    column, self.reference[name]
                )
                self._faults += found
                if how := describe_shift(column, self.reference[name]):
                    self._notes.append(f"Column {name!r} has shifted: {how}. It is still scored.")
            self._notes += describe_zeros(column)
        self._note_scaled_groups(train)

    def scored(self) -> list[str]:
        """The columns that count in the rows' scores: the unchanged ones, if there are any."""
        return [name for name in self.features if name not in self.changed] or list(self.features)

    def select_scored_columns(self) -> tuple[pd.DataFrame, pd.DataFrame | None]:
        """Those columns of the rows to score, and of the training rows if there are any."""
        names = self.scored()
        train = None if self.reference is self.features else self.reference[names]
        return self.features[names], train

    def faults(self) -> list[Fault]:
        """The faults in the scored columns."""
        scored = set(self.scored())
        return [fault for fault in self._faults if len(fault.rows) and fault.column in scored]

    def alarms(self) -> Mask:
        """The training rows that the rules would flag if they came as new rows."""
        masks = [mask for name, mask in self._alarms.items() if name not in self.changed]
        return np.logical_or.reduce([np.zeros(len(self.reference), bool), *masks])

    def notes(self) -> list[str]:
        """A sentence for each changed column and each code."""
        every = len(self.changed) == self.features.shape[1]
        effect = "No column is unchanged, so it is" if every else "It is left out of the scores."
        effect += " scored all the same." if every else ""
        changes = self.changed.items()
        return [*(f"Column {n!r} has changed: {how}. {effect}" for n, how in changes), *self._notes]

    def _note_scaled_groups(self, train: Table | None) -> None:
        """A group that is out of scale only in training must not be learnt as normal."""
        groups = find_scaled_groups(self.features)
        self._notes += [f"Column {key.column!r} {text}" for key, text in groups.items()]
        if train is None:
            return
        for key, text in find_scaled_groups(self.reference).items():
            if key not in groups:
                self._notes.append(f"In {train.path.name}, column {key.column!r} {text}")
                is_member = self.reference[key.grouping] == key.category
                self.reference[key.column] = self.reference[key.column].mask(is_member)

    def _remove_codes(self, name: str) -> None:
        column, usual = self.features[name], self.reference[name]
        known = [] if self.reference is self.features else invalid_cells.missing_codes(usual, usual)
        codes = sorted({*known, *invalid_cells.missing_codes(column, usual)})
        for code in codes:
            where = (column == code).to_numpy()
            if where.any():
                self._notes.append(
                    f"Column {name!r} has {shown(code)} in {counted(where.sum(), 'row')}. It looks "
                    "like a code for a missing value, and is treated as one."
                )
            if code not in known and where.mean() <= MANY:
                self._faults.append(invalid_cells.cells(column, where, "likely a code for missing"))
                if where.sum() == 1:
                    self.lone_codes.append(int(where.argmax()))
        if codes:
            self.reference[name] = usual.mask(usual.isin(codes))
            self.features[name] = column.mask(column.isin(codes))
