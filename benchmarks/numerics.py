"""Scatters, sorts, transforms, linear algebra and special functions in f32 on one core, beside XLA."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from harness import machine, print_table
from xla import ENGINES, jax, prepare, race

jnp, lax = jax.numpy, jax.lax


def _indices(x: Any, limit: int) -> Any:
    return (abs(x) * 1e6).astype(np.int32) % limit


def _pooled(x: Any) -> Any:
    return lax.reduce_window(x, -np.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME").sum()


# Each has the shapes of its arguments.
CALLS: dict[str, tuple[Callable[..., Any], list[tuple[int, ...]]]] = {
    "add 1,024 rows of 256": (lambda x, i, y: x.at[_indices(i, 2000)].add(y), [(2000, 256), (1024,), (1024, 256)]),
    "count 100,000 numbers": (lambda x: jnp.bincount(_indices(x, 1000), length=1000), [(100_000,)]),
    "gradient of max pooling": (jax.grad(_pooled), [(4, 56, 56, 32)]),
    "sort 50,000": (jnp.sort, [(50_000,)]),
    "argsort 1,000 rows of 64": (jnp.argsort, [(1000, 64)]),
    "top 40 of 50,000": (lambda x: lax.top_k(x, 40)[0], [(50_000,)]),
    "fft of 65,536": (jnp.fft.fft, [(65_536,)]),
    "fft of the prime 10,007": (jnp.fft.fft, [(10_007,)]),
    "rfft of 300 rows of 400": (jnp.fft.rfft, [(300, 400)]),
    "cholesky of 256": (lambda x: jnp.linalg.cholesky(x + 256 * jnp.eye(256)), [(256, 256)]),
    "solve 256 equations": (lambda x, y: jnp.linalg.solve(x + 64 * jnp.eye(256), y), [(256, 256), (256,)]),
    "erf_inv of 100,000": (lambda x: lax.erf_inv(x / 8), [(100_000,)]),
    "lgamma of 100,000": (lambda x: lax.lgamma(abs(x)), [(100_000,)]),
}


def measure(name: str) -> list[object]:
    function, shapes = CALLS[name]
    arguments = [np.random.default_rng(0).standard_normal(shape, np.float32) for shape in shapes]
    calls = [prepare(engine, function, arguments) for engine in ENGINES]
    got, wanted = (np.asarray(call()) for call in calls)
    ours, theirs = race(calls, repeats=3, rounds=9)
    return [name, f"{abs(got - wanted).max() / abs(wanted).max():.0e}", theirs.cpu / ours.cpu]


def main() -> None:
    print(f"CPU time on one core of {machine()}, JAX {jax.__version__}\n")
    print_table(["call", "largest difference", "speed, XLA = 1"], map(measure, CALLS))


if __name__ == "__main__":
    main()
