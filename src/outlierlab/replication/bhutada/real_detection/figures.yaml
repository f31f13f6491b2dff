# Figure catalog for detection on the real data sets. display/catalog.py documents the keys.

phrases:
  tasks_note: >-
    Each task keeps a data set's inliers and samples about {{ tasks.share | percent }} of outliers,
    and each data set contributes the mean of {{ tasks.draws }} such replicates.
  tuned_note: >-
    For each data set, a detector uses the k that gave it the best mean ROC AUC on the other data
    sets.

accuracy_by_k:
  number: R7
  title: Detector accuracy on real data sets at every k
  alt: >-
    Line charts of mean ROC AUC and average precision against k for four detectors, above the
    difference between AntiHub and k-NN distance.
  draw: outlierlab.replication.bhutada.real_detection.plots:plot_accuracy_by_k
  data: [detector_ranks, detector_differences]
  answers: Bhutada and Velicheti, Section 2.1 and Conclusion
  caption: >-
    Accuracy of four neighbour detectors on real data sets, against the number of neighbours k. The
    top two rows show means over the data sets, and the horizontal line shows a fifth detector, the
    distance to the mean, which has no k. A value such as 0.1n means a tenth of each data set's rows,
    and the values are ordered by their typical size.
    The bottom row shows the paired difference between AntiHub and k-NN
    distance at equal k, with its 95% t interval over the data sets. {{ tasks_note }}

paired_differences:
  number: R8
  title: AntiHub against k-NN distance on each real data set
  alt: >-
    Two dot plots of the difference in ROC AUC, with one row for each data set.
  draw: outlierlab.replication.bhutada.real_detection.plots:plot_paired_differences
  data: [antihub_by_dataset]
  answers: Bhutada and Velicheti, Section 2.1 and Conclusion
  caption: >-
    The difference in ROC AUC between AntiHub and k-NN distance on each real data set, whose number
    of columns is in parentheses. AntiHub is better to the right of zero. {{ tuned_note }} Lines
    are 95% t intervals over {{ tasks.draws }} replicates. The replicates share their inliers, so an
    interval shows only the effect of sampling the outliers.

critical_difference:
  number: R9
  title: Mean ranks of twelve detectors on real data sets
  alt: >-
    Two dot plots of mean ranks, with bars that join the detectors that the tests cannot separate.
  draw: outlierlab.replication.bhutada.real_detection.plots:plot_critical_difference
  data: [detector_ranks, detector_differences]
  answers: Bhutada and Velicheti, Section II and Conclusion
  caption: >-
    Critical-difference diagram of the detectors' mean ranks in ROC AUC on real data sets. Two
    detectors have a square on the same bar if Wilcoxon's signed-rank test, with Holm's adjustment,
    does not separate them at the 5% level. A bar is dotted where it passes a detector that it does
    not include. AntiHub, AntiHub2, k-NN distance and LOF use the k that was best on the other data
    sets, and the other detectors use their default settings.

antihub_predictors:
  number: R10
  title: AntiHub's lead against four properties of the data sets
  alt: >-
    Four scatter plots of AntiHub's lead against the number of columns, intrinsic dimension, hubness
    and the spread of densities.
  draw: outlierlab.replication.bhutada.real_detection.plots:plot_predictors
  data: [antihub_by_dataset, antihub_predictors]
  answers: Which properties of a data set predict that anti-hubs will help?
  caption: >-
    An exploratory comparison of AntiHub's lead over k-NN distance with four properties of the real
    data sets. Each dot is a data set, and each title gives Spearman's correlation with its 95%
    interval. Hubness is the skewness of the neighbour counts, and the
    spread of densities is the interquartile range
    of the logarithm of the k-th distance, both at k = 10. {{ tuned_note }}
