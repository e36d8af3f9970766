"""Long sums of f32 on one core, beside XLA: speed, and the error where every term is 0.7, which rounds worst."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from harness import machine, print_table
from xla import ENGINES, jax, prepare, race

# Each works on NumPy's arrays too, and has the shapes of its arguments.
SUMS: dict[str, tuple[Callable[..., Any], list[tuple[int, ...]]]] = {
    "sum of 3,000,000": (lambda x: x.sum(), [(3_000_000,)]),
    "8 columns of 500,000": (lambda x: x.sum(0), [(500_000, 8)]),
    "1,000 columns of 1,000": (lambda x: x.sum(0), [(1000, 1000)]),
    "vector by matrix, depth 2,048": (lambda x, y: x @ y, [(2048,), (2048, 256)]),
    "matrix by matrix, depth 4,096": (lambda x, y: x @ y, [(128, 4096), (4096, 128)]),
    "cumsum of 1,000,000": (lambda x: x.cumsum(), [(1_000_000,)]),
    "cumsum down 256 columns of 2,000": (lambda x: x.cumsum(0), [(2000, 256)]),
}


def measure(name: str) -> list[object]:
    function, shapes = SUMS[name]
    arguments = [np.full(shape, 0.7, np.float32) for shape in shapes]
    exact = function(*(each.astype(float) for each in arguments))
    calls = [prepare(engine, function, arguments) for engine in ENGINES]
    errors = [f"{np.max(abs(np.asarray(call()) / exact - 1)):.0e}" for call in calls]
    ours, theirs = race(calls, repeats=5, rounds=15)
    return [name, *errors, theirs.cpu / ours.cpu]


def main() -> None:
    print(f"CPU time on one core of {machine()}, JAX {jax.__version__}\n")
    print_table(["sum", "relative error", "XLA's", "speed, XLA = 1"], map(measure, SUMS))


if __name__ == "__main__":
    main()
