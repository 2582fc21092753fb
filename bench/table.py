"""Runs the C++ and Python timings, and prints them as one Markdown table."""

import argparse
import json
import math
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

REPETITIONS = 9


@dataclass(frozen=True)
class Row:
    """One line of the table. Times are in seconds."""

    work: str
    size: int
    ours: float
    peer_name: str | None = None
    peer: float | None = None
    target: float | None = None
    interface: str = "Python"

    def cells(self) -> list[str]:
        start = [self.work, f"{self.size:,}", self.interface, duration(self.ours)]
        if self.peer is None:
            return [*start, "", "", "", ""]
        ratio = self.peer / self.ours
        target = f"{self.target:.2g}x" if self.target else ""
        verdict = " **short**" if self.target and ratio < self.target else ""
        return [
            *start,
            self.peer_name or "",
            duration(self.peer),
            f"{ratio:.2f}x",
            target + verdict,
        ]


def duration(seconds: float) -> str:
    scale, unit = (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def json_output(*command: str | Path) -> Any:
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def native_rows(timings: list[dict[str, Any]]) -> list[Row]:
    """Takes each contender's best repetition, and holds us to the best of the peers."""
    best: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
    for timing in sorted(timings, key=lambda timing: timing["family_index"]):
        if timing["run_type"] == "iteration":
            *comparison, contender = timing["name"].rpartition("/")[0].split("|")
            times = best[tuple(comparison)]
            times[contender] = min(times.get(contender, math.inf), timing["real_time"] / 1e9)

    rows = []
    for (work, size, interface, target), times in best.items():
        row = partial(Row, work, int(size), times.pop("ours"), interface=interface)
        rivals = [name for name in times if not name.startswith("~")]
        if rivals:
            fastest = min(rivals, key=times.__getitem__)
            rows.append(row(fastest, times[fastest], float(target)))
        else:
            rows.append(row())
        rows += [row(name[1:], times[name]) for name in times if name not in rivals]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the hitspark_bench that was built")
    parser.add_argument("--only", default=".", help="a regular expression for the work to time")
    parser.add_argument("--no-python", action="store_true", help="leave out the Python rows")
    arguments = parser.parse_args()

    print("Timing; all of the rows take a few minutes.", file=sys.stderr)
    report = json_output(
        arguments.program,
        f"--benchmark_filter=^[^|]*({arguments.only})",
        f"--benchmark_repetitions={REPETITIONS}",
        "--benchmark_min_time=0.025",
        "--benchmark_enable_random_interleaving=true",
        "--benchmark_format=json",
    )
    rows = native_rows(report["benchmarks"])
    if not arguments.no_python:
        timings = json_output(sys.executable, Path(__file__).with_name("python_timings.py"))
        rows += [Row(**timing) for timing in timings if re.search(arguments.only, timing["work"])]

    print(f"SIMD level: {report['context']['simd']}\n")
    print("| Work | Size | Interface | Ours | Peer | Peer's time | Ratio | Target |")
    print("|---|--:|---|--:|---|--:|--:|---|")
    for row in sorted(rows, key=lambda row: row.peer is None):
        print("| " + " | ".join(row.cells()) + " |")


if __name__ == "__main__":
    main()
