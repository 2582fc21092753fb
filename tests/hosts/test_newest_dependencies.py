"""The newest releases of the dependencies give the same results as Debian's."""

import os
import re
import shutil

import pytest
from commands import ROOT, cmake_build, run

PREFIX = ROOT / "build/newest"
BUILD = ROOT / "build/with-newest"
PACKAGES = {"glm": "glm", "eigen": "Eigen3", "xsimd": "xsimd", "nlohmann_json": "nlohmann_json"}


def test_builds_without_warnings_and_hits_the_same(example_output):
    if not shutil.which("micromamba"):
        (pytest.fail if os.getenv("CI") else pytest.skip)(
            "micromamba is not on PATH. Its installation guide is at https://mamba.readthedocs.io"
        )
    if not (PREFIX / "conda-meta").exists():
        run("micromamba", "create", "-y", "-p", PREFIX, "-c", "conda-forge", *PACKAGES)

    options = [f"-DCMAKE_PREFIX_PATH={PREFIX}", "-DHITSPARK_WERROR=ON", "-DHITSPARK_EXAMPLES=ON"]
    cmake_build(ROOT, BUILD, *options)
    found = dict(re.findall(r"(\w+)_DIR:PATH=(.*)", (BUILD / "CMakeCache.txt").read_text("utf-8")))
    for name in PACKAGES.values():
        assert found[name].startswith(str(PREFIX))
    assert "libglm" not in run("objdump", "-p", BUILD / "capi/libhitspark.so")
    for level in ("sse2", "avx2", "avx512"):
        assert run(BUILD / "bin/hitspark_example", HITSPARK_SIMD=level) == example_output
