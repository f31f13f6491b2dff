// `snakemake article` fills this template in from tables/ and typesets it. State no result here
// by hand: insert each number, and follow each qualitative statement with a check.
{% import "answers.jinja" as a %}
{% set records = wbcd() %}
{% set complete_count = records.dropna() | length %}
{% set diagnostics = table("table1_diagnostics").set_index(["check", "setting", "subject"]).estimate.sort_index() %}
{% macro list_errors(errors) -%}
{{ errors.c45 | f }}, {{ errors.decision_table | f }} and {{ errors.knn | f }}
{%- endmacro %}
#import "/article/parts.typ": *

#show: paper.with(
  title: "A replication of two papers on outlier detection",
  subtitle: "Classifiers with feature selection, and anti-hubs in high dimensions",
  author: "The outlierlab contributors",
  note: "Replication report, version {{ version }}. It has not been peer reviewed. " + {{ provenance_note | tojson | replace("\\u0027", "'") }},
)

#block(fill: luma(244), inset: 9pt, above: 1.2em)[
  #set text(9.5pt)
  *Abstract.* We replicate two papers on outlier detection from their text. Kurian and Gladston Raj
  compare three classifiers (C4.5, a decision table and k-nearest neighbours, or k-NN) and three
  feature selectors on the Wisconsin breast cancer data. {{ a.first_paper() }}

  Bhutada and Velicheti recommend two methods for data with many columns: interquartile-range (IQR)
  fences, and anti-hubs, which are rows that few other rows have as a neighbour. They report no
  experiment, so we supply one, and score it by ROC AUC, where 0.5 is chance and 1 is perfect. {{ a.second_paper() }}
]

= Introduction

An outlier detector can learn from labelled examples, or it can look for rows that lie apart from the
rest. We replicate one paper of each kind. Both describe methods that a student is likely to meet early,
and both make claims that public data can test. We had the papers' text, but not the authors' code.

Kurian and Gladston Raj @kurian treat malignant breast tumours as outliers. They train three classifiers,
first on all nine features and then on the top five according to chi-square, information gain or the Gini
index. They conclude that k-NN is the best classifier, and that feature selection has very little impact
and does not improve performance. We ask which of their numbers can be obtained again, and whether the
data are sufficient to support those conclusions.

Bhutada and Velicheti @bhutada2016 argue that distances become alike as columns are added, so that
distance-based methods see every row as an outlier. They propose IQR fences and anti-hubs instead, and
conclude that these improve both accuracy and efficiency. We ask when anti-hubs do beat distances. Synthetic
data show us the mechanism, and {{ a.dataset_count }} real data sets show how often it matters.

Table 1 and Figures 2 to 8 keep the numbers that they have in the first paper. Our own tables and figures
are numbered R1, R2 and so on.

= Related work

Beyer et al. @beyer1999 showed that, under broad conditions, a point's nearest and farthest neighbours
become almost equally distant as the dimension grows. This effect is called distance concentration. Zimek,
Schubert and Kriegel @zimek2012 argued that it need not harm outlier detection by itself, and that
irrelevant columns are a more serious obstacle. Radovanović, Nanopoulos and Ivanović @radovanovic2010
described a second effect, hubness: in high dimensions a few points become neighbours of very many others,
while many points are neighbours of almost none.

Hautamäki et al. @hautamaki2004 had already used a low neighbour count as an outlier score. Radovanović et
al. @radovanovic2015 analysed that score in high dimensions under the name AntiHub, and added a variant,
AntiHub2. They call it too simple to say that all points look like outliers in high dimensions, which is
the view that our second paper repeats without that caveat. Campos et al. @campos2016 compared
neighbour-based detectors on many real data sets over a range of k, and found that the classic methods
remained competitive. Our benchmark has a similar design, but it extends k to nine tenths of the rows and
concentrates on data sets with many columns.

= Methods

== The first paper's experiment

The Wisconsin breast cancer data @wbcd @wolberg1990 were collected by Dr. William H. Wolberg at the
University of Wisconsin Hospitals. They have {{ records | length }} records, each with nine grades from 1 to
10, and {{ complete_count }} of the records are complete. The authors ran Weka @hall2009 with its default
settings. C4.5 @quinlan1993 grows a decision tree. A decision table @kohavi1995 chooses a few features
and looks up the majority class of the records with similar values. The k-NN classifier @aha1991 copies the
class of the nearest record. We rewrote all three in Python, and our tests compare their predictions with
Weka's. Chi-square @liu1995 and information
gain score a feature after it has been cut into bins @fayyad1993. For the Gini index @gini1912 the paper
gives Brown's formula @brown1994, which compares two cumulative distributions, but it does not say which two.
We take them to be the feature's distributions in the two classes. We also try two other readings: the
inequality of the feature's values, and the impurity used by decision trees @breiman1984.

