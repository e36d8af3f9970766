"""What the ops with regions share: their syntax, and the checks on the values that flow in and out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from odsc.dialects._utils.syntax import generic_unless, has_arguments
from odsgen.ir import (
    Argument,
    DenseArrayAttr,
    Operation,
    Parser,
    Printer,
    Region,
    Type,
    UnresolvedOperand,
    Value,
    i64,
    support,
    traits,
)
from odsgen.ir.interfaces import RegionSuccessor
from odsgen.ir.stock.index_lists import parse_i64


def parse_body(parser: Parser, terminator: Callable[[], Operation], arguments: Sequence[Argument] = ()) -> Region:
    """A region whose text may leave out its terminator."""
    region = parser.region(arguments)
    block = support.with_block(region).blocks[-1]
    if block.last_op is None or not block.last_op.has_trait(traits.Terminator):
        block.append(terminator())
        block.terminator.location = parser.location_at(parser.op_start)
    return region


def print_body(printer: Printer, region: Region) -> None:
    """The inverse of `parse_body`, with a space in front."""
    printer.write(" ")
    printer.region(region, entry_arguments=False, terminators=support.shows_terminator(region))


def parse_branches(parser: Parser, terminator: Callable[[], Operation]) -> list[Region]:
    """`{...}`, and perhaps `else {...}`."""
    return [parse_body(parser, terminator), parse_body(parser, terminator) if parser.accept("else") else Region()]


def print_branches(printer: Printer, op: Operation) -> None:
    print_body(printer, op.regions[0])
    if op.regions[1].blocks:
        printer.write(" else")
        print_body(printer, op.regions[1])


def parse_switch_cases(parser: Parser, /) -> tuple[DenseArrayAttr, list[Region]]:
    values, regions = [], []
    while parser.accept("case"):
        values.append(parse_i64(parser))
        regions.append(parser.region())
    return DenseArrayAttr(i64, values), regions


def print_switch_cases(printer: Printer, op: Operation, cases: DenseArrayAttr, regions: Sequence[Region], /) -> None:
    generic_unless(len(cases) == len(regions))
    for value, region in zip(cases, regions, strict=True):
        printer.newline()
        printer.write(f"case {value} ")
        printer.region(region)


class Carried(NamedTuple):
    """The values that a loop carries from one iteration to the next."""

    inits: list[Value]
    arguments: list[Argument]
    types: Sequence[Type]


def resolve_carried(
    parser: Parser, pairs: Sequence[tuple[UnresolvedOperand, UnresolvedOperand]], types: Sequence[Type]
) -> Carried:
    """`pairs` come from `parser.assignments`."""
    inits = parser.resolve_all([init for _, init in pairs], types)
    return Carried(inits, [Argument(name, type) for (name, _), type in zip(pairs, types, strict=True)], types)


def parse_carried(parser: Parser, keyword: str = "iter_args", mismatch: str | None = None) -> Carried:
    """`iter_args(%argument = %init, ...) -> (types)`, or nothing."""
    if not parser.accept(keyword):
        return Carried([], [], [])
    pairs = parser.assignments()
    parser.expect("->")
    types = parser.result_types()
    if mismatch and len(types) != len(pairs):
        raise parser.error(mismatch, parser.op_start)
    return resolve_carried(parser, pairs, types)


def print_carried(
    printer: Printer, arguments: Sequence[Value], inits: Sequence[Value], keyword: str = "iter_args"
) -> None:
    if inits:
        printer.write(f" {keyword}")
        printer.assignments(arguments, inits)
        print_result_list(printer, inits)


def parse_loop_range(parser: Parser) -> tuple[UnresolvedOperand, list[UnresolvedOperand]]:
    """`%iv = %lower to %upper step %step`"""
    iv, bounds = parser.argument_name(), []
    for token in ("=", "to", "step"):
        parser.expect(token)
        bounds.append(parser.operand())
    return iv, bounds


def print_loop_range(printer: Printer, iv: Value, bounds: Sequence[Value]) -> None:
    printer.operand(iv)
    for text, bound in zip((" = ", " to ", " step "), bounds, strict=True):
        printer.write(text)
        printer.operand(bound)


def parse_while(cls: type[Operation], parser: Parser, /) -> Operation:
    """`(%argument = %init, ...) : (types) -> types {...} do {...}`"""
    pairs = parser.assignments() if parser.peek("(") else []
    at = parser.mark()
    parser.expect(":")
    signature = parser.function_type()
    if len(signature.inputs) != len(pairs):
        counts = f"(expected {len(pairs)} got {len(signature.inputs)})"
        raise parser.error(f"expected as many input types as operands {counts}", at)
    carried = resolve_carried(parser, pairs, signature.inputs)
    before = parser.region(carried.arguments)
    parser.expect("do")
    after = parser.region()
    return cls.create(carried.inits, signature.results, parser.attr_dict_with_keyword(), [before, after])


def print_while(op: Operation, printer: Printer, /) -> None:
    before, after = op.regions
    print_assignments(printer, before, op.operands)
    printer.write(" : ")
    printer.function_type(support.types(op.operands), support.types(op.results))
    printer.write(" ")
    printer.region(before, entry_arguments=False)
    printer.write(" do ")
    printer.region(after)
    printer.attr_dict_with_keyword(op.attributes)


def print_assignments(printer: Printer, region: Region, values: Sequence[Value]) -> None:
    """` (%argument = %value, ...)` for the arguments of `region`, or nothing."""
    generic_unless(has_arguments(region, support.types(values)))
    if values:
        printer.write(" ")
        printer.assignments(region.entry.arguments, values)


def print_result_list(printer: Printer, results: Sequence[Value]) -> None:
    """` -> (types)`, with the parentheses even for one; or nothing."""
    if results:
        printer.write(f" -> ({printer.list_text(support.types(results))})")


def print_operand_list(printer: Printer, values: Sequence[Value], brackets: str = "()") -> None:
    printer.write(brackets[0])
    printer.operands(values)
    printer.write(brackets[1])


def choice_successors(op: Operation, point: Operation, successors: list[RegionSuccessor], /) -> None:
    """For an op that runs one of its regions, once. An empty region stands for running none."""
    if point is op:
        successors += [(region, ()) if region.blocks else (None, op.results) for region in op.regions]
    else:
        successors.append((None, op.results))


def loop_successors(op: Operation, point: Operation, successors: list[RegionSuccessor], /) -> None:
    """For a loop whose body takes the induction variable, then the carried values."""
    body = op.regions[0]
    successors += [(body, body.blocks[0].arguments[1:]), (None, op.results)]


def loop_regions(op: Operation, /) -> Sequence[Region]:
    return op.regions
