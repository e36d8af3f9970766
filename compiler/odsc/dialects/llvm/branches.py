"""The syntax and the successors' operands of LLVM's branches."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ods_dialects import llvm
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import print_typed_operands
from odsgen.ir import (
    Block,
    DenseElementsAttr,
    NeedsGenericForm,
    Operation,
    Parser,
    Printer,
    Type,
    UnresolvedOperand,
    Value,
    VectorType,
    hooks_of,
)

_MODULE = hooks_of("llvm")

Groups = Sequence[Sequence[Value]]
ParsedTargets = tuple[list[Block], list[list[UnresolvedOperand]], list[list[Type]]]


class Target(NamedTuple):
    """`^block(%a, %b : i32, i32)`"""

    block: Block
    operands: list[UnresolvedOperand]
    types: list[Type]


def parse_typed_operands(parser: Parser) -> tuple[list[UnresolvedOperand], list[Type]]:
    """`(%a, %b : i32, i32)` or `()`"""
    parser.expect("(")
    operands, types = parser.operands(), []
    if operands:
        parser.expect(":")
        types = parser.types()
    if len(operands) != len(types):
        raise parser.error(f"expected {len(operands)} types for these operands, but got {len(types)}", operands[0])
    parser.expect(")")
    return operands, types


def parse_target(parser: Parser) -> Target:
    block = parser.successor()
    return Target(block, *parse_typed_operands(parser)) if parser.peek("(") else Target(block, [], [])


def print_target(printer: Printer, block: Block, operands: Sequence[Value]) -> None:
    printer.successor(block)
    if operands:
        print_typed_operands(printer, operands)


def _columns(targets: Sequence[Target]) -> ParsedTargets:
    return [it.block for it in targets], [it.operands for it in targets], [it.types for it in targets]


@implements(_MODULE.parse_switch_op_cases)
def parse_cases(parser: Parser, type: Type, /) -> tuple[DenseElementsAttr | None, *ParsedTargets]:
    numbers = []

    def case() -> Target:
        numbers.append(parser.integer())
        parser.expect(":")
        return parse_target(parser)

    targets = parser.separated(case, "[")
    return DenseElementsAttr(VectorType([len(numbers)], type), numbers) if numbers else None, *_columns(targets)


@implements(_MODULE.print_switch_op_cases)
def print_cases(
    printer: Printer, op: Operation, type: Type, values: Any, blocks: Sequence[Block], groups: Groups, _: object, /
) -> None:
    is_listed = isinstance(values, DenseElementsAttr) and blocks and values.type is VectorType([len(blocks)], type)
    if len(groups) != len(blocks) or not (is_listed or (values is None and not blocks)):
        raise NeedsGenericForm
    printer.write("[")
    for position, (block, operands) in enumerate(zip(blocks, groups, strict=True)):
        printer.write("," if position else "")
        printer.newline(1)
        number = int(values.values[0 if len(values.values) == 1 else position])
        printer.write(f"{-number if str(type) == 'i1' else number}: ")
        print_target(printer, block, operands)
    printer.newline()
    printer.write("]")


# The misspelling is MLIR's.
@implements(_MODULE.parse_indirect_br_op_sucessors)
def parse_destinations(parser: Parser, type: Type, /) -> ParsedTargets:
    return _columns(parser.separated(lambda: parse_target(parser), "["))


@implements(_MODULE.print_indirect_br_op_sucessors)
def print_destinations(
    printer: Printer, op: Operation, type: Type, blocks: Sequence[Block], groups: Groups, _: object, /
) -> None:
    if len(groups) != len(blocks):
        raise NeedsGenericForm
    printer.write("[")
    for position, (block, operands) in enumerate(zip(blocks, groups, strict=True)):
        printer.write("," if position else "")
        printer.newline()
        print_target(printer, block, operands)
    if blocks:
        printer.newline()
    printer.write("]")


def _group(groups: Groups, number: int) -> Sequence[Value]:
    return groups[number] if number < len(groups) else ()


@implements(llvm.BrOp.get_successor_operands)
def branch_operands(op: llvm.BrOp, number: int, /) -> Sequence[Value]:
    return op.dest_operands


@implements(llvm.CondBrOp.get_successor_operands)
def conditional_branch_operands(op: llvm.CondBrOp, number: int, /) -> Sequence[Value]:
    return op.false_dest_operands if number else op.true_dest_operands


@implements(hooks_of("llvm.switch").get_successor_operands)
def switch_operands(op: Any, number: int, /) -> Sequence[Value]:
    return _group((op.default_operands, *op.case_operands), number)


@implements(hooks_of("llvm.indirectbr").get_successor_operands)
def indirect_branch_operands(op: Any, number: int, /) -> Sequence[Value]:
    return _group(op.succ_operands, number)


@implements(hooks_of("llvm.invoke").get_successor_operands)
def invoke_operands(op: Any, number: int, /) -> Sequence[Value]:
    return _group((op.normal_dest_operands, op.unwind_dest_operands), number)
