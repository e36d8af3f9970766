"""The syntax that gives dimensions their roles in dot_general, convolution and gather."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ods_dialects import stablehlo
from odsc.dialects.stablehlo.tensors import Shape, place
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    i1,
    i64,
    implements,
)

Readers = Mapping[str, Callable[[Parser], Any]]


def parse_dimensions(parser: Parser) -> Shape:
    return tuple(parser.separated(parser.integer, "["))


def _parse_fields(parser: Parser, readers: Readers, open: str | None = None) -> dict[str, Any]:
    """`name = value, ...`, in any order and each at most once."""
    fields: dict[str, Any] = {}

    def field() -> None:
        left = [name for name in readers if name not in fields]
        if not (name := parser.accept_keyword(left)):
            raise parser.error(f"expected one of: {', '.join(left)}" if left else "expected no more fields")
        parser.expect("=")
        fields[name] = readers[name](parser)

    parser.separated(field, open)
    return fields


def _fields_text(fields: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in fields.items() if value is not None)


def _use_struct_syntax(cls: Any, number: str = "", *, shows_all: bool = False) -> None:
    """Every field is a list, except the one named by `number`. Unless all are shown, an empty one is left out."""
    readers: Readers = {name: Parser.integer if name == number else parse_dimensions for name in cls.__slots__}

    @implements(cls.parse)
    def parse_struct(parser: Parser, /) -> Attribute:
        fields = _parse_fields(parser, readers, "<")
        attribute: Attribute = cls(*(fields.get(name, 0 if name == number else ()) for name in readers))
        return attribute

    @implements(cls.print)
    def print_struct(attribute: Attribute, printer: Printer, /) -> None:
        fields = {name: getattr(attribute, name) for name in readers}
        shown = {name: value if name == number else list(value) for name, value in fields.items() if value or shows_all}
        printer.write(f"<{_fields_text(shown)}>")


_use_struct_syntax(stablehlo.DotDimensionNumbersAttr)
_use_struct_syntax(stablehlo.GatherDimensionNumbersAttr, "index_vector_dim")
_use_struct_syntax(stablehlo.OutputOperandAliasAttr, "operand_index", shows_all=True)


# dot_general: batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGH, HIGH]


def _parse_dimension_pair(parser: Parser) -> tuple[Shape, Shape]:
    lhs = parse_dimensions(parser)
    parser.expect("x")
    return lhs, parse_dimensions(parser)


_DOT_FIELDS: Readers = {
    "batching_dims": _parse_dimension_pair,
    "contracting_dims": _parse_dimension_pair,
    "precision": lambda parser: ArrayAttr(
        parser.separated(partial(parser.stripped_attribute, stablehlo.PrecisionAttr), "[")
    ),
    "algorithm": lambda parser: parser.stripped_attribute(stablehlo.DotAlgorithmAttr),
}


@implements(stablehlo.parse_dot)
def parse_dot(
    parser: Parser, /
) -> tuple[stablehlo.DotDimensionNumbersAttr, ArrayAttr | None, stablehlo.DotAlgorithmAttr | None]:
    fields = _parse_fields(parser, _DOT_FIELDS)
    batching, contracting = (fields.get(name, ((), ())) for name in ("batching_dims", "contracting_dims"))
    return stablehlo.DotDimensionNumbersAttr(*batching, *contracting), fields.get("precision"), fields.get("algorithm")


@implements(stablehlo.print_dot)
def print_dot(
    printer: Printer,
    op: Operation,
    numbers: stablehlo.DotDimensionNumbersAttr,
    precisions: ArrayAttr | None,
    algorithm: stablehlo.DotAlgorithmAttr | None,
    /,
) -> None:
    if numbers.lhs_batching_dimensions:
        lhs, rhs = numbers.lhs_batching_dimensions, numbers.rhs_batching_dimensions
        printer.write(f"batching_dims = {list(lhs)} x {list(rhs)}, ")
    lhs, rhs = numbers.lhs_contracting_dimensions, numbers.rhs_contracting_dimensions
    printer.write(f"contracting_dims = {list(lhs)} x {list(rhs)}")
    if precisions is not None:
        printer.write(f", precision = [{', '.join(each.value.name for each in precisions.elements)}]")  # type: ignore[attr-defined]
    if algorithm is not None:
        printer.write(", algorithm = ")
        printer.stripped(algorithm)


# convolution: [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2]}


def _labels(letters: str, rank: int) -> list[str]:
    return [*letters, *map(str, range(rank - len(letters)))]


def _parse_layout(parser: Parser, letters: str) -> Shape:
    at = parser.mark()
    written = parser.separated(lambda: parser.accept_keyword() or str(parser.integer()), "[")
    labels = _labels(letters, len(written))
    if sorted(written) != sorted(labels):
        raise parser.error(f"expected each of {', '.join(labels)} once", at)
    return tuple(map(written.index, labels))


def _layout_text(dimensions: Shape, letters: str) -> str:
    return f"[{', '.join(place(_labels(letters, len(dimensions)), dimensions))}]"


@implements(stablehlo.parse_layouts)
def parse_layouts(parser: Parser, /) -> stablehlo.ConvDimensionNumbersAttr:
    input = _parse_layout(parser, "bf")
    parser.expect("x")
    kernel = _parse_layout(parser, "io")
    parser.expect("->")
    return stablehlo.ConvDimensionNumbersAttr(input, kernel, _parse_layout(parser, "bf"))


def _layouts_text(numbers: stablehlo.ConvDimensionNumbersAttr) -> str:
    input, kernel, output = map(_layout_text, (numbers.input, numbers.kernel, numbers.output), ("bf", "io", "bf"))
    return f"{input}x{kernel}->{output}"


@implements(stablehlo.print_layouts)
def print_layouts(printer: Printer, op: Operation, numbers: stablehlo.ConvDimensionNumbersAttr, /) -> None:
    printer.write(_layouts_text(numbers))


@implements(stablehlo.ConvDimensionNumbersAttr.parse)
def parse_conv_attribute(parser: Parser, /) -> stablehlo.ConvDimensionNumbersAttr:
    parser.expect("<")
    numbers = parse_layouts(parser)
    parser.expect(">")
    return numbers


@implements(stablehlo.ConvDimensionNumbersAttr.print)
def print_conv_attribute(numbers: stablehlo.ConvDimensionNumbersAttr, printer: Printer, /) -> None:
    printer.write(f"<{_layouts_text(numbers)}>")


def _parse_steps(parser: Parser) -> DenseArrayAttr:
    return DenseArrayAttr(i64, parse_dimensions(parser))


def _parse_edges(parser: Parser) -> DenseElementsAttr:
    at, pairs = parser.mark(), parser.separated(partial(parse_dimensions, parser), "[")
    if any(len(pair) != 2 for pair in pairs):
        raise parser.error("expected a low and a high padding for each dimension", at)
    return DenseElementsAttr(RankedTensorType([len(pairs), 2], i64), [edge for pair in pairs for edge in pair])


def _parse_flags(parser: Parser) -> DenseArrayAttr:
    def flag() -> bool:
        word = parser.accept_keyword(("true", "false"))
        return word == "true" if word else bool(parser.integer())

    return DenseArrayAttr(i1, parser.separated(flag, "["))


_WINDOW_FIELDS: Readers = {
    "stride": _parse_steps,
    "pad": _parse_edges,
    "lhs_dilate": _parse_steps,
    "rhs_dilate": _parse_steps,
    "reverse": _parse_flags,
}


@implements(stablehlo.parse_window)
def parse_window(parser: Parser, /) -> tuple[Any, ...]:
    return tuple(map(_parse_fields(parser, _WINDOW_FIELDS, "{").get, _WINDOW_FIELDS))


@implements(stablehlo.print_window)
def print_window(printer: Printer, op: Operation, /, *fields: DenseArrayAttr | DenseElementsAttr | None) -> None:
    def text(field: DenseArrayAttr | DenseElementsAttr) -> str:
        values: Sequence[object] = field.to_numpy().tolist() if isinstance(field, DenseElementsAttr) else field.values
        return str(list(values)).lower()

    texts = [None if field is None else text(field) for field in fields]
    printer.write(f"{{{_fields_text(dict(zip(_WINDOW_FIELDS, texts, strict=True)))}}}")
