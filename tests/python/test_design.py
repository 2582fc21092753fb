"""The names that the design fixes, each called as it is written there."""

import json
import math

import numpy as np
from numpy.testing import assert_allclose

import hitspark as hs


def test_stateless_names(tmp_path):
    view, projection = hs.look_at((0, 0, 5), (0, 0, 0)), hs.perspective(1, 2, 0.1, 100)
    points = np.array([(0, 0, 0), (90, 0, 0), (0, 0, 9)])
    camera = hs.Camera(
        view, projection, viewport=(10, 20, 200, 100), depth="zero_to_one", origin="top_left"
    )
    screen, visibility = camera.world_to_screen(points)
    seen = hs.Visibility
    assert visibility.tolist() == [seen.ON_SCREEN, seen.OFF_SCREEN, seen.BEHIND]
    assert_allclose(camera.screen_to_world(screen[:2]), points[:2], atol=1e-2)
    origins, directions = camera.screen_to_ray([(110, 70)])
    assert_allclose([origins[0], directions[0]], [(0, 0, 4.9), (0, 0, -1)], atol=1e-5)

    book = hs.Flipbook.grid(8, 1, fps=24, mode="loop")
    frames = book.frame_at([0, 0.25])
    assert book.uv(frames, [(0, 0), (1, 1)]).tolist() == [[0, 0], [7 / 8, 1]]

    path = tmp_path / "sheet.json"
    cells = [{"filename": f"f{i}", "frame": {"x": 8 * i, "y": 0, "w": 8, "h": 8}} for i in range(3)]
    tags = [{"name": "walk", "from": 1, "to": 2, "direction": "forward"}]
    meta = {"image": "sheet.png", "size": {"w": 24, "h": 8}, "frameTags": tags}
    path.write_text(json.dumps({"frames": cells, "meta": meta}))
    assert hs.Atlas.load(path).flipbook("walk").frame_at(0) == 1
    assert hs.Atlas.load(str(path)).flipbook().frame_at(0) == 0

    assert hs.scatter((1, 0), 5, half_angle=math.radians(15), seed=0).shape == (5, 2)
    assert (hs.scatter((1, 0, 0), 5) == hs.scatter((1, 0, 0), 5, math.radians(15), 0)).all()
    assert hs.format_number(1234567, abbreviate=True) == "1.2M"
    index = hs.SpatialIndex(points)
    assert index.chain([(0, 0, 0)], 4, max_range=math.inf).tolist() == [[0, 2, 1, -1]]


def test_world_names(wide_camera):
    world = hs.World(
        seed=0, up=(0, 1, 0), gravity=None, ground=None, plane=None, units_per_metre=1, threads=1
    )
    sparks = world.define_particles(lifetime=1.0, half_angle=math.radians(15), drag=0.0, bounce=0.5)
    normal = world.define_number(duration=0.5)
    lightning = world.define_chain(
        speed=20, power=10, count=5, max_range=math.inf,
        hit_particles=sparks, kill_particles=None, trail=None, number=normal,
    )  # fmt: skip
    world.add_weapon(lightning, (0, 0, 0), interval=1.0)

    positions = [(2, 0), (4, 0)]
    world.set_targets([7, 9], positions, radius=None, health=None, armour=None, damage_scale=None)
    world.fire(lightning, [(0, 0, 0)])
    world.emit(sparks, (0, 0, 0), (0, 1, 0), 3)
    assert world.kick((0, 0, 0), (1, 0, 0), 1, (5, 0, 0)) == 3
    world.show_number(normal, 5, (0, 0, 0), target=None)
    saved, before = world.snapshot(), world.state_hash()
    world.step(0.25)

    hits = world.hits
    assert_allclose(hits["time"], [0.1, 0.2])
    assert hits[["target", "damage", "hop", "killed"]].tolist() == [
        (7, 10, 0, False),
        (9, 10, 1, False),
    ]
    assert world.targets[["id", "health"]].tolist() == [(7, math.inf), (9, math.inf)]
    assert (hits["position"] == world.targets["position"]).all()
    assert {"position", "velocity", "age"} <= set(world.particles(sparks).dtype.names)
    frame = world.draw(wide_camera, alpha=1.0)
    lists = frame.sprites, frame.glyphs, frame.trail_vertices, frame.trail_indices
    assert list(map(len, lists)) == [3 + 2 * 8, 5, 0, 0]

    assert world.state_hash() != before
    world.restore(saved)
    assert world.state_hash() == before
