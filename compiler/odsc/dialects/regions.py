"""What the ops with regions share: their syntax, and the checks on the values that flow in and out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from odsgen.ir import (
    Argument,
    Block,
    Operation,
    Parser,
    Printer,
    Region,
    Type,
    Value,
    support,
    traits,
)
from odsgen.ir.origins import as_place, origin_of


def parse_body(parser: Parser, terminator: Callable[[], Operation], arguments: Sequence[Argument] = ()) -> Region:
    """A region whose text may leave out its terminator."""
    region = parser.region(arguments)
    block = region.blocks[-1] if region.blocks else region.append(Block())
    if block.last_op is None or not block.last_op.has_trait(traits.Terminator):
        block.append(terminator())
        block.terminator.location = parser.place(parser.op_start)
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


class Carried(NamedTuple):
    """The values that a loop carries from turn to turn."""

    inits: list[Value]
    arguments: list[Argument]
    types: list[Type]


def parse_carried(parser: Parser, keyword: str = "iter_args", mismatch: str | None = None) -> Carried:
    """`iter_args(%argument = %init, ...) -> (types)`, or nothing."""
    if not parser.accept(keyword):
        return Carried([], [], [])
    pairs = parser.assignments()
    parser.expect("->")
    types = parser.result_types()
    if mismatch and len(types) != len(pairs):
        raise parser.error(mismatch, parser.op_start)
    inits = parser.resolve_all([init for _, init in pairs], types)
    return Carried(inits, [Argument(name, type) for (name, _), type in zip(pairs, types, strict=True)], types)


def print_carried(
    printer: Printer, arguments: Sequence[Value], inits: Sequence[Value], keyword: str = "iter_args"
) -> None:
    if inits:
        printer.write(f" {keyword}")
        printer.assignments(arguments, inits)
        print_result_list(printer, inits)


def print_result_list(printer: Printer, results: Sequence[Value]) -> None:
    """` -> (types)`, with the parentheses even for one; or nothing."""
    if results:
        printer.write(" -> (")
        printer.types(support.types(results))
        printer.write(")")


def print_operand_list(printer: Printer, values: Sequence[Value], brackets: str = "()") -> None:
    printer.write(brackets[0])
    printer.operands(values)
    printer.write(brackets[1])


def verify_edge(
    op: Operation, source: Operation, values: Sequence[Value], target: Region | None, inputs: Sequence[Value]
) -> None:
    """Checks the `values` that `op` or a terminator in it hands to a region, or with None, to the results of `op`."""
    given, needed = support.types(values), support.types(inputs)
    if given == needed:
        return
    if len(given) != len(needed):
        problem = f"region branch point has {len(given)} operands, but region successor needs {len(needed)} inputs"
    else:
        at = next(at for at, type in enumerate(given) if type is not needed[at])
        problem = f"successor operand type #{at} '{given[at]}' should match successor input type #{at} '{needed[at]}'"
    start = "parent" if source is op else f"Operation {source.OPERATION_NAME}"
    end = "parent" if target is None else f"Region #{op.regions.index(target)}"
    error = op.op_error(f"along control flow edge from {start} to {end}: {problem}")
    raise error.note("region branch point", as_place(origin_of(source)))


def verify_exits(op: Operation, /) -> None:
    """Checks that whatever the regions of `op` yield fits its results."""
    for region in op.regions:
        if not region.blocks:
            verify_edge(op, op, (), None, op.results)
    for block in (block for region in op.regions for block in region.blocks):
        if block.last_op is not None and block.last_op.has_trait(traits.ReturnLike):
            verify_edge(op, block.last_op, block.last_op.operands, None, op.results)


def verify_carried(
    op: Operation,
    inits: Sequence[Value],
    arguments: Sequence[Value],
    yielded: Sequence[Value] = (),
    results: Sequence[Value] | None = None,
) -> None:
    """Checks that what a loop carries keeps its count and its types."""
    counts = [("inits", inits, "region iter_args", arguments)]
    counts += [("region iter_args", arguments, "yielded values", yielded)] if yielded else []
    counts += [] if results is None else [("loop results", results, "region iter_args", arguments)]
    for first_name, first, second_name, second in counts:
        if len(first) != len(second):
            raise op.op_error(f"different number of {first_name} and {second_name}: {len(first)} != {len(second)}")
    for first_name, first, second_name, second in (
        ("init", inits, "region iter_arg", arguments),
        ("region iter_arg", arguments, "yielded value", yielded),
        ("region iter_arg", arguments, "loop result", results or ()),
    ):
        for at, (lhs, rhs) in enumerate(zip(first, second, strict=False)):
            if lhs.type is not rhs.type:
                raise op.op_error(
                    f"{at}-th {first_name} and {at}-th {second_name} have different type: '{lhs.type}' != '{rhs.type}'"
                )
