"""The meaning of the `complex` dialect. Functions are computed with parts of f64, and then rounded."""

from __future__ import annotations

import operator
from collections.abc import Callable

import numpy as np

from ods_dialects.complex import BitcastOp, ConstantOp
from odsc.interpreter import scalars
from odsc.interpreter.data import Datum, Scalar, from_attribute, from_bits, scalar, to_bits
from odsc.interpreter.machine import Interpreter, interprets

_SAME_IN_NUMPY = "abs angle conj exp expm1 log log1p sqrt sign sin cos tan tanh"

_FUNCTIONS: dict[str, Callable[..., Scalar]] = {
    **{name: getattr(np, name) for name in _SAME_IN_NUMPY.split()},
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "eq")},
    "neq": operator.ne,
    "div": operator.truediv,
    "re": np.real,
    "im": np.imag,
    "pow": np.power,
    "powi": np.power,
    "rsqrt": lambda z: 1 / np.sqrt(z),
    "atan2": lambda y, x: -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y)),
}


def _widened(function: Callable[..., Scalar]) -> scalars.ScalarFunction:
    return lambda type, *numbers: function(*map(np.complex128, numbers))


scalars.define("complex", {name: _widened(function) for name, function in _FUNCTIONS.items()})
scalars.define("complex", {"create": scalars.floating(complex)})


@interprets(ConstantOp)
def _constant(interpreter: Interpreter, op: ConstantOp) -> Scalar:
    return scalar(op.complex.type, complex(*map(float, from_attribute(op.attributes["value"], op.complex.type))))


@interprets(BitcastOp)
def _bitcast(interpreter: Interpreter, op: BitcastOp, value: Datum) -> Datum:
    return from_bits(op.result.type, to_bits(op.operand.type, value))
