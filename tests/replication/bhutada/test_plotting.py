"""The styles that distinguish detectors in the figures."""

from outlierlab.display.style import DETECTOR_LOOKS


def test_detector_colors_and_markers_are_unique():
    colors, markers, _ = zip(*DETECTOR_LOOKS.values(), strict=True)
    assert len(set(colors)) == len(set(markers)) == len(DETECTOR_LOOKS)
