"""`compare_detectors`: ranks a user's detectors against the reference set, on many data sets."""