The paper leaves six choices open, which @choices lists. We call one combination of these choices a
_protocol_. Our default protocol was inferred with the help of the reported table, so we also run all
{{ a.grid | length }} protocols. Under the default protocol we repeat the paper's
{{ protocol.repeats }} × {{ protocol.folds }}-fold cross-validation with {{ seeds }} seeds and report the
mean, so that no lucky division into folds is on show.

#ruled(
  "R1",
  [The choices that the first paper leaves open. Their combinations make the {{ a.grid | length }} protocols.],
  ([*Choice*], [*What we try*], [*Used for Table 1*]),
  columns: (auto, 1fr, auto),
  align: left,
  [Missing values], [Drop the incomplete rows, keep them, or set the missing grades to zero], [{{ protocol.missing }}],
  [Folds], [Stratified by class, or not], [{{ "stratified" if protocol.stratified else "not stratified" }}],
  [Averaging], [Compute the metrics per fold, or from counts pooled over the folds], [{{ protocol.averaging | replace("_", " ") }}],
  [Decision table], [The version in Weka 3.4, or the one in Weka 3.6], [{{ protocol.decision_table }}],
  [Ranking of features], [Inside each training fold, or outside the folds on all rows], [{{ protocol.ranking }}],
  [Gini index], [The coefficient of the two classes, the inequality of the values, or the impurity], [{{ protocol.gini }}],
) <choices>

== An experiment for the second paper

*Detectors.* The _k-NN distance_ of a row is the distance to its $k$-th nearest neighbour @ramaswamy2000.
Unlike the k-NN classifier, it uses no labels.
The count $N_k$ of a row is the number of other rows that have it among their $k$ nearest neighbours, with
all ties included. AntiHub scores a row by $1 slash (N_k + 1)$, and AntiHub2 breaks ties by taking a weighted
mean of the row's count and the sum of its neighbours' counts. The paper's algorithm 2.1.1 computes an entropy and a threshold but defines neither. We
define a row's entropy as $-log_2 p$, with $p$ proportional to $N_k + 1$. That ranks rows exactly as AntiHub
does, and we flag the rows at or above its 95th percentile.

IQR fences @tukey1977 flag a value that lies more than 1.5 interquartile ranges outside the quartiles. The
paper gives this rule for one column, so we try three readings for whole rows. We flag a row if any cell is
outside its fences, or we put the fences on the k-NN distances, or we score a row by how far out its most
extreme cell lies. We also run the other detectors that the two papers name: the local outlier factor (LOF)
@breunig2000, the distance to large clusters (after @he2003), angles @kriegel2008, the sparsity coefficient
@aggarwal2001, the clustering network Fuzzy ART @carpenter1991 and the one-class SVM @scholkopf2001. The (p, Dmin) rule
@knorr1998, which is a threshold on distance, needs no separate run, because it ranks rows as k-NN distance does. Isolation Forest @liu2008
and the distance to the mean serve as baselines. The forest and the SVM come from scikit-learn
@pedregosa2011, and our tests compare our neighbour, angle and sparsity scores with ELKI's @schubert2019.

*Synthetic data.* Five designs each hide {{ synthetic.share | percent }} of outliers among
{{ synthetic.rows | f(0) }} Gaussian rows. The outliers have a wider spread than the other rows (_global_),
have a wider spread within a tight and a loose cluster (_two densities_), stand out in only two columns
(_subspace_), break a correlation (_correlation_), or form one tight group (_clump_).

*Real data.* We use {{ a.dataset_count }} labelled data sets from public software packages, including
gene expression, spectra, images and text. We call the {{ a.wide_count }} that have 100 columns or more
_wide_. In each data set, we sort the classes by size and treat the larger half of them as the inliers, or
normal rows. We sample
the other classes down to about {{ tasks.share | percent }} of the rows, standardize the columns, and average
over {{ tasks.draws }} such samples. The four neighbour detectors run at
$k$ = {{ tasks.neighbors | join(" and ") }}, and at fractions of the number of rows $n$ from
{{ tasks.neighbor_fractions | min }} to {{ tasks.neighbor_fractions | max }}. We compare them at equal $k$,
and also with _tuned_ $k$, which is the value that gave the detector its best mean ROC AUC on the other
data sets.  Pilot runs on overlapping data informed this design, but we did not change it after seeing the
results.

== Statistics and verdicts

