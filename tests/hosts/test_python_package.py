"""Each way to get the Python package works in a new environment outside the checkout."""

import re
import sys
from pathlib import Path

import pybind11
import pytest
from commands import CONDA, PACKAGES, ROOT, WERROR, run


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("pip")


@pytest.fixture(scope="module")
def settings(scratch):
    """Makes pip's builds, each in a folder of its own, look alike to ccache."""
    return {
        "TMPDIR": scratch,
        "CCACHE_BASEDIR": scratch,
        "SKBUILD_BUILD_DIR": "build/python",
        "SKBUILD_CMAKE_DEFINE": f"pybind11_DIR={pybind11.get_cmake_dir()};HITSPARK_WERROR={WERROR}",
    }


@pytest.fixture(scope="module")
def sources(scratch, settings):
    """What to give pip."""
    run(sys.executable, "-m", "build", "--sdist", "--outdir", scratch, ROOT, **settings)
    (sdist,) = scratch.glob("*.tar.gz")
    return {"sdist": sdist, "git": f"git+{ROOT.as_uri()}"}


def check_demo(python, folder):
    run(python, "-m", "hitspark", "demo", "--seconds", "1", cwd=folder)
    assert (folder / "arena.gif").read_bytes().startswith(b"GIF89a")


@pytest.mark.parametrize("source", ["sdist", "git"])
def test_installs_and_runs_the_demo(source, sources, settings, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    run(python, "-m", "pip", "install", sources[source], **settings)

    location = run(python, "-c", "import hitspark; print(hitspark.__file__)", cwd=tmp_path)
    assert Path(location).is_relative_to(tmp_path)
    check_demo(python, tmp_path)


def test_the_wheel_runs_the_demo_and_passes_the_python_tests_on_the_newest_python(tmp_path):
    (wheel,) = PACKAGES.glob("*manylinux_2_17*.whl")
    run(CONDA / "manylinux/bin/python", "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    run(python, "-m", "pip", "install", "--no-compile", wheel)
    check_demo(python, tmp_path)

    run(python, "-m", "pip", "install", "--no-compile", f"{wheel}[test]")
    (module,) = tmp_path.glob("venv/lib/*/site-packages/hitspark/*.so")
    assert not re.search("RPATH|RUNPATH", run("objdump", "-p", module))
    run(python, "-m", "pytest", "-q", ROOT / "tests/python", cwd=tmp_path)
