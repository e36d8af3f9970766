"""Whole models on one core, beside XLA: speed, the first call's time, and peak memory. `models.py [NAME...]`"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import in_turns, machine, print_table, run_call
from networks import NETWORKS, Network, small
from xla import jax

import odsc.jax

MOST_IN_MEAN = 1.5  # so that one large win cannot hide the losses
TOLERANCE = 1e-4

# Each engine's jit, and how an argument gets to where it reads it, so that no copy is timed.
ENGINES: dict[str, tuple[Any, Any]] = {"odsc": (odsc.jax.jit, np.array), "XLA": (jax.jit, jax.numpy.array)}


def prepare(engine: str, network: Network) -> Callable[[], Any]:
    jit, place = ENGINES[engine]
    has_state = network.has_state
    compiled = jit(network.function, donate_argnums=(0,) if has_state else ())
    arguments = list(jax.block_until_ready(jax.tree.map(place, network.arguments)))

    def call() -> Any:
        results = compiled(*arguments)
        if has_state:
            arguments[0] = results[0]
        return jax.block_until_ready(results) if engine == "XLA" else results

    return call


def speed(name: str) -> tuple[float, float, float]:
    """Each engine's milliseconds, and how far their results differ."""
    network = NETWORKS[name]()
    calls = {engine: prepare(engine, network) for engine in ENGINES}
    error = small["largest_error"](calls["odsc"](), calls["XLA"]())
    if not error < TOLERANCE:
        sys.exit(f"{name} differs from XLA by {error:.1e}")
    ours, theirs = in_turns({engine: partial(run_call, call, 2) for engine, call in calls.items()}, rounds=9).values()
    return ours.cpu * 1e3, theirs.cpu * 1e3, error


def print_start(name: str, engine: str) -> None:
    """The first call's seconds, and the peak MiB of three calls. It is run in a new process."""
    jax.config.update("jax_enable_compilation_cache", False)
    call = prepare(engine, NETWORKS[name]())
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


def compare(names: list[str]) -> None:
    print(f"CPU time on one core of {machine()}, JAX {jax.__version__}\n")
    speeds = {name: speed(name) for name in names}
    rows = [[name, ours, theirs, theirs / ours, f"{error:.0e}"] for name, (ours, theirs, error) in speeds.items()]
    mean = statistics.geometric_mean(min(theirs / ours, MOST_IN_MEAN) for ours, theirs, _ in speeds.values())
    header = ["model", "odsc, ms", "XLA, ms", "speed, XLA = 1", "largest difference"]
    print_table(header, [*rows, [f"geometric mean, each at most {MOST_IN_MEAN}", "", "", mean, ""]])
    header = ["model", "odsc's first call, s", "XLA's, s", "time, XLA = 1", "odsc's peak, MiB", "XLA's, MiB"]
    print_table(header, map(start, names))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=[*NETWORKS], help=", ".join(NETWORKS))
    parser.add_argument("--start", choices=ENGINES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in NETWORKS]:
        parser.error(f"no model is named {unknown[0]!r}; there are {', '.join(NETWORKS)}")
    if options.start:
        print_start(options.names[0], options.start)
    else:
        compare(options.names)
