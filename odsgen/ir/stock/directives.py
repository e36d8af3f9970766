"""The `custom<>` directives that MLIR offers to other dialects, apart from `DynamicIndexList`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from odsgen.ir.builtin.attributes import DYNAMIC, TYPED_ATTRIBUTE, DenseArrayAttr, StringAttr, TypeAttr, UnitAttr
from odsgen.ir.builtin.types import i64
from odsgen.ir.operation import Operation
from odsgen.ir.stock.index_lists import parse_fixed_index_list, parse_i64, print_index_list
from odsgen.ir.stock.overloads import match_overload
from odsgen.ir.symbols import VISIBILITIES
from odsgen.ir.syntax.parser import Parser
from odsgen.ir.syntax.printer import NeedsGenericForm, Printer
from odsgen.ir.syntax.scopes import UnresolvedOperand
from odsgen.ir.uniqued import Attribute, Type
from odsgen.ir.values import Value

_Body = TypeVar("_Body", bound=Callable[..., Any])
_OR_NONE = r"( \| None)?"
_overloads: dict[str, list[tuple[str, Callable[..., Any]]]] = {}


def _serves(name: str, signature: str) -> Callable[[_Body], _Body]:
    def add(body: _Body) -> _Body:
        _overloads.setdefault(name, []).append((signature, body))
        return body

    return add


def body_for(name: str, stub: Callable[..., Any]) -> Callable[..., Any] | None:
    """None for an overload that MLIR does not have."""
    return next((body for signature, body in _overloads[name] if match_overload(stub, name, signature)), None)


@_serves("parse_symbol_visibility", r"Parser -> StringAttr \| None")
def _accept_visibility(parser: Parser, /) -> StringAttr | None:
    visibility = parser.accept_keyword(VISIBILITIES)
    return StringAttr(visibility) if visibility else None


@_serves("parse_symbol_visibility", "Parser -> StringAttr")
def _parse_visibility(parser: Parser, /) -> StringAttr:
    if (visibility := _accept_visibility(parser)) is None:
        raise parser.error("expected 'public', 'private', or 'nested'")
    return visibility


@_serves("print_symbol_visibility", f"Printer, Operation, StringAttr{_OR_NONE} -> None")
def _print_visibility(printer: Printer, op: Operation, visibility: StringAttr | None, /) -> None:
    if visibility is None:  # `public` would read back as an attribute that the op does not have
        printer.parts[-1] = printer.parts[-1].removesuffix(" ")
    elif visibility.value in VISIBILITIES:
        printer.write(visibility.value)
    else:
        raise NeedsGenericForm


@_serves("parse_type_or_attr", r"Parser -> tuple\[TypeAttr, Attribute \| None\]")
def _parse_type_or_value(parser: Parser, /) -> tuple[TypeAttr, Attribute | None]:
    """`: type`, `= value`, or both where the value does not have that type."""
    at, type = parser.mark(), parser.type() if parser.accept(":") else None
    value = parser.attribute() if parser.accept("=") else None
    if (type := type or _type_of(value)) is None:
        raise parser.error("expected a type, or a value that has one", at)
    return TypeAttr(type), value


@_serves("print_type_or_attr", r"Printer, Operation, TypeAttr, Attribute \| None -> None")
def _print_type_or_value(printer: Printer, op: Operation, type: TypeAttr, value: Attribute | None, /) -> None:
    if shows_type := type.value is not _type_of(value):
        printer.write(": ")
        printer.type(type.value)
    if value is not None:
        printer.write(" = " if shows_type else "= ")
        printer.attribute(value)


def _type_of(value: Attribute | None) -> Type | None:
    return getattr(value, "type", None) if value is not None and TYPED_ATTRIBUTE in value.INTERFACES else None


@_serves("parse_dimension_list", "Parser -> DenseArrayAttr")
def _parse_dimension_list(parser: Parser, /) -> DenseArrayAttr:
    """`2x?x4`, or `[]`."""
    if parser.accept("["):
        parser.expect("]")
        return DenseArrayAttr(i64, [])
    if not (sizes := parser.dimension_list(trailing_x=False)):
        raise parser.error("expected a dimension list; an empty one is written `[]`")
    return DenseArrayAttr(i64, sizes)


@_serves("print_dimension_list", "Printer, Operation, DenseArrayAttr -> None")
def _print_dimension_list(printer: Printer, op: Operation, sizes: DenseArrayAttr, /) -> None:
    if sizes.element_type is not i64 or any(DYNAMIC < size < 0 for size in sizes):
        raise NeedsGenericForm
    if len(sizes):
        printer.dimension_list(sizes)
    else:
        printer.write("[]")


@_serves("parse_semi_function_type", r"Parser(, str)? -> tuple\[Type, list\[Type\]\]")
def _parse_semi_function_type(parser: Parser, /, *code: str) -> tuple[Type, list[Type]]:
    """`type`, or `(type) -> results`."""
    if not parser.accept("("):
        return parser.type(), []
    argument = parser.type()
    parser.expect(")")
    parser.expect("->")
    return argument, parser.result_types()


@_serves("parse_semi_function_type", r"Parser(, str)? -> tuple\[Type, Type \| None\]")
def _parse_at_most_one_result(parser: Parser, /, *code: str, at_least: int = 0) -> tuple[Type, Type | None]:
    at, (argument, results) = parser.mark(), _parse_semi_function_type(parser)
    if not at_least <= len(results) <= 1:
        raise parser.error("expected a function type with one argument and one result", at)
    return argument, results[0] if results else None


@_serves("parse_semi_function_type", r"Parser(, str)? -> tuple\[Type, Type\]")
def _parse_one_result(parser: Parser, /, *code: str) -> tuple[Type, Type | None]:
    return _parse_at_most_one_result(parser, at_least=1)


@_serves("print_semi_function_type", rf"Printer, Operation, Type, (Type{_OR_NONE}|list\[Type\])(, str)? -> None")
def _print_semi_function_type(
    printer: Printer, op: Operation, argument: Type, results: Type | list[Type] | None, /, *code: str
) -> None:
    if results:
        printer.function_type([argument], [results] if isinstance(results, Type) else results)
    else:
        printer.type(argument)


@_serves(
    "parse_packed_or_dynamic_index_list",
    rf"Parser -> tuple\[UnresolvedOperand \| None, list\[UnresolvedOperand\], DenseArrayAttr{_OR_NONE}\]",
)
def _parse_packed_list(parser: Parser, /) -> tuple[UnresolvedOperand | None, list[UnresolvedOperand], DenseArrayAttr]:
    """`*(%all)`, or `[1, %size]`."""
    if not parser.accept("*"):
        return None, *parse_fixed_index_list(parser)
    parser.expect("(")
    packed = parser.operand()
    parser.expect(")")
    return packed, [], DenseArrayAttr(i64, [])


@_serves(
    "print_packed_or_dynamic_index_list",
    rf"Printer, Operation, Value \| None, tuple\[Value, \.\.\.\], DenseArrayAttr{_OR_NONE} -> None",
)
def _print_packed_list(
    printer: Printer, op: Operation, packed: Value | None, dynamic: Sequence[Value], static: DenseArrayAttr | None, /
) -> None:
    numbers = () if static is None else static.values
    if packed is None:
        print_index_list(printer, dynamic, numbers)
    elif dynamic or numbers:
        raise NeedsGenericForm
    else:
        printer.write("*(")
        printer.operand(packed)
        printer.write(")")


@_serves("parse_transform_match_dims", r"Parser -> tuple\[DenseArrayAttr(, UnitAttr \| None){2}\]")
def _parse_match_dims(parser: Parser, /) -> tuple[DenseArrayAttr, UnitAttr | None, UnitAttr | None]:
    """`all`, `except(0, 1)` or `0, 1`."""
    if parser.accept("all"):
        return DenseArrayAttr(i64, []), None, UnitAttr()
    inverted = UnitAttr() if parser.accept("except") else None
    dims = parser.separated(lambda: parse_i64(parser), "(" if inverted else None)
    return DenseArrayAttr(i64, dims), inverted, None


@_serves("print_transform_match_dims", r"Printer, Operation, DenseArrayAttr(, UnitAttr \| None){2} -> None")
def _print_match_dims(
    printer: Printer, op: Operation, dims: DenseArrayAttr, inverted: UnitAttr | None, every: UnitAttr | None, /
) -> None:
    listed = ", ".join(map(str, dims))
    if every and not (listed or inverted):
        printer.write("all")
    elif listed and not every:
        printer.write(f"except({listed})" if inverted else listed)
    else:
        raise NeedsGenericForm
