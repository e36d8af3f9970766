"""Native code against the interpreter, for every elementwise op on every element type, at the awkward values."""

import ml_dtypes
import numpy as np
import pytest

import odsc
from odsc.extend import tensor_type
from odsc.interpreter import Interpreter
from odsgen import ir

INTEGERS = [np.dtype(f"{kind}{size}") for kind in "iu" for size in (1, 2, 4, 8)]
FLOATS = [np.dtype(each) for each in (np.float16, ml_dtypes.bfloat16, np.float32, np.float64)]
COMPLEXES = [np.dtype(np.complex64), np.dtype(np.complex128)]
DTYPES = [np.dtype(bool), *INTEGERS, *FLOATS, *COMPLEXES]

ANY = "add/2 multiply/2 maximum/2 minimum/2 "
BITS = "and/2 or/2 xor/2 not "
NUMBER = "subtract/2 divide/2 power/2 negate sign "
SHIFTS = "shift_left/2 shift_right_logical/2 shift_right_arithmetic/2 count_leading_zeros popcnt "
INEXACT = "sqrt rsqrt cbrt exponential exponential_minus_one log log_plus_one logistic sine cosine tan tanh atan2/2 "
INEXACT += "exp2 log2 "
ROUNDING = "ceil floor round_nearest_afz round_nearest_even "
OPS = {
    "b": ANY + BITS,
    "i": ANY + BITS + NUMBER + SHIFTS + "remainder/2 abs",
    "f": ANY + NUMBER + INEXACT + ROUNDING + "remainder/2 abs",
    "c": ANY + NUMBER + INEXACT,
}
ANALYTIC = "square conj tan sinh cosh asin acos atan asinh acosh atanh "
CHLO = {"f": ANALYTIC + "erf erfc", "c": ANALYTIC + "_asin_acos_kernel"}
BINARY_CHLO = {"f": ["next_after"], "i": ["mulhi"]}


def kind_of(dtype):
    return "f" if dtype in FLOATS else dtype.kind.replace("u", "i")


def awkward(dtype):
    if dtype in INTEGERS:
        limits = np.iinfo(dtype)
        small = np.array([0, 1, 2, 3, 7, -1, -2, -7, 100, limits.bits - 1, limits.bits]).astype(dtype)
        return np.append(small, np.array([limits.min, limits.max], dtype))
    if dtype in FLOATS:
        limits = ml_dtypes.finfo(dtype)
        sizes = np.array([0, 1e-3, 0.3, 0.5, 1, 1.5, 2.5, 3, 20, 300, 3e4, np.inf, limits.max, limits.tiny], float)
        return np.concatenate([sizes, -sizes, [np.nan]]).astype(dtype)
    return np.array(
        [1, -1 + 1e-3j, 0.3 - 0.4j, 2 + 3j, 2 - 3.5j, 1e-9 + 2e-9j, -4 + 0.2j] if dtype in COMPLEXES else [0, 1], dtype
    )


def check(lines, types, arguments, exact=False):
    """Each line is an op on %x and %y that gives the type beside it."""
    own = tensor_type(arguments[0].shape, arguments[0].dtype)
    body = "\n".join(f"%{n} = {line}" for n, line in enumerate(lines))
    results, types = ", ".join(f"%{n}" for n in range(len(lines))), ", ".join(map(str, types))
    text = f"func.func @main(%x: {own}, %y: {own}) -> ({types}) {{\n{body}\nreturn {results} : {types}\n}}"
    native, reference = odsc.compile(text).main(*arguments), Interpreter(ir.parse_module(text)).call("main", *arguments)
    for line, got, wanted in zip(lines, native, reference, strict=True):
        assert got.dtype == wanted.dtype, line
        if got.dtype.kind in "biu":
            np.testing.assert_array_equal(got, wanted, line)
            continue
        limits = ml_dtypes.finfo(got.dtype)
        ulps = 0 if exact or "next_after" in line else 64 if got.dtype in COMPLEXES else 4
        got, wanted = (each.astype(complex if each.dtype in COMPLEXES else float) for each in (got, wanted))
        floor = limits.eps if got.dtype.kind == "c" and "atan2" in line else limits.smallest_subnormal
        np.testing.assert_allclose(got, wanted, ulps * float(limits.eps), ulps * float(floor), err_msg=line)
        if got.dtype.kind == "f":
            np.testing.assert_array_equal(np.signbit(got[wanted == 0]), np.signbit(wanted[wanted == 0]), line)


