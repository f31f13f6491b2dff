# The paper's Figures 1 to 8. display/catalog.py explains the keys.

phrases:
  subject: >-
    of three classifiers on the Wisconsin breast cancer data, without feature selection
  runs: >-
    {{ seeds }} seeds of {{ protocol.repeats }} x {{ protocol.folds }}-fold cross-validation
  dots: >-
    Dots are means over {{ runs }}. The lower panel shows the differences between classifiers on the
    same folds, where "table" is the decision table. Lines are 95% intervals, which allow for the
    training rows that the folds share.
  diamonds: >-
    Diamonds are the values reported by Kurian and Gladston Raj.
  bars: >-
    Dark bars are means over {{ runs }}, and pale bars are the values reported by Kurian and
    Gladston Raj.
  times: >-
    CPU time of three classifiers on one fold of the Wisconsin breast cancer data, on one thread and
    excluding the time to compile the code. The times are those of our implementation, and the paper's table has none
    to compare them with.

figure1_system:
  number: "1a"
  title: The outlier detection system
  draw: outlierlab.replication.kurian.table1.plots:plot_system_diagram
  data: [table1]
  answers: Kurian and Gladston Raj, Figure 1
  alt: >-
    A flow chart of five steps: data, split, select, train and test.
  caption: >-
    The classification-based outlier detection system of Kurian and Gladston Raj, as replicated.
    Features are ranked and a classifier is trained on all folds but one. The held-out fold is then
    classified as normal (benign) or outlying (malignant).

figure1_confusion_matrices:
  number: "1b"
  title: Confusion matrices of the three classifiers
  draw: outlierlab.evaluation.figures:confusion_matrices
  data: [confusion]
  answers: Kurian and Gladston Raj, Figure 1
  alt: >-
    Three two-by-two tables that count actual against predicted diagnoses.
  caption: >-
    Confusion matrices {{ subject }}. Counts are means for one pass through the data, over {{ runs
    }}. Percentages are shares of the actual class.

figure2_sensitivity:
  number: "2"
  title: Sensitivity of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance, table1_comparison]
  options: {metric: sensitivity, label: Recall of benign records}
  answers: Kurian and Gladston Raj, Figure 2
  alt: >-
    Sensitivity of C4.5, the decision table and k-NN beside the reported values, above the three
    paired differences and their intervals.
  caption: >-
    Sensitivity {{ subject }}. Sensitivity, as the paper computes it, is the share of benign records
    that are classified as benign. {{ dots }} {{ diamonds }}

figure3_accuracy:
  number: "3"
  title: Accuracy of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance, table1_comparison]
  options: {metric: accuracy, label: Accuracy}
  answers: Kurian and Gladston Raj, Figure 3
  alt: >-
    Accuracy of C4.5, the decision table and k-NN beside the reported values, above the three paired
    differences and their intervals.
  caption: >-
    Accuracy {{ subject }}. Accuracy is the share of all records that are classified correctly. {{
    dots }} {{ diamonds }}

figure4_f_score:
  number: "4"
  title: F-score of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance, table1_comparison]
  options: {metric: f_score, label: F-score for benign}
  answers: Kurian and Gladston Raj, Figure 4
  alt: >-
    F-score of C4.5, the decision table and k-NN beside the reported values, above the three paired
    differences and their intervals.
  caption: >-
    F-score {{ subject }}. The F-score is the harmonic mean of precision and recall, with benign as
    the positive class. {{ dots }} {{ diamonds }}

figure5_error_rate:
  number: "5"
  title: Error rate of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance, table1_comparison]
  options: {metric: error_rate, label: Error rate}
  answers: Kurian and Gladston Raj, Figure 5
  alt: >-
    Error rate of C4.5, the decision table and k-NN beside the reported values, above the three
    paired differences and their intervals.
  caption: >-
    Error rate {{ subject }}. The error rate is the share of all records that are misclassified, so
    lower is better. {{ dots }} {{ diamonds }}

figure6_specificity:
  number: "6"
  title: Specificity of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance, table1_comparison]
  options: {metric: specificity, label: Recall of malignant records}
  answers: Kurian and Gladston Raj, Figure 6
  alt: >-
    Specificity of C4.5, the decision table and k-NN beside the reported values, above the three
    paired differences and their intervals.
  caption: >-
    Specificity {{ subject }}. Specificity, as the paper computes it, is the share of malignant
    records that are classified as malignant. {{ dots }} {{ diamonds }}

figure7_precision:
  number: "7"
  title: Precision of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance, table1_comparison]
  options: {metric: precision, label: Precision for benign}
  answers: Kurian and Gladston Raj, Figure 7
  alt: >-
    Precision of C4.5, the decision table and k-NN beside the reported values, above the three
    paired differences and their intervals.
  caption: >-
    Precision {{ subject }}. Precision is the share of the records classified as benign that are
    benign. {{ dots }} {{ diamonds }}

figure8_cpu_time:
  number: "8"
  title: CPU time of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_cpu_time
  data: [timing_classifiers]
  answers: Kurian and Gladston Raj, Figure 8
  alt: >-
    The time that each classifier takes to train, to predict and to do both, above the paired
    differences between k-NN and the others.
  caption: >-
    {{ times }} The upper panel shows medians and quartiles over the folds. The lower panel shows
    mean differences on the same folds with their 95% intervals, where "table" is the decision
    table.

