"""The syntax of LLVM's arrays, function types and target types."""

from collections.abc import Sequence

from ods_dialects import llvm
from odsc.dialects._utils.hooks import implements
from odsgen.ir import Parser, Printer, Type, fields, hooks_of

_HOOKS = hooks_of("llvm")
_MNEMONICS = ("array", "func", "label", "metadata", "ppc_fp128", "ptr", "struct", "target", "token", "void", "x86_amx")


@implements(_HOOKS.parse_pretty_llvm_type)
def parse_member(parser: Parser, /) -> Type:
    """A type inside one of LLVM's, where the `!llvm.` may be left out."""
    start = parser.mark()
    if (mnemonic := parser.accept_keyword(_MNEMONICS)) and (cls := parser.context.type_class(f"llvm.{mnemonic}")):
        return parser.nested(cls.parse, parser)
    parser.reset(start)
    return parser.type()


@implements(_HOOKS.print_pretty_llvm_type)
def print_member(printer: Printer, type: Type, /) -> None:
    text = printer.text(type)
    printer.write(text if type.NAME == "llvm.ppc_fp128" else text.removeprefix("!llvm."))  # as in MLIR


@implements(hooks_of("!llvm.array").parse)
def parse_array(cls: type[llvm.LLVMArrayType], parser: Parser, /) -> llvm.LLVMArrayType:
    parser.expect("<")
    count = parser.accept_dimension(allow_dynamic=False)
    if count is None:
        raise parser.error("expected the number of elements")
    parser.dimension_separator()
    element_type = parse_member(parser)
    parser.expect(">")
    return cls(element_type, count)


@implements(llvm.LLVMArrayType.print)
def print_array(type: llvm.LLVMArrayType, printer: Printer, /) -> None:
    printer.write(f"<{type.num_elements} x ")
    print_member(printer, type.element_type)
    printer.write(">")


@implements(_HOOKS.parse_function_types)
def parse_parameters(parser: Parser, /) -> tuple[tuple[Type, ...], bool]:
    """What follows the opening parenthesis, and whether it ends in `...`."""
    start, entries = parser.mark(), parser.until(")", lambda: None if parser.accept("...") else parse_member(parser))
    if None in entries[:-1]:
        raise parser.error("variadic arguments must be in the end of the argument list", start)
    return tuple(filter(None, entries)), None in entries


@implements(_HOOKS.print_function_types)
def print_parameters(printer: Printer, types: Sequence[Type], is_variadic: bool, /) -> None:
    printer.separated(types, lambda type: print_member(printer, type))
    if is_variadic:
        printer.write(", ..." if types else "...")
    printer.write(")")


@implements(hooks_of("!llvm.func").parse)
def parse_function_type(cls: type[llvm.LLVMFunctionType], parser: Parser, /) -> llvm.LLVMFunctionType:
    parser.expect("<")
    result = parse_member(parser)
    parser.expect("(")
    parameters, is_variadic = parse_parameters(parser)
    parser.expect(">")
    return cls(result, parameters, is_variadic)


@implements(llvm.LLVMFunctionType.print)
def print_function_type(type: llvm.LLVMFunctionType, printer: Printer, /) -> None:
    printer.write("<")
    print_member(printer, type.return_type)
    printer.write(" (")
    print_parameters(printer, type.params, type.var_arg)
    printer.write(">")


@implements(_HOOKS.parse_ext_type_params)
def parse_target_parameters(parser: Parser, /) -> tuple[tuple[Type, ...], tuple[int, ...]]:
    """Types, and then integers."""
    types: list[Type] = []
    numbers: list[int] = []

    def parameter() -> None:
        if (number := fields.accept_integer(parser, 32, is_unsigned=True)) is not None:
            numbers.append(number)
        elif numbers:
            raise parser.error("failed to parse parameter list for target extension type")
        else:
            types.append(parse_member(parser))

    parser.separated(parameter)
    return tuple(types), tuple(numbers)


@implements(_HOOKS.print_ext_type_params)
def print_target_parameters(printer: Printer, types: Sequence[Type], numbers: Sequence[int], /) -> None:
    printer.separated([*map(printer.text, types), *map(str, numbers)], printer.write)


@implements(_HOOKS.parse_dialect_type)
def refuse_unknown_type(parser: Parser, /) -> Type:
    at = parser.mark()
    raise parser.error(f"unknown LLVM type: {parser.keyword()}", at)
