# Every setting of the replication. Change one here, or with `snakemake --config seed=2`, and
# whatever depends on it is rerun. Outputs made with other values say so.

offline: false # true opens no connection, and uses the copy of the data in data/
download_timeout: 20 # seconds
seed: 1
margin: 0.5 # percentage points: in every verdict, a smaller difference counts as none
alpha: 0.05 # the level of the tests for a single column

# Table 1. The paper leaves most of this unstated; notebooks/03_protocol.ipynb tries the others.
protocol:
  folds: 10
  repeats: 10
  n_features: 5 # kept by each selector
  missing: drop # drop those rows, keep them, or set the cells to zero
  stratified: false
  averaging: per_fold # or pooled
  decision_table: "3.4" # the Weka release, "3.4" or "3.6"
  ranking: inside # or outside the folds, which leaks the test rows
  gini: coefficient # or impurity, or the inequality of a feature's own values

seeds: 20 # Table 1 is the mean over this many consecutive seeds, from `seed`

open_questions:
  irrelevant_columns: [0, 10, 50, 100, 500]
  neighbors: [1, 3, 5, 7, 11, 15] # tried by nested cross-validation
  inner_folds: 5
  trees: 100 # of the random forest

# The first paper's selectors and classifiers on the real data sets of 500 columns or more.
wide_selection:
  repeats: 1
  n_features: [5, 50]

# Its Section 1.4: ever fewer malignant rows in training, and a kind of outlier left out of it.
rarity:
  shares: [0.35, 0.2, 0.1, 0.05, 0.02, 0.01]
  draws: 20
novelty:
  draws: 10

single_columns:
  sizes: [10, 30, 100]
  samples: 200 # in each draw
  draws: 10

# Outlier tasks made from the real data sets.
tasks:
  share: 0.05 # of outliers
  draws: 10
  neighbors: [5, 10] # the fixed values of k
  neighbor_fractions: [0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9] # of the rows, for synthetic data too

synthetic:
  rows: 1000
  share: 0.05 # of outliers
  repeats: 10
  dimensions: [2, 10, 30, 100, 300, 1000]
  fixed_dimension: 100 # where k, the share or the threshold varies instead
  neighbors: [5, 10] # the fixed values of k
  shares: [0.01, 0.02, 0.05, 0.1, 0.2, 0.3]
  entropy_neighbors: [10, 100]

hubness:
  rows: 10000
  neighbors: 5
  dimensions: [3, 10, 20, 50, 100]
  repeats: 5

timing:
  rows: [1000, 2000, 4000, 8000, 16000]
  columns: [3, 10, 30, 100, 300]
  repeats: 3

# Detectors beside classifiers, on Table 1's folds.
comparison:
  repeats: 3
  max_rows: 5000 # of a training fold that a detector is fitted on

# Your own methods, each as `name: "module:Name"`. They get tables and figures of their own, and
# change nothing in the replication. docs/extending.md has an example of each kind.
extensions:
  classifiers: {}
  selectors: {}
  detectors: {}
  designs: {}
