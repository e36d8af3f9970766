"""Products that are computed as their own transposes. Whole numbers make each sum exact."""

import numpy as np
import pytest

import odsc
from odsc.passes.stablehlo.to_linalg import sums

jax = pytest.importorskip("jax")
random = np.random.default_rng(0)


@pytest.fixture
def run(monkeypatch):
    """Also checks that the product was transposed."""
    calls, transposed = [], sums.transposed
    monkeypatch.setattr(sums, "transposed", lambda *given: calls.append(given) or transposed(*given))

    def call(function, *arguments):
        result = odsc.compile(jax.jit(function).lower(*arguments).as_text()).main(*arguments)
        assert calls
        return result

    return call


@pytest.mark.parametrize(
    ("formula", "lhs", "rhs", "dtype"),
    [
        ("mk,nk->mn", (3, 37), (53, 37), np.float32),
        ("km,nk->mn", (70, 17), (90, 70), np.int32),
        ("bmk,nbk->bmn", (2, 5, 33), (41, 2, 33), np.float32),
        ("lmjk,jnpk->lmnp", (2, 3, 5, 7), (5, 4, 9, 7), np.float32),
        ("lmk,nkp->lmnp", (1, 4, 30), (40, 30, 1), np.float32),
        ("mk,nk->mn", (3, 20), (30, 20), np.complex64),
    ],
)
def test_a_right_side_that_lies_along_the_sum(run, formula, lhs, rhs, dtype):
    scale = 1 + 2j if dtype is np.complex64 else 1
    x, w = ((random.integers(-4, 5, shape) * scale).astype(dtype) for shape in (lhs, rhs))
    np.testing.assert_array_equal(run(lambda x, w: jax.numpy.einsum(formula, x, w), x, w), np.einsum(formula, x, w))


@pytest.mark.parametrize(("formula", "shape"), [("...mk,kn->...mn", (250, 531)), ("...mk,knp->...mnp", (250, 9, 59))])
def test_weights_that_a_loop_reuses(run, formula, shape):
    xs, w = (random.integers(-4, 5, each).astype(np.float32) for each in ((3, 16, 250), shape))
    ours = run(lambda xs, w: jax.lax.map(lambda x: jax.numpy.einsum(formula, x, w), xs), xs, w)
    np.testing.assert_array_equal(ours, np.einsum(formula, xs, w))
