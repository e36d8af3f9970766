"""The syntax and checks of LLVM's functions, globals and aliases, and of the ops that use them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ods_dialects import llvm
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import class_named, colon_type, enclosed, generic_unless
from odsc.dialects.llvm.keywords import case_of, parse_keywords, print_keywords
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    IntegerAttr,
    Operation,
    Parser,
    Printer,
    Region,
    StringAttr,
    SymbolRefAttr,
    SymbolTables,
    Type,
    TypeAttr,
    enums,
    fields,
    hooks_of,
    i8,
    i32,
    i64,
    support,
)
from odsgen.ir.syntax.functions import parse_signature, print_signature

_Op = TypeVar("_Op", bound=Operation)

# The keywords that may follow the linkage.
_ALIAS_KEYWORDS = ("visibility_", "thread_local_", "unnamed_addr")
_GLOBAL_KEYWORDS = (*_ALIAS_KEYWORDS, "constant")
_FUNCTION_KEYWORDS = ("visibility_", "unnamed_addr", "CConv")


def result_types(type: llvm.LLVMFunctionType) -> list[Type]:
    return [] if isinstance(type.return_type, llvm.LLVMVoidType) else [type.return_type]


def string_type(text: str) -> llvm.LLVMArrayType:
    return llvm.LLVMArrayType(i8, len(text.encode(errors="surrogateescape")))


def linkage_of(op: Operation) -> str:
    return enums.spelling(case_of(op.attributes["linkage"]))


@implements(hooks_of("llvm").parse_llvm_linkage)
def parse_linkage(parser: Parser, /) -> Attribute:
    return parse_keywords(parser, ["linkage"]).get("linkage") or llvm.LinkageAttr(llvm.Linkage.External)


@implements(hooks_of("llvm").print_llvm_linkage)
def print_linkage(printer: Printer, op: Operation, linkage: Attribute, /) -> None:
    printer.write(linkage_of(op))


def _parse_name(parser: Parser, keywords: Sequence[str]) -> dict[str, Attribute]:
    return parse_keywords(parser, ["linkage", *keywords]) | {"sym_name": StringAttr(parser.symbol_name())}


def _print_name(printer: Printer, op: Any, keywords: Sequence[str]) -> None:
    print_keywords(printer, op, keywords)
    printer.write(" ")
    printer.symbol_name(op.sym_name)


def _create(cls: type[_Op], attributes: dict[str, Attribute], region: Region | None) -> _Op:
    """MLIR's parser sets these two where their keywords are left out."""
    implied = {"linkage": llvm.LinkageAttr(llvm.Linkage.External), "unnamed_addr": IntegerAttr(i64, 0)}
    return cls.create((), (), {**implied, **attributes}, [region or Region()])


def _parse_comdat(parser: Parser) -> dict[str, Attribute]:
    if not parser.accept("comdat"):
        return {}
    return {"comdat": enclosed(parser, "()", lambda: fields.attribute(parser, SymbolRefAttr))}


def _print_comdat(printer: Printer, op: Operation) -> None:
    if "comdat" in op.attributes:
        printer.write(f" comdat({printer.text(op.attributes['comdat'])})")


def _print_body(printer: Printer, body: Region) -> None:
    if body.blocks:
        printer.write(" ")
        printer.region(body, entry_arguments=False)


def _print_initializer(printer: Printer, initializer: Region) -> None:
    generic_unless(not initializer.blocks or not initializer.entry.arguments)
    _print_body(printer, initializer)


@implements(hooks_of("llvm.mlir.global").parse)
def parse_global(cls: type[_Op], parser: Parser, /) -> _Op:
    attributes = _parse_name(parser, _GLOBAL_KEYWORDS)
    if (value := enclosed(parser, "()", parser.accept_attribute)) is not None:
        attributes["value"] = value
    attributes |= _parse_comdat(parser)
    support.merge(parser, attributes, parser.attr_dict())
    if parser.accept(":"):
        return _create(cls, attributes | {"global_type": TypeAttr(parser.type())}, parser.accept_region())
    if not isinstance(value, StringAttr):
        raise parser.error("type can only be omitted for string globals", parser.op_start)
    return _create(cls, attributes | {"global_type": TypeAttr(string_type(value.value))}, None)


@implements(llvm.GlobalOp.print)
def print_global(op: llvm.GlobalOp, printer: Printer, /) -> None:
    printer.write(f" {linkage_of(op)}")
    _print_name(printer, op, _GLOBAL_KEYWORDS)
    value = op.attributes.get("value")
    printer.write("()" if value is None else f"({printer.text(value)})")
    _print_comdat(printer, op)
    printer.attr_dict(op.attributes, ["linkage", *_GLOBAL_KEYWORDS, "sym_name", "value", "comdat", "global_type"])
    if not isinstance(value, StringAttr) or op.global_type is not string_type(value.value) or op.initializer.blocks:
        printer.write(f" : {printer.text(op.global_type)}")
        _print_initializer(printer, op.initializer)


