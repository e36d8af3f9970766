"""Hooks of the cf dialect."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import cf
from odsc.dialects._utils.branches import (
    ParsedSuccessors,
    branch_operands,
    case_values,
    conditional_branch_operands,
    parse_successor,
    print_successor,
    switch_operands,
    unzipped,
)
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects._utils.hooks import implements
from odsgen.ir import (
    Attribute,
    Block,
    BoolAttr,
    DenseElementsAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    Parser,
    Printer,
    Type,
    UnresolvedOperand,
    Value,
    hooks_of,
    support,
)
from odsgen.ir.rewrite import Rewriter, constant_value
from odsgen.ir.rewrite.folding import Constants

cf.DIALECT.allows_inlining = True
load_patterns_lazily(cf.DIALECT)

Target = tuple[Block, Sequence[Value]]
ParsedCases = tuple[Block, list[UnresolvedOperand], list[Type], DenseElementsAttr | None, *ParsedSuccessors]


@implements(cf.AssertOp.canonicalize)
def erase_true_assertion(op: cf.AssertOp, rewriter: Rewriter, /) -> bool:
    if holds := constant_value(op.arg) is BoolAttr(True):
        rewriter.erase(op)
    return holds


@implements(cf.BranchOp.canonicalize)
def simplify_branch(op: cf.BranchOp, rewriter: Rewriter, /) -> bool:
    from odsc.dialects.cf.patterns import merge_blocks, skip_empty_blocks

    return merge_blocks.rewrite(op, rewriter) or skip_empty_blocks(op, rewriter)


implements(cf.BranchOp.get_successor_operands)(branch_operands)
implements(cf.CondBranchOp.get_successor_operands)(conditional_branch_operands)
implements(cf.SwitchOp.get_successor_operands)(switch_operands)


@implements(hooks_of("cf.br").get_successor_for_operands)
def only_successor(op: cf.BranchOp, constants: Constants, /) -> Block | None:
    return op.dest


@implements(hooks_of("cf.cond_br").get_successor_for_operands)
def successor_for_condition(op: cf.CondBranchOp, constants: Constants, /) -> Block | None:
    if not isinstance(condition := constants[0], BoolAttr):
        return None
    return op.true_dest if condition.value else op.false_dest


@implements(hooks_of("cf.switch").get_successor_for_operands)
def successor_for_flag(op: cf.SwitchOp, constants: Constants, /) -> Block | None:
    if not isinstance(flag := constants[0], IntegerAttr):
        return None
    taken = (block for value, (block, _) in switch_cases(op) if value == flag.unsigned_value)
    return next(taken, op.default_destination)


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
    if (values := case_values(flag.type, [value for value, _ in cases])) is not None:
        attributes["case_values"] = values
    blocks = [default[0], *(block for _, (block, _) in cases)]
    return cf.SwitchOp.create([flag, *default[1], *case_operands], (), attributes, (), blocks)


@implements(cf.parse_switch_op_cases)
def parse_cases(parser: Parser, type: Type, /) -> ParsedCases:
    type = parser.of_class(IntegerType, parser.mark(), type)
    parser.expect("default")
    parser.expect(":")
    default, numbers, successors = parse_successor(parser), [], []
    while parser.accept(","):
        numbers.append(parser.integer())
        parser.expect(":")
        successors.append(parse_successor(parser))
    return *default, case_values(type, numbers), *unzipped(successors)


def print_cases(printer: Printer, op: Operation, /, *parts: object) -> None:
    switch = cast(cf.SwitchOp, op)
    cases = switch_cases(switch)
    printer.write("  default: ")
    print_successor(printer, switch.default_destination, switch.default_operands)
    for value, target in cases:
        printer.write(",")
        printer.newline()
        printer.write(f"  {value}: ")
        print_successor(printer, *target)
    if cases:
        printer.newline()


implements(cf.print_switch_op_cases)(print_cases)
