"""Hooks of the index dialect. A fold must be right whether the target's index has 32 or 64 bits."""

import operator
from collections.abc import Callable, Sequence
from typing import cast

from ods_dialects import index
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.folding import divide_toward_zero, folders, remainder
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.static_values import constant_int
from odsc.rounding import ceil_div
from odsgen import ir
from odsgen.ir import Attribute, BoolAttr, IndexType, IntegerAttr, IntegerType, Operation, Type, hooks_of
from odsgen.ir.rewrite import Rewriter
from odsgen.ir.rewrite.folding import Constants, Folded

index.DIALECT.allows_inlining = True

_WIDTHS = (64, 32)

_SIGNED: dict[type[Operation], Callable[[int, int], int]] = {
    index.AddOp: operator.add,
    index.SubOp: operator.sub,
    index.MulOp: operator.mul,
    index.AndOp: operator.and_,
    index.OrOp: operator.or_,
    index.XOrOp: operator.xor,
    index.DivSOp: divide_toward_zero,
    index.CeilDivSOp: ceil_div,
    index.FloorDivSOp: operator.floordiv,
    index.RemSOp: remainder,
    index.MaxSOp: max,
    index.MinSOp: min,
    index.ShlOp: operator.lshift,
    index.ShrSOp: operator.rshift,
}
_UNSIGNED: dict[type[Operation], Callable[[int, int], int]] = {
    index.DivUOp: operator.floordiv,
    index.CeilDivUOp: ceil_div,
    index.RemUOp: operator.mod,
    index.MaxUOp: max,
    index.MinUOp: min,
    index.ShrUOp: operator.rshift,
}
_CLASSES = index.DIALECT.operations  # an op of an edited definition has another class than the tables list
_SHIFTS = (index.ShlOp, index.ShrSOp, index.ShrUOp)
# The right operand that gives back the left one.
_NEUTRAL: dict[type[Operation], int] = {index.AddOp: 0, index.SubOp: 0, index.MulOp: 1}


def _wrapped(number: int, width: int, *, signed: bool) -> int:
    sign = (1 << width) >> 1 if signed else 0
    return (number + sign) % (1 << width) - sign


def _compute(op: Operation, lhs: int, rhs: int) -> int | None:
    """None if it is undefined at either width, or the narrow answer is not the low half of the wide one."""
    cls = _CLASSES[op.OPERATION_NAME]
    if cls in _SHIFTS and not 0 <= rhs < min(_WIDTHS):
        return None
    compute, signed = _SIGNED.get(cls) or _UNSIGNED[cls], cls in _SIGNED
    try:
        wide, narrow = (compute(*(_wrapped(it, width, signed=signed) for it in (lhs, rhs))) for width in _WIDTHS)
    except ZeroDivisionError:
        return None
    return _wrapped(wide, max(_WIDTHS), signed=True) if (wide - narrow) % (1 << min(_WIDTHS)) == 0 else None


@implements(*folders([*_SIGNED, *_UNSIGNED]))
def fold_binary(op: Operation, constants: Constants, /) -> Folded:
    lhs, rhs = map(constant_int, op.operands)
    if rhs is None:
        return None
    if lhs is not None and (answer := _compute(op, lhs, rhs)) is not None:
        return IntegerAttr(ir.index, answer)
    if rhs == 0 and isinstance(op, index.MulOp):
        return op.rhs
    return op.operands[0] if rhs == _NEUTRAL.get(_CLASSES[op.OPERATION_NAME]) else None


@implements(hooks_of("index.*").canonicalize)
def merge_constants(op: Operation, rewriter: Rewriter, /) -> bool:
    """`(x + 1) + 2` is `x + 3`, and so for every associative op."""
    inner = op.operands[0].owner
    if not isinstance(inner, type(op)):
        return False
    first, second = constant_int(inner.operands[1]), constant_int(op.operands[1])
    if first is None or second is None or (merged := _compute(op, first, second)) is None:
        return False
    op.set_operands([inner.operands[0], index.ConstantOp(merged).result])
    return True


@implements(index.CmpOp.fold)
def fold_comparison(op: index.CmpOp, constants: Constants, /) -> Folded:
    relation = op.pred.name.lower()
    compare = getattr(operator, relation[-2:])
    lhs, rhs = (0, 0) if op.lhs is op.rhs else map(constant_int, op.operands)
    if lhs is None or rhs is None:
        return None
    signed = relation.startswith("s")
    wide, narrow = (compare(*(_wrapped(it, width, signed=signed) for it in (lhs, rhs))) for width in _WIDTHS)
    return BoolAttr(wide) if wide == narrow else None


@implements(index.CmpOp.canonicalize)
def compare_without_subtracting(op: index.CmpOp, rewriter: Rewriter, /) -> bool:
    """`x - y == 0` is `x == y`. An order would not survive a difference that wraps around."""
    if op.pred in (index.IndexCmpPredicate.EQ, index.IndexCmpPredicate.NE):
        for difference, zero in (op.operands, reversed(op.operands)):
            if isinstance(inner := difference.owner, index.SubOp) and constant_int(zero) == 0:
                op.set_operands(inner.operands if difference is op.lhs else reversed(inner.operands))
                return True
    return False


@implements(index.CastSOp.are_cast_compatible, index.CastUOp.are_cast_compatible)
def has_one_index(inputs: Sequence[Type], outputs: Sequence[Type], /) -> bool:
    return isinstance(inputs[0], IndexType) != isinstance(outputs[0], IndexType)


@implements(index.CastSOp.fold, index.CastUOp.fold)
def fold_cast(op: Operation, constants: Constants, /) -> Folded:
    if not isinstance(constant := constants[0], IntegerAttr):
        return None
    type, signed = cast(IntegerType | IndexType, op.result.type), isinstance(op, index.CastSOp)
    number = constant.signed_value if signed else constant.unsigned_value
    if type is ir.index:
        return IntegerAttr(type, _wrapped(number, max(_WIDTHS), signed=True))
    wide, narrow = (_wrapped(_wrapped(number, width, signed=signed), type.width, signed=True) for width in _WIDTHS)
    return IntegerAttr(type, wide) if wide == narrow else None


implements(index.ConstantOp.fold, index.BoolConstantOp.fold)(fold_constant)


@implements(index.ConstantOp.get_asm_result_names)
def name_constant(op: index.ConstantOp, /) -> Sequence[str]:
    return (f"idx{op.value}",)


@implements(index.BoolConstantOp.get_asm_result_names)
def name_boolean(op: index.BoolConstantOp, /) -> Sequence[str]:
    return ("true" if op.value else "false",)


@index.DIALECT.constant_materializer
def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if not isinstance(value, IntegerAttr) or value.type is not type:
        return None
    if type is ir.i1:
        return index.BoolConstantOp(bool(value.value))
    return index.ConstantOp(value) if type is ir.index else None
