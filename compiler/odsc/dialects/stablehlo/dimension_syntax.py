"""The syntax of StableHLO's attributes, and of the ops that spell them their own way."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.stablehlo_geometry import Layouts
from odsc.dialects._utils.syntax import class_named, generic_unless, is_a, parameter, parse_i64, write
from odsc.dialects._utils.tensors import Shape, inverse_permute
from odsc.dialects.stablehlo.rules import sizes_text
from odsgen.diagnostics import suggest
from odsgen.ir import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    hooks_of,
    i1,
    i64,
)

if TYPE_CHECKING:
    from ods_dialects import stablehlo

Readers = Mapping[str, Callable[[Parser], Any]]

_HOOKS = hooks_of("stablehlo")


def parse_dimensions(parser: Parser) -> Shape:
    return tuple(parser.separated(partial(parse_i64, parser), "["))


def _parse_size(parser: Parser) -> int:
    return DYNAMIC if parser.accept("?") else parse_i64(parser)


@implements(
    _HOOKS.parse_dim_sizes,
    _HOOKS.parse_output_operand_alias_attr_output_tuple_indices,
    _HOOKS.parse_output_operand_alias_attr_operand_tuple_indices,
)
def parse_sizes(parser: Parser, /) -> Shape:
    return tuple(parser.separated(partial(_parse_size, parser), "["))


@implements(
    _HOOKS.print_dim_sizes,
    _HOOKS.print_output_operand_alias_attr_output_tuple_indices,
    _HOOKS.print_output_operand_alias_attr_operand_tuple_indices,
)
def print_sizes(printer: Printer, sizes: Shape, /) -> None:
    printer.write(sizes_text(sizes))


@implements(_HOOKS.parse_dialect_attribute)
def parse_bounds(parser: Parser, /) -> Any:
    """`#stablehlo.bounds<?, 4>` is the usual spelling of `type_extensions`."""
    at = parser.mark()
    if (mnemonic := parser.keyword()) != "bounds":
        known = (name.partition(".")[2] for name in class_named("#stablehlo.type_extensions").DIALECT.attributes)
        raise parser.error(f"unknown attribute `{mnemonic}` in dialect `stablehlo`{suggest(mnemonic, known)}", at)
    return class_named("#stablehlo.type_extensions")(parser.separated(partial(_parse_size, parser), "<"))


@implements(_HOOKS.parse_dialect_type)
def refuse_type(parser: Parser, /) -> Any:
    at = parser.mark()
    raise parser.error(f"unknown type `{parser.keyword()}` in dialect `stablehlo`", at)


@implements(_HOOKS.print_dialect_attribute)
def print_bounds(printer: Printer, attribute: Attribute, /) -> None:
    if is_a(attribute, "#stablehlo.type_extensions"):
        printer.write(f"bounds<{sizes_text(parameter(attribute, 'bounds'))[1:-1]}>")


def _parse_fields(parser: Parser, readers: Readers, close: str) -> dict[str, Any]:
    """`name = value, ...` up to `close`, in any order and each at most once. A comma may follow the last."""
    fields: dict[str, Any] = {}
    while not parser.peek(close):
        left = [name for name in readers if name not in fields]
        if not (name := parser.accept_keyword(left)):
            raise parser.error(f"expected one of: {', '.join(left)}" if left else "expected no more fields")
        parser.expect("=")
        fields[name] = readers[name](parser)
        if not parser.accept(","):
            break
    return fields


def _fields_text(fields: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in fields.items() if value is not None)


def _is_list(field: str) -> bool:
    return not field.endswith(("_dim", "_dimension", "_index"))


def _parse_struct_body(parser: Parser, names: Sequence[str]) -> list[Any]:
    """A field that is left out is empty, or zero."""
    fields = _parse_fields(parser, {name: parse_dimensions if _is_list(name) else parse_i64 for name in names}, ">")
    return [fields.get(name, () if _is_list(name) else 0) for name in names]


def _struct_text(attribute: Attribute) -> str:
    fields = {name: getattr(attribute, name) for name in attribute.PARAMETERS}
    return _fields_text({name: list(value) if _is_list(name) else value for name, value in fields.items() if value})


def _parse_struct(cls: Any, parser: Parser, /) -> Any:
    parser.expect("<")
    attribute = cls(*_parse_struct_body(parser, cls.PARAMETERS))
    parser.expect(">")
    return attribute


def use_struct_syntax(*attributes: str) -> None:
    implements(hooks_of(*attributes).parse)(_parse_struct)
    implements(hooks_of(*attributes).print)(lambda attribute, printer: printer.write(f"<{_struct_text(attribute)}>"))


use_struct_syntax("#stablehlo.dot", "#stablehlo.gather", "#stablehlo.scatter", "#stablehlo.output_operand_alias")


@implements(hooks_of("#stablehlo.result_accuracy").parse)
def parse_accuracy(cls: Any, parser: Parser, /) -> Any:
    def mode(parser: Parser) -> Any:
        return parser.stripped_attribute(class_named("#stablehlo.result_accuracy_mode"))

    parser.expect("<")
    fields = _parse_fields(parser, {"atol": Parser.float, "rtol": Parser.float, "ulps": parse_i64, "mode": mode}, ">")
    if "mode" not in fields:
        raise parser.error("expected a mode")
    parser.expect(">")
    return cls(**{"atol": 0, "rtol": 0, "ulps": 0} | fields)


@implements(hooks_of("#stablehlo.result_accuracy").print)
def print_accuracy(accuracy: stablehlo.ResultAccuracyAttr, printer: Printer, /) -> None:
    printer.write("<")
    for name, tolerance in {"atol": accuracy.atol, "rtol": accuracy.rtol}.items():
        if tolerance:
            printer.write(f"{name} = ")
            printer.float(tolerance)
            printer.write(", ")
    write(printer, f"ulps = {accuracy.ulps}, " if accuracy.ulps else "", "mode = ", accuracy.mode, ">")


# dot_general: batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGH, HIGH]


def _parse_dimension_pair(parser: Parser) -> tuple[Shape, Shape]:
    parser.expect("=")
    lhs = parse_dimensions(parser)
    parser.expect("x")
    return lhs, parse_dimensions(parser)


@implements(_HOOKS.parse_dot_dimension_numbers)
def parse_dot_numbers(parser: Parser, /) -> Any:
    batching: tuple[Shape, Shape] = (), ()
    if parser.accept("batching_dims"):
        batching = _parse_dimension_pair(parser)
        parser.expect(",")
    parser.expect("contracting_dims")
    return class_named("#stablehlo.dot")(*batching, *_parse_dimension_pair(parser))


@implements(_HOOKS.print_dot_dimension_numbers)
def print_dot_numbers(printer: Printer, op: Operation, numbers: stablehlo.DotDimensionNumbersAttr, /) -> None:
    if numbers.lhs_batching_dimensions or numbers.rhs_batching_dimensions:
        lhs, rhs = numbers.lhs_batching_dimensions, numbers.rhs_batching_dimensions
        printer.write(f"batching_dims = {list(lhs)} x {list(rhs)}, ")
    lhs, rhs = numbers.lhs_contracting_dimensions, numbers.rhs_contracting_dimensions
    printer.write(f"contracting_dims = {list(lhs)} x {list(rhs)}")


def _parse_precisions(parser: Parser) -> ArrayAttr:
    return ArrayAttr(parser.separated(partial(parser.stripped_attribute, class_named("#stablehlo.precision")), "["))


def _parse_algorithm(parser: Parser) -> Any:
    return parser.stripped_attribute(class_named("#stablehlo.dot_algorithm"))


@implements(_HOOKS.parse_precision_config)
def parse_precision(parser: Parser, /) -> ArrayAttr | None:
    return _parse_fields(parser, {"precision": _parse_precisions}, ":").get("precision") if parser.accept(",") else None


@implements(_HOOKS.parse_precision_config_and_algorithm)
def parse_precision_and_algorithm(parser: Parser, /) -> tuple[Any, ...]:
    readers: Readers = {"precision": _parse_precisions, "algorithm": _parse_algorithm}
    fields = _parse_fields(parser, readers, ":") if parser.accept(",") else {}
    return fields.get("precision"), fields.get("algorithm")


@implements(_HOOKS.print_precision_config, _HOOKS.print_precision_config_and_algorithm)
def print_precision_and_algorithm(
    printer: Printer, op: Operation, precisions: ArrayAttr | None, algorithm: Attribute | None = None, /
) -> None:
    if precisions is not None:
        printer.write(f", precision = [{', '.join(parameter(each, 'value').name for each in precisions)}]")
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
    return f"[{', '.join(inverse_permute(_labels(letters, len(dimensions)), dimensions))}]"


@implements(_HOOKS.parse_convolution_dimensions)
def parse_layouts(parser: Parser, /) -> Any:
    input = _parse_layout(parser, "bf")
    parser.expect("x")
    kernel = _parse_layout(parser, "io")
    parser.expect("->")
    return Layouts(input, kernel, _parse_layout(parser, "bf")).as_attribute()


def _layouts_text(numbers: stablehlo.ConvDimensionNumbersAttr) -> str | None:
    """None unless each layout names all its dimensions once."""
    layouts = Layouts.of(numbers)
    if any(sorted(layout) != list(range(len(layout))) for layout in layouts):
        return None
    input, kernel, output = map(_layout_text, layouts, ("bf", "io", "bf"))
    return f"{input}x{kernel}->{output}"


@implements(_HOOKS.print_convolution_dimensions)
def print_layouts(printer: Printer, op: Operation, numbers: stablehlo.ConvDimensionNumbersAttr, /) -> None:
    generic_unless(text := _layouts_text(numbers))
    printer.write(str(text))


@implements(hooks_of("#stablehlo.conv").parse)
def parse_conv_attribute(cls: Any, parser: Parser, /) -> Any:
    parser.expect("<")
    numbers = cls(*_parse_struct_body(parser, cls.PARAMETERS)) if parser.accept("raw") else parse_layouts(parser)
    parser.expect(">")
    return numbers


@implements(hooks_of("#stablehlo.conv").print)
def print_conv_attribute(numbers: stablehlo.ConvDimensionNumbersAttr, printer: Printer, /) -> None:
    printer.write(f"<{_layouts_text(numbers) or f'raw {_struct_text(numbers)}'}>")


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


@implements(_HOOKS.parse_window_attributes)
def parse_window(parser: Parser, /) -> tuple[Any, ...]:
    return tuple(map(_parse_fields(parser, _WINDOW_FIELDS, "}").get, _WINDOW_FIELDS))


@implements(_HOOKS.print_window_attributes)
def print_window(printer: Printer, op: Operation, /, *fields: DenseArrayAttr | DenseElementsAttr | None) -> None:
    def text(field: DenseArrayAttr | DenseElementsAttr) -> str:
        values: Sequence[object] = field.to_numpy().tolist() if isinstance(field, DenseElementsAttr) else field.values
        return str(list(values)).lower()

    texts = [None if field is None else text(field) for field in fields]
    printer.write(_fields_text(dict(zip(_WINDOW_FIELDS, texts, strict=True))))
