"""The vector maths functions, against a wider type, over the whole range of floats."""

import math
import re

import ml_dtypes
import numpy as np
import pytest

import odsc
from odsc.codegen.machine_code import MachineCode
from odsc.extend import tensor_type
from odsc.pipeline import Options, lower
from odsc.target import Target
from odsgen.ir import parse_module

FUNCTIONS = {
    "stablehlo.exp2": (np.exp2, 2),
    "stablehlo.log2": (np.log2, 2),
    "stablehlo.exponential": (np.exp, 2),
    "stablehlo.exponential_minus_one": (np.expm1, 3),
    "stablehlo.log": (np.log, 2),
    "stablehlo.log_plus_one": (np.log1p, 2),
    "stablehlo.tanh": (np.tanh, 4),
    "stablehlo.logistic": (lambda x: 1 / (1 + np.exp(-x)), 3),
    "chlo.erf": (np.vectorize(math.erf), 3),
    "chlo.erfc": (np.vectorize(math.erfc), 6),
}


def apply(op, x):
    type = tensor_type(x.shape, x.dtype)
    signature = f"{type} -> {type}" if op.startswith("chlo") else type
    text = f"func.func @main(%x: {type}) -> {type} {{ %0 = {op} %x : {signature} return %0 : {type} }}"
    return odsc.compile(text).main(x)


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
    got = apply(op, x)
    with np.errstate(all="ignore"):
        exact = function(x.astype(np.longdouble))
        rounded = exact.astype(dtype)
    finite = np.isfinite(rounded)
    np.testing.assert_array_equal(got[~finite], rounded[~finite])
    assert (abs(got[finite] - exact[finite]) / np.spacing(abs(rounded[finite]))).max() <= most


INF, NAN = math.inf, math.nan
# Each function's value far below zero, at -0, at +0, and far above zero.
LIMITS = {
    "stablehlo.exponential": [0, 1, 1, INF],
    "stablehlo.exponential_minus_one": [-1, -0.0, 0, INF],
    "stablehlo.tanh": [-1, -0.0, 0, 1],
    "stablehlo.logistic": [0, 0.5, 0.5, 1],
    "chlo.erf": [-1, -0.0, 0, 1],
    "chlo.erfc": [2, 1, 1, 0],
}
EXACT = {
    "stablehlo.exp2": [(-INF, 0), (-3e4, 0), (3e4, INF), (INF, INF), *((n, 2.0**n) for n in range(-24, 16))],
    "stablehlo.log2": [(0, -INF), (INF, INF), (-1, NAN), *((2.0**n, n) for n in range(-24, 16))],
    "stablehlo.log": [(1, 0), (0, -INF), (-0.0, -INF), (INF, INF), (-1, NAN), (-INF, NAN)],
    "stablehlo.log_plus_one": [(0, 0), (-0.0, -0.0), (-1, -INF), (INF, INF), (-2, NAN), (-INF, NAN)],
    "stablehlo.tanh": [(20, 1), (-20, -1)],
}
IDENTITY_NEAR_ZERO = ["stablehlo.exponential_minus_one", "stablehlo.log_plus_one", "stablehlo.tanh"]


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16, np.float32, np.float64])
@pytest.mark.parametrize("op", FUNCTIONS)
def test_exact_at_the_limits(op, dtype):
    limits, cases = ml_dtypes.finfo(dtype), [(NAN, NAN), *EXACT.get(op, [])]
    for far in (800, float(limits.max), INF) if op in LIMITS else ():
        cases += zip([-far, -0.0, 0, far], LIMITS[op], strict=True)
    for tiny in (float(limits.smallest_subnormal), float(limits.tiny)) if op in IDENTITY_NEAR_ZERO else ():
        cases += [(tiny, tiny), (-tiny, -tiny)]
    x, wanted = np.array(cases, float).T
    assert list(map(str, apply(op, x.astype(dtype)).astype(float))) == list(map(str, wanted))


def test_tanh_reaches_one_where_it_rounds_to_one():
    x = np.linspace(9.02, 12, 1000, dtype=np.float32)
    assert (apply("stablehlo.tanh", x) == 1).all()


def power_program(x, exponent=None):
    type = tensor_type(x.shape, x.dtype)
    return f"""func.func @main(%x: {type}, %y: {type}) -> {type} {{
      %known = stablehlo.constant dense<{float(exponent or 0)}> : {type}
      %0 = stablehlo.power %x, {"%known" if exponent else "%y"} : {type}
      return %0 : {type} }}"""


def test_error_of_power_in_ulps():
    x, random = abs(samples(np.dtype(np.float32))), np.random.default_rng(1)
    with np.errstate(all="ignore"):
        y = (random.uniform(-155, 130, x.size) / np.log2(x)).astype(np.float32)  # results of every size
        exact = x.astype(float) ** y
        rounded = exact.astype(np.float32)
    got, finite = odsc.compile(power_program(x)).main(x, y), np.isfinite(rounded)
    np.testing.assert_array_equal(got[~finite], rounded[~finite])
    assert (abs(got[finite] - exact[finite]) / np.spacing(rounded[finite])).max() <= 0.51


@pytest.mark.parametrize(
    ("dtype", "exponent"),
    [(np.float16, None), (ml_dtypes.bfloat16, None), *((np.float32, each) for each in (None, -1, 0.5, 1, 2, 3))],
)
def test_power_has_the_special_cases_of_c(dtype, exponent):
    limits = ml_dtypes.finfo(dtype)
    sizes = np.array(
        [0, limits.smallest_subnormal, 0.5, 1, 2, 2.5, 3, 4, 9, 2 / limits.eps - 1, limits.max, INF], float
    )
    x, y = np.meshgrid(*[np.array([*sizes, *-sizes, NAN]).astype(dtype)] * 2)
    with np.errstate(all="ignore"):
        wanted = (
            np.float_power(x.astype(float), np.full(x.shape, exponent or y, float)).astype(np.float32).astype(dtype)
        )
    got = odsc.compile(power_program(x, exponent)).main(x, y)
    assert list(map(str, got.astype(float).flat)) == list(map(str, wanted.astype(float).flat))


@pytest.mark.parametrize("cpu", ["x86-64-v2", "haswell", "znver4", "neoverse-n1"])
def test_power_is_vector_code_that_calls_nothing(cpu):
    target = Target.named("aarch64-linux-gnu" if cpu == "neoverse-n1" else "x86_64-linux-gnu", cpu)
    module = parse_module(power_program(np.zeros(1024, np.float32)))
    lower(module, Options(target), "entry_{}".format)
    assembly = MachineCode(module, target).assembly()
    assert "powf" not in assembly
    assert re.search(r"divpd|fdiv\s+v\d+\.2d", assembly)
