"""The models of examples/jax/ on one core, beside XLA: speed, compile time, peak memory, and memory left behind."""

from __future__ import annotations

import runpy
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from harness import Cost, in_turns, machine, print_table, run_call
from xla import jax

import odsc.jax

EXAMPLES = runpy.run_path(str(Path(__file__).parents[1] / "examples/jax/models.py"))


def with_odsc(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[[], Any]:
    return partial(odsc.jax.jit(function), *arguments)


def with_xla(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[[], Any]:
    """The arguments are on the device beforehand, so that no copy is timed."""
    compiled, placed = jax.jit(function), jax.device_put(arguments)
    return lambda: jax.block_until_ready(compiled(*placed))


ENGINES = {"odsc": with_odsc, "XLA": with_xla}


def first_call(engine: str, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Cost:
    """A new function object, so that no cache holds its code. Both engines pay for JAX's tracing."""
    return run_call(ENGINES[engine](lambda *each: function(*each), arguments))


def memory(field: str) -> float:
    """This process's resident memory in MiB: VmRSS now, or VmHWM at its peak."""
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def growth(call: Callable[[], Any]) -> float:
    run_call(call, 20)
    before = memory("VmRSS")
    run_call(call, 1000)
    return memory("VmRSS") - before


def measure(name: str) -> tuple[list[object], list[object]]:
    function, arguments = EXAMPLES["MODELS"][name]()
    calls = {engine: prepare(function, arguments) for engine, prepare in ENGINES.items()}
    error = EXAMPLES["largest_error"](calls["odsc"](), calls["XLA"]())
    assert error < 1e-4, f"{name} differs from XLA by {error}"
    ours, theirs = in_turns({engine: partial(run_call, call, 10) for engine, call in calls.items()}, rounds=15).values()
    starts = in_turns({engine: partial(first_call, engine, function, arguments) for engine in ENGINES}, rounds=3)
    peaks = [float(subprocess.check_output([sys.executable, __file__, name, engine])) for engine in ENGINES]
    speed = [name, ours.cpu * 1e3, theirs.cpu * 1e3, theirs.cpu / ours.cpu, f"{error:.0e}"]
    return speed, [name, *(cost.cpu for cost in starts.values()), *peaks, growth(calls["odsc"])]


def main() -> None:
    speeds, costs = zip(*map(measure, EXAMPLES["MODELS"]), strict=True)
    mean = statistics.geometric_mean(row[3] for row in speeds)
    print(f"CPU time on one core of {machine()}, JAX {jax.__version__}\n")
    header = ["model", "odsc, ms", "XLA, ms", "speed, XLA = 1", "largest difference"]
    print_table(header, [*speeds, ["geometric mean", "", "", mean, ""]])
    header = [
        "model",
        "odsc compiles, s",
        "XLA compiles, s",
        "odsc peak, MiB",
        "XLA peak, MiB",
        "1,000 calls leave, MiB",
    ]
    print_table(header, costs)


if __name__ == "__main__":
    if len(sys.argv) == 3:  # a process of its own, for the peak memory of one model on one engine
        run_call(ENGINES[sys.argv[2]](*EXAMPLES["MODELS"][sys.argv[1]]()), 10)
        print(memory("VmHWM"))
    else:
        main()
