"""Lowers `toy.print` to calls of printf, and everything else to the llvm dialect."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ods_dialects import toy
from odsc.dialects._utils import builders
from odsc.passes import Analyses, Pass
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.lowering.symbols import ModuleSymbols, c_string, call_c
from odsc.passes.lowering.to_llvm import ConvertToLLVM
from odsgen.ir import MemRefType, Operation, Value

lowers = Lowerings()


@dataclass
class ToyToLLVM(Pass):
    """Lower toy.print and the core dialects to the llvm dialect."""

    NAME = "toy-to-llvm"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        with ModuleSymbols(op).active():
            convert(op, lowers)
        ConvertToLLVM().run(op, analyses)


@lowers(toy.PrintOp)
def lower_print(op: toy.PrintOp, operands: Sequence[Value], conversion: Conversion) -> None:
    buffer, type = op.input, op.input.type
    if not isinstance(type, MemRefType) or not type.has_static_shape:
        raise op.op_error("must have a memref of known shape by now; run --toy-to-affine first")

    def print_from(indices: list[Value]) -> None:
        if len(indices) == type.rank:
            call_c("printf", c_string("%f "), builders.affine_load(buffer, indices))
            return
        loop = builders.affine_for(0, type.shape[len(indices)])
        with builders.inside(loop):
            print_from([*indices, builders.induction_variable(loop)])
            if len(indices) < type.rank - 1:
                call_c("printf", c_string("\n"))

    print_from([])
