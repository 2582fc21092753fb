import numpy as np
import pytest

import hitspark as hs


def still_kind(world, **options):
    return world.define_particles(lifetime=9, gravity_scale=0, half_angle=0, size=1, **options)


def test_play_takes_one_value_or_one_for_each_position():
    world = hs.World(plane="xy")
    kind = still_kind(world)
    effect = world.define_effect([{"particles": kind, "speed": 2, "delay": 0.5}])
    world.play(effect, [(0, 0), (0, 1)], (1, 0), scale=[1, 2], tint=(1, 0, 0), mirror=[False, True])
    world.step(1)
    camera = hs.Camera(np.eye(4), hs.orthographic((-9, 9, 9, -9), -1, 1), (0, 0, 100, 100))
    sprites = world.draw(camera).sprites
    assert sprites["position"].round(4).tolist() == [[1, 0, 0], [2, 1, 0]]
    assert sprites["axis_u"][:, 0].round(4).tolist() == [0.5, -1]
    assert sprites["color"].tolist() == [[255, 0, 0, 255]] * 2


def test_an_effect_is_redefined_by_its_bursts():
    world = hs.World()
    kind = still_kind(world)
    effect = world.define_effect([{"particles": kind}])
    world.redefine(effect, bursts=[{"particles": kind, "count": 7}])
    world.play(effect, (0, 0, 0))
    assert len(world.particles(kind)) == 7


def test_bad_effects_are_refused_by_name():
    world = hs.World()
    kind = still_kind(world)
    with pytest.raises(TypeError, match="cuont"):
        world.define_effect([{"particles": kind, "cuont": 3}])
    with pytest.raises(ValueError, match="bursts must be a list of dicts"):
        world.define_effect([kind])
    with pytest.raises(ValueError, match="tint"):
        world.play(kind, (0, 0, 0), tint=(2, 0, 0))
    with pytest.raises(ValueError, match="color_times has 2 times"):
        still_kind(world, color_times=[0, 1])
    with pytest.raises(ValueError, match="cycle"):
        world.redefine(kind, wake=kind)