ROC AUC is the probability that an outlier scores higher than an inlier, so chance gives 0.5. Average
precision instead rewards a ranking whose top rows are outliers. Across real data sets we treat each data
set as one observation, and follow Demšar @demsar2006 in using Friedman's test and Wilcoxon's signed-rank
test, with Holm's adjustment @holm1979. Cross-validation folds share their training rows, so intervals on
the breast cancer data use the correction of Nadeau and Bengio @nadeau2003. More seeds add no patients, so
they do not narrow those intervals.

We use one margin for every comparison of accuracy. A difference of less than {{ margin }} percentage points, or
{{ margin / 100 }} in ROC AUC, counts as no difference. {{ verdict_legend }} Where the second paper says
that a method is effective, we require a ROC AUC of 0.75, which is halfway from chance to a perfect
ranking. Errata and background remarks get no verdict, and are listed in @remarks.

= What replicates in the first paper

== Two of the three classifiers match the reported values

#comparison-table <comparison>

@comparison sets our results beside the reported ones. Without feature selection, the decision table
differs from the paper by {{ a.errors.default.decision_table | f }} percentage points on average and k-NN by
{{ a.errors.default.knn | f }}. That is as close as one can expect, because one of our own seeds typically
differs from our mean by {{ diagnostics.seed_noise.default["all"] | f }} points.{{ check(
  a.errors.default.drop("c45").max() < 1.5 * diagnostics.seed_noise.default["all"]) }} C4.5, however,
differs by {{ a.errors.default.c45 | f }} points, which is more than our margin.{{ check(a.errors.default.c45 > margin) }}

The mismatch for C4.5 depends on how missing values are treated (@selection_explanations, left). If the
incomplete rows are kept, the differences for C4.5, the decision table and k-NN are
{{ list_errors(a.errors.missing_keep) }} points. If the missing grades are set to zero, they are
{{ list_errors(a.errors.missing_zero) }}, which are all within the margin, and the three classifiers then come in the
paper's order of accuracy.{{ check(a.errors.missing_zero.max() < margin, diagnostics.accuracy.missing_zero.is_monotonic_increasing) }}
The authors may therefore have used all {{ records | length }} records. Two observations point the other way.
First, the paper's class counts are those of the complete records. Second, an accuracy must be a whole number
of correct answers divided by the number of test rows, and a tenth of the records is 68 rows without the incomplete
ones and 70 with them. All {{ diagnostics.distinct_accuracies.reported["all"] | f(0) }} distinct accuracies in the paper's
table can arise from test folds of 68 rows, but only {{ diagnostics.possible_accuracies["70"]["all"] | f(0) }} from folds
of 70.{{ check(diagnostics.possible_accuracies["68"]["all"] == diagnostics.distinct_accuracies.reported["all"]) }}
We noticed this pattern after the fact, so it is weak evidence. We kept our default, and leave the question open.

#plot("selection_explanations")

The paper defines sensitivity as the share of malignant records that are found, but its numbers match the
share of benign records. Its rows differ from ours by {{ a.errors.default.mean() | f }} points with benign
as the positive class, and by {{ a.errors.malignant_positive.mean() | f }} with malignant.{{ check(
  a.errors.default.mean() < a.errors.malignant_positive.mean()) }} We follow the numbers, so @figure2_sensitivity
shows the recall of benign records, and it is @figure6_specificity that shows how many cancers are found.

== k-NN comes first, but its lead could be chance

k-NN is the most accurate classifier under all {{ seeds }} seeds, as the authors report.{{ check(a.knn_leads.seed_share.min() == 1) }}
Its lead over C4.5 is only {{ a.knn_lead.estimate | f }} points, however, and the 95% interval runs from
{{ a.knn_lead | interval }} (@figure3_accuracy). The order is therefore stable on these records, but it could
easily change with another sample of patients.{{ check(a.knn_lead.low < 0 < a.knn_lead.high) }} The same holds for
every difference between classifiers in Figures 2 to 7, because each interval includes zero.{{ check(
  table("significance", family="classifiers").eval("low < 0 < high").all()) }}

{% set newer = a.grid[a.grid.decision_table == 3.6] -%}
The order also depends on the software (@protocol_grid). k-NN comes first under every protocol with the
decision table of Weka 3.4, but under only {{ (newer.accuracy_lead > 0).sum() }} of the {{ newer | length }}
protocols with that of Weka 3.6.{{ check(a.grid[a.grid.decision_table == 3.4].accuracy_lead.min() > 0) }} Moreover,
k-NN owes its lead to the benign records. C4.5 finds {{ a.plain.specificity.c45 | f(1) }}% of the malignant
records and k-NN finds {{ a.plain.specificity.knn | f(1) }}%, so our results do not support the paper's
statement that k-NN is best at finding outliers.{{ check(a.plain.specificity.c45 > a.plain.specificity.knn) }}

