"""PowerDifference on 16 million f32 elements and one core, beside JAX and NumPy; and its error against float64."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import Cost, in_turns, machine, print_table, run_call
from xla import jax

# The package is used where it lies. It comes first, as this script has the name of its module.
sys.path.insert(0, str(Path(__file__).parents[1] / "examples/power_difference"))

from power_difference import power_difference

SHAPE = (4000, 4000)


def in_numpy(x: Any, y: Any, pow: float) -> Any:
    d = x - y
    return d * d * d if pow == 3 else d**pow


def with_fresh_memory(call: Callable[[], Any]) -> Cost:
    """An earlier result is still alive, so its memory cannot be used again."""
    earlier = call()
    cost = run_call(call)
    del earlier
    return cost


def measure(case: str, x: Any, y: Any, pow: float, time: Callable[..., Cost] = run_call) -> list[object]:
    exact = (x.astype(float) - y) ** pow
    error = np.mean(abs(power_difference(x, y, pow) - exact) / np.where(exact == 0, 1, abs(exact)))
    compiled, placed = jax.jit(lambda x, y: (x - y) ** pow), jax.device_put((x, y))
    calls = {
        "odsc": partial(power_difference, x, y, pow),
        "JAX": lambda: compiled(*placed).block_until_ready(),
        "NumPy": partial(in_numpy, x, y, pow),
    }
    ours, *peers = in_turns({name: partial(time, call) for name, call in calls.items()}, rounds=15).values()
    return [case, ours.cpu * 1e3, *(peer.cpu / ours.cpu for peer in peers), f"{error:.1e}"]


def main() -> None:
    x, y = np.random.default_rng(0).random((2, *SHAPE), np.float32)
    rows = [
        measure("pow = 3", x, y, 3),
        measure("pow = 3, into fresh memory", x, y, 3, with_fresh_memory),
        measure("pow = 3, y is one row", x, y[0], 3),
        measure("pow = 2.5", x + 1, y, 2.5),
    ]
    print(f"CPU time on one core of {machine()}, JAX {jax.__version__}, NumPy {np.__version__}\n")
    print_table(["case", "odsc, ms", "speed, JAX = 1", "speed, NumPy = 1", "mean relative error"], rows)


if __name__ == "__main__":
    main()
