"""The syntax of the smt dialect."""

from collections.abc import Sequence
from typing import Any, Self

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import (
    class_named,
    colon_type,
    generic_unless,
    is_a,
    name_results,
    parameter,
    with_attr_dict,
    write,
)
from odsgen.ir import (
    Diagnostic,
    IntegerAttr,
    IntegerType,
    Operation,
    Parser,
    Printer,
    Signedness,
    Type,
    Value,
    hooks_of,
)

_BITS, _COMPARISONS = hooks_of("#smt.bv"), hooks_of("smt.eq", "smt.distinct")
_REPEAT, _INT_CONSTANT = hooks_of("smt.bv.repeat"), hooks_of("smt.int.constant")
_BIT_VECTOR = "!smt.bv"
_MAX_WIDTH = 1 << 24

name_results(
    "smt",
    {
        "declare_fun": lambda op: [op.name_prefix],
        "constant": lambda op: ["true" if op.value else "false"],
        "int.constant": lambda op: [f"c{op.attributes['value'].signed_value}"],
        "bv.constant": lambda op: [f"c{op.value.value}_bv{op.value.value.width}"],
    },
)


class _SizedInteger(int):
    """The parameter of `#smt.bv`. As with an APInt, its width tells it from an equal number."""

    width: int

    def __new__(cls, value: int, width: int) -> Self:
        number = super().__new__(cls, value)
        number.width = width
        return number

    def __getnewargs__(self) -> Any:
        return int(self), self.width

    def __eq__(self, other: object) -> bool:
        return int(self) == other and getattr(other, "width", self.width) == self.width

    __hash__ = int.__hash__


def _width(type: Type | None) -> int:
    if type is None or not is_a(type, _BIT_VECTOR) or not 0 < parameter(type, "width") <= _MAX_WIDTH:
        raise Diagnostic(f"explicit bit-vector type required, of 1 to {_MAX_WIDTH} bits")
    return int(parameter(type, "width"))


@implements(_BITS.parse)
def parse_bits(cls: Any, parser: Parser, /) -> Any:
    parser.expect("<")
    at, value = parser.mark(), parser.integer()
    parser.expect(">")
    try:
        width = _width(parser.self_type)
    except Diagnostic as problem:
        raise parser.error(problem.message, at) from None
    if not -(1 << (width - 1)) <= value < 1 << width:
        raise parser.error(f"integer value out of range for given bit-vector type '{parser.self_type}'", at)
    return cls(_SizedInteger(value - (1 << width) if value >= 1 << (width - 1) else value, width))


implements(_BITS.print)(lambda attribute, printer: printer.write(f"<{attribute.value}>"))
implements(_BITS.get_type)(lambda attribute: class_named(_BIT_VECTOR)(attribute.value.width))


@implements(hooks_of("smt.bv.concat").infer_return_types)
def concatenated_type(cls: Any, operands: Sequence[Value], attributes: Any, regions: Any, /) -> list[Type]:
    return [class_named(_BIT_VECTOR)(sum(_width(operand.type) for operand in operands))]


@implements(_COMPARISONS.parse)
def parse_comparison(cls: type[Operation], parser: Parser, /) -> Operation:
    names, attributes = parser.operands(), parser.attr_dict()
    return cls.create(parser.resolve_all(names, colon_type(parser)), [class_named("!smt.bool")()], attributes)


@implements(_COMPARISONS.print)
def print_comparison(op: Operation, printer: Printer, /) -> None:
    generic_unless(op.operands)
    write(printer, " ", op.operands)
    printer.attr_dict(op.attributes)
    write(printer, " : ", op.operands[0].type)


@implements(_REPEAT.parse)
def parse_repeat(cls: type[Operation], parser: Parser, /) -> Operation:
    at, count = parser.mark(), parser.integer()
    parser.expect("times")
    name, attributes = parser.operand(), parser.attr_dict()
    input = parser.resolve(name, colon_type(parser))
    if not 0 < (width := count * _width(input.type)) < 2**63:
        raise parser.error("result bit-width must be positive and fit into 63 bits", at)
    return cls.create([input], [class_named(_BIT_VECTOR)(width)], attributes)


@implements(_REPEAT.print)
def print_repeat(op: Any, printer: Printer, /) -> None:
    width, total = op.input.type.width, op.result.type.width
    generic_unless(0 < width <= min(total, _MAX_WIDTH) and total % width == 0)
    write(printer, f" {total // width} times ", op.input)
    printer.attr_dict(op.attributes)
    write(printer, " : ", op.input.type)


@implements(_INT_CONSTANT.parse)
def parse_int_constant(cls: type[Operation], parser: Parser, /) -> Operation:
    at, value = parser.mark(), parser.integer()
    digits = parser.text[at : parser.mark()].split()[0].lstrip("-")
    type = IntegerType(_literal_width(abs(value), digits), Signedness.UNSIGNED)
    return cls.create((), [class_named("!smt.int")()], with_attr_dict(parser, {"value": IntegerAttr(type, value)}))


def _literal_width(magnitude: int, digits: str) -> int:
    """The width that MLIR's parser gives a literal: four bits for each digit, and one more if the sign needs it."""
    width = 4 * len(digits.removeprefix("0x").lstrip("0")) if magnitude else 64
    return max(width, magnitude.bit_length() + 1)


@implements(_INT_CONSTANT.print)
def print_int_constant(op: Any, printer: Printer, /) -> None:
    printer.write(f" {op.attributes['value'].signed_value}")
    printer.attr_dict(op.attributes, ["value"])
