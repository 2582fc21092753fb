"""Threads, forks and snapshots."""

import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import hitspark as hs


def test_jobs_change_no_result(camera, random):
    jobs, points = hs.Jobs(3), random.uniform(-9, 9, (200_000, 3))
    index = hs.SpatialIndex(points[:5000])
    for call in (
        lambda **jobs: camera.world_to_screen(points, **jobs)[0],
        lambda **jobs: hs.scatter((1, 2, 3), 200_000, **jobs),
        lambda **jobs: index.chain(points[:3000], 4, **jobs),
        lambda **jobs: index.nearest(points[:3000], 4, **jobs)[0],
    ):
        assert_array_equal(call(jobs=jobs), call())


def test_a_restored_world_goes_the_same_way(battle):
    saved = hs.Snapshot()
    assert battle.snapshot(out=saved) is saved
    twin = hs.World.from_snapshot(saved, threads=2)
    battle.set_jobs(hs.Jobs(3))
    for world in (battle, twin):
        world.step(0.5)
    assert len(twin.hits) > 0
    assert_array_equal(twin.hits, battle.hits)
    assert twin.state_hash() == battle.state_hash()


def test_threads_share_a_world_a_snapshot_and_a_frame(battle, wide_camera):
    serial = hs.World.from_snapshot(battle.snapshot())
    saved, other, frame = battle.snapshot(), hs.World(), battle.draw(wide_camera)

    def play(_):
        battle.step(0.01)
        battle.snapshot(out=saved)
        other.restore(saved)
        battle.draw(wide_camera, out=frame)
        own = battle.draw(wide_camera)
        assert own.trail_indices.max() < len(own.trail_vertices)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(400)))
    for _ in range(400):
        serial.step(0.01)
    assert battle.state_hash() == serial.state_hash()


def test_threads_share_an_index(random):
    layouts, origins = [random.random((n, 2)) for n in (300, 5000)], random.random((50, 2))
    answers = [hs.SpatialIndex(points).chain(origins, 5).tolist() for points in layouts]
    index = hs.SpatialIndex()

    def rebuild_and_ask(turn):
        index.rebuild(layouts[turn % 2])
        return index.chain(origins, 5).tolist()

    with ThreadPoolExecutor(4) as pool:
        assert all(answer in answers for answer in pool.map(rebuild_and_ask, range(200)))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_use_a_world_that_was_busy():
    world = hs.World(threads=2)
    world.emit(world.define_particles(lifetime=np.inf), (0, 0), (1, 0), 300_000)
    stop = threading.Event()

    def keep_stepping():
        while not stop.is_set():
            world.step(1e-3)

    busy = threading.Thread(target=keep_stepping)
    busy.start()
    try:
        for _ in range(5):
            child = multiprocessing.get_context("fork").Process(target=world.step, args=(0.1,))
            child.start()
            child.join(20)
            child.kill()
            assert child.exitcode == 0
    finally:
        stop.set()
        busy.join()


def test_python_exits_cleanly_while_a_daemon_thread_is_in_a_call():
    script = """
import threading, time, hitspark
def loop(world=hitspark.World()):
    while True: world.step(0.01)
threading.Thread(target=loop, daemon=True).start()
time.sleep(0.05)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
