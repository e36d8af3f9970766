"""Weights that are laid out in panels before a loop. Whole numbers make each sum exact."""

import numpy as np
import pytest

import odsc
from odsc.passes import PassManager
from odsgen.ir import parse_module, to_text

jax = pytest.importorskip("jax")
random = np.random.default_rng(0)


def in_a_loop(formula, xs, w):
    return jax.jit(lambda xs, w: jax.lax.map(lambda x: jax.numpy.einsum(formula, x, w), xs)).lower(xs, w).as_text()


def legalized(text, options=""):
    module = parse_module(text)
    PassManager.parse(f"builtin.module(inline, stablehlo-legalize-to-linalg{{{options}}})").run(module)
    return to_text(module)


@pytest.mark.parametrize(
    ("formula", "lhs", "rhs", "dtype"),
    [
        ("mk,kn->mn", (16, 250), (250, 528), np.float32),
        ("mk,nk->mn", (3, 137), (144, 137), np.int32),
        ("mk,knp->mnp", (7, 70), (70, 9, 32), np.float32),
        ("bmk,bkn->bmn", (2, 5, 99), (2, 99, 96), np.float32),
        ("lmjk,jkn->lmn", (2, 3, 5, 70), (5, 70, 48), np.float32),
        ("mk,kn->mn", (4, 130), (130, 128), np.complex64),
    ],
)
def test_weights_that_a_loop_reuses(formula, lhs, rhs, dtype):
    scale = 1 + 2j if dtype is np.complex64 else 1
    xs, w = ((random.integers(-4, 5, shape) * scale).astype(dtype) for shape in ((3, *lhs), rhs))
    text = in_a_loop(formula, xs, w)
    assert "materialize_in_destination" in legalized(text)
    np.testing.assert_array_equal(odsc.compile(text).main(xs, w), [np.einsum(formula, x, w) for x in xs])


def test_a_gpu_takes_the_weights_as_they_are():
    text = in_a_loop("mk,kn->mn", np.ones((3, 16, 250), np.float32), np.ones((250, 528), np.float32))
    assert "materialize_in_destination" not in legalized(text, "device=cuda")
