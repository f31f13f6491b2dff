"""Tables as people really save them. docs/own-data.md states the rules."""

from outlierlab.io.table import Table, read_table

__all__ = ["Table", "read_table"]
