# The figure of the diagnostics. display/catalog.py explains the keys.

selection_explanations:
  number: R1
  title: How far the reported rows of Table 1 are from ours
  draw: outlierlab.replication.kurian.diagnostics.plots:plot_reported_errors
  data: [table1_diagnostics]
  answers: Kurian and Gladston Raj, Table 1
  alt: >-
    Two dot plots of the difference from the reported values: by classifier and treatment of missing
    values, and by explanation of the rows with selection.
  caption: >-
    Mean absolute difference between the values in Table 1 of Kurian and Gladston Raj and our means
    over {{ seeds }} seeds. The left panel shows the rows without feature selection, under three
    treatments of missing values. The right panel shows the rows with selection, under four
    explanations of how they arose. "Transposed" means that the roles of classifier and selector were
    exchanged in the table. "Shifted labels" means that every chi-square row is really C4.5 without
    selection, every information gain row the decision table, and every Gini row k-NN, which is a
    hypothesis that we formed after seeing the table. Lines, where they are longer than the marks, are
    95% intervals over the seeds.
