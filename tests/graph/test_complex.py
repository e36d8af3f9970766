"""Complex functions on huge, tiny and nearly cancelling numbers, where each part of the result must keep its digits."""

import math
from fractions import Fraction

import numpy as np
import pytest

import odsc
from odsc.extend import tensor_type
from odsc.interpreter import Interpreter
from odsgen import ir

INF, PI = math.inf, math.pi
SINGLE, DOUBLE = np.complex64, np.complex128
COS, SIN = math.cos(3), math.sin(3)
OFF_THE_CIRCLE = float(Fraction(COS) ** 2 + Fraction(SIN) ** 2 - 1) / 2
EIGHTH = complex(math.cos(PI / 8), math.sin(PI / 8))

CASES = [
    ("chlo.square", SINGLE, [2.0**64 * (1 + 0.75j)], complex(7 * 2.0**124, INF)),
    ("chlo.square", DOUBLE, [2.0**512 * (1 + 0.75j)], complex(7 * 2.0**1020, INF)),
    ("chlo.square", DOUBLE, [1.5e308 + 1.5e308j], complex(0, INF)),
    ("chlo.square", DOUBLE, [1 + 2.0**-40 + 1j], complex(2.0**-39 + 2.0**-80, 2 + 2.0**-39)),
    ("multiply", SINGLE, [2.0**64 * (1 + 0.75j)] * 2, complex(7 * 2.0**124, INF)),
    ("multiply", SINGLE, [4097 + 4096j] * 2, 8193 + 2 * 4097 * 4096j),
    ("divide", DOUBLE, [1, complex(INF, INF)], 0),
    ("sqrt", DOUBLE, [1.5e308 + 1.5e308j], math.sqrt(1.5e308) * 2**0.25 * EIGHTH),
    ("sqrt", DOUBLE, [2.0**-1074], 2.0**-537),
    ("sign", DOUBLE, [1.5e308 + 1.5e308j], (1 + 1j) / math.sqrt(2)),
    ("exponential", DOUBLE, [720 + 1e-100j], complex(INF, math.exp(360) * 1e-100 * math.exp(360))),
    ("exponential_minus_one", DOUBLE, [720], INF),
    ("log", SINGLE, [1 + 2.0**-30 * 1j], complex(2.0**-61, 2.0**-30)),
    ("log", DOUBLE, [complex(COS, SIN)], complex(OFF_THE_CIRCLE, 3)),
    ("log", DOUBLE, [1.5e308 + 1.5e308j], complex(math.log(1.5e308) + math.log(2) / 2, PI / 4)),
    ("log", DOUBLE, [0], -INF),
    ("log_plus_one", DOUBLE, [complex(-2, 2.0**-30)], complex(2.0**-61, PI - 2.0**-30)),
    ("log_plus_one", DOUBLE, [1e-200 + 1e-200j], 1e-200 + 1e-200j),
    ("power", DOUBLE, [1e150, 2], 1e300),
    ("power", DOUBLE, [1.5e308 + 1.5e308j, 0], 1),
    ("tanh", DOUBLE, [800 + 1j], 1),
    ("tanh", DOUBLE, [-200 + 1j], complex(-1, 2 * math.sin(2) * math.exp(-400))),
    ("tanh", SINGLE, [complex(INF, INF)], 1),
    ("chlo.sinh", SINGLE, [-1e30], -INF),
    ("chlo.cosh", DOUBLE, [800], INF),
    ("sine", DOUBLE, [800j], complex(0, INF)),
    ("exp2", DOUBLE, [1000], 2.0**1000),
    ("log2", DOUBLE, [-8], complex(3, PI / math.log(2))),
]


@pytest.mark.parametrize(("op", "dtype", "operands", "wanted"), CASES, ids=lambda each: getattr(each, "__name__", None))
def test_each_part_is_accurate(op, dtype, operands, wanted):
    type, names = tensor_type((1,), dtype), ["%x", "%y"][: len(operands)]
    name, signature = (op, f"{type} -> {type}") if op.startswith("chlo") else (f"stablehlo.{op}", type)
    text = f"""func.func @main({", ".join(f"{each}: {type}" for each in names)}) -> {type} {{
      %0 = {name} {", ".join(names)} : {signature}
      return %0 : {type}
    }}"""
    arguments = [np.array([each], dtype) for each in operands]
    for got in (odsc.compile(text).main(*arguments), Interpreter(ir.parse_module(text)).call("main", *arguments)):
        np.testing.assert_allclose([got.real[0], got.imag[0]], [wanted.real, wanted.imag], 4 * np.finfo(dtype).eps)


@pytest.mark.parametrize("name", ["asin", "acos", "atan", "asinh", "acosh", "atanh"])
def test_inverse_functions_are_those_of_c(name):
    """On both sides of each branch cut, at the branch points, and at infinity."""
    sizes = np.array([0, 1e-300, 1e-20, 0.6, 1 - 2.0**-40, 1, 1 + 2.0**-40, 3, 1e20, 1e149, 1e200, 1.7e308, INF])
    parts = np.concatenate([sizes, -sizes])
    z = np.stack(np.meshgrid(parts, parts), -1).view(DOUBLE).ravel()
    type = tensor_type(z.shape, DOUBLE)
    text = f"func.func @main(%z: {type}) -> {type} {{ %0 = chlo.{name} %z : {type} -> {type} return %0 : {type} }}"
    with np.errstate(all="ignore"):
        got, wanted = odsc.compile(text).main(z).view(float), getattr(np, f"arc{name[1:]}")(z).view(float)
    np.testing.assert_allclose(got, wanted, 4 * np.finfo(float).eps, 1e-322)
    np.testing.assert_array_equal(np.signbit(got), np.signbit(wanted))
