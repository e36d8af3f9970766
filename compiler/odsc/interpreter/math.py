"""The meaning of the `math` dialect. Functions are computed in f64, and then rounded."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from odsc.interpreter import scalars
from odsc.interpreter.data import Fault, Scalar
from odsc.interpreter.scalars import as_signed, as_unsigned, floating, signed, unsigned
from odsgen.ir import FloatType, IntegerType

_SAME_IN_NUMPY = "ceil floor trunc exp exp2 expm1 log log2 log10 log1p sqrt cbrt sin cos tan sinh cosh tanh"
_INVERSES = "sin cos tan tan2 sinh cosh tanh"


def _round_away(number: float) -> Scalar:
    whole = np.trunc(number)
    return whole + np.copysign(1, number) if abs(number - whole) >= 0.5 else whole


# By their names in C, which the interpreter also offers to programs that call them.
FUNCTIONS: dict[str, Callable[..., Scalar]] = {
    **{name: getattr(np, name) for name in _SAME_IN_NUMPY.split()},
    **{f"a{name}": getattr(np, f"arc{name}") for name in _INVERSES.split()},
    "pow": np.float_power,
    "fmod": np.fmod,
    "fabs": abs,
    "copysign": np.copysign,
    "round": _round_away,
    "roundeven": np.rint,
    "erf": math.erf,
    "erfc": math.erfc,
}


def _is_normal(type: FloatType, number: Scalar) -> bool:
    return 2.0 ** (1 - type.format.bias) <= abs(float(number)) < math.inf


def _trailing_zeros(type: IntegerType, number: int) -> int:
    return (number & -number).bit_length() - 1 if number else type.width


def _integer_power(type: IntegerType, base: int, exponent: int) -> int:
    base, exponent = as_signed(type, base), as_signed(type, exponent)
    if exponent < 0 and base == 0:
        raise Fault("divides by zero")
    return 0 if exponent < 0 and abs(base) > 1 else pow(base, abs(exponent), 1 << type.width)


def _clamp(type: FloatType, number: Scalar, low: Scalar, high: Scalar) -> Scalar:
    return scalars.COMBINERS["maximumf"](type, scalars.COMBINERS["minimumf"](type, number, high), low)


scalars.define(
    "math",
    {
        **{name: floating(function) for name, function in FUNCTIONS.items()},
        "absf": floating(abs),
        "rsqrt": floating(lambda number: 1 / np.sqrt(number)),
        "powf": floating(np.float_power),
        "fpowi": floating(np.float_power),
        "sincos": (floating(np.sin), floating(np.cos)),
        "fma": scalars.fused_multiply_add,
        "clampf": _clamp,
        "isfinite": floating(math.isfinite),
        "isinf": floating(math.isinf),
        "isnan": floating(math.isnan),
        "isnormal": _is_normal,
        "absi": signed(abs),
        "ctlz": lambda type, number: type.width - as_unsigned(type, number).bit_length(),
        "cttz": _trailing_zeros,
        "ctpop": unsigned(int.bit_count),
        "ipowi": _integer_power,
    },
)
