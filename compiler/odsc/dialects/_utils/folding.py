"""Constant folding of elementwise ops, in Python's exact integers and so for any width."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any, cast

from ods_dialects import ub
from odsgen.ir import (
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IndexType,
    IntegerAttr,
    IntegerType,
    Operation,
    ShapedType,
    Type,
    Value,
    element_type_or_self,
)
from odsgen.ir.builtin.elements import Scalar, pack_words, unpack_words
from odsgen.ir.rewrite.folding import Constants, Folded

Compute = Callable[..., int | float | None]


def scalar_of(type: Type) -> Scalar:
    """The element type of something that an op's constraints say is made of numbers."""
    return cast(Scalar, element_type_or_self(type))


def width_of(value: Value) -> int:
    return scalar_of(value.type).width


def uniform(constant: Attribute | None) -> IntegerAttr | FloatAttr | None:
    """A scalar constant, or the one element of a splat."""
    if isinstance(constant, DenseElementsAttr):
        return constant.splat_value
    return constant if isinstance(constant, IntegerAttr | FloatAttr) else None


def filled(type: Type, number: int | float) -> Attribute | None:
    """`number` as a constant of a scalar or shaped type. None if the shape is not static."""
    return from_words(type, [_encode(scalar_of(type), number)])


def fold_elements(type: Type, constants: Constants, compute: Compute, *, signed: bool = True) -> Attribute | None:
    """Applies `compute` to the constants, element by element, and wraps or rounds each answer to `type`.

    Poison spreads. Nothing is folded if `compute` returns None for an element, or raises for its domain.
    """
    if None in constants:
        return next((constant for constant in constants if isinstance(constant, ub.PoisonAttr)), None)
    columns = []
    for constant in constants:
        if isinstance(constant, ub.PoisonAttr):
            return constant
        if (column := _numbers(constant, signed)) is None:
            return None
        columns.append(column)
    count = max(map(len, columns)) if all(columns) else 0
    try:
        answers = list(map(compute, *(repeat(column[0], count) if len(column) == 1 else column for column in columns)))
    except (ArithmeticError, ValueError):
        return None
    scalar = scalar_of(type)
    return None if None in answers else from_words(type, [_encode(scalar, answer) for answer in answers])


def to_words(constant: Attribute | None) -> tuple[Scalar, Sequence[int]] | None:
    """The element type of a constant and the bits of its elements, with one entry for a splat."""
    if isinstance(constant, IntegerAttr):
        return constant.type, [constant.unsigned_value]
    if isinstance(constant, FloatAttr):
        return constant.type, [constant.bits]
    if isinstance(constant, DenseElementsAttr) and isinstance(constant.element_type, Scalar):
        return constant.element_type, unpack_words(constant.element_type, constant.data)
    return None


def from_words(type: Type, words: Sequence[int]) -> Attribute | None:
    if isinstance(type, IntegerType | IndexType):
        return IntegerAttr(type, words[0])
    if isinstance(type, FloatType):
        return FloatAttr.from_bits(type, words[0])
    if isinstance(type, ShapedType) and type.has_static_shape:
        return DenseElementsAttr.from_bytes(type, pack_words(scalar_of(type), words))
    return None


def _numbers(constant: Attribute | None, signed: bool) -> Sequence[Any] | None:
    if (found := to_words(constant)) is None:
        return None
    scalar, words = found
    if isinstance(scalar, FloatType):
        # A Python float holds any narrower one, and rounding twice does no harm to + - * / and sqrt.
        return None if scalar.width > 64 else list(map(scalar.format.decode, words))
    sign = (1 << scalar.width) >> 1
    return [(word ^ sign) - sign for word in words] if signed else words


def _encode(scalar: Scalar, number: Any) -> int:
    if not isinstance(scalar, FloatType):
        return int(number)
    if isinstance(number, int):
        return scalar.format.encode_ratio(number < 0, abs(number), 1)
    return scalar.format.encode(number)


def divide_toward_zero(lhs: int, rhs: int) -> int:
    return lhs // rhs if (lhs < 0) == (rhs < 0) else -(-lhs // rhs)


def remainder(lhs: int, rhs: int) -> int:
    """With the sign of `lhs`."""
    return lhs - rhs * divide_toward_zero(lhs, rhs)


def propagating_nan(compute: Callable[[float, float], float]) -> Compute:
    """`compute` with NaNs that do not depend on this machine: the first operand that is one, or else a positive one."""

    def with_portable_nan(lhs: float, rhs: float) -> float:
        if math.isnan(lhs) or math.isnan(rhs):
            return lhs if math.isnan(lhs) else rhs
        return math.nan if math.isnan(answer := compute(lhs, rhs)) else answer

    return with_portable_nan


def folders(classes: Iterable[Any]) -> list[Callable[..., Any]]:
    """The `fold` stub of each class in a table, for `implements`."""
    return [cls.fold for cls in classes]


def skip_to(op: Operation, source: Value) -> Folded:
    """Folds `op` in place, so that its first operand is `source`."""
    op.set_operand(0, source)
    return op.results


def skip_same_op(op: Operation) -> Folded:
    """For a cast of a cast of the same kind."""
    inner = op.operands[0].owner
    return skip_to(op, inner.operands[0]) if isinstance(inner, type(op)) else None
