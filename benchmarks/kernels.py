"""The pieces of models that are easy to compile badly, on one core beside XLA. `kernels.py [WORD...]`"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from harness import machine, print_table, run_call
from networks import Network, normal, random, small
from xla import ENGINES, jax, prepare, race

jnp, lax = jax.numpy, jax.lax

TOLERANCE = 1e-4
TURN = 0.02  # seconds; a short call is repeated to fill one
KEY = np.array([0, 17], np.uint32)


def by_transposed(rows: int) -> Network:
    return Network(lambda x, w: x @ w.T, (normal(rows, 768), normal(50257, 768)))


def int8_product() -> Network:
    operands = tuple(random.integers(-128, 128, shape, np.int8) for shape in ((128, 768), (768, 3072)))
    return Network(partial(jnp.matmul, preferred_element_type=jnp.int32), operands)


def attention(queries: Any, keys: Any, values: Any) -> Any:
    return jax.nn.softmax(queries @ keys.mT / 8) @ values


def dropout(key: Any, x: Any) -> Any:
    return x * jax.random.bernoulli(key, 0.9, x.shape)


def upsample(image: Any, kernel: Any) -> Any:
    return lax.conv_transpose(image, kernel, (2, 2), "SAME")


def remember(cache: Any, new: Any, position: Any) -> Any:
    return (lax.dynamic_update_slice_in_dim(cache, new, position, axis=1),)


CASES: dict[str, Callable[[], Network]] = {
    "1x768 by 768x3072": lambda: Network(jnp.matmul, (normal(1, 768), normal(768, 3072))),
    "4x768 by 768x3072": lambda: Network(jnp.matmul, (normal(4, 768), normal(768, 3072))),
    "128x768 by 768x3072": lambda: Network(jnp.matmul, (normal(128, 768), normal(768, 3072))),
    "the same in int8": int8_product,
    **{f"{rows}x768 by 50257x768 transposed": partial(by_transposed, rows) for rows in (1, 4, 128)},
    "attention, 12 heads on 1,024 tokens": lambda: Network(attention, tuple(normal(3, 12, 1024, 64))),
    "2^20 random bits": lambda: Network(partial(jax.random.bits, shape=(1024, 1024)), (KEY,)),
    "2^20 normal numbers": lambda: Network(partial(jax.random.normal, shape=(1024, 1024)), (KEY,)),
    "dropout of 2^20": lambda: Network(dropout, (KEY, normal(1024, 1024))),
    "transposed 4x4 convolution of 32x32x128": lambda: Network(
        upsample, (normal(1, 32, 32, 128), normal(4, 4, 128, 64))
    ),
    "cummax of 20,000": lambda: Network(lax.cummax, (normal(20_000),)),
    "cumsum of 512 rows of 512, reversed": lambda: Network(
        partial(lax.cumsum, axis=1, reverse=True), (normal(512, 512),)
    ),
    "cumlogsumexp of 5,000": lambda: Network(lax.cumlogsumexp, (normal(5000),)),
    "look up 1,024 rows of 768": lambda: Network(
        lambda table, words: table[words], (normal(8000, 768), random.integers(0, 8000, 1024, np.int32))
    ),
    "update a donated cache of 36 MiB": lambda: Network(
        remember, (normal(144, 1024, 64), normal(144, 1, 64), np.int32(5)), has_state=True
    ),
}


def measure(name: str) -> list[object]:
    case = CASES[name]()
    calls = [prepare(engine, *case) for engine in ENGINES]
    error = small["largest_error"](*(call() for call in calls))
    if not error < TOLERANCE:
        sys.exit(f"{name} differs from XLA by {error:.1e}")
    ours, theirs = race(calls, repeats=1 + int(TURN / run_call(calls[-1]).cpu), rounds=11)
    return [name, ours.cpu * 1e3, theirs.cpu * 1e3, theirs.cpu / ours.cpu]


if __name__ == "__main__":
    print(f"CPU time on one core of {machine()}, JAX {jax.__version__}\n")
    names = [name for name in CASES if any(word in name for word in sys.argv[1:] or [""])]
    print_table(["call", "odsc, ms", "XLA, ms", "speed, XLA = 1"], map(measure, names))
