"""Elementwise chains, reductions and a product in f32 on an NVIDIA GPU, beside XLA and cuBLAS.

It needs `pip install 'jax[cuda13]'`. With --dry-run it needs only OpenCL, takes small sizes, and times nothing.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import numpy as np
from harness import in_turns, print_table, run_call

import odsc.jax

jnp = jax.numpy
SIDE = 8192


class Case(NamedTuple):
    function: Callable[..., Any]
    ranks: tuple[int, ...]  # of its arguments, whose every size is the same
    peer: str = "XLA"
    goal: float = 0.9


CASES = {
    "a * x + y": Case(lambda x, y: 2.5 * x + y, (2, 2)),
    "GELU of a biased matrix": Case(lambda x, bias: jax.nn.gelu(x + bias), (2, 1)),
    "a gate of four operands": Case(lambda a, b, c, d: jax.nn.sigmoid(a) * b + jnp.tanh(c) * d, (2, 2, 2, 2)),
    "sum of squares": Case(lambda x: (x * x).sum(), (2,)),
    "sums of rows": Case(lambda x: x.sum(1), (2,)),
    "maxima of columns": Case(lambda x: x.max(0), (2,)),
    "matrix product": Case(partial(jnp.matmul, precision="highest"), (2, 2), "cuBLAS", 0.7),  # so no tensor cores
}


def measure(case: Case, dry_run: bool) -> list[object]:
    device, side = ("opencl", 72) if dry_run else ("cuda", SIDE)
    random = np.random.default_rng(0)
    arguments = [random.standard_normal((side,) * rank, np.float32) for rank in case.ranks]
    compiled, placed = jax.jit(case.function), jax.device_put(arguments)
    calls = {
        "odsc": partial(odsc.jax.jit(case.function, device=device), *(odsc.to_device(it, device) for it in arguments)),
        case.peer: lambda: compiled(*placed).block_until_ready(),
    }
    got, wanted = (np.asarray(call()) for call in calls.values())
    row: list[object] = [case.peer, f"{abs(got - wanted).max() / abs(wanted).max():.0e}", case.goal]
    if dry_run:
        return [*row, "not timed"]
    ours, theirs = in_turns({name: partial(run_call, call, 20) for name, call in calls.items()}, rounds=9).values()
    return [*row, theirs.wall / ours.wall]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dry-run", action="store_true")
    dry_run = parser.parse_args().dry_run
    # XLA reads these when it first runs. It would take most of the memory, and write its own product.
    os.environ |= {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "XLA_FLAGS": "--xla_gpu_enable_triton_gemm=false"}
    if not dry_run and jax.default_backend() != "gpu":
        parser.error("JAX finds no GPU, so there is nothing to compare with")
    print(f"Wall time of a call, with its arrays on {jax.devices()[0].device_kind}; JAX {jax.__version__}\n")
    rows = [[name, *measure(case, dry_run)] for name, case in CASES.items()]
    print_table(["call", "peer", "largest difference", "goal", "speed, peer = 1"], rows)


if __name__ == "__main__":
    main()
