# The figure of hubness. display/catalog.py explains the keys.

hubness:
  number: R4
  title: Hubs and anti-hubs as columns are added
  draw: outlierlab.replication.bhutada.hubness.plots:plot_hubness
  data: [hubness]
  answers: Bhutada and Velicheti, Section 2.1 and Definitions 1 and 2
  alt: >-
    Six line charts of hubness against the number of columns, for uniform data and for real data
    sets.
  caption: >-
    Hubness in uniform and real data. A row's count is the number of other rows that have it among
    their k nearest neighbours, so skewed counts indicate hubs and a count of 0 marks an extreme
    anti-hub.
    The top row shows means over {{ hubness.repeats }} samples of {{ hubness.rows | thousands }}
    uniform rows, with k = {{ hubness.neighbors }}. In the bottom row, each line follows one real
    data set of 100 columns or more, with k = 10, from random subsets of its columns to all of them
    (dot).
