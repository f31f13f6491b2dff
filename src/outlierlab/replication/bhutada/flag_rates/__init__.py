"""What IQR fences and the entropy threshold flag (claims B3, B7 and B8)."""
