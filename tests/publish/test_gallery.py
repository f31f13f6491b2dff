"""The gallery describes each figure with the settings that the figure was made with."""

import io

from PIL import Image

from outlierlab.display.draw import draw_figure, render_figure
from outlierlab.publish.gallery import build_gallery
from tests.replication.figure_checks import ABOUT, CATALOG, committed
from tests.workflow.projects import CONFIG


def test_caption_follows_its_own_figure_and_the_note_covers_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "figures").mkdir()
    changes = {"figure3_accuracy": ["protocol.folds = 5"], "figure4_f_score": []}
    for name in changes:
        figure = draw_figure(CATALOG[name], list(map(committed, CATALOG[name].data)), ABOUT)
        (tmp_path / f"figures/{name}.png").write_bytes(render_figure(figure, "png", changes[name]))
    _, changed, default = build_gallery(CATALOG, CONFIG).split("\n## ")
    assert "10 x 5-fold" in changed
    assert "changed settings: protocol.folds = 5" in changed
    assert "10 x 10-fold" in default
    assert "85 mm wide" in default

    plain = Image.open(io.BytesIO(render_figure(figure, "png")))
    noted = Image.open(io.BytesIO(render_figure(figure, "png", ["seed = 2"])))
    assert noted.height > plain.height
