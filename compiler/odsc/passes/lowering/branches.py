"""The cf dialect in LLVM's branches."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import cf, func, llvm
from odsc.dialects._utils.builders import inside, scf_if
from odsc.dialects.llvm.builders import build_call
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.structured import split_around
from odsc.passes.lowering.symbols import ModuleSymbols, c_string, call_c
from odsc.passes.lowering.types import pointer
from odsgen.ir import Block, InsertionPoint, Operation, Value, i1
from odsgen.ir.origins import location_of_op

lowers = Lowerings()


def _edges(op: cf.BranchOp | cf.CondBranchOp | cf.SwitchOp, conversion: Conversion) -> list[list[Value]]:
    """The operands for each successor, whose arguments now have LLVM types."""
    for successor in op.successors:
        conversion.retype_arguments(successor)
    return [conversion.values(op.get_successor_operands(number)) for number in range(len(op.successors))]


@lowers(cf.BranchOp)
def _branch(op: cf.BranchOp, operands: Sequence[Value], conversion: Conversion) -> Operation:
    return llvm.BrOp(_edges(op, conversion)[0], op.dest)


@lowers(cf.CondBranchOp)
def _conditional_branch(op: cf.CondBranchOp, operands: Sequence[Value], conversion: Conversion) -> Operation:
    if_true, if_false = _edges(op, conversion)
    return llvm.CondBrOp(operands[0], if_true, if_false, op.true_dest, op.false_dest)


@lowers(cf.SwitchOp)
def _switch(op: cf.SwitchOp, operands: Sequence[Value], conversion: Conversion) -> None:
    """A chain of comparisons, from which LLVM makes a jump table where one pays."""
    default, *edges = _edges(op, conversion)
    numbers = op.case_values.values if op.case_values else []

    def flatten(_: Operation, tail: Block) -> list[Block]:
        tests = [Block() for _ in edges]
        blocks = [*tests, tail]
        llvm.BrOp([], blocks[0])
        for test, otherwise, number, edge, case in zip(
            tests, blocks[1:], numbers, edges, op.successors[1:], strict=True
        ):
            with InsertionPoint(test):
                llvm.CondBrOp(emit.compare("eq", operands[0], int(number)), edge, [], case, otherwise)
        llvm.BrOp(default, op.successors[0], ip=InsertionPoint(tail))
        return tests

    split_around(op, flatten)


@lowers(cf.AssertOp)
def _assert(op: cf.AssertOp, operands: Sequence[Value], _: Conversion) -> None:
    require(op, operands[0], op.msg)


def require(op: Operation, holds: Value, failure: str) -> None:
    """Ends the program, or with the runtime only this call, unless `holds`."""
    symbols = ModuleSymbols.current()
    # The runtime's messages are shown far from the source, so they say where they come from.
    location = location_of_op(op) if symbols.use_runtime else None
    message = c_string(failure if location is None else f"{location}: {failure}")
    build_call(None, [holds, message], callee=symbols.helper("assert", [i1, pointer], [], _check))


def _check(holds: Value, message: Value) -> None:
    with inside(scf_if(emit.compare("eq", holds, 0))):
        if ModuleSymbols.current().use_runtime:
            call_c("odsc_fail", message)
        else:
            call_c("puts", message)
            call_c("fflush", llvm.ZeroOp(pointer).res)
            call_c("abort")
    func.ReturnOp([])
