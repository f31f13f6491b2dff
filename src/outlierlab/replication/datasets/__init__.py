"""The data sets of the replication. Each stored file is verified by its checksum."""

WBCD_CLASSES = {"normal": "benign", "outlier": "malignant", "positive": "normal"}
"""The class names of the breast cancer data. The first paper treats benign as positive."""
