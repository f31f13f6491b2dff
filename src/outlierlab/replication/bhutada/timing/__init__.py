"""CPU time of the detectors as the row and column counts grow (claim B9)."""