#plot-pair(
  figure2_sensitivity: [
    Sensitivity, which is the recall of benign records. In Figures 2 to 7, dots are our means over {{ seeds }}
    seeds without feature selection, diamonds are the reported values, and lines are 95% intervals. Each lower
    panel shows differences on the same folds, where “table” is the decision table.
  ],
  figure3_accuracy: [Accuracy, which is the share of all records that are classified correctly.],
)
#plot-pair(
  figure4_f_score: [F-score, with benign as the positive class.],
  figure5_error_rate: [Error rate, which is 100% minus the accuracy.],
)
#plot-pair(
  figure6_specificity: [Specificity, which is the recall of malignant records.],
  figure7_precision: [Precision, with benign as the positive class.],
)
#plot("figure8_cpu_time")
#plot("protocol_grid")

== Selection brings no gain on average, and the reported selection rows do not fit

{% set gains = table("significance", metric="accuracy", selector="chi_square").set_index("classifier").estimate -%}
Averaged over the nine combinations of classifier and selector, keeping {{ protocol.n_features }} features
changes the accuracy by {{ a.selection_gain.estimate | f }} points (interval {{ a.selection_gain | interval }}). The
mean change is negative under every protocol, which agrees with the authors' conclusion that selection does
not help.{{ check(a.grid.selection_gain.max() < 0) }} Our verdict is nevertheless inconclusive, because the interval
just reaches past our margin.{{ check(margin < a.selection_gain.high < 2 * margin) }} The impact is also uneven,
since k-NN loses {{ -gains.knn | f }} points while the decision table gains
{{ gains.decision_table | f }}.{{ check(gains.knn < 0 < gains.decision_table) }}

{% set reported = table("table1_comparison", metric="accuracy").query("selector != 'none'") -%}
{% set reported_c45 = reported[reported.classifier == "c45"].published -%}
The nine reported rows with selection do not look like the output of the method as described. The three
selectors almost always keep the same features, so a classifier's three rows should be almost equal, yet
the reported accuracy of C4.5 varies by {{ (reported_c45.max() - reported_c45.min()) | f }} points between selectors. The
rows differ from ours by {{ a.explanations.as_labelled | f }} points on average. Other features could explain part of
this. The best of all subsets of {{ protocol.n_features }} features brings k-NN to within {{ diagnostics.best_subset.default.knn | f }}
points of its reported chi-square row, which is inside our margin but more than twice the noise between
seeds.{{ check(margin > diagnostics.best_subset.default.knn > 2 * diagnostics.seed_noise.default["all"]) }}

The reported accuracies follow the selector's label more closely than the classifier's.{{ check(
  reported.groupby("selector").published.std().mean() < reported.groupby("classifier").published.std().mean()) }} This suggests that
the rows are runs without selection whose labels have shifted, so that every chi-square row is really C4.5,
every information gain row the decision table, and every Gini row k-NN. That reading leaves a difference of
{{ a.explanations.shifted_labels | f }} points, the smallest of the four explanations in
@selection_explanations (right).{{ check(a.explanations.idxmin() == "shifted_labels") }} It remains a
hypothesis. We formed it after seeing the table, and there are 27 ways to assign a classifier to each
selector's rows, of which {{ (diagnostics.mapping_rank.default.shifted_labels - 1) | f(0) }} others fit our runs at least as well.{{ check(diagnostics.mapping_rank.default.shifted_labels > 3) }} Nor does sampling noise
explain what is left. Even if each row were the mean of 100 independent random test sets, which vary more
than folds do, the chi-square statistic of the fit would be {{ diagnostics.holdout_chi_square.default.as_labelled | f(0) }} for the
rows as labelled and {{ diagnostics.holdout_chi_square.default.shifted_labels | f(0) }} with shifted labels, where a good fit
gives about 18, the number of degrees of freedom.{{ check(diagnostics.holdout_chi_square.default.min() > 36) }} @kurian-verdicts summarizes our verdicts.

#verdict-table("R2", "Kurian and Gladston Raj", [
  Verdicts on the conclusions of Kurian and Gladston Raj. Where a claim needs several comparisons, the least
  favourable one is shown. The intervals of K1 and K2 cover the variation between seeds, and the others also
  cover the sampling of patients.
]) <kurian-verdicts>

#place.flush()

= When anti-hubs help

== Distances concentrate and hubs appear

