"""What the branches of cf and llvm share: how a successor is written, and the operands that it gets."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from odsc.dialects._utils.syntax import parse_typed_operands, print_typed_operands
from odsgen.ir import Block, DenseElementsAttr, Operation, Parser, Printer, Type, UnresolvedOperand, Value, VectorType

OperandGroups = Sequence[Sequence[Value]]
ParsedSuccessors = tuple[list[Block], list[list[UnresolvedOperand]], list[list[Type]]]


class Successor(NamedTuple):
    """`^block(%a, %b : i32, i32)`"""

    block: Block
    operands: list[UnresolvedOperand]
    types: list[Type]


def parse_successor(parser: Parser) -> Successor:
    block = parser.successor()
    return Successor(block, *parse_typed_operands(parser)) if parser.peek("(") else Successor(block, [], [])


def print_successor(printer: Printer, block: Block, operands: Sequence[Value]) -> None:
    printer.successor(block)
    if operands:
        print_typed_operands(printer, operands)


def unzipped(successors: Sequence[Successor]) -> ParsedSuccessors:
    """As a custom directive returns them."""
    return [it.block for it in successors], [it.operands for it in successors], [it.types for it in successors]


def case_values(type: Type, numbers: Sequence[int]) -> DenseElementsAttr | None:
    return DenseElementsAttr(VectorType([len(numbers)], type), numbers) if numbers else None


def group_at(groups: OperandGroups, index: int) -> Sequence[Value]:
    """An op that is not verified yet may have fewer groups than successors."""
    return groups[index] if index < len(groups) else ()


def branch_operands(op: Operation, index: int, /) -> Sequence[Value]:
    return op.operands


def conditional_branch_operands(op: Any, index: int, /) -> Sequence[Value]:
    operands: Sequence[Value] = op.true_dest_operands if index == 0 else op.false_dest_operands
    return operands


def switch_operands(op: Any, index: int, /) -> Sequence[Value]:
    return group_at((op.default_operands, *op.case_operands), index)
