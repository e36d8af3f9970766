"""The ops around a large temporary run on one item of their batch at a time."""

import numpy as np
import pytest

import odsc
from odsc.passes import PassManager
from odsgen.ir import parse_module, to_text
from tests.graph.peers import jax, normal

jnp, softmax = jax.numpy, jax.nn.softmax
PASSES = "inline, stablehlo-simplify, cse, stablehlo-legalize-to-linalg, linalg-fuse-elementwise-ops"


def scores(q, k):
    return jnp.einsum("...qf,...kf->...qk", q, k)


def causal(q, k):
    shares = softmax(jnp.where(jnp.tri(q.shape[1], dtype=bool), scores(q, k), -jnp.inf))
    return jnp.einsum("hqk,hkf->qhf", shares, k)


def with_totals(q, k):
    weights = jnp.exp(scores(q, k))
    totals = weights.sum(-1)
    return (weights / jnp.sqrt(totals + 1)[..., None]) @ k, totals


def across_items(q, k):
    weights = scores(q, k)
    return jnp.exp(weights - weights.max(-1)[::-1, :, None]) @ k


def sorted_totals(q, k):
    weights = scores(q, k)
    return jnp.exp(weights - jnp.sort(weights.max(-1))[..., None]) @ k


@pytest.mark.parametrize(
    ("function", "batch", "loops"),
    [
        (causal, (3,), 1),
        (with_totals, (3,), 1),
        (lambda q, k: softmax(scores(q, k)) @ k, (2, 3), 2),
        (lambda q, k: (scores(q, k) * jnp.arange(12.0)).argmax(-1), (3,), 1),
        (lambda q, k: softmax(scores(q, k)), (3,), 0),
        (lambda q, k: scores(q, k).max(0), (3,), 0),
        (lambda q, k: scores(q, k) @ k[0], (3,), 0),
        (lambda q, k: jnp.exp(scores(q, k) - jax.lax.broadcasted_iota("f", (3, 12, 12), 0)) @ k, (3,), 0),
        (across_items, (3,), 0),
        (sorted_totals, (3,), 0),
    ],
)
def test_the_loop_changes_no_result(function, batch, loops):
    arguments = [normal((*batch, 12, 2), seed=seed) for seed in (0, 1)]
    module = parse_module(jax.jit(function).lower(*arguments).as_text())
    PassManager.parse(f"builtin.module({PASSES}, linalg-tile-batches{{least-size=1024}})").run(module)
    assert to_text(module).count("scf.for") == loops
    got, wanted = odsc.compile(to_text(module)).main(*arguments), function(*arguments)
    jax.tree.map(lambda x, y: np.testing.assert_allclose(x, y, rtol=1e-4, atol=1e-5), got, wanted)
