"""What the NuGet package holds. test_bindings.py restores it and runs programs on it."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from commands import CONDA, PACKAGES, ROOT, run

from header import read_api


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    constants = read_api().constants
    parts = (str(constants[f"HSP_VERSION_{part}"].value) for part in ("MAJOR", "MINOR", "PATCH"))
    with ZipFile(PACKAGES / f"Hitspark.{'.'.join(parts)}.nupkg") as package:
        folder = tmp_path_factory.mktemp("nuget")
        return Path(package.extract("runtimes/linux-x64/native/libhitspark.so", folder))


def test_the_library_needs_only_an_old_glibc(library):
    headers = run("objdump", "-p", library)
    assert not re.search(r"RPATH|RUNPATH|libstdc\+\+|libgcc|libglm", headers)
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))) <= 17


def test_the_library_was_built_with_the_newest_dependencies():
    cache = (ROOT / "build/manylinux/CMakeCache.txt").read_text("utf-8")
    for name in ("glm", "Eigen3", "xsimd", "nlohmann_json"):
        assert f"{name}_DIR:PATH={CONDA}/manylinux/" in cache


@pytest.mark.parametrize("level", ["sse2", "avx2", "avx512"])
def test_every_instruction_set_hits_as_with_debians_dependencies(
    dotnet, example_output, monkeypatch, level
):
    monkeypatch.setenv("HITSPARK_SIMD", level)
    assert dotnet("replay") == example_output


def test_packing_without_a_library_is_refused(tmp_path):
    options = ["--disable-build-servers", "--source", tmp_path, "--artifacts-path", tmp_path]
    with pytest.raises(AssertionError, match="Set Runtimes to a folder"):
        run("dotnet", "pack", ROOT / "bindings/csharp", *options)
