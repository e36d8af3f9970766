"""`#complex.number<:f32 0.5, -1.0>`"""

import math
from typing import cast

from ods_dialects import complex
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import write
from odsgen.ir import ComplexType, Diagnostic, FloatAttr, FloatType, Parser, Printer, hooks_of

# By name, since MLIR defines the attribute in a file apart from the ops.
_NUMBER = hooks_of("#complex.number")


@implements(_NUMBER.parse)
def parse_number(cls: type[complex.NumberAttr], parser: Parser, /) -> complex.NumberAttr:
    parser.expect("<")
    parser.expect(":")
    start, element_type = parser.mark(), parser.type()
    if not isinstance(element_type, FloatType):
        raise parser.error("element type of the complex attribute must be float like type.", start)
    real = _parse_part(parser, element_type)
    parser.expect(",")
    imaginary = _parse_part(parser, element_type)
    parser.expect(">")
    return cls(real, imaginary, ComplexType(element_type))


def _parse_part(parser: Parser, type: FloatType) -> float:
    return FloatAttr(type, parser.float()).value


@implements(_NUMBER.print)
def print_number(number: complex.NumberAttr, printer: Printer, /) -> None:
    type = cast(FloatType, cast(ComplexType, number.type).element_type)
    write(printer, "<:", type)
    for text, part in ((" ", number.real), (", ", number.imag)):
        printer.write(text)
        if math.isfinite(part):
            printer.attribute_without_type(FloatAttr(type, part))
        else:
            printer.float(part)  # the parser takes its bits for those of an f64
    printer.write(">")


@implements(_NUMBER.verify)
def verify_number(number: complex.NumberAttr, /) -> None:
    if not isinstance(number.type, ComplexType):
        raise Diagnostic("complex attribute must be a complex type.")
    if not isinstance(number.type.element_type, FloatType):
        raise Diagnostic("element type of the complex attribute must be float like type.")
