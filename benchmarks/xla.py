"""Imports JAX so that XLA runs on one core, as odsc does, and times a function with each of the two."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import jax
import numpy as np
from harness import Cost, in_turns, run_call

import odsc.jax

__all__ = ["ENGINES", "jax", "prepare", "race", "use_cores"]

ENGINES = ("odsc", "XLA")
_CORES = sorted(os.sched_getaffinity(0))


def use_cores(count: int) -> None:
    """XLA reads these when it first runs, and starts a thread for each core."""
    if not 0 < count <= len(_CORES):
        raise SystemExit(f"this process can use 1 to {len(_CORES)} cores, not {count}")
    os.sched_setaffinity(0, _CORES[-count:])
    os.environ["XLA_FLAGS"] = f"--xla_cpu_multi_thread_eigen={str(count > 1).lower()}"


use_cores(1)
jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_cpu_enable_async_dispatch", False)
jax.config.update("jax_enable_compilation_cache", False)  # a first call must compile, with odsc too


def prepare(
    engine: str, function: Callable[..., Any], given: Sequence[Any], has_state: bool = False, threads: int = 1
) -> Callable[[], Any]:
    """The arguments lie where the engine reads them, so that no copy is timed. State is the first, and is donated."""
    jit: Any = jax.jit if engine == "XLA" else partial(odsc.jax.jit, threads=threads)
    place: Any = jax.numpy.array if engine == "XLA" else np.array
    compiled = jit(function, donate_argnums=(0,) if has_state else ())
    arguments = list(jax.block_until_ready(jax.tree.map(place, given)))

    def call() -> Any:
        results = compiled(*arguments)
        if has_state:
            arguments[0] = results[0]
        return jax.block_until_ready(results) if engine == "XLA" else results

    return call


def race(calls: Iterable[Callable[[], Any]], repeats: int, rounds: int) -> list[Cost]:
    """The median cost of each call. In each round, one after the other is repeated."""
    contenders = {str(number): partial(run_call, call, repeats) for number, call in enumerate(calls)}
    return list(in_turns(contenders, rounds).values())
