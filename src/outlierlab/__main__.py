"""`python -m outlierlab`."""

from outlierlab.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
