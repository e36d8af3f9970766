"""The syntax of the wasmssa dialect."""

from collections.abc import Mapping, Sequence
from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import (
    accept_flag,
    class_named,
    colon_type,
    generic_unless,
    has_arguments,
    has_discardable_attributes,
    is_a,
    parameter,
    with_attr_dict,
    write,
)
from odsgen.ir import (
    Attribute,
    Diagnostic,
    FunctionType,
    Operation,
    Parser,
    Printer,
    Region,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Value,
    hooks_of,
    support,
)
from odsgen.ir.syntax.functions import parse_signature, print_signature

_HOOKS = hooks_of("wasmssa")
_FUNC, _GLOBAL, _IMPORT = hooks_of("wasmssa.func"), hooks_of("wasmssa.global"), hooks_of("wasmssa.import_global")
_LOCAL = "!wasmssa.local"


@implements(hooks_of("wasmssa.local").infer_return_types)
def reference_type(cls: Any, operands: Sequence[Value], attributes: Mapping[str, Attribute], _: Any, /) -> list[Type]:
    return [class_named(_LOCAL)(support.type_of(attributes.get("type"), "type"))]


@implements(hooks_of("wasmssa.local_get", "wasmssa.local_tee").infer_return_types)
def referenced_type(cls: Any, operands: Sequence[Value], attributes: Any, regions: Any, /) -> list[Type]:
    return [_referenced(operands[0].type)]


def _referenced(type: Type) -> Type:
    if not is_a(type, _LOCAL):
        raise Diagnostic(f"expected a reference to a local, but got '{type}'")
    element: Type = parameter(type, "element_type")
    return element


@implements(_HOOKS.parse_else_region)
def parse_else(parser: Parser, /) -> Region:
    if parser.peek(">"):
        return Region()
    at = parser.mark()
    if parser.keyword_or_string() not in ("else", "else "):
        raise parser.error("expected 'else'", at)
    return parser.region()


@implements(_HOOKS.print_else_region)
def print_else(printer: Printer, op: Operation, region: Region, /) -> None:
    if region.blocks:
        printer.write('"else "')  # as MLIR prints it
        printer.region(region, empty_block=True)


def _parse_name(parser: Parser) -> dict[str, Attribute]:
    return accept_flag(parser, "exported", "exported") | {"sym_name": StringAttr(parser.symbol_name())}


def _print_name(op: Any, printer: Printer) -> None:
    write(printer, " exported " if op.exported else " ", SymbolRefAttr(op.sym_name))


@implements(_FUNC.parse)
def parse_func(cls: type[Operation], parser: Parser, /) -> Operation:
    attributes, signature = _parse_name(parser), parse_signature(parser)
    # A declaration is printed with the types of the values, and a definition with those of its locals.
    inputs = [_referenced(type) if signature.arguments or is_a(type, _LOCAL) else type for type in signature.inputs]
    attributes |= {"functionType": TypeAttr(FunctionType(inputs, signature.results)), **signature.attributes}
    with_attr_dict(parser, attributes, keyword=True)
    return cls.create((), (), attributes, [parser.accept_region(signature.arguments) or Region()])


@implements(_FUNC.print)
def print_func(op: Any, printer: Printer, /) -> None:
    signature, body = op.attributes["functionType"].value, op.body
    generic_unless(not body.blocks or has_arguments(body, [class_named(_LOCAL)(type) for type in signature.inputs]))
    _print_name(op, printer)
    print_signature(op, printer, signature.inputs, signature.results, body=body)
    printer.attr_dict_with_keyword(op.attributes, op.INHERENT)
    if body.blocks:
        printer.write(" ")
        printer.region(body, entry_arguments=False)


@implements(_GLOBAL.parse)
def parse_global(cls: type[Operation], parser: Parser, /) -> Operation:
    attributes = _parse_name(parser) | {"type": TypeAttr(parser.type())} | accept_flag(parser, "mutable", "isMutable")
    parser.expect(":")
    return cls.create((), (), attributes, [parser.accept_region() or Region()])


@implements(_GLOBAL.print)
def print_global(op: Any, printer: Printer, /) -> None:
    generic_unless(not has_discardable_attributes(op))
    _print_name(op, printer)
    write(printer, " ", op.attributes["type"], " mutable :" if op.is_mutable else " :")
    if op.initializer.blocks:
        printer.write(" ")
        printer.region(op.initializer)


@implements(_IMPORT.parse)
def parse_import(cls: type[Operation], parser: Parser, /) -> Operation:
    attributes: dict[str, Attribute] = {"importName": StringAttr(parser.string())}
    parser.expect("from")
    attributes["moduleName"] = StringAttr(parser.string())
    parser.expect("as")
    attributes["sym_name"] = StringAttr(parser.symbol_name())
    attributes |= accept_flag(parser, "mutable", "isMutable")
    attributes["type"] = TypeAttr(colon_type(parser))
    return cls.create((), (), attributes)


@implements(_IMPORT.print)
def print_import(op: Any, printer: Printer, /) -> None:
    generic_unless(not has_discardable_attributes(op))
    write(printer, " ", StringAttr(op.import_name), " from ", StringAttr(op.module_name))
    write(printer, " as ", SymbolRefAttr(op.sym_name), " mutable : " if op.is_mutable else " : ", op.attributes["type"])
