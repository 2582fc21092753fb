"""hitspark.raster and hitspark.plot."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image

import hitspark as hs
from hitspark import plot
from hitspark.raster import Canvas, make_sprites


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("origin", ["top_left", "bottom_left"])
def test_a_sprite_covers_its_pixels_once_and_upright(wide_camera, origin):
    canvas = Canvas(
        hs.Camera(wide_camera.view, wide_camera.projection, (0, 0, 400, 400), origin=origin)
    )
    texture = np.array([[(255, 0, 0, 51)], [(0, 255, 0, 51)]], np.uint8)
    canvas.draw_sprites(make_sprites((10, 20, 0), (5, 0, 0), (0, -5, 0)), texture)
    expected = np.zeros((400, 400, 3))
    expected[175:180, 205:215, 0] = expected[180:185, 205:215, 1] = 51
    assert (canvas.image() == expected).all()


@pytest.mark.parametrize(
    ("blend", "expected"), [(hs.Blend.ALPHA, (0.24, 0.4, 0)), (hs.Blend.ADDITIVE, (0.4, 0.4, 0))]
)
def test_sprites_blend_in_order(wide_camera, blend, expected):
    canvas, colors = Canvas(wide_camera), [(1, 0, 0, 0.4), (0, 1, 0, 0.4)]
    canvas.draw_sprites(make_sprites(np.zeros((2, 3)), (5, 0, 0), (0, 5, 0), colors), blend=blend)
    assert_allclose(canvas.pixels[400, 400], expected, atol=1e-6)


def test_chain_paths_join_sources_to_targets(battle):
    battle.step(1)
    hits = battle.hits
    legs = np.array(
        plot.chains(hits, battle.targets["position"], "xz").collections[0].get_segments()
    )
    assert_allclose(legs, np.stack([hits["source"], hits["position"]], axis=1)[..., ::2])


def test_a_scatter_plot_shows_each_velocity():
    velocities = hs.scatter((1, 1), 30)
    assert_allclose(plot.scatter(velocities).lines[0].get_xydata(), velocities)


def test_a_heat_map_lays_out_a_sweep():
    table = pd.DataFrame({"a": [1, 2, 1, 2], "b": [5, 5, 6, 6], "dps": [10, 20, 30, 40]})
    assert plot.heat_map(table, "a", "b").images[0].get_array().tolist() == [[10, 20], [30, 40]]


def test_an_animation_has_each_frame(battle, wide_camera, tmp_path):
    def frames():
        for _ in range(3):
            battle.step(0.1)
            yield battle.draw(wide_camera)

    plot.animation(frames(), wide_camera).save(tmp_path / "a.gif", writer="pillow", dpi=40)
    with Image.open(tmp_path / "a.gif") as picture:
        assert picture.n_frames == 3


@pytest.mark.parametrize("plane", ["xy", "xz"])
def test_chain_paths_are_shown_in_their_own_plane(plane):
    world = hs.World(plane=plane)
    world.set_targets([1], [(3, 4)])
    world.fire(world.define_chain(), (0, 0))
    world.step(1)
    assert_allclose(plot.chains(world.hits).collections[0].get_segments(), [[(0, 0), (3, 4)]])
