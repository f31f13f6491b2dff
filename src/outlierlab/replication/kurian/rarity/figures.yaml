# The figure of the rarity experiment. display/catalog.py explains the keys.

rarity:
  number: R19
  title: Classifiers and detectors as outliers become rare
  draw: outlierlab.replication.kurian.rarity.plots:plot_rarity
  data: [rarity]
  answers: Kurian and Gladston Raj, Section 1.4
  alt: >-
    Small line charts, one for each detector and metric, against the share of malignant training
    rows.
  caption: >-
    Detectors (solid lines) beside classifiers (dashed lines, the same in every panel) as malignant
    rows are removed from the training rows of the Wisconsin breast cancer data. An unsupervised
    detector is fitted on those rows without labels, and a semi-supervised one on the benign rows
    alone. Each detector is set to flag 5% of its training rows. Informedness is recall minus the
    share of false alarms. Bands are 95% t intervals over {{ rarity.draws }} replicates, which
    resample the same records.
