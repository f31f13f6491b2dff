# The figures of a study of a user's own table. display/catalog.py explains the keys.

phrases:
  dots: >-
    without feature selection, over stratified {{ protocol.repeats }} x {{ protocol.folds }}-fold
    cross-validation. Lines are 95% intervals corrected for the overlap between folds.

figure1_confusion_matrices:
  draw: outlierlab.evaluation.figures:confusion_matrices
  data: [confusion]
  answers: Which rows does each classifier confuse?
  caption: >-
    Confusion matrices without feature selection. Counts are per repeat of {{ protocol.repeats }} x
    {{ protocol.folds }}-fold cross-validation, and percentages are of the actual class.

figure2_sensitivity:
  draw: outlierlab.evaluation.figures:metric_by_classifier
  data: [table1_intervals]
  options: {metric: sensitivity}
  answers: How many of the outliers are found?
  caption: Sensitivity, the share of outliers that are found, {{ dots }}

figure3_accuracy:
  draw: outlierlab.evaluation.figures:metric_by_classifier
  data: [table1_intervals]
  options: {metric: accuracy}
  answers: How many rows are classified correctly?
  caption: Accuracy {{ dots }}

figure4_f_score:
  draw: outlierlab.evaluation.figures:metric_by_classifier
  data: [table1_intervals]
  options: {metric: f_score}
  answers: How well are recall and precision combined?
  caption: F-score, with outliers as the positive class, {{ dots }}

figure5_error_rate:
  draw: outlierlab.evaluation.figures:metric_by_classifier
  data: [table1_intervals]
  options: {metric: error_rate}
  answers: How many rows are misclassified?
  caption: Error rate {{ dots }}

figure6_specificity:
  draw: outlierlab.evaluation.figures:metric_by_classifier
  data: [table1_intervals]
  options: {metric: specificity}
  answers: How many of the normal rows are passed?
  caption: Specificity, the share of normal rows that are passed, {{ dots }}

figure7_precision:
  draw: outlierlab.evaluation.figures:metric_by_classifier
  data: [table1_intervals]
  options: {metric: precision}
  answers: How many of the flagged rows are outliers?
  caption: Precision, the share of flagged rows that are outliers, {{ dots }}

figure8_cpu_time:
  draw: outlierlab.evaluation.figures:cpu_time
  data: [timing_classifiers]
  answers: How long does each classifier take?
  caption: >-
    CPU time to fit each classifier and to predict one fold, and their total, on one thread and
    without compilation.
    Bars are medians over the folds, and lines span the quartiles.

feature_rankings:
  draw: outlierlab.evaluation.figures:feature_rankings
  data: [feature_rankings]
  answers: Which features tell the classes apart?
  caption: >-
    Scores of the features that are most often kept, under four selectors, on all rows. A label
    gives the share of training folds in which the feature is among the top
    {{ protocol.n_features }}; pale bars are never among them. If too few features score above 0,
    the earliest columns fill the remaining places.

detectors_and_classifiers:
  draw: outlierlab.evaluation.figures:detectors_and_classifiers
  data: [detectors_and_classifiers]
  answers: How much do labels help?
  caption: >-
    Out-of-fold ranking quality of detectors fitted without labels, of the same detectors fitted on
    normal rows only, and of classifiers. Lines are DeLong's 95% intervals. k-NN with one neighbour
    gives almost only scores of 0 and 1, which limits its AUC.
