"""The syntax of iteration spaces, and of the loops over them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import print_body, resolve_carried
from odsc.dialects._utils.syntax import (
    class_named,
    generic_unless,
    has_arguments,
    is_a,
    parse_i64,
    with_attr_dict,
    write,
)
from odsgen.ir import (
    Argument,
    ArrayAttr,
    Attribute,
    Diagnostic,
    IntegerAttr,
    Operation,
    Parser,
    Printer,
    Region,
    Type,
    UnresolvedOperand,
    Value,
    hooks_of,
    i64,
    index,
    support,
)

_HOOKS = hooks_of("sparse_tensor")
_ITERATE, _COITERATE = hooks_of("sparse_tensor.iterate"), hooks_of("sparse_tensor.coiterate")
_COORDINATES = "crdUsedLvls"
_MAX_LEVELS = 64


@implements(_HOOKS.parse_level_range__params_any_any)
def parse_levels(parser: Parser, /) -> tuple[int, int]:
    at, low = parser.mark(), parse_i64(parser)
    high = parse_i64(parser) if parser.accept("to") else low + 1
    if not 0 <= low < high:
        raise parser.error("expect larger level upper bound than lower bound", at)
    return low, high


@implements(_HOOKS.print_level_range__params_any_any)
def print_levels(printer: Printer, low: int, high: int, /) -> None:
    printer.write(str(low) if high == low + 1 else f"{low} to {high}")


@implements(_HOOKS.parse_level_range__integer_attr_integer_attr)
def parse_level_attributes(parser: Parser, /) -> tuple[IntegerAttr, ...]:
    return tuple(IntegerAttr(index, level) for level in parse_levels(parser))


@implements(_HOOKS.print_level_range__integer_attr_integer_attr)
def print_level_attributes(printer: Printer, op: Operation, low: IntegerAttr, high: IntegerAttr, /) -> None:
    generic_unless(0 <= low.value < high.value)
    print_levels(printer, low.value, high.value)


def _iterator_type(space: Any) -> Type:
    if not is_a(space, "!sparse_tensor.iter_space"):
        raise Diagnostic(f"expected sparse_tensor.iter_space type for iteration space operands, but got '{space}'")
    iterator: Type = class_named("!sparse_tensor.iterator")(space.encoding, space.lo_lvl, space.hi_lvl)
    return iterator


def _parse_defined(parser: Parser, open: str | None = None) -> tuple[dict[int, UnresolvedOperand], IntegerAttr]:
    """`%a, _, %b`: the names by position, and those positions as a set of bits."""
    at, names = parser.mark(), parser.separated(lambda: None if parser.accept("_") else parser.argument_name(), open)
    if len(names) > _MAX_LEVELS:
        raise parser.error("parsed more value than expected.", at)
    defined = {position: name for position, name in enumerate(names) if name}
    return defined, IntegerAttr(i64, sum(1 << position for position in defined))


def _positions(bits: Any) -> list[int]:
    return [position for position in range(_MAX_LEVELS) if bits.unsigned_value >> position & 1]


def _print_defined(printer: Printer, count: int, positions: list[int], values: Sequence[Value]) -> None:
    generic_unless(count <= _MAX_LEVELS and all(position < count for position in positions))
    defined = dict(zip(positions, values, strict=True))
    write(printer, [defined.get(position, "_") for position in range(count)])


class _Header(NamedTuple):
    """`at(%coordinate, _) iter_args(%argument = %init) : spaces -> results`"""

    spaces: list[Value]
    inits: list[Value]
    arguments: list[Argument]  # the carried values, then the coordinates
    attributes: dict[str, Attribute]


def _parse_header(parser: Parser, names: list[UnresolvedOperand], open: str | None = None) -> _Header:
    coordinates, bits = _parse_defined(parser, "(") if parser.accept("at") else ({}, IntegerAttr(i64, 0))
    pairs = parser.assignments() if parser.accept("iter_args") else []
    parser.expect(":")
    spaces = parser.resolve_all(names, parser.separated(parser.type, open))
    inits, arguments, _ = resolve_carried(parser, pairs, parser.arrow_types())
    arguments += [Argument(name, index) for name in coordinates.values()]
    return _Header(spaces, inits, arguments, {_COORDINATES: bits})


def _check_arguments(op: Any, region: Region, spaces: Sequence[Value]) -> None:
    carried, coordinates = support.types(op.init_args), [index] * len(_positions(op.attributes[_COORDINATES]))
    generic_unless(carried == support.types(op.results))
    generic_unless(has_arguments(region, [*carried, *coordinates, *(_iterator_type(space.type) for space in spaces)]))


def _print_header(op: Any, printer: Printer) -> None:
    space, arguments, count = op.operands[0].type, op.regions[0].entry.arguments, len(op.init_args)
    if positions := _positions(op.attributes[_COORDINATES]):
        printer.write(" at(")
        _print_defined(printer, space.hi_lvl - space.lo_lvl, positions, arguments[count : count + len(positions)])
        printer.write(")")
    if count:
        printer.write(" iter_args")
        printer.assignments(arguments[:count], op.init_args)


@implements(_ITERATE.parse)
def parse_iterate(cls: type[Operation], parser: Parser, /) -> Operation:
    iterator = parser.argument_name()
    parser.expect("in")
    spaces, inits, arguments, attributes = _parse_header(parser, [parser.operand()])
    body = parser.region([*arguments, Argument(iterator, _iterator_type(spaces[0].type))])
    regions = [support.with_terminator(parser, body, cls)]
    return cls.create([*spaces, *inits], support.types(inits), with_attr_dict(parser, attributes), regions)


@implements(_ITERATE.print)
def print_iterate(op: Any, printer: Printer, /) -> None:
    _check_arguments(op, op.region, [op.iter_space])
    write(printer, " ", op.region.entry.arguments[-1], " in ", op.iter_space)
    _print_header(op, printer)
    write(printer, " : ", op.iter_space.type, " ")
    printer.arrow_types(support.types(op.results))
    print_body(printer, op.region)
    printer.attr_dict(op.attributes, op.INHERENT)


@implements(_COITERATE.parse)
def parse_coiterate(cls: type[Operation], parser: Parser, /) -> Operation:
    spaces, inits, arguments, attributes = _parse_header(parser, parser.operands("("), "(")
    cases, regions = [], []
    while parser.accept("case"):
        at, (names, bits) = parser.mark(), _parse_defined(parser)
        if any(position >= len(spaces) for position in names):
            raise parser.error("parsed more value than expected.", at)
        iterators = [Argument(name, _iterator_type(spaces[position].type)) for position, name in names.items()]
        regions.append(support.with_terminator(parser, parser.region([*arguments, *iterators]), cls))
        cases.append(bits)
    attributes |= {"cases": ArrayAttr(cases), "operandSegmentSizes": support.sizes(spaces, inits)}
    return cls.create([*spaces, *inits], support.types(inits), with_attr_dict(parser, attributes), regions)


@implements(_COITERATE.print)
def print_coiterate(op: Any, printer: Printer, /) -> None:
    spaces, cases = op.iter_spaces, [_positions(bits) for bits in op.attributes["cases"]]
    generic_unless(spaces and len(cases) == len(op.regions) > 0)
    for positions, region in zip(cases, op.regions, strict=True):
        generic_unless(all(position < len(spaces) for position in positions))
        _check_arguments(op, region, [spaces[position] for position in positions])
    write(printer, " (", spaces, ")")
    _print_header(op, printer)
    write(printer, " : (", support.types(spaces), ")")
    printer.arrow_types(support.types(op.results))
    for positions, region in zip(cases, op.regions, strict=True):
        arguments = region.entry.arguments
        printer.newline()
        printer.write("case ")
        _print_defined(printer, len(spaces), positions, arguments[len(arguments) - len(positions) :])
        print_body(printer, region)
    printer.attr_dict(op.attributes, op.INHERENT)
