# The figures of the synthetic designs. display/catalog.py explains the keys.

phrases:
  replicate_note: >-
    Each replicate has {{ synthetic.rows | thousands }} rows, of which {{ synthetic.share | percent
    }} are outliers.

detection:
  number: R5
  title: Detector accuracy on synthetic data as columns are added
  draw: outlierlab.replication.bhutada.synthetic_detection.plots:plot_detection_by_dimension
  data: [synthetic_detection]
  answers: Bhutada and Velicheti, Abstract and Conclusion
  alt: >-
    Five line charts, one for each synthetic design, of ROC AUC against the number of columns.
  caption: >-
    ROC AUC of five detectors with default settings, on five synthetic designs that each hide
    outliers in a different way. {{ replicate_note }} The neighbour detectors use a tenth of the
    rows as k, from 5 to 200. Bars are 95% t intervals over {{ synthetic.repeats }} replicates, and
    the grey line is chance. The lines are shifted sideways a little so that none hides another.

effect_of_k:
  number: R6
  title: Detector accuracy on synthetic data at every k
  draw: outlierlab.replication.bhutada.synthetic_detection.plots:plot_effect_of_k
  data: [synthetic_detection]
  answers: Bhutada and Velicheti, Section 2.1
  alt: >-
    Five line charts, one for each synthetic design, of ROC AUC against the number of neighbours.
  caption: >-
    ROC AUC of four neighbour detectors against the number of neighbours k, on five synthetic
    designs with {{ synthetic.fixed_dimension }} columns. {{ replicate_note }} Bands are 95% t
    intervals over {{ synthetic.repeats }} replicates, and the grey line is chance.
