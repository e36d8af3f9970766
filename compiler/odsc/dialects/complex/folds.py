"""Folding of complex's ops. An identity that rounding, an infinity or a signed zero breaks needs `fastmath<fast>`."""

from typing import cast

from ods_dialects import arith, complex
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.hooks import implements
from odsgen.ir import ArrayAttr, Attribute, ComplexType, FloatAttr, FloatType, Operation, Value
from odsgen.ir.rewrite.folding import Constants, Folded

_ArithmeticOp = complex.AddOp | complex.SubOp | complex.MulOp | complex.DivOp | complex.ExpOp


def _is_fast(op: _ArithmeticOp) -> bool:
    return op.fastmath == arith.FastMathFlags.fast


def _number(op: Operation, real: float) -> Attribute:
    """A real number, as a constant of the type of the op's result."""
    type = cast(FloatType, cast(ComplexType, op.result.type).element_type)
    return ArrayAttr([FloatAttr(type, real), FloatAttr(type, 0.0)])


implements(complex.ConstantOp.fold)(fold_constant)


@implements(complex.CreateOp.fold)
def fold_parts_of_one_number(op: complex.CreateOp, constants: Constants, /) -> Folded:
    real, imaginary = op.real.owner, op.imaginary.owner
    if isinstance(real, complex.ReOp) and isinstance(imaginary, complex.ImOp) and real.complex is imaginary.complex:
        return real.complex
    return None


@implements(complex.ReOp.fold, complex.ImOp.fold)
def fold_part(op: Operation, constants: Constants, /) -> Folded:
    position, inner = 0 if isinstance(op, complex.ReOp) else 1, op.operands[0].owner
    if isinstance(constants[0], ArrayAttr):
        return constants[0].elements[position]
    return inner.operands[position] if isinstance(inner, complex.CreateOp) else None


@implements(complex.BitcastOp.fold)
def fold_bitcast(op: complex.BitcastOp, constants: Constants, /) -> Folded:
    return op.operand if op.operand.type is op.result.type else None


@implements(complex.NegOp.fold, complex.ConjOp.fold)
def fold_involution(op: Operation, constants: Constants, /) -> Folded:
    inner = op.operands[0].owner
    return inner.operands[0] if isinstance(inner, type(op)) else None


@implements(complex.ExpOp.fold)
def fold_exp_of_log(op: complex.ExpOp, constants: Constants, /) -> Folded:
    inner = op.complex.owner
    return inner.complex if isinstance(inner, complex.LogOp) and _is_fast(op) else None


@implements(complex.LogOp.fold)
def fold_log_of_one(op: complex.LogOp, constants: Constants, /) -> Folded:
    """log(exp(z)) stays: it is not z unless the imaginary part of z is between -pi and pi."""
    return _number(op, 0.0) if constants[0] is _number(op, 1.0) else None


def _left_of(value: Value, cls: type[Operation], right: Value) -> Value | None:
    """`x`, if `value` is `cls(x, right)`."""
    inner = value.owner
    return inner.operands[0] if isinstance(inner, cls) and inner.operands[1] is right else None


@implements(complex.AddOp.fold)
def fold_addition(op: complex.AddOp, constants: Constants, /) -> Folded:
    if not _is_fast(op):
        return None
    if constants[1] is _number(op, 0.0):
        return op.lhs
    return _left_of(op.lhs, complex.SubOp, op.rhs) or _left_of(op.rhs, complex.SubOp, op.lhs)


@implements(complex.SubOp.fold)
def fold_subtraction(op: complex.SubOp, constants: Constants, /) -> Folded:
    if constants[1] is _number(op, 0.0):
        return op.lhs
    return _left_of(op.lhs, complex.AddOp, op.rhs) if _is_fast(op) else None


@implements(complex.MulOp.fold, complex.DivOp.fold)
def fold_scaling_by_one(op: complex.MulOp | complex.DivOp, constants: Constants, /) -> Folded:
    return op.lhs if _is_fast(op) and constants[1] is _number(op, 1.0) else None
