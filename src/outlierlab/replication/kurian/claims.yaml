# The first paper's claims. The file is a template for prose.py, and verdicts.py explains the keys.
# An id never changes its meaning.
{% set grid = table("protocol_grid") %}
{% set versus_c45 = table("significance", classifier="knn", against="c45").set_index("metric") %}
{% macro describe_order(metric) -%}
{% set pairs = table("significance", family="classifiers", classifier="knn", metric=metric) -%}
under {{ "all" if pairs.seed_share.min() == 1 else "not all" }} {{ seeds }} seeds, and under {{ (grid[metric ~ "_lead"] > 0).sum() }} of the {{ grid | length }} protocols
{%- endmacro %}
paper: Kurian and Gladston Raj

claims:
  K1:
    where: Table 1
    claim: The three classifiers score as reported
    effect: the mean absolute difference from the reported row, in points
    table: table1_diagnostics
    rows: check == "error" and setting == "default"
    below: {{ margin }}
    is_per_method: true
    figure: selection_explanations
    {%- set errors = table("table1_diagnostics", check="error").set_index(["setting", "subject"]) %}
    evidence: >-
      The decision table and k-NN match, but C4.5 misses the margin when the incomplete rows are
      dropped, whereas keeping them lowers its difference to {{ errors.estimate.missing_keep.c45 | f }} points and
      raises the decision table's to {{ errors.estimate.missing_keep.decision_table | f }}.{{ check(
        errors.high.default.drop("c45").max() < margin < errors.low.default.c45,
        errors.high.missing_keep.c45 < margin) }}

  K2:
    where: Table 1
    claim: The nine rows with selection come from the method as described
    effect: the mean absolute difference from the reported rows, in points
    table: table1_diagnostics
    rows: check == "explanation" and subject == "as_labelled"
    below: {{ margin }}
    figure: selection_explanations
    evidence: >-
      No reading of the Gini index brings the rows within the margin, and they resemble runs without
      selection more closely than runs with it.{{ check(
        table("table1_diagnostics", check="gini_reading").low.min() > margin,
        row("table1_diagnostics", check="explanation", subject="no_selection").high
          < row("table1_diagnostics", check="explanation", subject="as_labelled").low) }}

  K4:
    where: Abstract, Sections 4.2 and 5
    claim: k-NN has the best accuracy, and so the lowest error rate
    effect: k-NN's lead in accuracy, in points
    table: significance
    rows: family == "classifiers" and classifier == "knn" and metric == "accuracy"
    above: {{ margin }}
    figure: figure3_accuracy
    evidence: >-
      k-NN comes first {{ describe_order("accuracy") }}, but its lead over C4.5 is smaller than the
      margin.{{ check(0 < versus_c45.estimate.accuracy < margin) }}

  K5:
    where: Abstract, Sections 4.2 and 5
    claim: k-NN has the best F-score
    effect: k-NN's lead in F-score, in points
    table: significance
    rows: family == "classifiers" and classifier == "knn" and metric == "f_score"
    above: {{ margin }}
    figure: figure4_f_score
    evidence: >-
      k-NN comes first {{ describe_order("f_score") }}, but its lead over C4.5 is smaller than the
      margin.{{ check(0 < versus_c45.estimate.f_score < margin) }}

  K6:
    where: Abstract, Sections 4.2 and 5
    claim: k-NN has the best sensitivity, which as computed is the recall of benign records
    effect: k-NN's lead in the recall of benign records, in points
    table: significance
    rows: family == "classifiers" and classifier == "knn" and metric == "sensitivity"
    above: {{ margin }}
    figure: figure2_sensitivity
    evidence: >-
      k-NN comes first {{ describe_order("sensitivity") }}, but the interval of its lead includes
      zero.{{ check(versus_c45.low.sensitivity < 0 < versus_c45.estimate.sensitivity) }}

  K7:
    where: Section 4.2
    claim: k-NN finds malignant records best
    effect: k-NN's lead in the recall of malignant records, in points
    table: significance
    rows: family == "classifiers" and classifier == "knn" and metric == "specificity"
    above: {{ margin }}
    figure: figure2_sensitivity_malignant
    evidence: >-
      The estimate points the other way, because C4.5 finds more malignant records under every seed
      and k-NN comes first under none of the {{ grid | length }} protocols.{{ check(
        versus_c45.seed_share.specificity == 0, grid.specificity_lead.max() <= 0) }}

  K9:
    where: Abstract, Section 5
    claim: Feature selection does not improve overall performance
    effect: the mean gain in accuracy over the nine combinations, in points
    table: significance
    rows: classifier == "all"
    below: {{ margin }}
    figure: features_kept
    evidence: >-
      Selection lowers the mean accuracy under all {{ grid | length }} protocols, which agrees with
      the authors, but the interval reaches just past the margin.{{ check(
        grid.selection_gain.max() < 0, margin <= row("significance", classifier="all").high < 2 * margin) }}

  K10:
    where: Abstract, Section 5
    claim: The impact of feature selection is very low
    effect: the mean change in accuracy over the nine combinations, in points
    table: significance
    rows: classifier == "all"
    above: {{ -margin }}
    below: {{ margin }}
    figure: features_kept
    {%- set gains = table("significance", metric="accuracy", selector="chi_square").set_index("classifier") %}
    evidence: >-
      The mean change is small, but it combines a loss of {{ -gains.estimate.knn | f }} points for
      k-NN with a gain of {{ gains.estimate.decision_table | f }} for the decision table.{{ check(
        row("significance", classifier="all").estimate | abs < margin,
        gains.estimate.knn < 0 < gains.estimate.decision_table) }}

  K11:
    where: Section 4.1
    claim: No smaller number of features improves performance
    effect: the mean gain in accuracy with a given number of features, in points
    table: feature_selection
    rows: classifier == "all" and selector == "all" and metric == "accuracy"
    columns: [gain, gain_low, gain_high]
    below: {{ margin }}
    figure: features_kept
    {%- set sweep = table("feature_selection", selector="all", metric="accuracy") %}
    evidence: >-
      Averaged over the classifiers, no number of features from 1 to {{ sweep.n_features.max() | f(0) }}
      gains as much as the margin, which agrees with the authors, but {{ (sweep.gain_high >= margin).sum() }} of the
      intervals reach past it.{{ check(sweep.gain.max() < margin <= sweep.gain_high.max()) }}

  K12:
    where: Abstract, Sections 4.2 and 5
    claim: k-NN takes the least CPU time
    effect: k-NN's training time minus another classifier's, in milliseconds
    table: timing_classifiers
    rows: phase == "fit" and classifier != "knn"
    below: 0
    is_timed: true
    figure: figure8_cpu_time
    {%- set times = table("timing_classifiers").query("classifier != 'knn'").set_index("phase").estimate %}
    evidence: >-
      In our implementation k-NN is the fastest to train, which is the time that the paper says it
      reports, but the slowest to predict.{{ check(times.fit.max() < 0 < times.predict.min()) }}