{% set ratio = row("concentration", data="gaussian", d=a.dimension, metric="nearest_over_farthest").estimate -%}
{% set unchosen = row("hubness", dataset="uniform", d=hubness.dimensions | max, metric="share_never_neighbour").estimate -%}
Both effects that the paper describes are real. Among Gaussian rows with {{ a.dimension | f(0) }} columns, the
nearest neighbour is {{ ratio | percent }} as far away as the farthest (@concentration).{{ check(ratio > 0.5) }} Among
uniform rows with {{ hubness.dimensions | max }} columns, {{ unchosen | percent }} of the rows are nobody's neighbour
(@hubness). These rows contain no outliers, so an anti-hub need not be an outlier. Both effects also grow
with the number of columns in the wide real data sets, although their strength varies greatly between
data sets.{{ check(table("hubness", kind="increase").low.min() > 0) }}

#plot("concentration")
#plot("hubness")

== On synthetic data, anti-hubs help when densities differ

{% set highest = table("synthetic_detection", experiment="dimension", d=a.dimension, metric="roc_auc").set_index(["design", "detector"]).estimate -%}
Concentration does not stop distances from ranking outliers (@detection). On the global design with
{{ a.dimension | f(0) }} columns, k-NN distance still has a ROC AUC of {{ highest["global"].knn_distance | f }},
and AntiHub has {{ highest["global"].antihub | f }}.{{ check(highest["global"].knn_distance > 0.75) }} What does harm k-NN distance is
irrelevant columns. On the subspace design it falls to {{ highest.subspace.knn_distance | f }}, but AntiHub falls
just as far, to {{ highest.subspace.antihub | f }}.{{ check((highest.subspace.knn_distance - highest.subspace.antihub) | abs < 0.02, highest.subspace.antihub < 0.75) }}
This design is where the IQR score excels, with {{ highest.subspace.iqr | f }} against at most
{{ highest.subspace.drop("iqr").max() | f }} for any other detector, because it examines each column
separately.{{ check(highest.subspace.idxmax() == "iqr") }}

AntiHub wins clearly when the normal rows differ in density. On the design with two densities, again with
{{ a.dimension | f(0) }} columns, it reaches {{ highest.two_densities.antihub | f }} against {{ highest.two_densities.knn_distance | f }}, because k-NN distance
ranks the ordinary rows of the loose cluster above the outliers of the tight one.{{ check(
  highest.two_densities.antihub > highest.two_densities.knn_distance + 0.1) }} This advantage is already present with two
columns, and LOF shares it, so it comes from comparing a row with its neighbours and not from high
dimension.{{ check(highest.two_densities.relative_density > highest.two_densities.knn_distance + 0.1,
  row("synthetic_detection", design="two_densities", d=2, detector="antihub", metric="roc_auc").low
    > row("synthetic_detection", design="two_densities", d=2, detector="knn_distance", metric="roc_auc").high) }}
With default settings, AntiHub also leads on the correlation design, with {{ highest.correlation.antihub | f }} against
{{ highest.correlation.knn_distance | f }}, but it loses heavily on the clump design, with {{ highest.clump.antihub | f }} against
{{ highest.clump.knn_distance | f }}.{{ check(highest.correlation.antihub > highest.correlation.knn_distance,
  highest.clump.antihub < highest.clump.knn_distance - 0.2) }}

The choice of $k$ can reverse a comparison, as @effect_of_k shows for {{ synthetic.fixed_dimension }} columns. At $k = 5$,
k-NN distance leads on the correlation design, with {{ a.synthetic_auc("correlation", "knn_distance", "5") }} against
{{ a.synthetic_auc("correlation", "antihub", "5") }}.{{ check(a.synthetic_auc("correlation", "knn_distance", "5") > a.synthetic_auc("correlation", "antihub", "5")) }}
On the clump design, AntiHub goes from
{{ a.synthetic_auc("clump", "antihub", "10") }} at $k = 10$ to {{ a.synthetic_auc("clump", "antihub", "0.75n") }} at
$k = 0.75 n$. On the design with two densities it collapses to {{ a.synthetic_auc("two_densities", "antihub", "0.5n") }}
once $k$ reaches the size of a cluster.{{ check(a.synthetic_auc("two_densities", "antihub", "0.5n") < "0.6") }} A fair
comparison must therefore cover the whole range of $k$.

#plot("detection")
#plot("effect_of_k")

#place.flush()

== On real data, we find no advantage for anti-hubs

