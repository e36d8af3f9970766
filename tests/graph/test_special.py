"""CHLO's special functions, compiled and interpreted, against SciPy and at their poles."""

from math import inf, log, nan, pi

import numpy as np
import pytest

import odsc
from odsc.extend import tensor_type
from odsc.interpreter import Interpreter
from odsgen import ir

special = pytest.importorskip("scipy.special")
random = np.random.default_rng(0)


def both_ways(op, *operands):
    type, names = tensor_type(operands[0].shape, operands[0].dtype), ["%x", "%y"][: len(operands)]
    text = f"""func.func @main({", ".join(f"{each}: {type}" for each in names)}) -> {type} {{
      %0 = chlo.{op} {", ".join(names)} : {", ".join(str(type) for _ in names)} -> {type}
      return %0 : {type}
    }}"""
    return odsc.compile(text).main(*operands), Interpreter(ir.parse_module(text)).call("main", *operands)


def spread(low, high):
    """Between two powers of ten."""
    return 10 ** random.uniform(low, high, 200)


def uniform(low, high):
    return random.uniform(low, high, 200)


# The reference, the largest relative error in units of eps, and the samples of each operand.
ACCURACY = {
    "erf_inv": (special.erfinv, 4, [uniform(-1, 1), spread(-30, 0), 1 - spread(-7, 0), spread(-16, -7) - 1]),
    "lgamma": (special.gammaln, 8, [uniform(2.5, 30), spread(-30, -1), spread(1, 30), -spread(-30, -1)]),
    "digamma": (special.digamma, 8, [uniform(1.47, 30), spread(-30, 0), spread(1, 30)]),
    "bessel_i1e": (special.i1e, 12, [uniform(-30, 30), spread(-30, 30)]),
    "zeta": (special.zeta, 16, [1 + spread(-5, 1), uniform(1, 12).round() + 1], [spread(-2, 3), uniform(0, 30)]),
    "polygamma": (special.polygamma, 16, [uniform(1, 9).round()], [spread(-2, 3)]),
}


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("op", ACCURACY)
def test_accuracy(op, dtype):
    reference, most, *samples = ACCURACY[op]
    operands = [np.concatenate(each).astype(dtype) for each in samples]
    wanted = reference(*(each.astype(float) for each in operands))
    for got in both_ways(op, *operands):
        np.testing.assert_allclose(got, wanted, most * np.finfo(dtype).eps)


def test_digamma_keeps_its_digits_at_its_root():
    x = 1.4616321449683622 + np.concatenate([spread(-15, -1), -spread(-15, -1)])
    np.testing.assert_allclose(both_ways("digamma", x)[0], special.digamma(x), 2e-15)


EULER, APERY, NEAR = np.euler_gamma, 1.2020569031595942, 2.0**-40
VALUES = {
    "erf_inv": [(0, 0), (-0.0, -0.0), (1, inf), (-1, -inf), (1.5, nan), (inf, nan), (nan, nan)],
    "lgamma": [
        *[(1, 0), (2, 0), (1 + NEAR, -EULER * NEAR + pi**2 / 12 * NEAR**2), (0.5, log(pi) / 2), (3, log(2))],
        *[(0, inf), (-0.0, inf), (-3, inf), (-1e300, inf), (1e308, inf), (inf, inf), (-inf, inf), (nan, nan)],
        *[(-0.5, log(4 * pi) / 2), (-20.25, special.gammaln(-20.25)), (-1e-300, -log(1e-300))],
    ],
    "digamma": [
        *[(1, -EULER), (-1.5, 8 / 3 - EULER - log(4)), (-0.25, 4 - EULER + pi / 2 - log(8)), (1e308, log(1e308))],
        *[(0, nan), (-2, nan), (inf, inf), (-inf, nan), (nan, nan)],
    ],
    "bessel_i1e": [(0, 0), (-0.0, -0.0), (inf, 0), (-inf, -0.0), (nan, nan)],
    "zeta": [
        *[(2, 1, pi**2 / 6), (3, 1, APERY), (1e30, 1, 1), (inf, 2, 0), (2, inf, 0), (2, 1e200, 1e-200)],
        *[(2, -30.5, special.zeta(2, -30.5)), (3, -2.25, special.zeta(3, -2.25)), (3, -1e-30, -1e90)],
        *[(1, 2, inf), (0.5, 2, nan), (2, -1, inf), (3, 0, nan), (2.5, -0.5, nan), (nan, 1, nan), (2, nan, nan)],
    ],
    "polygamma": [(0, 1, -EULER), (1, 1, pi**2 / 6), (2, 1, -2 * APERY), (1, 0, inf), (-1, 1, nan), (0.5, 1, nan)],
}


@pytest.mark.parametrize("op", VALUES)
def test_known_values_and_poles(op):
    *operands, wanted = np.array(VALUES[op], float).T.copy()
    for got in both_ways(op, *operands):
        np.testing.assert_allclose(got, wanted, 2e-15)
        np.testing.assert_array_equal(np.signbit(got[wanted == 0]), np.signbit(wanted[wanted == 0]))
