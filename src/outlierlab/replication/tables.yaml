# The title of each table in tables/, in the order in which the site shows them.

table1: Table 1, beside the reported values
table1_malignant: Table 1 with malignant as the positive class
table1_comparison: Table 1 with its intervals
claims: Verdicts on the conclusions of both papers
remarks: Errata and background remarks
table1_intervals: The interval of each cell of Table 1
significance: Paired differences between classifiers, and gains from selection
confusion: Confusion counts of the three classifiers
feature_rankings: How the selectors rank the nine features
table1_diagnostics: How far the reported Table 1 is from ours, and why
protocol_grid: The first paper's conclusions under every protocol
timing_classifiers: CPU time of the classifiers
concentration: Distance concentration as columns are added
hubness: Hubs and anti-hubs as columns are added
synthetic_detection: Detector accuracy on the synthetic designs
k_sweep: Detector accuracy on each real data set at every k
real_detection: Accuracy of all detectors on each real data set
detector_ranks: Mean ranks of the detectors over the real data sets
detector_differences: Paired differences between the detectors over the real data sets
antihub_by_dataset: AntiHub against k-NN distance, with each data set's properties
antihub_predictors: Correlations of AntiHub's lead with those properties
iqr_false_alarms: False alarms of IQR fences on clean rows
flag_rates: What IQR fences and the entropy threshold flag
timing_detectors: CPU time of the detectors
feature_selection: Feature selection with fewer, irrelevant or very many columns
future_work: The variants that the first paper proposes as future work
rarity: Classifiers and detectors as outliers become rare
novelty: Classifiers and detectors on a kind of outlier left out of training
single_columns: Classical outlier tests on a single column
detectors_and_classifiers: Detectors beside classifiers on the breast cancer data
