"""Long sums keep their digits, and take in each term once."""

import ml_dtypes
import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen import ir

jax = pytest.importorskip("jax")
jnp, lax = jax.numpy, jax.lax


def window_sums(x):
    return lax.reduce_window(x, np.zeros((), x.dtype), lax.add, (50_001, 1), (20_000, 1), "VALID")


def sum_and_sum_of_squares(x):
    zero = np.zeros((), x.dtype)
    return jnp.stack(lax.reduce((x, x * x), (zero, zero), lambda a, b: (b[0] + a[0], a[1] + b[1]), [0]))


# Each has the shapes of its arguments, and NumPy's way to the same sums.
SUMS = {
    "all": (jnp.sum, [(1_000_003,)], np.sum),
    "rows": (lambda x: x.sum(1), [(3, 300_007)], lambda x: x.sum(1)),
    "columns": (lambda x: x.sum(0), [(300_007, 5)], lambda x: x.sum(0)),
    "both ends": (lambda x: x.sum((0, 2)), [(20_011, 5, 3)], lambda x: x.sum((0, 2))),
    "two at once": (sum_and_sum_of_squares, [(100_003, 4)], lambda x: np.stack([x.sum(0), (x * x).sum(0)])),
    "windows": (window_sums, [(70_001, 4)], lambda x: np.stack([x[:50_001].sum(0), x[20_000:].sum(0)])),
    "vector by matrix": (jnp.dot, [(100_003,), (100_003, 9)], np.dot),
    "matrix by matrix": (jnp.dot, [(7, 100_003), (100_003, 19)], np.dot),
    "cumulative": (jnp.cumsum, [(300_007,)], np.cumsum),
    "cumulative, upwards": (lambda x: lax.cumsum(x, 0, True), [(50_021, 5)], lambda x: x[::-1].cumsum(0)[::-1]),
}


def lowered(function, arguments):
    with jax.enable_x64():
        return jax.jit(function).lower(*arguments).as_text()


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.complex64])
@pytest.mark.parametrize("name", SUMS)
def test_equal_terms_do_not_drift(name, dtype):
    function, shapes, reference = SUMS[name]
    arguments, term = [np.full(shape, 0.7, dtype) for shape in shapes], float(dtype(0.7).real)
    wanted = reference(*(np.ones(shape) for shape in shapes)) * term ** len(shapes)
    if function is sum_and_sum_of_squares:
        wanted[1] *= term
    got = odsc.compile(lowered(function, arguments)).main(*arguments)
    np.testing.assert_allclose(got, wanted, rtol=(200 if name == "matrix by matrix" else 100) * np.finfo(dtype).eps)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", SUMS)
def test_each_term_counts_once(name, threads):
    function, shapes, reference = SUMS[name]
    arguments = [np.random.default_rng(0).integers(-3, 5, shape).astype(np.float32) for shape in shapes]
    got = odsc.compile(lowered(function, arguments), threads).main(*arguments)
    np.testing.assert_array_equal(got, reference(*arguments))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_cumulative_sum_stays_infinite(dtype):
    x = np.ones(1000, dtype)
    x[500], x[900] = np.inf, -np.inf
    got = odsc.compile(lowered(jnp.cumsum, [x])).main(x)
    np.testing.assert_array_equal(got, [*range(1, 501), *[np.inf] * 400, *[np.nan] * 100])


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_narrow_floats_are_summed_in_a_wider_type(dtype):
    x = np.ones((8192, 2), dtype)
    text = lowered(lambda x: lax.reduce(x, np.zeros((), dtype), lambda total, term: term + total, [0]), [x])
    assert odsc.compile(text).main(x).tolist() == [8192, 8192]
    assert Interpreter(ir.parse_module(text)).call("main", x).tolist() == [8192, 8192]


@pytest.mark.parametrize(("shape", "reverse"), [((300_007,), False), ((2001, 3), True), ((40, 5), True)])
def test_a_cumulative_logsumexp_is_linear_and_keeps_its_digits(shape, reverse):
    """As windows, the first would take minutes."""
    x, step = np.random.default_rng(0).standard_normal(shape, np.float32), -1 if reverse else 1
    x[:2] = -np.inf
    got = odsc.compile(lowered(lambda x: lax.cumlogsumexp(x, 0, reverse), [x])).main(x)
    np.testing.assert_allclose(got[::step], np.logaddexp.accumulate(x[::step].astype(float)), rtol=1e-6, atol=1e-6)


def test_a_cumulative_sum_of_halves_is_linear():
    x = np.ones(2000, np.float16)
    module = ir.parse_module(lowered(lax.cumsum, [x]))
    PassManager.parse("builtin.module(inline, stablehlo-simplify, stablehlo-decompose)").run(module)
    assert "stablehlo.pad" not in str(module)
    np.testing.assert_array_equal(odsc.compile(str(module)).main(x), x.cumsum())
