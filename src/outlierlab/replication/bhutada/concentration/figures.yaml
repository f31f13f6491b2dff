# The figure of distance concentration. display/catalog.py explains the keys.

concentration:
  number: R3
  title: Distance concentration as columns are added
  draw: outlierlab.replication.bhutada.concentration.plots:plot_concentration
  data: [concentration]
  answers: Bhutada and Velicheti, Section 2.1
  alt: >-
    Two line charts of how alike the distances become as the number of columns grows.
  caption: >-
    Distance concentration among {{ synthetic.rows | thousands }} random Gaussian or uniform rows.
    The left panel shows a row's nearest distance divided by its farthest, and the right panel shows
    the standard deviation of its distances divided by their mean. Bands, which are mostly narrower
    than the lines, are 95% t intervals over {{ synthetic.repeats }} replicates.
