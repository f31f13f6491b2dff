"""The figure of how far the reported rows are from ours."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from outlierlab.display.names import display
from outlierlab.display.style import WIDE, canvas, dots, name_rows

MISSING_LABELS = {
    "default": "Default protocol",
    "missing_keep": "Incomplete rows kept",
    "missing_zero": "Missing values set to zero",
}
EXPLANATION_LABELS = {
    "as_labelled": "As labelled",
    "transposed": "Classifiers and\nselectors transposed",
    "no_selection": "Selection had\nno effect",
    "shifted_labels": "No selection, and\nshifted labels",
}


def plot_reported_errors(diagnostics: pd.DataFrame) -> Figure:
    """Plot the errors of the rows without selection, and of each explanation of the other rows."""
    figure, (plain_axes, selection_axes) = canvas(WIDE, 2.9, columns=2, sharex=True)
    for index, (setting, label) in enumerate(MISSING_LABELS.items()):
        rows = diagnostics[(diagnostics.check == "error") & (diagnostics.setting == setting)]
        dots(plain_axes, rows, np.arange(len(rows)) + 0.2 * (index - 1), index, label)
    name_rows(plain_axes, rows.subject.map(display))
    rows = diagnostics[diagnostics.check == "explanation"]
    dots(selection_axes, rows, np.arange(len(rows)))
    name_rows(selection_axes, rows.subject.map(EXPLANATION_LABELS))
    plain_axes.set(title="The three rows without selection", xlim=(0, None))
    selection_axes.set_title("The nine rows with selection")
    figure.supxlabel("Mean absolute difference from the reported values (points)")
    figure.legend(loc="outside upper center", ncols=len(MISSING_LABELS))
    return figure
