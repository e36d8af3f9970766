"""math-expand-library-calls, compiled and run against a wider type, over the whole range of floats."""

import functools
import itertools
import math
import re
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest

import odsc
from odsc.codegen.machine_code import MachineCode
from odsc.passes import PassManager
from odsc.pipeline import Options, lower
from odsc.target import Target
from odsgen.diagnostics import Diagnostic
from odsgen.ir import parse_module

DTYPES = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64}


def through_double(function):
    return lambda x: np.vectorize(function)(x.astype(float)).astype(np.longdouble)


def integer_power(x, n):
    size = abs(x) ** n.astype(np.longdouble)
    return np.where(n & 1, np.copysign(size, x), size)


# Each op's reference, and the most ulps by which it may differ.
OPS = {
    **{f"math.{name}": (getattr(np, name), 1) for name in ("sin", "cos", "sinh", "cosh", "tan", "log10", "cbrt")},
    **{f"math.a{name}": (getattr(np, f"arc{name}"), 1) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"math.{name}": (getattr(np, name), 2) for name in ("exp", "exp2", "expm1", "log", "log2", "log1p")},
    "math.tanh": (np.tanh, 3),
    "math.erf": (through_double(math.erf), 2),
    "math.erfc": (through_double(math.erfc), 2),
    "math.round": (lambda x: np.trunc(x) + np.trunc(2 * np.modf(x)[0]), 0),
    "math.atan2": (np.arctan2, 1.5),
    "math.powf": (np.power, 1),
    "math.fpowi": (integer_power, 1),
    "arith.remf": (np.fmod, 0),
}
BINARY = ("math.atan2", "math.powf", "math.fpowi", "arith.remf")
REMAINING = re.compile(
    r"arith\.(?!remf|mul.i_extended)\w+|scf\.(if|while|condition|yield)|vector\.(to|from)_elements"
    r"|math\.(sqrt|fma|floor|trunc|absf|copysign)"
)


def expanded(text):
    module = parse_module(text)
    given = {op.OPERATION_NAME for op in module.walk()} - {*OPS, "math.sincos"}
    PassManager.parse("builtin.module(math-expand-library-calls)").run(module)
    module.verify()
    added = {op.OPERATION_NAME for op in module.walk()} - given
    assert [name for name in added if not REMAINING.fullmatch(name)] == []
    return module


def program(op, type):
    second = "i64" if op == "math.fpowi" else type
    call = f"%a, %b : {type}, i64" if op == "math.fpowi" else f"%a, %b : {type}" if op in BINARY else f"%a : {type}"
    return f"""func.func @main(%x: memref<?x{type}>, %y: memref<?x{second}>, %out: memref<?x{type}>) {{
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %count = memref.dim %x, %zero : memref<?x{type}>
      scf.for %i = %zero to %count step %one {{
        %a = memref.load %x[%i] : memref<?x{type}>
        %b = memref.load %y[%i] : memref<?x{second}>
        %c = {op} {call}
        memref.store %c, %out[%i] : memref<?x{type}>
      }}
      return }}"""


def compiled(text):
    result = str(expanded(text))
    assert set(re.findall(r"\b(?:i\d+|f\d+)\b", result)) <= {"i1", "i32", "i64", "f32", *re.findall(r"[if]\d+", text)}
    return odsc.compile(result, optimize=False).main


def special_values(dtype):
    limits = ml_dtypes.finfo(dtype)
    ends = [limits.smallest_subnormal, limits.tiny, limits.eps, 1 - limits.epsneg, 1 + limits.eps, limits.max]
    sizes = np.array([0, 0.5 - limits.epsneg / 2, 0.5, 1, 2, 2.5, 3, 2 / limits.eps - 1, *ends, math.inf], float)
    return np.array([*sizes, *-sizes, math.nan]).astype(dtype)