{% set equal_k = a.leads.query("k_setting not in ['default', 'tuned']") -%}
{% set fixed_k = row("detector_ranks", subset="all", metric="roc_auc", detector="antihub", k_setting="0.1n") -%}
{% set tenth = row("detector_differences", subset="wide", metric="roc_auc", k_setting="0.1n", detector="antihub", against="knn_distance") -%}
At equal $k$, AntiHub is never significantly better than k-NN distance, by either metric, on all data sets or
on the wide ones (@accuracy_by_k).{{ check(equal_k.low.max() < 0) }} At small $k$ it is clearly worse: with $k = 5$ its mean
ROC AUC is {{ a.real_auc("antihub", "5") }} against {{ a.real_auc("knn_distance", "5") }}. Its ROC AUC catches up when $k$ is a tenth of the
rows, although its mean average precision stays lower. On the wide data sets, AntiHub minus k-NN distance is then {{ tenth.estimate | signed(3) }} (interval
{{ tenth | interval(3) }}).{{ check(tenth.low < 0 < tenth.high,
  equal_k.query("k_setting == '0.1n' and metric == 'average_precision'").estimate.max() < 0) }} By then, however, k-NN distance is past its own best $k$.{{ check(
  a.real_auc("knn_distance", "0.1n") < a.real_auc("knn_distance", "5")) }}

#plot("accuracy_by_k")

With tuned $k$, the difference in ROC AUC over all data sets is {{ a.lead_all.estimate | f(3) }} (interval
{{ a.lead_all | interval(3) }}), and AntiHub wins on {{ a.lead_all.wins | int }} of the
{{ a.dataset_count }} data sets (@paired_differences). This difference is significant if it is tested alone
($p$ = {{ a.lead_all.p_value | f(3) }}), but not after adjusting for all pairs of detectors.{{ check(
  a.lead_all.estimate < 0, a.lead_all.p_value < 0.05 < a.lead_all.p_holm) }} On the wide data sets, which are what the paper
is about, the difference is {{ a.lead_wide.estimate | f(3) }} (interval {{ a.lead_wide | interval(3) }}), so a small advantage
cannot be excluded there.{{ check(a.lead_wide.high > margin / 100) }} Part of the deficit comes from the tuning itself, which gives AntiHub an unlucky $k$ on
one data set. With $k$ fixed at a tenth of the rows, its mean ROC AUC would be {{ fixed_k.estimate | f(3) }} instead of
{{ a.tuned.estimate["all"].antihub | f(3) }}.{{ check(fixed_k.estimate > a.tuned.estimate["all"].antihub,
  (table("real_detection", detector="antihub", is_tuned=true).k_setting != "0.1n").sum() == 1) }}
Average precision gives a clearer answer. By that
metric AntiHub is significantly worse, even after adjustment, both on all data sets and on the wide ones.{{ check(
  a.tuned_leads.xs("average_precision", level="metric").eval("high < 0 and p_holm < 0.05").all()) }}

#plot("paired_differences")

{% set top_ten = a.tuned.loc["all"].nsmallest(10, "mean_rank").index -%}
{% set top_pairs = table("detector_differences", subset="all", metric="roc_auc", k_setting="tuned") -%}
{% set musk = table("real_detection", dataset="musk", k_setting="default") -%}
Most detectors are hard to tell apart (@critical_difference). Friedman's test shows that the twelve
detectors differ ($p < 0.001$), and k-NN distance has the best mean rank over all data sets, but no pair among the ten best
differs significantly.{{ check(a.tuned.friedman_p.max() < 0.001, top_ten[0] == "knn_distance",
  top_pairs[top_pairs.detector.isin(top_ten)][top_pairs[top_pairs.detector.isin(top_ten)].against.isin(top_ten)].p_holm.min() >= 0.05) }}
Those ten include the distance to the mean, which needs no neighbours at all.{{ check("mean_distance" in top_ten) }} Some low scores
describe the task and not the detector. On the data set _musk_, for example, {{ (musk.roc_auc < 0.5).sum() }} of the
{{ musk | length }} detectors are below chance with default settings, because the sampled class lies nearer to the
centre of the data than the inliers do.{{ check(musk[musk.detector == "mean_distance"].roc_auc.max() < 0.5) }}

#plot("critical_difference")

{% set properties = table("antihub_by_dataset") -%}
In an exploratory analysis, we asked whether the number of columns, the intrinsic dimension (the number of
directions in which the rows really vary @levina2004), hubness or the spread of densities predicts where AntiHub wins. None does (@antihub_predictors), as the strongest
rank correlation has a size of only {{ a.predictors.estimate.abs().max() | f }} and every interval includes
zero.{{ check(a.predictors.eval("low < 0 < high").all()) }} The neighbour count instead resembles two simpler scores. At
$k = 10$ its median rank correlation with LOF is {{ properties.lof_correlation.median() | f }}, and at $k = n slash 2$ its median
rank correlation with the distance to the mean is {{ properties.center_correlation.median() | f }}. This helps to explain why AntiHub
adds little to the existing methods.{{ check(properties.lof_correlation.median() < -0.7, properties.center_correlation.median() < -0.9) }}

#plot("antihub_predictors")

== IQR fences flag too many rows

