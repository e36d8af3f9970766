"""Folding of floating-point arithmetic. Each identity holds for NaN and for both zeros."""

import math
import operator

from ods_dialects import arith
from odsc.dialects._utils.folding import Compute, fold_elements, folders, propagating_nan, uniform
from odsc.dialects._utils.hooks import implements
from odsgen.ir import Attribute, FloatAttr, Operation
from odsgen.ir.predicates import divide
from odsgen.ir.rewrite.folding import Constants, Folded


def _remainder(lhs: float, rhs: float) -> float:
    return math.fmod(lhs, rhs) if rhs and math.isfinite(lhs) else math.nan


def _with_signed_zero(x: float) -> tuple[float, float]:
    return x, math.copysign(1, x)


def _maximum(lhs: float, rhs: float) -> float:
    return max(lhs, rhs, key=_with_signed_zero)


def _minimum(lhs: float, rhs: float) -> float:
    return min(lhs, rhs, key=_with_signed_zero)


def _ignoring_nan(pick: Compute) -> Compute:
    return lambda lhs, rhs: rhs if math.isnan(lhs) else lhs if math.isnan(rhs) else pick(lhs, rhs)


# What each op computes, and the right operand that gives back the left one.
_BINARY: dict[type[Operation], tuple[Compute, float | None]] = {
    arith.AddFOp: (propagating_nan(operator.add), -0.0),
    arith.SubFOp: (propagating_nan(operator.sub), 0.0),
    arith.MulFOp: (propagating_nan(operator.mul), 1.0),
    arith.DivFOp: (propagating_nan(divide), 1.0),
    arith.RemFOp: (propagating_nan(_remainder), None),
    arith.MaximumFOp: (propagating_nan(_maximum), -math.inf),
    arith.MinimumFOp: (propagating_nan(_minimum), math.inf),
    arith.MaxNumFOp: (_ignoring_nan(_maximum), math.nan),
    arith.MinNumFOp: (_ignoring_nan(_minimum), math.nan),
}
_CLASSES = arith.DIALECT.operations  # an op of an edited definition has another class than the tables list
_EXTREMA = (arith.MaximumFOp, arith.MinimumFOp, arith.MaxNumFOp, arith.MinNumFOp)


def _is(constant: Attribute | None, number: float | None) -> bool:
    found = uniform(constant)
    if number is None or not isinstance(found, FloatAttr):
        return False
    if math.isnan(number):
        return math.isnan(found.value)
    # The bits tell the zeros apart, and the value rules out a format that cannot hold the number.
    return found.value == number and found is FloatAttr(found.type, number)


def _absorbs(factor: Attribute | None, flags: arith.FastMathFlags) -> bool:
    """A zero does, where NaN and the sign of a zero do not matter."""
    return (_is(factor, 0.0) or _is(factor, -0.0)) and (arith.FastMathFlags.nnan | arith.FastMathFlags.nsz) in flags


@implements(*folders(_BINARY))
def fold_binary(op: Operation, constants: Constants, /) -> Folded:
    lhs, rhs = op.operands
    if lhs is rhs and _CLASSES[op.OPERATION_NAME] in _EXTREMA:
        return lhs
    if constants[0] is None and constants[1] is None:
        return None
    compute, neutral = _BINARY[_CLASSES[op.OPERATION_NAME]]
    if _is(constants[1], neutral):
        return lhs
    if isinstance(op, arith.MulFOp) and _absorbs(constants[1], op.fastmath):
        return rhs
    return fold_elements(lhs.type, constants, compute)


@implements(arith.NegFOp.fold)
def fold_negation(op: arith.NegFOp, constants: Constants, /) -> Folded:
    if isinstance(op.operand.owner, arith.NegFOp):
        return op.operand.owner.operand
    return fold_elements(op.result.type, constants, operator.neg)