@functools.cache
def near_quarter_turns(dtype):
    """The floats that leave the least after reduction, from the continued fraction of each binade's ulp over pi/2."""
    limits, found = ml_dtypes.finfo(dtype), []
    terms = ((-1) ** k * (2**1300 // ((2 * k + 1) * n ** (2 * k + 1))) for k in range(650) for n in (2, 3))
    quarter = Fraction(2 * sum(terms), 2**1300)  # pi/4 is atan(1/2) + atan(1/3)
    for exponent in range(-limits.nmant, limits.maxexp - limits.nmant):
        (top, bottom), before, best = (Fraction(2) ** exponent / quarter % 1).as_integer_ratio(), 0, 1
        while (following := bottom // top * best + before) < 2 ** (limits.nmant + 1):
            top, bottom, before, best = bottom % top, top, best, following
        found.append(math.ldexp(best, exponent))
    return found


def arguments(op, dtype, count=1500, seed=0):
    random, limits = np.random.default_rng(seed), ml_dtypes.finfo(dtype)
    any_bits = random.integers(0, 256, count * limits.bits // 8, np.uint8).view(dtype)
    small = random.uniform(-1, 1, count) * 2 ** random.uniform(-limits.nmant - 4, 0, count)
    ranges = [small, 1 + small, 1 / small, *(random.uniform(-end, end, count) for end in (1, 3, 30, 110, 760))]
    hard = near_quarter_turns(dtype) if op in ("math.sin", "math.cos", "math.tan") else []
    x = np.concatenate([any_bits, np.concatenate([*ranges, hard]).astype(dtype)])
    y, specials = random.permutation(x), special_values(dtype)
    others = specials
    if op in ("math.powf", "math.fpowi"):
        powers = random.uniform(limits.minexp - limits.nmant - 2, limits.maxexp + 2, x.size)  # results of every size
        y = powers / np.log2(abs(x.astype(float)))
        y = np.where(x < 0, y.round(), y).astype(np.int64 if op == "math.fpowi" else dtype)
    if op == "math.fpowi":
        others = np.array([0, 1, -1, 2, -2, 3, -3, 2**24 + 1, 2**53 + 1, 2**63 - 1, -(2**63)])
    grid = np.meshgrid(specials, others)
    return np.concatenate([x, grid[0].ravel()]), np.concatenate([y, grid[1].ravel()])


def errors(got, exact):
    """In ulps. An infinity, a NaN or a sign that is wrong is infinitely far off."""
    limits, rounded = ml_dtypes.finfo(got.dtype), exact.astype(float).astype(got.dtype).astype(float)
    got = got.astype(float)
    exponent = np.frexp(np.maximum(abs(exact), float(limits.tiny)))[1]
    ulps = np.where(np.isfinite(rounded), abs(got - exact) / np.ldexp(np.longdouble(1), exponent - 1 - limits.nmant), 0)
    is_alike = np.where(np.isfinite(rounded), np.isfinite(got), got == rounded) & (np.signbit(got) == np.signbit(exact))
    return np.where(np.where(np.isnan(exact), np.isnan(got), is_alike), ulps, np.inf)


def reference(op, x, y):
    wide = [each if each.dtype == np.int64 else each.astype(float).astype(np.longdouble) for each in (x, y)]
    with np.errstate(all="ignore"):
        return OPS[op][0](*(each * 1 for each in wide[: 1 + (op in BINARY)]))  # the product quietens a NaN


@pytest.mark.parametrize(
    ("op", "type"),
    [
        *itertools.product(OPS, ["f32", "f64"]),
        *itertools.product(["math.sin", "math.fpowi", "arith.remf"], ["f16", "bf16"]),
    ],
)
@np.errstate(all="ignore")
def test_error_in_ulps(op, type):
    x, y = arguments(op, DTYPES[type])
    compiled(program(op, type))(x, y, got := np.empty_like(x))
    exact, most = reference(op, x, y), OPS[op][1]
    ulps = errors(got, exact)
    if type == "f64" and op in ("math.erf", "math.erfc"):
        most += 3  # the reference is a double too
    worst = ulps.argmax()
    assert ulps[worst] <= most, (x[worst], y[worst], got[worst])
    is_due = np.isin(x, special_values(x.dtype)) & np.isin(abs(exact), [0, 1, 2])
    np.testing.assert_array_equal(got[is_due].astype(float), exact[is_due].astype(float))


@pytest.mark.parametrize("type", ["f32", "f64"])
def test_a_power_that_is_a_float_is_exact(type):
    cases = [(x, y) for x in range(-200, 201) for y in range(24) if abs(x**y) < 2**24]
    x, y = np.array(cases, DTYPES[type]).T.copy()
    compiled(program("math.powf", type))(x, y, got := np.empty_like(x))
    assert got.tolist() == [x**y for x, y in cases]


def test_vectors_are_expanded_lane_by_lane():
    main = compiled("""func.func @main(%x: memref<2xf32>, %n: memref<2xi8>, %out: memref<2xf32>) {
      %zero = arith.constant 0 : index
      %a = vector.load %x[%zero] : memref<2xf32>, vector<2xf32>
      %b = vector.load %n[%zero] : memref<2xi8>, vector<2xi8>
      %sin, %cos = math.sincos %a fastmath<afn> : vector<2xf32>
      %power = math.fpowi %cos, %b : vector<2xf32>, vector<2xi8>
      %c = arith.subf %sin, %power : vector<2xf32>
      vector.store %c, %out[%zero] : memref<2xf32>, vector<2xf32>
      return }""")
    x, n = np.array([-0.5, 1e30], np.float32), np.array([-3, 2], np.int8)
    main(x, n, got := np.empty_like(x))
    np.testing.assert_allclose(got, np.sin(x.astype(float)) - np.cos(x.astype(float)) ** n, rtol=1e-6)


@pytest.mark.parametrize("cpu", ["haswell", "neoverse-n1"])
def test_machine_code_calls_nothing(cpu):
    module = expanded("""func.func @main(%x: f32) -> f32 {
      %0 = math.sin %x : f32
      %1 = math.round %0 : f32
      %2 = arith.remf %x, %1 : f32
      return %2 : f32 }""")
    target = Target.named("aarch64-linux-gnu" if cpu == "neoverse-n1" else "x86_64-linux-gnu", cpu)
    lower(module, Options(target), "entry_{}".format)
    assembly = MachineCode(module, target).assembly()
    assert re.search(r"fn?m(add|sub)", assembly)
    assert not re.search(r"\b(sin|round|fmod|fma|trunc)f\b", assembly)


@pytest.mark.parametrize("type", ["f128", "tensor<4xf32>", "vector<[4]xf32>"])
def test_other_types_are_refused(type):
    with pytest.raises(Diagnostic, match=rf":2:\d+: error: 'math.sin' op cannot be expanded on '{re.escape(type)}'"):
        expanded(f"func.func @main(%x: {type}) {{\n %0 = math.sin %x : {type} return }}")
