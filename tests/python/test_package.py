"""Stubs, docstrings, generated files, the demo and the examples."""

import importlib.metadata
import inspect
import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import hitspark as hs
from hitspark import analysis, plot, raster

ROOT = Path(__file__).parents[2]


def python(*arguments, cwd=ROOT):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)


def test_generated_files_are_current():
    result = python("tools/bindings/generate.py", "--check")
    assert result.returncode == 0, result.stderr


def test_the_stub_is_current():
    result = python("tools/bindings/stub.py", "--check")
    assert result.returncode == 0, result.stderr


def test_the_stub_matches_the_module():
    result = python("-m", "mypy.stubtest", "hitspark._core", "--ignore-disjoint-bases",
                    "--mypy-config-file", "pyproject.toml")  # fmt: skip
    assert result.returncode == 0, result.stdout


def test_the_version_is_the_headers():
    assert hs.__version__ == importlib.metadata.version("hitspark")


@pytest.mark.parametrize("module", [hs, analysis, plot, raster])
def test_everything_has_a_docstring(module):
    def public(owner):
        names = [name for name in vars(owner) if not name.startswith("_")]
        return [getattr(owner, name) for name in names]

    ours = [x for x in public(module) if getattr(x, "__module__", "").startswith("hitspark")]
    members = [member for x in ours if inspect.isclass(x) for member in public(x)]
    routines = [x for x in members if inspect.isroutine(x) or isinstance(x, property)]
    assert ours
    assert [x for x in ours + routines if not x.__doc__] == []


def test_help_shows_signatures_and_options():
    assert str(inspect.signature(hs.World().draw)) == "(camera, alpha=1.0, out=None)"
    assert "choice='nearest'" in hs.World.define_chain.__doc__


def test_reprs_say_what_is_inside(battle, wide_camera):
    index = hs.SpatialIndex([(0, 0), (1, 1)])
    for value, part in [
        (battle, "50 targets"),
        (battle.snapshot(), "0.333333 s"),
        (battle.draw(wide_camera), "3 batches"),
        (wide_camera, "orthographic"),
        (index, "2 points"),
        (index.within_radius([(0, 0)], 9), "2 points for 1"),
        (hs.Flipbook.grid(4, 2, fps=8), "1 s over a sheet of 8 cells"),
        (hs.Jobs(2), "threads=2"),
    ]:
        assert part in repr(value)


def test_the_demo_writes_an_animation(tmp_path):
    result = python("-m", "hitspark", "demo", "--seconds", 1, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert re.search(rf"hits +[1-9].*kills +[1-9].* ms.*{hs.simd_level()}", result.stdout, re.S)
    with Image.open(tmp_path / "arena.gif") as picture:
        assert picture.n_frames == 25
    assert result.stderr == "", "the progress bar is for terminals"


MAGENTA = {"color": [1, 0, 1]}
GEM = {"particles": {"gem": {**MAGENTA, "size": 0.5}}}


@pytest.mark.parametrize(
    "sections",
    [
        {"particles": {"mine": GEM["particles"]["gem"]}},
        {"effects": {"mine": [{"particles": "gem", "speed": 9}]}, **GEM},
        {"trails": {"mine": MAGENTA}},
        {"numbers": {"mine": MAGENTA}},
        {"chains": {"mine": {"hit_particles": "gem", "speed": "infinity"}}, **GEM},
        {"strikes": {"mine": {"radius": 7, "hit_particles": "gem"}}, **GEM},
    ],
    ids=lambda sections: next(iter(sections)),
)
def test_the_demo_previews_a_file(tmp_path, sections):
    (tmp_path / "mine.json").write_text(json.dumps({"hitspark": 1, **sections}))
    result = python("-m", "hitspark", "demo", "mine.json", "--seconds", 0.2, cwd=tmp_path)
    assert re.search(r"shown +mine\n", result.stdout), result.stderr
    with Image.open(tmp_path / "arena.gif") as picture:
        picture.seek(4)
        red, green, blue = np.asarray(picture.convert("RGB")).T
    assert ((red > 200) & (green < 60) & (blue > 200)).sum() > 10


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"hitspark": 1, "chains": {"a": {"powr": 1}}}', "chains.a.powr is an unknown key"),
        ('{"hitspark": 1}', "has no attack"),
        (None, "No such file"),
    ],
)
def test_the_demo_refuses_a_bad_file(tmp_path, text, message):
    if text:
        (tmp_path / "bad.json").write_text(text)
    result = python("-m", "hitspark", "demo", "bad.json", cwd=tmp_path)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "bad.json" in line
    assert message in line
    assert not (tmp_path / "arena.gif").exists()


@pytest.mark.parametrize(
    ("code", "extra"),
    [
        ("import hitspark.plot", "plot"),
        ("import hitspark as hs; hs.table(hs.World().hits)", "analysis"),
        ("from hitspark.analysis import *; simulate(Weapon(), Crowd(), 1).table()", "analysis"),
    ],
)
def test_a_missing_extra_is_named(tmp_path, code, extra):
    hide = "import sys; sys.modules.update(matplotlib=None, pandas=None); "
    result = python("-c", hide + code, cwd=tmp_path)
    assert result.returncode == 1
    assert f'pip install "hitspark[{extra}]"' in result.stderr


DRAWING_EXAMPLES = [p for p in sorted(ROOT.glob("examples/python/*.py")) if p.stem != "survivors"]


@pytest.mark.parametrize("path", DRAWING_EXAMPLES, ids=lambda p: p.stem)
def test_an_example_draws_its_picture(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(path), run_name="__main__")
    (file,) = tmp_path.glob("demo.gif" if path.stem == "banner" else f"{path.stem}.png")
    with Image.open(file) as picture:
        assert np.asarray(picture.convert("L")).std() > 5
