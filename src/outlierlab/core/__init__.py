"""What every method needs: checks, array types, threads, encoding and safe writing."""