def all_pairs(dtype):
    return [each.ravel() for each in np.meshgrid(awkward(dtype), awkward(dtype))]


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_arithmetic_and_comparisons(dtype):
    arguments, kind = all_pairs(dtype), kind_of(dtype)
    own, mask = tensor_type(arguments[0].shape, dtype), tensor_type(arguments[0].shape, bool)
    lines = [f"stablehlo.{op.removesuffix('/2')} %x{', %y' * op.endswith('/2')} : {own}" for op in OPS[kind].split()]
    lines += [f"chlo.{op} %x : {own} -> {own}" for op in CHLO.get(kind, "").split()]
    lines += [f"chlo.{op} %x, %y : {own}, {own} -> {own}" for op in BINARY_CHLO.get(kind, [])]
    lines += [f"stablehlo.reduce_precision %x, format = {each} : {own}" for each in ("e4m3", "e8m1") if kind == "f"]
    orders = ["", ", TOTALORDER"] if kind == "f" else [""]
    tests = [
        f"stablehlo.compare {direction}, %x, %y{order} : ({own}, {own}) -> {mask}"
        for direction in ("EQ", "NE", "LT", "LE", "GT", "GE")
        for order in orders
    ]
    tests += [f"chlo.{op} %x : {own} -> {mask}" for op in ("is_inf", "is_pos_inf", "is_neg_inf") if kind == "f"]
    check(lines + tests, [own] * len(lines) + [mask] * len(tests), arguments)


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_conversions(dtype):
    x = awkward(dtype)
    own, types = tensor_type(x.shape, dtype), [tensor_type(x.shape, each) for each in DTYPES]
    check([f"stablehlo.convert %x : ({own}) -> {type}" for type in types], types, [x, x], exact=True)


def test_bitcasts_between_widths():
    x = np.arange(1, 17, dtype=np.uint8).view(np.float32).reshape(2, 2)
    own = tensor_type(x.shape, x.dtype)
    types = ["tensor<2x2x4xui8>", "tensor<2x2x2xbf16>", "tensor<2x2xi32>", "tensor<2xi64>", "tensor<2xf64>"]
    check([f"stablehlo.bitcast_convert %x : ({own}) -> {type}" for type in types], types, [x, x], exact=True)


@pytest.mark.parametrize(
    ("op", "x", "y", "wanted"),
    [
        ("divide", [7, -7, 5, -(2**31)], [-2, 2, 0, -1], [-3, -3, -1, -(2**31)]),
        ("remainder", [7, -7, 5, -(2**31)], [-2, 2, 0, -1], [1, -1, 5, 0]),
        ("power", [2, -1, 1, 0], [-1, -3, -5, 0], [0, -1, 1, 1]),
        ("shift_left", [1, 1, 1, 1], [31, 32, -1, 0], [-(2**31), 0, 0, 1]),
        ("shift_right_arithmetic", [-8, -8, 8, -8], [1, 32, 99, -1], [-4, -1, 0, -1]),
    ],
)
def test_the_reference_defines_what_c_does_not(op, x, y, wanted):
    module = ir.parse_module(f"""func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {{
        %0 = stablehlo.{op} %x, %y : tensor<4xi32>
        return %0 : tensor<4xi32> }}""")
    assert Interpreter(module).call("main", np.int32(x), np.int32(y)).tolist() == wanted