@implements(hooks_of("llvm.mlir.alias").parse)
def parse_alias(cls: type[_Op], parser: Parser, /) -> _Op:
    attributes = _parse_name(parser, _ALIAS_KEYWORDS)
    support.merge(parser, attributes, parser.attr_dict())
    return _create(cls, attributes | {"alias_type": TypeAttr(colon_type(parser))}, parser.region())


@implements(hooks_of("llvm.mlir.alias").print)
def print_alias(op: Any, printer: Printer, /) -> None:
    printer.write(f" {linkage_of(op)}")
    _print_name(printer, op, _ALIAS_KEYWORDS)
    printer.attr_dict(op.attributes, ["linkage", *_ALIAS_KEYWORDS, "sym_name", "alias_type"])
    printer.write(f" : {printer.text(op.alias_type)}")
    _print_initializer(printer, op.initializer)


@implements(llvm.AddressOfOp.verify_symbol_uses)
def verify_address(op: llvm.AddressOfOp, symbols: SymbolTables, /) -> None:
    if symbols.lookup(op, op.global_name) is None:
        raise op.op_error("must reference a global defined by 'llvm.mlir.global' or 'llvm.func'")


def _parse_vscale_range(parser: Parser) -> dict[str, Attribute]:
    start = parser.mark()
    if not parser.accept("vscale_range"):
        return {}
    bounds = parser.separated(lambda: IntegerAttr(i32, fields.integer(parser, 32)), "(")
    if len(bounds) != 2:
        raise parser.error("expected a minimum and a maximum", start)
    return {"vscale_range": class_named("#llvm.vscale_range")(*bounds)}


@implements(hooks_of("llvm.func").parse)
def parse_function(cls: type[_Op], parser: Parser, /) -> _Op:
    attributes = _parse_name(parser, _FUNCTION_KEYWORDS)
    start, signature = parser.mark(), parse_signature(parser, allow_variadic=True)
    if len(signature.results) > 1:
        raise parser.error("failed to construct function type: expected zero or one function result", start)
    result = signature.results[0] if signature.results else llvm.LLVMVoidType()
    attributes["function_type"] = TypeAttr(llvm.LLVMFunctionType(result, signature.inputs, signature.is_variadic))
    attributes |= signature.attributes | _parse_vscale_range(parser) | _parse_comdat(parser)
    support.merge(parser, attributes, parser.attr_dict_with_keyword())
    return _create(cls, attributes, parser.accept_region(signature.arguments))


def require_signature_attributes(op: Operation, inputs: int, results: int) -> None:
    """A signature has room for one dictionary of attributes for each input and result."""
    for name, count in (("arg_attrs", inputs), ("res_attrs", results)):
        if isinstance(given := op.attributes.get(name), ArrayAttr):
            generic_unless(len(given) in (0, count))


@implements(llvm.LLVMFuncOp.print)
def print_function(op: llvm.LLVMFuncOp, printer: Printer, /) -> None:
    type, spelled = op.function_type, ["linkage", *_FUNCTION_KEYWORDS]
    require_signature_attributes(op, len(type.params), len(result_types(type)))
    _print_name(printer, op, spelled)
    print_signature(op, printer, type.params, result_types(type), body=op.body, is_variadic=type.var_arg)
    bounds: Any = op.attributes.get("vscale_range")
    if bounds is not None:
        printer.write(f" vscale_range({bounds.min_range.value}, {bounds.max_range.value})")
    _print_comdat(printer, op)
    spelled += ["sym_name", "function_type", "arg_attrs", "res_attrs", "vscale_range", "comdat"]
    printer.attr_dict_with_keyword(op.attributes, spelled)
    _print_body(printer, op.body)


@implements(llvm.LLVMFuncOp.verify)
def verify_function(op: llvm.LLVMFuncOp, /) -> None:
    if not op.body.blocks and linkage_of(op) not in ("external", "extern_weak"):
        raise op.op_error("external functions must have 'external' or 'extern_weak' linkage")
    if op.body.blocks and support.types(op.body.entry.arguments) != list(op.function_type.params):
        raise op.op_error("entry block arguments must match the function signature")


@implements(llvm.ReturnOp.verify)
def verify_return(op: llvm.ReturnOp, /) -> None:
    if isinstance(op.parent, llvm.LLVMFuncOp):
        expected = result_types(op.parent.function_type)
        if len(op.operands) != len(expected):
            raise op.op_error("expected 1 operand" if expected else "expected no operands")
        if support.types(op.operands) != expected:
            raise op.op_error("mismatching result types")
