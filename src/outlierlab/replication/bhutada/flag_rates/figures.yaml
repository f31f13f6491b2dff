# Figure catalog for the rules that flag rows. display/catalog.py documents the keys.

fences:
  number: R12
  title: What IQR fences and the entropy threshold flag
  alt: >-
    Four scatter plots of recall against false alarms, one for each rule.
  draw: outlierlab.replication.bhutada.flag_rates.plots:plot_flag_rates
  data: [flag_rates]
  answers: Bhutada and Velicheti, Sections 2.1.1 and 2.2, and Conclusion
  caption: >-
    The shares of outliers and of inliers that IQR fences and the entropy threshold flag, under our
    readings of the paper. A good rule lies at the top left, and the diagonal is chance. Each mark
    is the mean over the replicates of a real data set with 100 columns or more, or of a synthetic
    design in {{ synthetic.dimensions | max | thousands }} dimensions. The number of neighbours is
    a tenth of the training rows, from 5 to 200.

entropy_threshold:
  number: R13
  title: Three readings of the entropy threshold
  draw: outlierlab.replication.bhutada.synthetic_detection.plots:plot_entropy_threshold
  data: [synthetic_detection]
  answers: Bhutada and Velicheti, Section 2.1.1
  alt: >-
    A grid of dot plots of recall and false alarms for each threshold, design and training mode.
  caption: >-
    Recall and false alarms of the entropy anti-hub detector, on five synthetic designs with {{
    synthetic.fixed_dimension }} columns. A row is flagged if its entropy is above the 95th
    percentile of the training entropies, at or above that percentile, or above the mean entropy
    H(X). All three readings are ours. The detector is trained on the tested rows (unsupervised) or
    on as many clean rows (semi-supervised). Each replicate has {{ synthetic.rows | thousands }} rows. Lines are 95% t intervals over {{
    synthetic.repeats }} replicates.
