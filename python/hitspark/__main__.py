"""The command line: python -m hitspark demo."""

import argparse
import math
import sys
from pathlib import Path

import hitspark as hs
from hitspark.demo.arena import Arena
from hitspark.demo.record import record


def _seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a time above 0")
    return float(text)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 0 up")
    return int(text)


def _gif(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() != ".gif" or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a .gif in a folder that exists")
    return path


def main() -> None:
    """Runs the command in sys.argv."""
    parser = argparse.ArgumentParser(prog="python -m hitspark")
    parser.add_argument("--version", action="version", version=f"hitspark {hs.__version__}")
    demo = parser.add_subparsers(dest="command", required=True).add_parser(
        "demo",
        help="run an arena without a window, and write an animated picture of it",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    demo.add_argument("definitions", type=Path, nargs="?", help="a definitions file to preview")
    demo.add_argument("-o", "--output", type=_gif, default="arena.gif", help="the picture to write")
    demo.add_argument("--seconds", type=_seconds, default=8.0, help="how long to play")
    demo.add_argument("--enemies", type=_count, default=110, help="the size of the horde")
    demo.add_argument("--seed", type=_count, default=0, help="keys every random draw")
    arguments = parser.parse_args()

    try:
        arena = Arena(arguments.enemies, arguments.seed, arguments.definitions)
        record(arena, arguments.output, arguments.seconds)
    except (OSError, ValueError) as error:
        sys.exit(f"hitspark: {error}")


if __name__ == "__main__":
    main()
