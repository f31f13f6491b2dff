"""Distance concentration as the dimension grows (claim B1)."""
