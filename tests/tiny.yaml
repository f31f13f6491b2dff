# Small sizes, and the opposite of every default choice of protocol.
seed: 7
seeds: 2
protocol:
  {folds: 3, repeats: 1, n_features: 2, missing: keep, stratified: true, averaging: pooled,
   decision_table: 3.6, ranking: outside, gini: impurity}
open_questions: {irrelevant_columns: [5], neighbors: [3], inner_folds: 2, trees: 3}
synthetic:
  {rows: 100, share: 0.05, repeats: 2, dimensions: [5], fixed_dimension: 4, neighbors: [5],
   shares: [0.01], entropy_neighbors: [10]}
hubness: {rows: 200, neighbors: 5, dimensions: [3], repeats: 2}
timing: {rows: [200], columns: [3], repeats: 2}
comparison: {repeats: 1, max_rows: 200}
wide_selection: {repeats: 1, n_features: [3]}
rarity: {shares: [0.2, 0.05], draws: 2}
novelty: {draws: 2}
single_columns: {sizes: [10], samples: 20, draws: 2}
tasks: {share: 0.1, draws: 2, neighbors: [5], neighbor_fractions: [0.1]}
