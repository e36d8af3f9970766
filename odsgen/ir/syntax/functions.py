"""The syntax that function-like and call-like ops share."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeVar

from odsgen.ir.blocks import Region
from odsgen.ir.builtin.attributes import ArrayAttr, DictionaryAttr, StringAttr, TypeAttr
from odsgen.ir.builtin.types import FunctionType
from odsgen.ir.operation import Operation
from odsgen.ir.symbols import VISIBILITIES
from odsgen.ir.syntax.parser import Argument, Parser
from odsgen.ir.syntax.printer import Printer
from odsgen.ir.uniqued import Attribute, Type

_Op = TypeVar("_Op", bound=Operation)
_IN_SIGNATURE = ("sym_visibility", "sym_name", "function_type")


class Signature(NamedTuple):
    """`(%a: i32 {attributes}, ...) -> (f32 {attributes})`"""

    inputs: list[Type]
    results: list[Type]
    arguments: list[Argument]  # for `parser.region`; empty if the inputs have no names
    attributes: dict[str, Attribute]  # `arg_attrs` and `res_attrs`, where there are any
    is_variadic: bool


def parse_visibility(parser: Parser) -> dict[str, Attribute]:
    """`private` and the like, as the attribute `sym_visibility`; or nothing."""
    visibility = parser.accept_keyword(VISIBILITIES)
    return {"sym_visibility": StringAttr(visibility)} if visibility else {}


def print_visibility(op: Operation, printer: Printer) -> None:
    if isinstance(visibility := op.attributes.get("sym_visibility"), StringAttr):
        printer.write(f" {visibility.value}")


def parse_signature(parser: Parser, allow_variadic: bool = False) -> Signature:
    arguments: list[Argument] = []
    inputs: list[tuple[Type, DictionaryAttr | None]] = []
    is_variadic = False

    def parameter() -> None:
        nonlocal is_variadic
        if is_variadic:
            raise parser.error("variadic arguments must be in the end of the argument list")
        if allow_variadic and parser.accept("..."):
            is_variadic = True
            return
        is_named = parser.peek_operand()
        if inputs and is_named != bool(arguments):
            raise parser.error("expected type instead of SSA identifier" if is_named else "expected SSA identifier")
        if is_named:
            arguments.append(argument := parser.argument(with_attributes=True))
            inputs.append((argument.type, argument.attributes))
        else:
            inputs.append(_type_and_attributes(parser))
            parser.accept_location()

    parser.separated(parameter, "(")
    results = _parse_results(parser) if parser.accept("->") else []
    attributes = _as_array("arg_attrs", inputs) | _as_array("res_attrs", results)
    return Signature([type for type, _ in inputs], [type for type, _ in results], arguments, attributes, is_variadic)


def _parse_results(parser: Parser) -> list[tuple[Type, DictionaryAttr | None]]:
    return parser.separated(lambda: _type_and_attributes(parser), "(") if parser.peek("(") else [(parser.type(), None)]


def _type_and_attributes(parser: Parser) -> tuple[Type, DictionaryAttr | None]:
    return parser.type(), DictionaryAttr(parser.attr_dict())


def _as_array(name: str, items: list[tuple[Type, DictionaryAttr | None]]) -> dict[str, Attribute]:
    dictionaries = [attributes or DictionaryAttr({}) for _, attributes in items]
    return {name: ArrayAttr(dictionaries)} if any(map(len, dictionaries)) else {}


def print_signature(
    op: Operation,
    printer: Printer,
    inputs: Sequence[Type],
    results: Sequence[Type],
    *,
    body: Region | None = None,
    is_variadic: bool = False,
    empty_results: bool = False,
) -> None:
    """The inputs are named if `body` has a block. With `empty_results`, as in a call, no results give `-> ()`."""
    printer.write("(")
    attributes = attribute_dictionaries(op, "arg_attrs", len(inputs))
    if body and body.blocks:
        printer.separated(zip(body.entry.arguments, attributes, strict=False), lambda pair: printer.argument(*pair))
    else:
        _print_types(printer, inputs, attributes)
    if is_variadic:
        printer.write(", ..." if inputs else "...")
    printer.write(")")
    attributes = attribute_dictionaries(op, "res_attrs", len(results))
    if any(attributes) or (empty_results and not results):
        printer.write(" -> (")
        _print_types(printer, results, attributes)
        printer.write(")")
    else:
        printer.arrow_types(results)


def attribute_dictionaries(op: Operation, name: str, count: int) -> list[Mapping[str, Attribute]]:
    """The attributes of each of `count` arguments or results, from `arg_attrs` or `res_attrs`."""
    array = op.attributes.get(name)
    if not isinstance(array, ArrayAttr) or len(array) != count:
        return [{}] * count
    return [dict(each.entries) if isinstance(each, DictionaryAttr) else {} for each in array]


def _print_types(printer: Printer, types: Sequence[Type], attributes: list[Mapping[str, Attribute]]) -> None:
    def print_one(position: int) -> None:
        printer.type(types[position])
        printer.attr_dict(attributes[position])

    printer.separated(range(len(types)), print_one)


def parse_function(cls: type[_Op], parser: Parser) -> _Op:
    """`private @name(%a: i32) -> f32 attributes {...} { body }`, for an op with the attributes of `func.func`."""
    attributes = parse_visibility(parser)
    attributes["sym_name"] = StringAttr(parser.symbol_name())
    signature = parse_signature(parser)
    attributes["function_type"] = TypeAttr(FunctionType(signature.inputs, signature.results))
    at, explicit = parser.mark(), parser.attr_dict_with_keyword()
    if name := next((name for name in _IN_SIGNATURE if name in explicit), None):
        message = "is an inferred attribute and should not be specified in the explicit attribute dictionary"
        raise parser.error(f"'{name}' {message}", at)
    at, body = parser.mark(), parser.accept_region(signature.arguments)
    if body and not body.blocks:
        raise parser.error("expected non-empty function body", at)
    return cls.create((), (), attributes | explicit | signature.attributes, [body or Region()])


def print_function(op: Operation, printer: Printer, elided: Collection[str] = ()) -> None:
    """The inverse of `parse_function`."""
    name, type, body = op.attributes["sym_name"], op.attributes["function_type"], op.regions[0]
    assert isinstance(name, StringAttr) and isinstance(type, TypeAttr) and isinstance(type.value, FunctionType)
    print_visibility(op, printer)
    printer.write(" ")
    printer.symbol_name(name.value)
    print_signature(op, printer, type.value.inputs, type.value.results, body=body)
    printer.attr_dict_with_keyword(op.attributes, {*_IN_SIGNATURE, "arg_attrs", "res_attrs", *elided})
    if body.blocks:
        printer.write(" ")
        printer.region(body, entry_arguments=False)
