# The figures of feature selection. display/catalog.py explains the keys.

phrases:
  band_note: >-
    The band is the 95% interval without selection, corrected for the overlap between folds. Markers
    lie inside one another where the selectors agree.

features_kept:
  number: R15
  title: Accuracy against the number of features kept
  draw: outlierlab.replication.kurian.feature_selection.plots:plot_selector_curves
  data: [feature_selection]
  options: {experiment: features_kept, x_column: n_features, x_label: Features kept}
  answers: Kurian and Gladston Raj, Section 4.1
  alt: >-
    Six line charts of accuracy and malignant recall against the number of features, for each
    classifier.
  caption: >-
    Accuracy and malignant recall on the Wisconsin breast cancer data against the number of
    top-ranked features kept. Values are means over {{ seeds }} seeds of {{ protocol.repeats }} x {{
    protocol.folds }}-fold cross-validation. {{ band_note }}

irrelevant_columns:
  number: R16
  title: Feature selection among irrelevant columns
  draw: outlierlab.replication.kurian.feature_selection.plots:plot_selector_curves
  data: [feature_selection]
  options: {
    experiment: irrelevant_columns, x_column: added, x_label: Irrelevant columns added,
    log_scale: true}
  answers: Kurian and Gladston Raj, Section 2.2.1
  alt: >-
    Six line charts of accuracy and malignant recall against the number of irrelevant columns, for
    each classifier.
  caption: >-
    Accuracy and malignant recall after shuffled copies of the real columns are added to the
    Wisconsin breast cancer data, with all columns and with the top {{ protocol.n_features }} of
    each selector. The horizontal axis is logarithmic, apart from the step from 0. Values are means
    over {{ protocol.repeats }} x {{ protocol.folds }}-fold cross-validation. {{ band_note }}

wide_selection:
  number: R17
  title: Feature selection on real data sets of 500 columns or more
  draw: outlierlab.replication.kurian.feature_selection.plots:plot_wide_selection
  data: [feature_selection]
  answers: Kurian and Gladston Raj, Sections 2.2.1 and 4.1
  alt: >-
    Three dot plots, one for each classifier, of the gain in accuracy on each data set.
  caption: >-
    The change in accuracy when a classifier gets only the top-ranked columns of a real data set
    with 500 columns or more. Columns are ranked inside each training fold. Dots are paired means
    over {{ wide_selection.repeats }} x {{ protocol.folds }}-fold cross-validation. Lines are 95%
    intervals, corrected for the overlap between folds but not for the number of comparisons.
