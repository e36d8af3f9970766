"""The meaning of the `arith` dialect."""

from __future__ import annotations

import functools
import math
import operator

import numpy as np

from ods_dialects import arith
from odsc.interpreter import scalars
from odsc.interpreter.data import Datum, Scalar, common_shape, lanewise, scalar
from odsc.interpreter.machine import Interpreter, interprets
from odsc.interpreter.scalars import as_signed, as_unsigned, division, floating, shift, signed, signless, unsigned
from odsgen.ir import Operation, Type, element_type_or_self
from odsgen.ir.predicates import quotient, remainder


def _ceiling_divide(lhs: int, rhs: int) -> int:
    return -(-lhs // rhs)


def _high_half(multiply: scalars.ScalarFunction) -> scalars.ScalarFunction:
    return lambda type, lhs, rhs: multiply(type, lhs, rhs) >> type.width


def _scale(number: float) -> Scalar:
    """A scale counts only by its exponent."""
    return np.exp2(np.floor(np.log2(np.abs(np.float64(number)))))


# A float that does not fit gives poison, for which any number will do.
_to_integer = floating(lambda number: int(number) if math.isfinite(number) else 0)

FUNCTIONS: dict[str, scalars.Elementwise] = {
    **scalars.COMBINERS,
    "subi": signless(operator.sub),
    "divsi": division(as_signed, quotient),
    "divui": division(as_unsigned, operator.floordiv),
    "ceildivsi": division(as_signed, _ceiling_divide),
    "ceildivui": division(as_unsigned, _ceiling_divide),
    "floordivsi": division(as_signed, operator.floordiv),
    "remsi": division(as_signed, remainder),
    "remui": division(as_unsigned, operator.mod),
    "shli": shift(as_unsigned, operator.lshift),
    "shrsi": shift(as_signed, operator.rshift),
    "shrui": shift(as_unsigned, operator.rshift),
    "addui_extended": (signless(operator.add), _high_half(unsigned(operator.add))),
    "mulsi_extended": (signless(operator.mul), _high_half(signed(operator.mul))),
    "mului_extended": (signless(operator.mul), _high_half(unsigned(operator.mul))),
    "negf": floating(operator.neg),
    "subf": floating(operator.sub),
    "divf": floating(operator.truediv),
    "remf": floating(np.fmod),
    "extf": floating(float),
    "scaling_extf": floating(lambda number, scale: number * _scale(scale)),
    "scaling_truncf": floating(lambda number, scale: number / _scale(scale)),
    **dict.fromkeys(["fptosi", "fptoui"], _to_integer),
    **dict.fromkeys(["extsi", "trunci", "sitofp", "index_cast"], signed(int)),
    **dict.fromkeys(["extui", "uitofp", "index_castui"], unsigned(int)),
}
scalars.define("arith", FUNCTIONS)


@interprets(arith.CmpIOp)
def _compare_integers(interpreter: Interpreter, op: arith.CmpIOp, lhs: Datum, rhs: Datum) -> Datum:
    return scalars.apply(scalars.integer_comparison(op.predicate.name), op, lhs, rhs)


@interprets(arith.CmpFOp)
def _compare_floats(interpreter: Interpreter, op: arith.CmpFOp, lhs: Datum, rhs: Datum) -> Datum:
    return scalars.apply(scalars.float_comparison(op.predicate.name), op, lhs, rhs)


@interprets(arith.SelectOp)
def _select(interpreter: Interpreter, op: Operation, condition: Datum, if_true: Datum, if_false: Datum) -> Datum:
    if isinstance(condition, np.ndarray):
        common_shape([condition, if_true, if_false])
        return np.where(condition, if_true, if_false)
    return if_true if condition else if_false


@interprets(arith.BitcastOp)
def _bitcast(interpreter: Interpreter, op: arith.BitcastOp, value: Datum) -> Datum:
    return scalars.bitcast(op, value)


@interprets(arith.TruncFOp)
def _narrow(interpreter: Interpreter, op: arith.TruncFOp, value: Datum) -> Datum:
    mode = "to_nearest_even" if op.roundingmode is None else op.roundingmode.name
    return lanewise(functools.partial(_round, element_type_or_self(op.out.type), mode), op.out.type, value)


def _round(type: Type, mode: str, number: Scalar) -> Scalar:
    exact = float(number)
    nearest = scalar(type, exact)
    if mode == "to_nearest_even" or float(nearest) == exact or math.isnan(exact):
        return nearest
    other = np.nextafter(nearest, scalar(type, math.inf if exact > float(nearest) else -math.inf))
    below, above = sorted([float(nearest), float(other)])
    if mode == "to_nearest_away":
        return max(below, above, key=abs) if exact - below == above - exact else nearest
    return {"downward": below, "upward": above, "toward_zero": min(below, above, key=abs)}[mode]
