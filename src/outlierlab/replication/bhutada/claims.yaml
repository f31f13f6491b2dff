# The second paper's claims. The file is a template for prose.py, and verdicts.py explains the keys.
# An id never changes its meaning. "High dimensions" are the real data sets of 100 columns or more.
{% set auc_margin = margin / 100 %}
{% set effective_auc = 0.75 %}{# our reading of "effectively": halfway from chance to perfect #}
{% set wide_auc = 'subset == "wide" and metric == "roc_auc" and k_setting == "tuned"' %}
{% set rates = table("flag_rates", kind="real_mean").set_index("rule") %}
{% set dimension = synthetic.dimensions | max %}
{% set pairs = table("detector_differences", k_setting="tuned").set_index(["detector", "against", "subset", "metric"]).sort_index() %}
paper: Bhutada and Velicheti

claims:
  B1:
    where: Section 2.1
    claim: As dimension grows, the nearest distance approaches the farthest
    effect: the rise in the nearest distance divided by the farthest, from three columns to all
    table: hubness
    rows: kind == "increase" and metric == "nearest_over_farthest"
    above: 0
    figure: hubness
    evidence: >-
      The ratio reaches
      {{ row("concentration", data="gaussian", d=dimension, metric="nearest_over_farthest").estimate | f }}
      in {{ dimension | f(0) }} independent Gaussian columns, and averages
      {{ table("hubness", kind="real", metric="nearest_over_farthest").groupby("dataset").estimate.last().mean() | f }}
      in the wide real data sets.

  B2:
    where: Section 2.1
    claim: As dimension grows, hubs and anti-hubs appear
    effect: the rise in the skewness of the neighbour counts, from three columns to all
    table: hubness
    rows: kind == "increase" and metric == "skewness"
    above: 0
    figure: hubness
    {%- set skewness = table("hubness", kind="real", metric="skewness").groupby("dataset").estimate %}
    evidence: >-
      The skewness rises in {{ (skewness.last() > skewness.first()).sum() }} of the
      {{ skewness.ngroups }} wide data sets, although a few of them account for most of the mean.{{ check(
        (skewness.last() - skewness.first()).nlargest(5).sum() > (skewness.last() - skewness.first()).sum() / 2) }}

  B3:
    where: Abstract, Section 2.2
    claim: The IQR rule detects outliers effectively in high dimensions
    effect: the mean ROC AUC of the IQR score
    table: detector_ranks
    rows: {{ wide_auc }} and detector == "iqr"
    above: {{ effective_auc }}
    figure: fences
    evidence: >-
      The score is the reading most favourable to the rule, because fences on every column flag
      {{ rates.false_alarms.any_cell | percent }} of the inliers and fences on k-NN distances find
      {{ rates.recall.knn_fences | percent }} of the outliers.{{ check(
        row("detector_ranks", subset="wide", metric="roc_auc", k_setting="tuned", detector="iqr").estimate
          > (1 + rates.estimate[["any_cell", "knn_fences"]].max()) / 2) }}

  B4:
    where: Abstract
    claim: In high dimensions, distances make all points look equally outlying
    effect: the mean ROC AUC of k-NN distance
    table: detector_ranks
    rows: {{ wide_auc }} and detector == "knn_distance"
    below: {{ 0.5 + auc_margin }}
    figure: accuracy_by_k
    {%- set by_dataset = table("antihub_by_dataset").query("column_count >= 100") %}
    evidence: >-
      Distances still rank outliers better than chance on {{ (by_dataset.knn_distance > 0.5).sum() }}
      of the {{ by_dataset | length }} wide data sets.

  B5:
    where: Abstract, Section 2.1
    claim: Anti-hubs detect outliers effectively in high dimensions
    effect: the mean ROC AUC of AntiHub
    table: detector_ranks
    rows: {{ wide_auc }} and detector == "antihub"
    above: {{ effective_auc }}
    figure: accuracy_by_k
    evidence: >-
      AntiHub is better than chance on {{ (by_dataset.antihub > 0.5).sum() }} of the
      {{ by_dataset | length }} wide data sets, and it meets the criterion on
      {{ (by_dataset.antihub > effective_auc).sum() }} of them.

  B6:
    where: Sections 2.1 and III
    claim: Anti-hubs are more accurate than the distance-based method
    effect: the ROC AUC of AntiHub minus that of k-NN distance
    table: detector_differences
    rows: {{ wide_auc }} and detector == "antihub" and against == "knn_distance"
    above: {{ auc_margin }}
    figure: paired_differences
    {%- set lead = pairs.loc["antihub"].loc["knn_distance"].loc["wide"] %}
    evidence: >-
      The estimate points the other way, since AntiHub wins on only {{ lead.wins.roc_auc }} of the
      {{ lead.dataset_count.roc_auc }} wide data sets, and its average precision is significantly
      lower.{{ check(lead.estimate.roc_auc < 0, lead.high.average_precision < 0, lead.p_holm.average_precision < 0.05) }}

  B8:
    where: Section III
    claim: The anti-hub method works both unsupervised and semi-supervised
    effect: the mean of recall minus false alarms, which is 0 by chance
    table: flag_rates
    rows: kind == "real_mean" and rule in ["entropy_unsupervised", "entropy_semi_supervised"]
    above: {{ auc_margin }}
    is_per_method: true
    figure: fences
    evidence: >-
      With our definition of its threshold, the method finds
      {{ rates.recall.entropy_unsupervised | percent }} of the outliers when unsupervised and
      {{ rates.recall.entropy_semi_supervised | percent }} when trained on inliers, with
      {{ rates.false_alarms.entropy_unsupervised | percent }} and
      {{ rates.false_alarms.entropy_semi_supervised | percent }} of false alarms.

  B9:
    where: Section III
    claim: IQR and anti-hubs are more efficient than distance-based detection
    effect: the CPU time divided by that of k-NN distance, on the largest table
    table: timing_detectors
    rows: detector in ["iqr", "antihub"] and varied == "n" and n == {{ timing.rows | max }}
    columns: [ratio, ratio, ratio]
    below: 0.5
    is_per_method: true
    is_timed: true
    figure: timing_detectors
    {%- set ratios = table("timing_detectors", varied="n", n=timing.rows | max).set_index("detector").ratio %}
    evidence: >-
      IQR is much faster because it only sorts each column, but AntiHub needs the same neighbour
      search as k-NN distance.{{ check(ratios.iqr < 0.5 <= ratios.antihub) }}

  B10:
    where: Section III
    claim: The IQR rule is more accurate than the distance-based method
    effect: the ROC AUC of k-NN distance minus that of the IQR score
    table: detector_differences
    rows: {{ wide_auc }} and detector == "knn_distance" and against == "iqr"
    below: {{ -auc_margin }}
    figure: critical_difference
    {%- set iqr = pairs.loc["knn_distance"].loc["iqr"].loc["wide"].loc["roc_auc"] %}
    {%- set subspace = table("synthetic_detection", experiment="dimension", design="subspace", d=dimension, metric="roc_auc").set_index("detector").estimate %}
    evidence: >-
      k-NN distance wins on {{ iqr.wins | f(0) }} of the {{ iqr.dataset_count | f(0) }} wide data
      sets, although IQR is the best detector on the synthetic design whose outliers are extreme in
      only two columns.{{ check(subspace.idxmax() == "iqr") }}

errata:
  B7:
    where: Section 2.1.1
    claim: The entropy algorithm, as printed, finds the outlier set
    table: synthetic_detection
    evidence: >-
      The algorithm cannot be run as it stands, because the paper defines neither an object's entropy
      nor the threshold, so claim B8 uses our definitions.
