"""Folding of integer arithmetic. Division by zero, its overflow and shifts past the width are left alone."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from ods_dialects import arith
from odsc.dialects._utils.folding import (
    Compute,
    divide_toward_zero,
    filled,
    fold_elements,
    folders,
    remainder,
    uniform,
    width_of,
)
from odsc.dialects._utils.hooks import implements
from odsc.rounding import ceil_div
from odsgen.ir import IntegerAttr, Operation, Speculatability, Value, hooks_of
from odsgen.ir.rewrite import constant_value
from odsgen.ir.rewrite.folding import Constants, Folded


def uniform_integer(value: Value) -> int | None:
    """The signed value of a scalar or splat constant."""
    constant = uniform(constant_value(value))
    return constant.signed_value if isinstance(constant, IntegerAttr) else None


_SIGNED: dict[type[Operation], Compute] = {
    arith.AddIOp: operator.add,
    arith.SubIOp: operator.sub,
    arith.MulIOp: operator.mul,
    arith.AndIOp: operator.and_,
    arith.OrIOp: operator.or_,
    arith.XOrIOp: operator.xor,
    arith.DivSIOp: divide_toward_zero,
    arith.CeilDivSIOp: ceil_div,
    arith.FloorDivSIOp: operator.floordiv,
    arith.RemSIOp: remainder,
    arith.ShRSIOp: operator.rshift,
    arith.MaxSIOp: max,
    arith.MinSIOp: min,
}
_UNSIGNED: dict[type[Operation], Compute] = {
    arith.DivUIOp: operator.floordiv,
    arith.CeilDivUIOp: ceil_div,
    arith.RemUIOp: operator.mod,
    arith.ShLIOp: operator.lshift,
    arith.ShRUIOp: operator.rshift,
    arith.MaxUIOp: max,
    arith.MinUIOp: min,
}
_CLASSES = arith.DIALECT.operations  # an op of an edited definition has another class than the tables list
_REMAINDERS = (arith.RemSIOp, arith.RemUIOp)
_DIFFERENCES = (arith.SubIOp, arith.XOrIOp)
_SHIFTS = (arith.ShLIOp, arith.ShRSIOp, arith.ShRUIOp)
_SIGNED_DIVISIONS = (arith.DivSIOp, arith.CeilDivSIOp, arith.FloorDivSIOp)
_UNSIGNED_DIVISIONS = (arith.DivUIOp, arith.CeilDivUIOp)
_EXTREMA = (arith.MaxSIOp, arith.MinSIOp, arith.MaxUIOp, arith.MinUIOp)

# The right operand that gives back the left one, and the one that gives back itself.
_NEUTRAL: dict[type[Operation], int | str] = {
    **dict.fromkeys((arith.AddIOp, arith.SubIOp, arith.OrIOp, arith.XOrIOp, arith.MaxUIOp, *_SHIFTS), 0),
    **dict.fromkeys((arith.MulIOp, *_SIGNED_DIVISIONS, *_UNSIGNED_DIVISIONS), 1),
    **dict.fromkeys((arith.AndIOp, arith.MinUIOp), -1),
    arith.MaxSIOp: "least",
    arith.MinSIOp: "greatest",
}
_ABSORBING: dict[type[Operation], int | str] = {
    **dict.fromkeys((arith.MulIOp, arith.AndIOp, arith.MinUIOp), 0),
    **dict.fromkeys((arith.OrIOp, arith.MaxUIOp), -1),
    arith.MaxSIOp: "greatest",
    arith.MinSIOp: "least",
}


def _is(constant: IntegerAttr, number: int | str | None) -> bool:
    if isinstance(number, str):
        limit = (1 << constant.type.width) >> 1
        number = -limit if number == "least" else limit - 1
    return number is not None and number in (constant.signed_value, constant.unsigned_value)


@implements(*folders([*_SIGNED, *_UNSIGNED]))
def fold_binary(op: Operation, constants: Constants, /) -> Folded:
    cls, (lhs, rhs) = _CLASSES[op.OPERATION_NAME], op.operands
    if constants[1] is not None and isinstance(right := uniform(constants[1]), IntegerAttr):
        if _is(right, _NEUTRAL.get(cls)):
            return lhs
        if _is(right, _ABSORBING.get(cls)):
            return rhs
        if cls in _REMAINDERS and _is(right, 1):
            return filled(lhs.type, 0)
    if lhs is rhs and cls in _EXTREMA:
        return lhs
    if lhs is rhs and cls in _DIFFERENCES:
        return filled(lhs.type, 0)
    if (cancel := _CANCELLATIONS.get(cls)) and (simpler := cancel(op)) is not None:
        return simpler
    if constants[0] is None and constants[1] is None:
        return None
    return fold_elements(lhs.type, constants, _where_defined(cls, width_of(lhs)), signed=cls in _SIGNED)


def _where_defined(cls: type[Operation], width: int) -> Compute:
    compute = _SIGNED.get(cls) or _UNSIGNED[cls]
    if cls in _SHIFTS:
        return lambda lhs, rhs: compute(lhs, rhs) if 0 <= rhs < width else None
    if cls in _SIGNED_DIVISIONS:
        return lambda lhs, rhs: None if rhs == -1 and 2 * lhs == -(1 << width) else compute(lhs, rhs)
    return compute


def _both_ways(op: Operation) -> Iterator[tuple[Value, Value]]:
    lhs, rhs = op.operands
    yield lhs, rhs
    yield rhs, lhs


def _other_operand(value: Value, cls: type[Operation], known: Value) -> Value | None:
    """`x`, if `value` is `cls(x, known)` or `cls(known, x)`."""
    if isinstance(value.owner, cls):
        return next((other for other, operand in _both_ways(value.owner) if operand is known), None)
    return None


def _cancel_addition(op: arith.AddIOp) -> Folded:
    for difference, term in _both_ways(op):
        if isinstance(difference.owner, arith.SubIOp) and difference.owner.rhs is term:
            return difference.owner.lhs
    return None


def _cancel_subtraction(op: arith.SubIOp) -> Folded:
    return _other_operand(op.lhs, arith.AddIOp, op.rhs)


def _cancel_xor(op: arith.XOrIOp) -> Folded:
    return _other_operand(op.lhs, arith.XOrIOp, op.rhs) or _other_operand(op.rhs, arith.XOrIOp, op.lhs)


def _has_complements(op: Operation) -> bool:
    masks = (_other_operand(inverse, arith.XOrIOp, value) for inverse, value in _both_ways(op))
    return any(mask is not None and uniform_integer(mask) == -1 for mask in masks)


def _cancel_and(op: arith.AndIOp) -> Folded:
    if _has_complements(op):
        return filled(op.result.type, 0)
    return next((inner for inner, mask in _both_ways(op) if _other_operand(inner, arith.AndIOp, mask)), None)


def _cancel_or(op: arith.OrIOp) -> Folded:
    return filled(op.result.type, -1) if _has_complements(op) else None


def _cancel_division(op: arith.DivSIOp | arith.DivUIOp) -> Folded:
    no_wrap = arith.IntegerOverflowFlags.nsw if isinstance(op, arith.DivSIOp) else arith.IntegerOverflowFlags.nuw
    if isinstance(op.lhs.owner, arith.MulIOp) and no_wrap in op.lhs.owner.overflow_flags:
        return _other_operand(op.lhs, arith.MulIOp, op.rhs)
    return None


_CANCELLATIONS: dict[type[Operation], Callable[[Any], Folded]] = {
    arith.AddIOp: _cancel_addition,
    arith.SubIOp: _cancel_subtraction,
    arith.XOrIOp: _cancel_xor,
    arith.AndIOp: _cancel_and,
    arith.OrIOp: _cancel_or,
    arith.DivSIOp: _cancel_division,
    arith.DivUIOp: _cancel_division,
}


@implements(arith.AddUIExtendedOp.fold)
def fold_addition_with_carry(op: arith.AddUIExtendedOp, constants: Constants, /) -> Folded:
    if uniform_integer(op.rhs) == 0 and (no_carry := filled(op.overflow.type, 0)):
        return op.lhs, no_carry
    return _fold_halves(op, constants, operator.add, signed=False)


@implements(arith.MulSIExtendedOp.fold, arith.MulUIExtendedOp.fold)
def fold_wide_product(op: Operation, constants: Constants, /) -> Folded:
    (lhs, rhs), signed = op.operands, isinstance(op, arith.MulSIExtendedOp)
    if uniform_integer(rhs) == 0:
        return rhs, rhs
    if uniform_integer(rhs) == 1 and not signed and (zero := filled(lhs.type, 0)):
        return lhs, zero
    return _fold_halves(op, constants, operator.mul, signed=signed)


def _fold_halves(op: Operation, constants: Constants, compute: Callable[[int, int], int], *, signed: bool) -> Folded:
    width = width_of(op.results[0])
    low = fold_elements(op.results[0].type, constants, compute, signed=signed)
    high = fold_elements(op.results[1].type, constants, lambda lhs, rhs: compute(lhs, rhs) >> width, signed=signed)
    return None if low is None or high is None else (low, high)


@implements(hooks_of("arith.*").get_speculatability)
def division_speculatability(op: Operation, /) -> Speculatability:
    divisor = uniform_integer(op.operands[1])
    may_trap = divisor in (None, 0) or (divisor == -1 and _CLASSES[op.OPERATION_NAME] in _SIGNED)
    return Speculatability.NotSpeculatable if may_trap else Speculatability.Speculatable
