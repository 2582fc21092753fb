"""Array arguments, and out=."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import hitspark as hs

POINTS = np.array([(1, 2, -3), (4, -5, -6), (0, 0, 7), (2, 2, -9)], np.float32)


def in_entities(points):
    entities = np.zeros(len(points), [("flag", "u1"), ("position", "3f4")])
    entities["position"] = points
    return entities["position"]


@pytest.mark.parametrize(
    "disguise",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        memoryview,
        in_entities,
        lambda points: points.astype(">f4"),
        lambda points: points.astype(np.float16),
        lambda points: points.astype(np.int8),
        lambda points: points.astype(object),
        lambda points: points[::-1].copy()[::-1],
        lambda points: points[:, ::-1].copy()[:, ::-1],
        lambda points: points.repeat(2, axis=0)[::2],
        lambda points: np.frombuffer(points.tobytes(), np.float32).reshape(-1, 3),
    ],
)
def test_any_array_like_gives_the_same(camera, disguise):
    expected, _ = camera.world_to_screen(POINTS)
    assert_array_equal(camera.world_to_screen(disguise(POINTS))[0], expected, strict=True)


def test_one_item_in_gives_one_item_out(camera):
    screen, visibility = camera.world_to_screen(POINTS[0])
    assert (screen.shape, visibility.shape) == ((3,), ())
    assert camera.world_to_screen(POINTS[:1])[0].shape == (1, 3)
    assert camera.clamp_to_edge(POINTS[2])["clamped"]
    assert hs.Flipbook.grid(4, 1, fps=1).blend_at(1.25).item() == (1, 2, 0.25)
    index = hs.SpatialIndex(POINTS)
    assert index.chain((0, 0, 7), 2).tolist() == [2, 0]
    assert index.within_radius((0, 0, 7), 1).tolist() == [2]


def test_empty_lists_are_empty_batches(camera):
    assert camera.world_to_screen([])[0].shape == (0, 3)
    assert hs.Flipbook.grid(2, 2).uv([], (0, 0)).shape == (0, 2)
    assert hs.SpatialIndex([]).chain([], 3).shape == (0, 3)
    assert list(hs.SpatialIndex(POINTS).within_radius([], 3)) == []
    world = hs.World()
    world.set_targets([1], [(0, 0)])
    world.set_targets([], [], health=5)
    assert len(world.targets) == 0


def test_one_item_broadcasts():
    book = hs.Flipbook.grid(2, 1)
    assert book.uv(1, [(0, 0), (1, 0), (1, 1)]).tolist() == [[0.5, 0], [1, 0], [1, 1]]
    assert book.uv([0, 1], (1, 1)).tolist() == [[0.5, 1], [1, 1]]
    world = hs.World()
    world.set_targets([1, 2], POINTS[:2], health=100, armour=[1, 2])
    assert world.targets[["health", "armour"]].tolist() == [(100, 1), (100, 2)]
    with pytest.raises(ValueError, match="health has length 1, but ids has length 2"):
        world.set_targets([1, 2], POINTS[:2], health=[100])


@pytest.mark.parametrize(("plane", "lifted"), [(None, [1, 2, 0]), ("xz", [1, 0, 2])])
def test_two_coordinates_lie_in_the_plane(plane, lifted):
    world = hs.World.from_snapshot(hs.World(gravity=(1, 2), plane=plane).snapshot())
    world.set_targets([5], [(1, 2)])
    assert world.targets["position"].tolist() == [lifted]
    assert list(world.definition["gravity"]) == lifted


@pytest.mark.parametrize(
    "points", [np.zeros((50_000, 3), "f4"), np.zeros((50_000, 5), "f4")[:, :3]]
)
def test_float32_is_not_copied(camera, points):
    out = camera.world_to_screen(points)
    tracemalloc.start()
    camera.world_to_screen(points, out=out)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000


def test_ids_keep_all_64_bits():
    world = hs.World()
    ids = [1, 2**63 + 1, 2**64 - 1, np.uint64(2**53 + 1)]
    world.set_targets(ids, POINTS)
    assert world.targets["id"].tolist() == ids


@pytest.mark.parametrize(
    "ids", [[-1], [1.5], [2**64], [np.nan], ["1"], [None], np.array([-1], "i1")]
)
def test_ids_are_never_wrapped_or_truncated(ids):
    with pytest.raises(ValueError, match=r"^ids must be"):
        hs.World().set_targets(ids, [(0, 0)])


@pytest.mark.parametrize("count", [-1, 2.5, 2**32 + 1, "3", None, 2**31])
def test_counts_are_never_wrapped_or_truncated(count):
    with pytest.raises(ValueError, match=r"^count"):
        hs.scatter((1, 0), count)


@pytest.mark.parametrize(
    "points",
    [1, None, "abc", [1, 2, 3, 4], np.zeros((2, 2, 3)), [(1, 2), (1,)], [1j, 0, 0], [np.nan] * 3],
)
def test_bad_points_are_refused_by_name(camera, points):
    with pytest.raises(ValueError, match=r"^points"):
        camera.world_to_screen(points)


def test_out_is_filled_and_returned(camera):
    expected = camera.world_to_screen(POINTS)
    out = np.empty((4, 3), np.float32), np.empty(4, np.uint8)
    for result, given, wanted in zip(
        camera.world_to_screen(POINTS, out=out), out, expected, strict=True
    ):
        assert result is given
        assert_array_equal(given, wanted)
    assert camera.world_to_screen(POINTS, out=out[0])[0] is out[0]


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (np.zeros((4, 3)), "dtype float32"),
        (np.zeros((4, 3), ">f4"), "dtype float32"),
        (np.zeros((5, 3), "f4"), r"shape \(4, 3\)"),
        (np.zeros((4, 3), "f4", order="F"), "C-contiguous"),
        (np.frombuffer(bytes(48), "f4").reshape(4, 3), "writable"),
        (np.zeros(49, "u1")[1:].view("f4").reshape(4, 3), "aligned"),
        ([[0] * 3] * 4, "numpy array"),
        ((None, None, None), "pair"),
    ],
)
def test_out_is_checked(camera, out, cause):
    with pytest.raises(ValueError, match=f"^out must be.*{cause}"):
        camera.world_to_screen(POINTS, out=out)


@pytest.mark.parametrize("shift", [0, 1, 40])
def test_out_may_overlap_an_input(camera, random, shift):
    memory = random.uniform(-9, -1, (1000 + shift, 3)).astype(np.float32)
    expected, _ = camera.world_to_screen(memory[:1000])
    camera.world_to_screen(memory[:1000], out=memory[shift:])
    assert_array_equal(memory[shift:], expected)


def test_out_may_be_the_exclusion_lists(random):
    index, origins = hs.SpatialIndex(random.random((99, 2))), random.random((40, 2))
    first = index.chain(origins, 5)
    expected = index.chain(origins, 5, exclude=first)
    assert_array_equal(index.chain(origins, 5, exclude=first, out=first), expected)


def test_two_outs_may_not_overlap(camera):
    out = np.empty((1, 3), np.float32)
    with pytest.raises(ValueError, match="share memory"):
        camera.screen_to_ray([(0, 0)], out=(out, out))


def test_a_refused_call_leaves_out_alone(camera):
    out = np.full((2, 3), 7, np.float32)
    with pytest.raises(ValueError, match="points"):
        camera.world_to_screen([(0, 0, -1), (np.inf, 0, 0)], out=out)
    assert (out == 7).all()
