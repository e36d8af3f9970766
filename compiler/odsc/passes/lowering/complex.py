"""A complex number is a structure of its parts. Ops go by name, so that only a program with one imports the dialect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ods_dialects import llvm
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import signless
from odsc.passes.lowering.types import llvm_type
from odsgen.ir import Operation, Value

lowers = Lowerings()


@lowers("complex.create")
def _create(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.structure(llvm_type(op.results[0].type), operands)


@lowers("complex.constant")
def _constant(op: Any, operands: Sequence[Value], _: Conversion) -> Value:
    parts = [llvm.ConstantOp(llvm_type(part.type), signless(part)).res for part in op.attributes["value"].elements]
    return emit.structure(llvm_type(op.results[0].type), parts)


@lowers("complex.re")
def _real(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.member(operands[0], 0)


@lowers("complex.im")
def _imaginary(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.member(operands[0], 1)
