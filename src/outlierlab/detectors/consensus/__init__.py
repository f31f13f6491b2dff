"""The default detector. docs/consensus.md explains it on a page."""

from outlierlab.detectors.consensus.detector import Consensus

__all__ = ["Consensus"]
