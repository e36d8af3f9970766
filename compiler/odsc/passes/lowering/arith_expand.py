"""`arith-expand`: the arith ops that some targets lack become the ones that all have."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ods_dialects import arith
from odsc.dialects._utils.builders import constant
from odsc.passes import Analyses, Pass, option
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.lowering import expansions
from odsc.passes.lowering.expansions import ARITH, Builder, like
from odsc.passes.lowering.types import width_of
from odsgen.ir import IntegerType, Operation, ShapedType, Value, bf16, element_type_or_self, f32, i16, i32, parse_type

_lowers = Lowerings()
_bf16_lowers = Lowerings()


def _integer_extremum(predicate: str, lhs: Value, rhs: Value) -> Value:
    return arith.SelectOp(ARITH.compare(predicate, lhs, rhs), lhs, rhs).result


def _float_extremum(predicate: str, merge_bits: Builder, lhs: Value, rhs: Value) -> Value:
    """A NaN wins. Zeros of both signs compare equal, so the bits of equal numbers are merged."""
    words = like(lhs.type, IntegerType(width_of(lhs.type)))
    merged = arith.BitcastOp(lhs.type, merge_bits(arith.BitcastOp(words, lhs), arith.BitcastOp(words, rhs)))
    chosen = arith.SelectOp(ARITH.compare_floats(predicate, lhs, rhs), lhs, rhs)
    chosen = arith.SelectOp(ARITH.compare_floats("oeq", lhs, rhs), merged, chosen)
    return arith.SelectOp(ARITH.compare_floats("uno", rhs, rhs), rhs, chosen).result


def _number_extremum(predicate: str, lhs: Value, rhs: Value) -> Value:
    """A NaN loses."""
    chosen = arith.SelectOp(ARITH.compare_floats(predicate, lhs, rhs), lhs, rhs)
    return arith.SelectOp(ARITH.compare_floats("uno", lhs, lhs), rhs, chosen).result


_EXTREMA: dict[type[Operation], Callable[[Value, Value], Value]] = {
    arith.MaxSIOp: partial(_integer_extremum, "sgt"),
    arith.MinSIOp: partial(_integer_extremum, "slt"),
    arith.MaxUIOp: partial(_integer_extremum, "ugt"),
    arith.MinUIOp: partial(_integer_extremum, "ult"),
    arith.MaximumFOp: partial(_float_extremum, "ugt", arith.AndIOp),
    arith.MinimumFOp: partial(_float_extremum, "ult", arith.OrIOp),
    arith.MaxNumFOp: partial(_number_extremum, "ugt"),
    arith.MinNumFOp: partial(_number_extremum, "ult"),
}


@_lowers(*_EXTREMA)
def _extremum(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return _EXTREMA[type(op)](*operands)


def _require_static_shape(op: Operation) -> None:
    if isinstance(type := op.results[0].type, ShapedType) and not type.has_static_shape:
        raise op.op_error(f"cannot be expanded: '{type}' has no constants; run --convert-elementwise-to-linalg first")


@_lowers(*expansions.ROUNDED_DIVISIONS)
def _division(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    _require_static_shape(op)
    return expansions.ROUNDED_DIVISIONS[type(op)](ARITH, operands[0], operands[1])


def _scale_like(op: Any, value: Value) -> Operation:
    """Only the exponent of a scale counts."""
    scale, exponent = op.scale, parse_type("f8E8M0FNU")
    if width_of(scale.type) >= 16:
        scale = arith.TruncFOp(like(scale.type, exponent), scale, fastmath=op.fastmath).out
    if element_type_or_self(scale.type) is not exponent:
        raise op.op_error(f"cannot be expanded: its scale does not convert to '{exponent}'")
    return arith.ExtFOp(value.type, scale, fastmath=op.fastmath)


@_lowers(arith.ScalingExtFOp)
def _scaling_extend(op: arith.ScalingExtFOp, operands: Sequence[Value], _: Conversion) -> Operation:
    wide = arith.ExtFOp(op.out.type, operands[0], fastmath=op.fastmath).out
    return arith.MulFOp(wide, _scale_like(op, wide))


@_lowers(arith.ScalingTruncFOp)
def _scaling_truncate(op: arith.ScalingTruncFOp, operands: Sequence[Value], _: Conversion) -> Operation:
    scaled = arith.DivFOp(operands[0], _scale_like(op, operands[0]))
    return arith.TruncFOp(op.out.type, scaled, roundingmode=op.roundingmode, fastmath=op.fastmath)


@_bf16_lowers(arith.ExtFOp, arith.TruncFOp)
def _convert_bf16(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    (source,), type = operands, op.results[0].type
    types = element_type_or_self(source.type), element_type_or_self(type)
    if types not in ((f32, bf16), (bf16, f32)) or "roundingmode" in op.attributes:
        return NotImplemented
    _require_static_shape(op)
    if isinstance(op, arith.TruncFOp):
        return expansions.round_to_bf16(ARITH, source)
    bits = arith.ExtUIOp(like(type, i32), arith.BitcastOp(like(type, i16), source)).out
    return arith.BitcastOp(type, arith.ShLIOp(bits, constant(bits.type, 16)))


@dataclass
class ArithExpand(Pass):
    """Expand rounded divisions, minima, maxima and scaling conversions into simpler arith ops"""

    NAME = "arith-expand"

    include_bf16: bool = option(False, "Expand the conversions between f32 and bf16 too")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, _lowers | _bf16_lowers if self.include_bf16 else _lowers)
