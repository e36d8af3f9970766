"""Which casts are allowed, and how they fold."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from ods_dialects import arith, ub
from odsc.dialects._utils.folding import (
    fold_elements,
    folders,
    from_words,
    scalar_of,
    skip_same_op,
    skip_to,
    to_words,
    width_of,
)
from odsc.dialects._utils.hooks import implements
from odsgen.ir import FloatType, IndexType, MemRefType, Operation, Type, Value
from odsgen.ir.builtin.elements import Scalar
from odsgen.ir.rewrite.folding import Constants, Folded
from odsgen.ir.shapes import have_compatible_shapes

_WIDENING = (arith.ExtUIOp, arith.ExtSIOp, arith.ExtFOp, arith.ScalingExtFOp)
_NARROWING = (arith.TruncIOp, arith.TruncFOp, arith.ScalingTruncFOp)

# What each cast asks of its element types, beyond the constraints in its definition.
_RULES: dict[Any, Callable[[Scalar, Scalar], bool]] = {
    **dict.fromkeys(_WIDENING, lambda source, target: source.width < target.width),
    **dict.fromkeys(_NARROWING, lambda source, target: source.width > target.width),
    **dict.fromkeys((arith.SIToFPOp, arith.UIToFPOp, arith.FPToSIOp, arith.FPToUIOp), lambda source, target: True),
    **dict.fromkeys(
        (arith.IndexCastOp, arith.IndexCastUIOp),
        lambda source, target: isinstance(source, IndexType) != isinstance(target, IndexType),
    ),
    arith.BitcastOp: lambda source, target: source.width == target.width,
}


def _are_compatible(rule: Callable[[Scalar, Scalar], bool], inputs: Sequence[Type], outputs: Sequence[Type]) -> bool:
    return have_compatible_shapes(inputs[0], outputs[0]) and rule(scalar_of(inputs[0]), scalar_of(outputs[0]))


for _cls, _rule in _RULES.items():
    _hook: Callable[..., bool] = _cls.are_cast_compatible
    implements(_hook)(partial(_are_compatible, _rule))


def _verify_width(rule: Callable[[Scalar, Scalar], bool], comparative: str, op: Operation) -> None:
    source, target = scalar_of(op.operands[0].type), scalar_of(op.results[0].type)
    if not rule(source, target):
        raise op.error(f"result type '{target}' must be {comparative} than operand type '{source}'")


for _cls in (*_WIDENING, *_NARROWING):
    implements(_cls.verify)(partial(_verify_width, _RULES[_cls], "wider" if _cls in _WIDENING else "shorter"))


@implements(arith.ExtSIOp.fold, arith.ExtUIOp.fold)
def fold_extension(op: Operation, constants: Constants, /) -> Folded:
    return skip_same_op(op) or fold_elements(op.result.type, constants, int, signed=isinstance(op, arith.ExtSIOp))


@implements(arith.TruncIOp.fold)
def fold_truncation(op: arith.TruncIOp, constants: Constants, /) -> Folded:
    inner = op.in_.owner
    if isinstance(inner, arith.ExtSIOp | arith.ExtUIOp | arith.TruncIOp):
        if inner.in_.type is op.out.type:
            return inner.in_
        if width_of(inner.in_) > width_of(op.out) and not op.overflow_flags:
            return skip_to(op, inner.in_)
    return fold_elements(op.out.type, constants, int)


@implements(*folders([arith.IndexCastOp, arith.IndexCastUIOp, arith.SIToFPOp, arith.UIToFPOp]))
def fold_from_integer(op: Operation, constants: Constants, /) -> Folded:
    if isinstance(op.result.type, MemRefType):
        return None
    return fold_elements(op.result.type, constants, int, signed=isinstance(op, arith.IndexCastOp | arith.SIToFPOp))


@implements(arith.FPToSIOp.fold, arith.FPToUIOp.fold)
def fold_to_integer(op: Operation, constants: Constants, /) -> Folded:
    span = 1 << width_of(op.result)
    least = -(span // 2) if isinstance(op, arith.FPToSIOp) else 0
    return fold_elements(op.result.type, constants, lambda x: int(x) if least <= int(x) < least + span else None)


@implements(arith.ExtFOp.fold)
def fold_float_extension(op: arith.ExtFOp, constants: Constants, /) -> Folded:
    inner = op.in_.owner
    if isinstance(inner, arith.TruncFOp) and inner.in_.type is op.out.type:
        flags = (inner.fastmath, op.fastmath)
        if all(each is not None and arith.FastMathFlags.contract in each for each in flags):
            return inner.in_
    return _fold_if_exact(op.out.type, constants)


@implements(arith.TruncFOp.fold)
def fold_float_truncation(op: arith.TruncFOp, constants: Constants, /) -> Folded:
    inner = op.in_.owner
    if isinstance(inner, arith.ExtFOp) and _holds(inner.out, inner.in_):
        if inner.in_.type is op.out.type:
            return inner.in_
        if width_of(inner.in_) > width_of(op.out):
            return skip_to(op, inner.in_)
    return _fold_if_exact(op.out.type, constants)


def _holds(wide: Value, narrow: Value) -> bool:
    """Whether every number of one float type is a number of another."""
    outer, inner = (cast(FloatType, scalar_of(value.type)).format for value in (wide, narrow))
    return outer.exponent_bits >= inner.exponent_bits and outer.fraction_bits >= inner.fraction_bits


def _fold_if_exact(type: Type, constants: Constants) -> Folded:
    format = cast(FloatType, scalar_of(type)).format

    def convert(x: float) -> float | None:
        stored = format.decode(format.encode(x))
        return x if stored == x or (math.isnan(x) and math.isnan(stored)) else None

    return fold_elements(type, constants, convert)


@implements(arith.BitcastOp.fold)
def fold_bitcast(op: arith.BitcastOp, constants: Constants, /) -> Folded:
    if isinstance(constants[0], ub.PoisonAttr):
        return constants[0]
    found = to_words(constants[0])
    return None if found is None else from_words(op.out.type, found[1])
