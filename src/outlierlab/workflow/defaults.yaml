# The default values of config.yaml. They fill in what a file of settings leaves out, and tell
# which settings were changed. A test keeps the two files equal.
offline: false
download_timeout: 20
seed: 1
margin: 0.5
alpha: 0.05
protocol: {folds: 10, repeats: 10, n_features: 5, missing: drop, stratified: false, averaging: per_fold,
  decision_table: '3.4', ranking: inside, gini: coefficient}
seeds: 20
open_questions:
  irrelevant_columns: [0, 10, 50, 100, 500]
  neighbors: [1, 3, 5, 7, 11, 15]
  inner_folds: 5
  trees: 100
wide_selection:
  repeats: 1
  n_features: [5, 50]
rarity:
  shares: [0.35, 0.2, 0.1, 0.05, 0.02, 0.01]
  draws: 20
novelty: {draws: 10}
single_columns:
  sizes: [10, 30, 100]
  samples: 200
  draws: 10
tasks:
  share: 0.05
  draws: 10
  neighbors: [5, 10]
  neighbor_fractions: [0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9]
synthetic:
  rows: 1000
  share: 0.05
  repeats: 10
  dimensions: [2, 10, 30, 100, 300, 1000]
  fixed_dimension: 100
  neighbors: [5, 10]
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
comparison: {repeats: 3, max_rows: 5000}
extensions: {classifiers: {}, selectors: {}, detectors: {}, designs: {}}
