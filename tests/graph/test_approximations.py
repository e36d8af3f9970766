"""The vector maths functions, against a wider type, over the whole range of floats."""

import math

import numpy as np
import pytest

import odsc
from odsc.extend import tensor_type

FUNCTIONS = {
    "stablehlo.exponential": (np.exp, 2),
    "stablehlo.exponential_minus_one": (np.expm1, 3),
    "stablehlo.log": (np.log, 2),
    "stablehlo.log_plus_one": (np.log1p, 2),
    "stablehlo.tanh": (np.tanh, 4),
    "stablehlo.logistic": (lambda x: 1 / (1 + np.exp(-x)), 3),
    "chlo.erf": (np.vectorize(math.erf), 3),
    "chlo.erfc": (np.vectorize(math.erfc), 6),
}


def samples(dtype, count=20_000):
    random = np.random.default_rng(0)
    any_bits = random.integers(0, 256, count * dtype.itemsize, np.uint8).view(dtype)
    near = [random.uniform(-limit, limit, count) for limit in (2, 12, 110, 760)]
    return np.concatenate(
        [any_bits, *(each.astype(dtype) for each in near), np.array([0, np.inf, -np.inf, 1, -1], dtype)]
    )


@pytest.mark.parametrize("dtype", [np.dtype(np.float32), np.dtype(np.float64)], ids=str)
@pytest.mark.parametrize("op", FUNCTIONS)
def test_error_in_ulps(op, dtype):
    x, (function, most) = samples(dtype), FUNCTIONS[op]
    type = tensor_type(x.shape, dtype)
    signature = f"{type} -> {type}" if op.startswith("chlo") else type
    got = odsc.compile(
        f"func.func @main(%x: {type}) -> {type} {{ %0 = {op} %x : {signature} return %0 : {type} }}"
    ).main(x)
    with np.errstate(all="ignore"):
        exact = function(x.astype(np.longdouble))
        rounded = exact.astype(dtype)
    finite = np.isfinite(rounded)
    np.testing.assert_array_equal(got[~finite], rounded[~finite])
    assert (abs(got[finite] - exact[finite]) / np.spacing(abs(rounded[finite]))).max() <= most
