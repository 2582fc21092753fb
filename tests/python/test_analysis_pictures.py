"""The charts of a fight, and what a notebook shows."""

import io
import math

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from hitspark import plot
from hitspark.analysis import Crowd, Player, Weapon, simulate, sweep
from hitspark.raster import Canvas

NAME = r"_<script>$\bad$"
BUILD = [Weapon(name=NAME, power=30, speed=math.inf), Weapon(1, "strike", radius=9)]
DUMMY = Crowd([(2, 0)], health=math.inf)


def test_damage_share():
    ax = plot.damage_share(simulate(BUILD, DUMMY))
    ax.figure.canvas.draw()
    assert [bar.get_width() for bar in ax.patches] == [30, 10]
    assert [text.get_text() for text in ax.texts] == ["75%", "25%"]


def test_curves():
    table = sweep({NAME: BUILD, "one": BUILD[0]}, DUMMY, {"power": [1, 2]}, seeds=2)
    ax = plot.curves(table, x="power", by="build")
    ax.figure.canvas.draw()
    assert [list(line.get_ydata()) for line in ax.lines] == [[2, 4], [1, 2]]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [NAME, "one"]
    with pytest.raises(ValueError, match="several rows"):
        plot.curves(table, x="power")


def test_a_fight_is_animated(tmp_path):
    fight = simulate(BUILD, DUMMY, duration=1.5, player=Player([(0, 0), (0, 1)], speed=9))
    ax = plt.subplots()[1]
    plot.fight(fight, fps=2, ax=ax).save(tmp_path / "a.gif", writer="pillow", dpi=40)
    with Image.open(tmp_path / "a.gif") as picture:
        assert picture.n_frames == 3
    assert ax.lines[1].get_xydata()[:2].tolist() == [[0, 1], [2, 0]]


@pytest.mark.parametrize("crowd", [DUMMY, Crowd([])])
def test_a_fight_shows_itself(crowd):
    figures = plt.get_fignums()
    page = simulate(BUILD, crowd)._repr_html_()
    assert "&lt;Fight of" in page
    assert "data:image/png" in page
    assert "<script" not in page
    assert plt.get_fignums() == figures


@pytest.mark.parametrize("draw", ["draw", "draw_triangles"])
def test_a_frame_shows_itself(battle, wide_camera, draw):
    frame, canvas = getattr(battle, draw)(wide_camera), Canvas(wide_camera)
    canvas.draw(frame)
    with Image.open(io.BytesIO(frame._repr_png_())) as picture:
        assert canvas.image().any()
        assert np.array_equal(picture.convert("RGB"), canvas.image())
