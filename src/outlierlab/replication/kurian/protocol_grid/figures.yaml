# The figure of the protocol grid. display/catalog.py explains the keys.

protocol_grid:
  number: R2
  title: The first paper's two conclusions under every protocol
  draw: outlierlab.replication.kurian.protocol_grid.plots:plot_protocol_grid
  data: [protocol_grid]
  answers: Kurian and Gladston Raj, Table 1 and Section 5
  alt: >-
    Two strip plots with one row for each choice of protocol, showing k-NN's lead and the gain from
    feature selection.
  caption: >-
    The lead of k-NN over the better of C4.5 and the decision table, and the mean gain from feature
    selection, on the Wisconsin breast cancer data. We ran every combination of six choices that
    Kurian and Gladston Raj leave unstated, with one seed. Each dot is one combination, and it
    appears once in each of the six groups of rows. A dot to the right of zero means that k-NN is
    the most accurate classifier (left panel), or that selection improves accuracy (right panel).