{% set hundred = row("iqr_false_alarms", rule="any_column", d=100) -%}
A clean Gaussian value seldom falls outside its fences, but a row has one chance to do so in every column.
With 100 columns, fences on every column flag {{ hundred.estimate | percent }} of clean rows (@iqr_false_alarms). On the
wide real data sets they flag {{ a.rates.recall.any_cell | percent }} of the outliers and
{{ a.rates.false_alarms.any_cell | percent }} of the inliers, which is hardly better than chance (@fences).{{ check(a.rates.estimate.any_cell < 0.1) }}
Fences on the k-NN distances raise few false alarms, but they find only {{ a.rates.recall.knn_fences | percent }} of the
outliers.{{ check(a.rates.false_alarms.knn_fences < 0.1, a.rates.recall.knn_fences < 0.5) }} The entropy threshold has the best balance when it is trained on inliers
alone, where it finds
{{ a.rates.recall.entropy_semi_supervised | percent }} of the outliers with
{{ a.rates.false_alarms.entropy_semi_supervised | percent }} of false alarms.{{ check(a.rates.estimate.idxmax() == "entropy_semi_supervised") }}
@bhutada-verdicts summarizes our verdicts.

#plot("iqr_false_alarms")
#plot("fences")
#verdict-table("R3", "Bhutada and Velicheti", [
  Verdicts on the conclusions of Bhutada and Velicheti. Except for the times of B9, each effect is a mean over the
  {{ a.wide_count }} wide real data sets, and ROC AUC is measured with tuned $k$.
]) <bhutada-verdicts>

#place.flush()

= Discussion

The first paper shows that reproducing a number and supporting a conclusion are different things. We could
obtain two of its three main rows almost exactly, and the same classifier came first. Yet its lead amounts
to about {{ (a.knn_lead.estimate * complete_count / 100) | f(0) }} records in {{ complete_count }}, and a later
release of the same software usually reverses it.{{ check((newer.accuracy_lead > 0).mean() < 0.5) }} Most of our verdicts on this
paper are inconclusive for that reason: they do not say that the authors erred, but that one data set of this
size cannot settle such small differences.{{ check((table("claims", paper="Kurian and Gladston Raj").verdict == "inconclusive").mean() > 0.5) }}
The apparent swap of the classes matters more in practice, because a reader who wants to find cancers would draw the wrong
lesson from the reported sensitivity.

The second paper starts from two true observations, but its conclusion does not follow from them.
Concentration shrinks the differences between distances without destroying their order, and a ranking needs
only the order. Hubness makes some rows anti-hubs whether or not they are outliers. The advantage that
anti-hubs do have on synthetic data is the one that LOF already offers. We could not detect that advantage
on real data, even where densities vary most, although our measure of that variation is crude.

= Threats to validity

*We did not have the authors' code.* A difference from their table may come from a choice that we did not
think of, and only their files could confirm or refute the shifted labels. The entropy threshold and the
IQR rule for whole rows are our definitions, and the authors may have meant others.

*Our criteria were not preregistered.* We knew the results on the breast cancer data when we chose the
default protocol and the margin. Some verdicts are sensitive to that margin. With a margin of one point, for
example, claims K1, K2, K9 and K11 would all be reproduced.{{ check(row("table1_diagnostics", check="explanation", subject="as_labelled").high < 1,
  table("table1_diagnostics", check="error", setting="default").high.max() < 1,
  table("feature_selection", selector="all", metric="accuracy").gain_high.max() < 1) }} The tables give every
interval, so readers can apply their own criteria.

*A rare class is not always an outlier.* Our real tasks come from classification data, and they have at most
{{ properties.row_count.max() | f(0) }} rows. Anti-hubs might fare differently with naturally occurring outliers, with larger data sets, or with
distances other than the Euclidean one. With only {{ a.wide_count }} wide data sets, we could also miss a modest advantage or a
modest correlation. The synthetic designs illustrate mechanisms, and each favours some detector by construction.

*Only $k$ was tuned.* The other detectors keep their default settings, including at most 30 neighbours for
the angle-based detector. AntiHub2 searches for its mixing weight in steps of 0.1, which is our choice. Finer
steps may improve it, as one example in the project's chapter on high dimensions shows, so our results
should not be read as a verdict on that variant. All times belong to our implementation and our machine.

= Conclusion

Readers of the first paper can rely on its values for the decision table and k-NN without selection, provided
that they read its sensitivity as the recall of benign records. They should not take k-NN to be better than the other
two classifiers on this evidence, and they should treat the nine rows with feature selection with caution. Authors
of similar studies can prevent such doubts by naming the positive class, the software release and the
treatment of missing values, and by reporting paired differences with their intervals.

For readers of the second paper, our advice is as follows, with the table behind each sentence in parentheses.
{{ a.antihub_advice() }}

