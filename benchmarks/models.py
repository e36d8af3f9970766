"""Whole models beside XLA: speed, the first call's time, and peak memory. `models.py [--threads N] [NAME...]`"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
from pathlib import Path

from harness import machine, print_table, run_call
from networks import NETWORKS, small
from xla import ENGINES, jax, prepare, race, use_cores

MOST_IN_MEAN = 1.5  # so that one large win cannot hide the losses
TOLERANCE = 1e-4
OUTSIDE_MEAN = ("CNN", "transformer block")  # they are parts of other models


def speed(name: str, threads: int) -> tuple[float, float, float]:
    """Each engine's milliseconds, and how far their results differ."""
    network = NETWORKS[name]()
    calls = [prepare(engine, *network, threads) for engine in ENGINES]
    error = small["largest_error"](*(call() for call in calls))
    if not error < TOLERANCE:
        sys.exit(f"{name} differs from XLA by {error:.1e}")
    ours, theirs = (cost.cpu if threads == 1 else cost.wall for cost in race(calls, repeats=3, rounds=11))
    return ours * 1e3, theirs * 1e3, error


def print_start(name: str, engine: str) -> None:
    """The first call's seconds, and the peak MiB of three calls. It is run in a new process."""
    call = prepare(engine, *NETWORKS[name]())
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak of making the weights
    first = run_call(call)
    run_call(call, 2)
    print(first.cpu, int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024)


def start(name: str) -> list[object]:
    (our_time, our_peak), (their_time, their_peak) = (
        subprocess.check_output([sys.executable, __file__, name, "--start", engine]).split() for engine in ENGINES
    )
    ours, theirs = float(our_time), float(their_time)
    return [name, ours, theirs, ours / theirs, int(our_peak), int(their_peak)]


def compare(names: list[str], threads: int) -> None:
    clock = "CPU time on one core" if threads == 1 else f"Wall time on {threads} cores"
    print(f"{clock} of {machine()}, JAX {jax.__version__}\n")
    speeds = {name: speed(name, threads) for name in names}
    rows = [[name, ours, theirs, theirs / ours, f"{error:.0e}"] for name, (ours, theirs, error) in speeds.items()]
    if ratios := [theirs / ours for name, (ours, theirs, _) in speeds.items() if name not in OUTSIDE_MEAN]:
        mean = statistics.geometric_mean(min(ratio, MOST_IN_MEAN) for ratio in ratios)
        rows.insert(len(ratios), [f"geometric mean of these, each at most {MOST_IN_MEAN}", "", "", mean, ""])
    print_table(["model", "odsc, ms", "XLA, ms", "speed, XLA = 1", "largest difference"], rows)
    if threads == 1:
        header = ["model", "odsc's first call, s", "XLA's, s", "time, XLA = 1", "odsc's peak, MiB", "XLA's, MiB"]
        print_table(header, map(start, names))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=[*NETWORKS], help=", ".join(NETWORKS))
    parser.add_argument("--threads", type=int, default=1, help="for each engine; with several, only speed is measured")
    parser.add_argument("--start", choices=ENGINES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in NETWORKS]:
        parser.error(f"no model is named {unknown[0]!r}; there are {', '.join(NETWORKS)}")
    if options.start:
        print_start(options.names[0], options.start)
    else:
        use_cores(options.threads)
        compare([name for name in NETWORKS if name in options.names], options.threads)
