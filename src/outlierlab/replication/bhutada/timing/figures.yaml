# The figure of the detectors' times. display/catalog.py explains the keys.

timing_detectors:
  number: R14
  title: CPU time of the detectors as the table grows
  draw: outlierlab.replication.bhutada.timing.plots:plot_detector_timing
  data: [timing_detectors]
  answers: Bhutada and Velicheti, Conclusion
  alt: >-
    Twelve small line charts of CPU time against the number of rows and of columns.
  caption: >-
    CPU time that each detector takes to fit and score Gaussian rows, with default settings, on one
    thread and excluding the time to compile the code. One line varies the number of rows and the
    other the number of columns, with the remaining size as in the legend. Marks are geometric means
    over {{ timing.repeats }} runs, and bars are their 95% intervals. The times are those of our implementation, except for
    scikit-learn's Isolation Forest.
