"""The index dialect in LLVM instructions on 64 bits. Ops go by name, so that only a program with one imports it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ods_dialects import llvm
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit, expansions
from odsc.passes.lowering.arith import refuse_to_trap, resize
from odsc.passes.lowering.expansions import Builder
from odsc.passes.lowering.types import llvm_type
from odsgen.ir import Operation, Value, i64

lowers = Lowerings()

_PLAIN: dict[str, Builder] = {
    "index.add": llvm.AddOp,
    "index.sub": llvm.SubOp,
    "index.mul": llvm.MulOp,
    "index.and": llvm.AndOp,
    "index.or": llvm.OrOp,
    "index.xor": llvm.XOrOp,
    "index.shl": llvm.ShlOp,
    "index.shrs": llvm.AShrOp,
    "index.shru": llvm.LShrOp,
    "index.maxs": llvm.SMaxOp,
    "index.maxu": llvm.UMaxOp,
    "index.mins": llvm.SMinOp,
    "index.minu": llvm.UMinOp,
}
_DIVISIONS: dict[str, Builder] = {
    "index.divs": llvm.SDivOp,
    "index.divu": llvm.UDivOp,
    "index.rems": llvm.SRemOp,
    "index.remu": llvm.URemOp,
}
_ROUNDED_DIVISIONS = {
    "index.floordivs": expansions.floor_divide,
    "index.ceildivs": expansions.ceil_divide,
    "index.ceildivu": expansions.ceil_divide_unsigned,
}


def _is_signed(op: Operation) -> bool:
    return op.OPERATION_NAME.endswith("s")


@lowers(*_PLAIN)
def _plain(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    return _PLAIN[op.OPERATION_NAME](*operands)


@lowers(*_DIVISIONS)
def _division(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    refuse_to_trap(op, operands, _is_signed(op))
    return _DIVISIONS[op.OPERATION_NAME](*operands)


@lowers(*_ROUNDED_DIVISIONS)
def _rounded_division(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    refuse_to_trap(op, operands, _is_signed(op))
    return _ROUNDED_DIVISIONS[op.OPERATION_NAME](emit.INSTRUCTIONS, operands[0], operands[1])


@lowers("index.casts", "index.castu")
def _cast(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return resize(operands[0], llvm_type(op.results[0].type), _is_signed(op))


@lowers("index.cmp")
def _compare(op: Any, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.compare(op.pred.name.lower(), *operands)


@lowers("index.sizeof")
def _size(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.as_value(i64.width)


@lowers("index.constant", "index.bool.constant")
def _constant(op: Any, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.constant(llvm_type(op.result.type), op.value)
