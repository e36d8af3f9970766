"""Hooks of the cf dialect."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import cf
from odsc.dialects.canonical import load_patterns_lazily
from odsgen.ir import (
    Attribute,
    Block,
    BoolAttr,
    DenseElementsAttr,
    IntegerType,
    Parser,
    Printer,
    Value,
    VectorType,
    implements,
    support,
)
from odsgen.ir.rewrite import Rewriter, constant_value

cf.DIALECT.allows_inlining = True
load_patterns_lazily(cf.DIALECT)

Target = tuple[Block, Sequence[Value]]


@implements(cf.AssertOp.canonicalize)
def erase_true_assertion(op: cf.AssertOp, rewriter: Rewriter, /) -> bool:
    if holds := constant_value(op.arg) is BoolAttr(True):
        rewriter.erase(op)
    return holds


@implements(cf.BranchOp.get_successor_operands)
def branch_operands(op: cf.BranchOp, index: int, /) -> Sequence[Value]:
    return op.operands


@implements(cf.CondBranchOp.get_successor_operands)
def conditional_operands(op: cf.CondBranchOp, index: int, /) -> Sequence[Value]:
    return op.false_dest_operands if index else op.true_dest_operands


@implements(cf.SwitchOp.get_successor_operands)
def switch_operands(op: cf.SwitchOp, index: int, /) -> Sequence[Value]:
    groups = (op.default_operands, *op.case_operands)
    return groups[index] if index < len(groups) else ()


@implements(cf.CondBranchOp.verify)
def verify_weights(op: cf.CondBranchOp, /) -> None:
    if weights := op.branch_weights:
        if len(weights) != 2:
            raise op.error(f"expects number of branch weights to match number of successors: {len(weights)} vs 2")
        if not any(weights):
            raise op.error("branch weights cannot all be zero")


@implements(cf.SwitchOp.verify)
def verify_switch(op: cf.SwitchOp, /) -> None:
    values, count = op.attributes.get("case_values"), len(op.case_destinations)
    if isinstance(values, DenseElementsAttr) and values.element_type is not op.flag.type:
        raise op.op_error(f"'flag' type ('{op.flag.type}') should match case value type ('{values.element_type}')")
    given = values.num_elements if isinstance(values, DenseElementsAttr) else 0
    for what, found in (("case values", given), ("case operand groups", len(op.case_operands))):
        if found != count:
            raise op.op_error(f"number of {what} ({found}) should match number of case destinations ({count})")


def switch_cases(op: cf.SwitchOp) -> list[tuple[int, Target]]:
    """Each case's value, read as unsigned, with its block and the block's operands."""
    values, span = op.attributes.get("case_values"), 1 << cast(IntegerType, op.flag.type).width
    numbers = [number % span for number in values.values] if isinstance(values, DenseElementsAttr) else []
    return list(zip(numbers, zip(op.case_destinations, op.case_operands, strict=True), strict=True))


def create_switch(flag: Value, default: Target, cases: Sequence[tuple[int, Target]]) -> cf.SwitchOp:
    """A detached cf.switch."""
    groups = [operands for _, (_, operands) in cases]
    case_operands = support.flattened(groups)
    attributes: dict[str, Attribute] = {
        "operandSegmentSizes": support.sizes([flag], default[1], case_operands),
        "case_operand_segments": support.sizes(*groups),
    }
    if cases:
        attributes["case_values"] = DenseElementsAttr(
            VectorType([len(cases)], flag.type), [value for value, _ in cases]
        )
    blocks = [default[0], *(block for _, (block, _) in cases)]
    return cf.SwitchOp.create([flag, *default[1], *case_operands], (), attributes, (), blocks)


def _parse_target(parser: Parser) -> Target:
    parser.expect(":")
    block = parser.successor()
    if not parser.accept("("):
        return block, ()
    operands = parser.operands()
    values = parser.resolve_all(operands, parser.types() if parser.accept(":") else [])
    parser.expect(")")
    return block, values


def _print_target(printer: Printer, label: str, target: Target) -> None:
    block, operands = target
    printer.newline(1)
    printer.write(f"{label}: ")
    printer.successor(block)
    if operands:
        printer.write("(")
        printer.operands(operands)
        printer.write(" : ")
        printer.types(support.types(operands))
        printer.write(")")


@implements(cf.SwitchOp.parse)
def parse_switch(parser: Parser, /) -> cf.SwitchOp:
    flag = parser.operand()
    parser.expect(":")
    at, type = parser.mark(), parser.type()
    if not isinstance(type, IntegerType):
        raise parser.error(f"invalid kind of type specified: expected builtin.integer, but found '{type}'", at)
    for token in (",", "[", "default"):
        parser.expect(token)
    default, cases = _parse_target(parser), []
    while parser.accept(","):
        cases.append((parser.integer(), _parse_target(parser)))
    parser.expect("]")
    op = create_switch(parser.resolve(flag, type), default, cases)
    op.attributes.update(parser.attr_dict())
    return op


@implements(cf.SwitchOp.print)
def print_switch(op: cf.SwitchOp, printer: Printer, /) -> None:
    cases = switch_cases(op)
    printer.write(" ")
    printer.operand(op.flag)
    printer.write(f" : {op.flag.type}, [")
    _print_target(printer, "default", (op.default_destination, op.default_operands))
    for value, target in cases:
        printer.write(",")
        _print_target(printer, str(value), target)
    if cases:
        printer.newline()
    printer.write("]")
    printer.attr_dict(op.attributes, op.INHERENT)
