"""Table 1 under every combination of the protocol choices that the paper leaves unstated."""
