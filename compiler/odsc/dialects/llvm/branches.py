"""The syntax and the successors' operands of LLVM's branches."""

from collections.abc import Sequence
from typing import Any

from ods_dialects import llvm
from odsc.dialects._utils.branches import (
    OperandGroups,
    ParsedSuccessors,
    Successor,
    branch_operands,
    case_values,
    conditional_branch_operands,
    group_at,
    parse_successor,
    print_successor,
    switch_operands,
    unzipped,
)
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import generic_unless
from odsgen.ir import Block, DenseElementsAttr, Operation, Parser, Printer, Type, Value, VectorType, hooks_of, i1

_HOOKS = hooks_of("llvm")


@implements(_HOOKS.parse_switch_op_cases)
def parse_cases(parser: Parser, type: Type, /) -> tuple[DenseElementsAttr | None, *ParsedSuccessors]:
    numbers = []

    def case() -> Successor:
        numbers.append(parser.integer())
        parser.expect(":")
        return parse_successor(parser)

    successors = parser.separated(case, "[")
    return case_values(type, numbers), *unzipped(successors)


@implements(_HOOKS.print_switch_op_cases)
def print_cases(
    printer: Printer,
    op: Operation,
    type: Type,
    values: Any,
    blocks: Sequence[Block],
    groups: OperandGroups,
    _: object,
    /,
) -> None:
    is_listed = isinstance(values, DenseElementsAttr) and blocks and values.type is VectorType([len(blocks)], type)
    generic_unless(len(groups) == len(blocks) and (is_listed or (values is None and not blocks)))
    printer.write("[")
    for position, (block, operands) in enumerate(zip(blocks, groups, strict=True)):
        printer.write("," if position else "")
        printer.newline(1)
        number = int(values.values[0 if len(values.values) == 1 else position])
        printer.write(f"{-number if type is i1 else number}: ")
        print_successor(printer, block, operands)
    printer.newline()
    printer.write("]")


# The misspelling is MLIR's.
@implements(_HOOKS.parse_indirect_br_op_sucessors)
def parse_destinations(parser: Parser, type: Type, /) -> ParsedSuccessors:
    return unzipped(parser.separated(lambda: parse_successor(parser), "["))


@implements(_HOOKS.print_indirect_br_op_sucessors)
def print_destinations(
    printer: Printer, op: Operation, type: Type, blocks: Sequence[Block], groups: OperandGroups, _: object, /
) -> None:
    generic_unless(len(groups) == len(blocks))
    printer.write("[")
    for position, (block, operands) in enumerate(zip(blocks, groups, strict=True)):
        printer.write("," if position else "")
        printer.newline()
        print_successor(printer, block, operands)
    if blocks:
        printer.newline()
    printer.write("]")


implements(llvm.BrOp.get_successor_operands)(branch_operands)
implements(llvm.CondBrOp.get_successor_operands)(conditional_branch_operands)
implements(hooks_of("llvm.switch").get_successor_operands)(switch_operands)


@implements(hooks_of("llvm.indirectbr").get_successor_operands)
def indirect_branch_operands(op: Any, index: int, /) -> Sequence[Value]:
    return group_at(op.succ_operands, index)


@implements(hooks_of("llvm.invoke").get_successor_operands)
def invoke_operands(op: Any, index: int, /) -> Sequence[Value]:
    return group_at((op.normal_dest_operands, op.unwind_dest_operands), index)
