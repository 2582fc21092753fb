"""Where things are, and how the tests run other programs."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
RELEASE = ROOT / "build/release"
PACKAGES = ROOT / "build/packages"
CONDA = ROOT / "build/conda"
C_EXAMPLE = ROOT / "examples/c/main.c"
WARNINGS = ["-Wall", "-Wextra", "-Werror"]

# As in the presets. With the same options, ccache already has every object.
WERROR = os.getenv("CI", "OFF")


def run(*command, cwd=None, **environment):
    """Returns what the command prints, and fails the test unless it succeeds."""
    result = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, f"{command}\n{result.stdout}\n{result.stderr}"
    return result.stdout


def cmake_build(source, build, *options):
    """Configures and builds a CMake project."""
    release = ["-GNinja", "-DCMAKE_BUILD_TYPE=Release", f"-DHITSPARK_WERROR={WERROR}"]
    run("cmake", "-S", source, "-B", build, *release, *options)
    run("cmake", "--build", build)