figure2_sensitivity_malignant:
  number: "2, with malignant as positive"
  title: Sensitivity of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance]
  options: {metric: specificity, label: Recall of malignant records}
  answers: Kurian and Gladston Raj, Figure 2
  alt: >-
    Sensitivity of C4.5, the decision table and k-NN with malignant as the positive class, above the
    three paired differences and their intervals.
  caption: >-
    Sensitivity {{ subject }}, with malignant as the positive class. Sensitivity is the share of
    malignant records that are classified as malignant. {{ dots }}

figure4_f_score_malignant:
  number: "4, with malignant as positive"
  title: F-score of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance]
  options: {metric: malignant_f_score, label: F-score for malignant}
  answers: Kurian and Gladston Raj, Figure 4
  alt: >-
    F-score of C4.5, the decision table and k-NN with malignant as the positive class, above the
    three paired differences and their intervals.
  caption: >-
    F-score {{ subject }}, with malignant as the positive class. The F-score is the harmonic mean of
    precision and recall. {{ dots }}

figure6_specificity_malignant:
  number: "6, with malignant as positive"
  title: Specificity of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance]
  options: {metric: sensitivity, label: Recall of benign records}
  answers: Kurian and Gladston Raj, Figure 6
  alt: >-
    Specificity of C4.5, the decision table and k-NN with malignant as the positive class, above the
    three paired differences and their intervals.
  caption: >-
    Specificity {{ subject }}, with malignant as the positive class. Specificity is the share of
    benign records that are classified as benign. {{ dots }}

figure7_precision_malignant:
  number: "7, with malignant as positive"
  title: Precision of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric
  data: [table1_intervals, significance]
  options: {metric: malignant_precision, label: Precision for malignant}
  answers: Kurian and Gladston Raj, Figure 7
  alt: >-
    Precision of C4.5, the decision table and k-NN with malignant as the positive class, above the
    three paired differences and their intervals.
  caption: >-
    Precision {{ subject }}, with malignant as the positive class. Precision is the share of the
    records classified as malignant that are malignant. {{ dots }}

figure2_sensitivity_bars:
  number: "2, as bars"
  title: Sensitivity of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric_bars
  data: [table1_comparison]
  options: {metric: sensitivity, label: Recall of benign records}
  answers: Kurian and Gladston Raj, Figure 2
  alt: >-
    A bar chart of the replicated and reported sensitivity of each classifier.
  caption: >-
    Sensitivity {{ subject }}. Sensitivity, as the paper computes it, is the share of benign records
    that are classified as benign. {{ bars }}

figure3_accuracy_bars:
  number: "3, as bars"
  title: Accuracy of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric_bars
  data: [table1_comparison]
  options: {metric: accuracy, label: Accuracy}
  answers: Kurian and Gladston Raj, Figure 3
  alt: >-
    A bar chart of the replicated and reported accuracy of each classifier.
  caption: >-
    Accuracy {{ subject }}. Accuracy is the share of all records that are classified correctly. {{
    bars }}

figure4_f_score_bars:
  number: "4, as bars"
  title: F-score of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric_bars
  data: [table1_comparison]
  options: {metric: f_score, label: F-score for benign}
  answers: Kurian and Gladston Raj, Figure 4
  alt: >-
    A bar chart of the replicated and reported F-score of each classifier.
  caption: >-
    F-score {{ subject }}. The F-score is the harmonic mean of precision and recall, with benign as
    the positive class. {{ bars }}

figure5_error_rate_bars:
  number: "5, as bars"
  title: Error rate of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric_bars
  data: [table1_comparison]
  options: {metric: error_rate, label: Error rate}
  answers: Kurian and Gladston Raj, Figure 5
  alt: >-
    A bar chart of the replicated and reported error rate of each classifier.
  caption: >-
    Error rate {{ subject }}. The error rate is the share of all records that are misclassified, so
    lower is better. {{ bars }}

figure6_specificity_bars:
  number: "6, as bars"
  title: Specificity of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric_bars
  data: [table1_comparison]
  options: {metric: specificity, label: Recall of malignant records}
  answers: Kurian and Gladston Raj, Figure 6
  alt: >-
    A bar chart of the replicated and reported specificity of each classifier.
  caption: >-
    Specificity {{ subject }}. Specificity, as the paper computes it, is the share of malignant
    records that are classified as malignant. {{ bars }}

figure7_precision_bars:
  number: "7, as bars"
  title: Precision of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_metric_bars
  data: [table1_comparison]
  options: {metric: precision, label: Precision for benign}
  answers: Kurian and Gladston Raj, Figure 7
  alt: >-
    A bar chart of the replicated and reported precision of each classifier.
  caption: >-
    Precision {{ subject }}. Precision is the share of the records classified as benign that are
    benign. {{ bars }}

figure8_cpu_time_bars:
  number: "8, as bars"
  title: CPU time of the three classifiers
  draw: outlierlab.replication.kurian.table1.plots:plot_cpu_time_bars
  data: [timing_classifiers]
  answers: Kurian and Gladston Raj, Figure 8
  alt: >-
    A bar chart of the time that each classifier takes to train, to predict and to do both.
  caption: >-
    {{ times }} Bars are medians over the folds.
