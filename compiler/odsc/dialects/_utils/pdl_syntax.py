"""The syntax that pdl and pdl_interp share."""

from collections.abc import Sequence

from odsc.dialects._utils.syntax import class_named, colon_type, generic_unless, is_a, print_named_operands, write
from odsgen.ir import ArrayAttr, Operation, Parser, Printer, Type, Value

RANGE = "!pdl.range"


def range_of(type: Type) -> Type:
    """A range of these elements; a range stands for its own."""
    result: Type = type if is_a(type, RANGE) else class_named(RANGE)(type)
    return result


def parse_range_type(parser: Parser, arguments: list[Type], /) -> Type:
    return range_of(arguments[0]) if arguments else colon_type(parser)


def print_range_type(printer: Printer, op: Operation, arguments: list[Type], result: Type, /) -> None:
    if arguments:
        generic_unless(result is range_of(arguments[0]))
    else:
        write(printer, ": ", result)


def print_attribute_operands(
    printer: Printer, values: Sequence[Value], names: ArrayAttr, *, dictionary_follows: bool
) -> None:
    """With no operands, a dictionary that came next would be read as them."""
    generic_unless(values or not dictionary_follows)
    print_named_operands(printer, values, names, " {")