*Code and data.* The project _outlierlab_ @outlierlab holds the code under the MIT licence, and the data under their
own terms. The command `snakemake` @molder2021 rebuilds its tables, its figures and this article. We thank the
authors of both papers for work that could be put to the test, and the people who collected and labelled the data.

#place.flush()
#heading(numbering: none)[References]
#columns(2, gutter: 1.2em, bibliography("/references.bib", title: none, style: "ieee"))

#counter(heading).update(0)
#set heading(numbering: "A.1", supplement: [Appendix])

= Errata and background remarks

@remarks lists statements of the papers that are not among their conclusions. They include the Rand index
@rand1971 and the tests of Grubbs @grubbs1969, Rosner @rosner1983 and Dixon @dixon1950. The interval of a ROC AUC on
the breast cancer data, which the project's tables give, is DeLong's @delong1988.

#remark-table("R4", [Errata and background remarks. An id that starts with K belongs to the first paper, and B to the second.]) <remarks>

= Side experiments

{% set flags = table("synthetic_detection", experiment="entropy_threshold").groupby(["threshold", "metric", "k"]).estimate.mean() -%}
*The entropy threshold.* Only one of our three readings of algorithm 2.1.1 is usable at every $k$ that we tried
(@entropy_threshold). The mean entropy flags most rows. A threshold strictly above the 95th percentile flags nothing at a
small $k$, because more than 5% of the rows then tie at the highest entropy. We therefore include the ties.{{ check(
  flags.mean_entropy.false_alarms.min() > 0.5, flags.percentile.recall.iloc[0] == 0, flags.percentile_with_ties.recall.iloc[0] > 0) }}
@timing_detectors shows the times behind claim B9.

{% set noisy = table("feature_selection", added=open_questions.irrelevant_columns | max, selector="chi_square", metric="accuracy").set_index("classifier") -%}
{% set wide = table("feature_selection", experiment="wide_selection").dropna(subset="n_features") -%}
*Feature selection beyond the paper's data.* The authors limit their conclusion on selection to their own data, and
@features_kept shows that no number of features changes it much in selection's favour.{{ check(table("feature_selection", selector="all", metric="accuracy").gain.max() < margin) }} When we add
{{ open_questions.irrelevant_columns | max }} irrelevant columns, however, chi-square raises the accuracy of k-NN by
{{ noisy.gain.knn | f(1) }} points, while the two classifiers that choose their own features gain little
(@irrelevant_columns).{{ check(noisy.gain_low.knn > margin, noisy.gain_low.drop("knn").max() < margin) }} On the
{{ wide.data.nunique() }} real data sets with 500 columns or more, the interval of the gain lies above zero in
{{ (wide.gain_low > 0).sum() }} of {{ wide | length }} combinations and below zero in {{ (wide.gain_high < 0).sum() }}, so most
combinations show no clear effect (@wide_selection).{{ check(wide.eval("gain_low <= 0 <= gain_high").mean() > 0.5) }}

{% set pca = row("future_work", method="pca_c45", metric="malignant_recall") -%}
*The paper's future work.* The authors suggest reducing the dimension and improving k-NN. We tried principal components (PCA)
and a tuned k-NN, with logistic regression and a random forest @breiman2001 as baselines (@future_work). None of them
is significantly more accurate than plain k-NN after Holm's adjustment.{{ check(table("future_work", metric="accuracy").p_differs.min() > 0.05) }}
C4.5 on principal components does find significantly more cancers, however, with a recall of {{ pca.estimate | f(1) }}%
against {{ row("future_work", method="knn", metric="malignant_recall").estimate | f(1) }}% for k-NN (adjusted
$p$ = {{ pca.p_differs | f(3) }}).{{ check(pca.gain > 0, pca.p_differs < 0.05) }} The authors' suggestion therefore seems a good one.

{% set rarest = table("rarity", share=rarity.shares | min, metric="informedness").set_index(["mode", "method"]).estimate -%}
*Rare outliers.* A third of the breast cancer records are malignant, which is far more than in most outlier
problems. When only {{ rarity.shares | min | percent }} of the training rows are malignant, recall minus false alarms is at most
{{ rarest.supervised.max() | f }} for the classifiers, whereas k-NN distance reaches {{ rarest.unsupervised.knn_distance | f }} without
any labels (@rarity).{{ check(rarest.unsupervised.knn_distance > rarest.supervised.max()) }} This comparison favours the detectors, because
they are set to flag a small share of the rows, while the classifiers are not adjusted for the imbalance.

{% for name in ["entropy_threshold", "timing_detectors", "features_kept", "irrelevant_columns", "wide_selection", "future_work", "rarity"] -%}
#plot("{{ name }}")
{% endfor %}