errata:
  K3:
    where: Section 4.2
    claim: Sensitivity is the share of malignant records that are found
    table: table1_diagnostics
    evidence: >-
      The reported numbers treat benign as the positive class, since they differ from ours by
      {{ errors.estimate.default.mean() | f }} points with benign as positive and by
      {{ errors.estimate.malignant_positive.mean() | f }} with malignant.{{ check(
        errors.estimate.default.mean() < errors.estimate.malignant_positive.mean()) }}

  K13:
    where: Section 3.1
    claim: The data have 699 rows, of which 444 are benign and 239 malignant
    table: confusion
    {%- set counts = row("confusion", classifier="knn") %}
    evidence: >-
      The two classes add up to the {{ (counts.tp + counts.fn + counts.fp + counts.tn) | f(0) }} rows
      without missing values, which are the rows that we use.{{ check(protocol.missing == "drop") }}

  K15:
    where: Section 3.2
    claim: The classifiers were evaluated by the Rand index
    table: table1_malignant
    {%- set rand_index = table("table1_malignant", selector="none").rand_index %}
    evidence: >-
      The paper reports no Rand index, and ours is between {{ rand_index.min() | f(1) }}% and
      {{ rand_index.max() | f(1) }}% for the three classifiers.

background:
  K8:
    where: Section 4.2
    claim: k-NN has the worst specificity, which as computed is the recall of malignant records
    table: table1
    {%- set recall = table("table1", selector="none").set_index("classifier").specificity %}
    evidence: >-
      In our runs the decision table is slightly lower, with {{ recall.decision_table | f }}%
      against {{ recall.knn | f }}% for k-NN.{{ check(0 < recall.knn - recall.decision_table < margin) }}

  K14:
    where: Section 4
    claim: Benign records form a cluster, and malignant ones deviate from it
    table: detectors_and_classifiers
    evidence: >-
      The distance to the nearest benign records separates the classes with a ROC AUC of
      {{ row("detectors_and_classifiers", mode="semi_supervised", method="knn_distance").estimate | f(3) }}.

  K16:
    where: Section 1.4
    claim: Classifiers detect outliers even when the training data are heavily unbalanced
    table: rarity
    {%- set supervised = table("rarity", mode="supervised", metric="informedness") %}
    evidence: >-
      Recall minus false alarms averages
      {{ supervised[supervised.share == rarity.shares | max].estimate.mean() | f }} when
      {{ rarity.shares | max | percent }} of the training rows are malignant, and
      {{ supervised[supervised.share == rarity.shares | min].estimate.mean() | f }} when
      {{ rarity.shares | min | percent }} are.

  K17:
    where: Section 1.4
    claim: One-class SVM and Fuzzy ART can sometimes detect outliers of a kind unseen in training
    table: novelty
    {%- set unseen = table("novelty", kind="unseen", metric="informedness").groupby("method").estimate.mean() %}
    evidence: >-
      On a class left out of training, recall minus false alarms averages
      {{ unseen.one_class_svm | f }} for the one-class SVM and {{ unseen.fuzzy_art | f }} for Fuzzy
      ART, against {{ unseen[["c45", "decision_table", "knn"]].mean() | f }} for the classifiers.

  K18:
    where: Section 2.1.2
    claim: The tests of Grubbs, Rosner and Dixon can be used on normally distributed data
    table: single_columns
    {%- set clean = table("single_columns", distribution="normal", outliers=0, metric="false_alarms").query("method != 'iqr'") %}
    evidence: >-
      At a level of {{ alpha | percent }}, the tests raise a false alarm in
      {{ clean.estimate.min() | percent }} to {{ clean.estimate.max() | percent }} of clean normal
      samples.
