"""The syntax of LLVM's arrays, structures and function types."""

from ods_dialects import llvm
from odsgen.ir import Parser, Printer, Type, implements

_PREFIX = "!llvm."
_BY_KEYWORD: dict[str, type[Type]] = {cls.NAME.removeprefix("llvm."): cls for cls in llvm.DIALECT.types.values()}


def _parse_member(parser: Parser) -> Type:
    keyword = parser.accept_keyword(_BY_KEYWORD)
    return parser.nested(_BY_KEYWORD[keyword].parse, parser) if keyword else parser.type()


def _print_member(printer: Printer, type: Type) -> None:
    printer.write(printer.captured(lambda: printer.type(type)).removeprefix(_PREFIX))


@implements(llvm.LLVMArrayType.parse)
def parse_array(parser: Parser, /) -> llvm.LLVMArrayType:
    parser.expect("<")
    count = parser.accept_dimension(allow_dynamic=False)
    if count is None:
        raise parser.error("expected the number of elements")
    parser.dimension_separator()
    element_type = _parse_member(parser)
    parser.expect(">")
    return llvm.LLVMArrayType(element_type, count)


@implements(llvm.LLVMArrayType.print)
def print_array(type: llvm.LLVMArrayType, printer: Printer, /) -> None:
    printer.write(f"<{type.num_elements} x ")
    _print_member(printer, type.element_type)
    printer.write(">")


@implements(llvm.LLVMStructType.parse)
def parse_structure(parser: Parser, /) -> llvm.LLVMStructType:
    parser.expect("<")
    if not parser.peek("("):
        raise parser.error("expected '('; named and packed structures are not supported")
    body = parser.separated(lambda: _parse_member(parser), "(")
    parser.expect(">")
    return llvm.LLVMStructType(tuple(body))


@implements(llvm.LLVMStructType.print)
def print_structure(type: llvm.LLVMStructType, printer: Printer, /) -> None:
    printer.write("<(")
    printer.separated(type.body, lambda member: _print_member(printer, member))
    printer.write(")>")


@implements(llvm.LLVMFunctionType.parse)
def parse_function_type(parser: Parser, /) -> llvm.LLVMFunctionType:
    parser.expect("<")
    result, start = _parse_member(parser), parser.mark()
    entries = parser.separated(lambda: None if parser.accept("...") else _parse_member(parser), "(")
    if None in entries[:-1]:
        raise parser.error("variadic arguments must be in the end of the argument list", start)
    parser.expect(">")
    return llvm.LLVMFunctionType(result, tuple(filter(None, entries)), None in entries)


@implements(llvm.LLVMFunctionType.print)
def print_function_type(type: llvm.LLVMFunctionType, printer: Printer, /) -> None:
    printer.write("<")
    _print_member(printer, type.return_type)
    printer.write(" (")
    printer.separated(type.params, lambda parameter: _print_member(printer, parameter))
    printer.write(")>" if not type.var_arg else ", ...)>" if type.params else "...)>")
