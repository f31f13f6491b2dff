"""The checks that decide which cells `detect` flags. docs/consensus.md explains them."""
