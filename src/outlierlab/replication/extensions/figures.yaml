# The figures of the user's own methods. Each is drawn only if `extensions` gives it a table.

phrases:
  folds: >-
    {{ protocol.repeats }} x {{ protocol.folds }}-fold cross-validation on the Wisconsin breast
    cancer data. Lines are 95% t intervals, corrected for the overlap between folds
  synthetic_setup: >-
    Each replicate has {{ synthetic.rows | thousands }} rows, of which
    {{ synthetic.share | percent }} are outliers. Vertical lines are 95% t intervals over
    {{ synthetic.repeats }} replicates, and the grey line is chance.

table1_extended:
  draw: outlierlab.replication.extensions.plots:plot_table1
  data: [table1_extended_intervals]
  answers: How do the added classifiers and selectors compare with the paper's?
  caption: >-
    The metrics of the paper's Figures 2 to 7 for each classifier and selector, with benign as the
    positive class. Each selector keeps {{ protocol.n_features }} features. Dots are means over
    {{ folds }}.

table1_extended_differences:
  draw: outlierlab.replication.extensions.plots:plot_paired_differences
  data: [table1_extended_significance]
  answers: How large are the differences from the added classifiers and selectors?
  caption: >-
    Paired differences in accuracy between classifiers (top), and between each selector and no
    selection (bottom). Dots are means over {{ folds }}, but not for the number of comparisons.

detection_extended:
  draw: outlierlab.replication.extensions.plots:plot_synthetic_detection
  data: [detection_extended]
  answers: How do the added detectors rank outliers in the synthetic designs?
  caption: >-
    ROC AUC of the added detectors and of four reference detectors with default settings, as the
    dimension grows. {{ synthetic_setup }}

real_detection_extended:
  draw: outlierlab.replication.extensions.plots:plot_real_detection
  data: [real_detection_extended]
  answers: How do the added detectors rank outliers in the real data sets?
  caption: >-
    Mean ranks in ROC AUC of the added detectors (red) and of four reference detectors with default
    settings, on real data sets whose outliers are sampled to about {{ tasks.share | percent }} of
    the rows. Two detectors have a square on the same bar if Wilcoxon's signed-rank test, with Holm's
    adjustment, does not separate them at the 5% level.

designs_extended:
  draw: outlierlab.replication.extensions.plots:plot_synthetic_detection
  data: [designs_extended]
  answers: Which detectors find the outliers of the added synthetic designs?
  caption: >-
    ROC AUC on the added synthetic designs as the dimension grows, for four reference detectors with
    default settings and for any added ones. {{ synthetic_setup }}
