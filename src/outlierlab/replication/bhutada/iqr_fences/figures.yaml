# The figure of the IQR fences. display/catalog.py explains the keys.

iqr_false_alarms:
  number: R11
  title: False alarms of IQR fences as columns are added
  draw: outlierlab.replication.bhutada.iqr_fences.plots:plot_iqr_false_alarms
  data: [iqr_false_alarms]
  answers: Bhutada and Velicheti, Section 2.2
  alt: >-
    A line chart of the share of clean rows that IQR fences flag, against the number of columns.
  caption: >-
    The share of new, clean Gaussian rows that are flagged by IQR fences fitted on {{ synthetic.rows
    | thousands }} other rows. The paper gives fences for one column, and flagging a row for any
    cell outside its fences is our reading. Crosses mark the closed form of that rule's rate. Our
    default instead flags rows whose most extreme cell is beyond the 95th percentile of the training
    rows. Bands are 95% t intervals over {{ synthetic.repeats }} replicates.
