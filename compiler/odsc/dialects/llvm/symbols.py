"""The syntax and checks of LLVM's functions and globals, and of the ops that use them."""

from collections.abc import Sequence

from ods_dialects import llvm
from odsgen.ir import (
    Attribute,
    Operation,
    Parser,
    Printer,
    Region,
    StringAttr,
    SymbolRefAttr,
    SymbolTables,
    Type,
    TypeAttr,
    UnitAttr,
    i8,
    implements,
    support,
)
from odsgen.ir.syntax.functions import parse_signature, print_signature

_LINKAGES = {linkage.name.lower(): linkage for linkage in llvm.Linkage}


def result_types(type: llvm.LLVMFunctionType) -> list[Type]:
    return [] if isinstance(type.return_type, llvm.LLVMVoidType) else [type.return_type]


def string_type(text: str) -> llvm.LLVMArrayType:
    return llvm.LLVMArrayType(i8, len(text.encode(errors="surrogateescape")))


def _elided(op: Operation, *spelled: str) -> list[str]:
    """The attributes that the op's syntax has `spelled`, and the defaults that MLIR leaves out."""
    defaults = [name for name, value in op.DEFAULTS.items() if op.attributes.get(name) is value]
    return [*spelled, *(name for name in defaults if name != "addr_space")]


def _parse_linkage(parser: Parser) -> dict[str, Attribute]:
    return {"linkage": llvm.LinkageAttr(_LINKAGES[parser.accept_keyword(_LINKAGES) or "external"])}


@implements(llvm.GlobalOp.parse)
def parse_global(parser: Parser, /) -> llvm.GlobalOp:
    attributes = _parse_linkage(parser) | ({"constant": UnitAttr()} if parser.accept("constant") else {})
    attributes["sym_name"] = StringAttr(parser.symbol_name())
    parser.expect("(")
    if (value := parser.accept_attribute()) is not None:
        attributes["value"] = value
    parser.expect(")")
    attributes |= parser.attr_dict()
    if isinstance(value, StringAttr) and not parser.peek(":"):
        attributes["global_type"] = TypeAttr(string_type(value.value))
    else:
        parser.expect(":")
        attributes["global_type"] = TypeAttr(parser.type())
    return llvm.GlobalOp.create((), (), attributes, [Region()])


@implements(llvm.GlobalOp.print)
def print_global(op: llvm.GlobalOp, printer: Printer, /) -> None:
    printer.write(f" {op.linkage.name.lower()}{' constant' * op.constant} ")
    printer.symbol_name(op.sym_name)
    printer.write("(")
    if (value := op.attributes.get("value")) is not None:
        printer.attribute(value)
    printer.write(")")
    printer.attr_dict(op.attributes, _elided(op, "linkage", "constant", "sym_name", "value", "global_type"))
    if not isinstance(value, StringAttr) or op.global_type is not string_type(value.value):
        printer.write(" : ")
        printer.type(op.global_type)


@implements(llvm.AddressOfOp.verify_symbol_uses)
def verify_address(op: llvm.AddressOfOp, symbols: SymbolTables, /) -> None:
    if symbols.lookup(op, op.global_name) is None:
        raise op.op_error("must reference a global defined by 'llvm.mlir.global' or 'llvm.func'")


@implements(llvm.LLVMFuncOp.parse)
def parse_function(parser: Parser, /) -> llvm.LLVMFuncOp:
    attributes = _parse_linkage(parser) | {"sym_name": StringAttr(parser.symbol_name())}
    start, signature = parser.mark(), parse_signature(parser, allow_variadic=True)
    if len(signature.results) > 1:
        raise parser.error("failed to construct function type: expected zero or one function result", start)
    result = signature.results[0] if signature.results else llvm.LLVMVoidType()
    type = llvm.LLVMFunctionType(result, tuple(signature.inputs), signature.is_variadic)
    attributes = parser.attr_dict_with_keyword() | attributes | signature.attributes | {"function_type": TypeAttr(type)}
    return llvm.LLVMFuncOp.create((), (), attributes, [parser.accept_region(signature.arguments) or Region()])


@implements(llvm.LLVMFuncOp.print)
def print_function(op: llvm.LLVMFuncOp, printer: Printer, /) -> None:
    printer.write(" " if op.linkage is llvm.Linkage.External else f" {op.linkage.name.lower()} ")
    printer.symbol_name(op.sym_name)
    type = op.function_type
    print_signature(op, printer, type.params, result_types(type), body=op.body, is_variadic=type.var_arg)
    elided = _elided(op, "linkage", "sym_name", "function_type", "arg_attrs", "res_attrs")
    printer.attr_dict_with_keyword(op.attributes, elided)
    if op.body.blocks:
        printer.write(" ")
        printer.region(op.body, entry_arguments=False)


@implements(llvm.LLVMFuncOp.verify)
def verify_function(op: llvm.LLVMFuncOp, /) -> None:
    if not op.body.blocks and op.linkage is not llvm.Linkage.External:
        raise op.op_error("external functions must have 'external' linkage")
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


@implements(llvm.CallOp.parse)
def parse_call(parser: Parser, /) -> llvm.CallOp:
    address = parser.accept_operand()
    attributes: dict[str, Attribute] = {} if address else {"callee": SymbolRefAttr(parser.symbol_name())}
    arguments = parser.operands("(")
    if parser.accept("vararg"):
        parser.expect("(")
        attributes["var_callee_type"] = TypeAttr(parser.type())
        parser.expect(")")
    attributes |= parser.attr_dict()
    parser.expect(":")
    target = [parser.resolve(address, parser.type())] if address else []
    if address:
        parser.expect(",")
    type = parser.function_type()
    operands = [*target, *parser.resolve_all(arguments, type.inputs)]
    return llvm.CallOp.create(operands, type.results, attributes | {"operandSegmentSizes": support.sizes(operands, ())})


@implements(llvm.CallOp.print)
def print_call(op: llvm.CallOp, printer: Printer, /) -> None:
    printer.write(" ")
    arguments = op.operands[op.callee is None :]
    if op.callee is None:
        printer.operand(op.operands[0])
    else:
        printer.symbol_name(op.callee)
    printer.write("(")
    printer.operands(arguments)
    printer.write(")")
    if op.var_callee_type is not None:
        printer.write(" vararg(")
        printer.type(op.var_callee_type)
        printer.write(")")
    printer.attr_dict(op.attributes, _elided(op, "callee", "var_callee_type", "operandSegmentSizes"))
    printer.write(" : " if op.callee is not None else f" : {op.operands[0].type}, ")
    printer.function_type(support.types(arguments), support.types(op.results))


@implements(llvm.CallOp.verify_symbol_uses)
def verify_call(op: llvm.CallOp, symbols: SymbolTables, /) -> None:
    if op.callee is None:
        if not op.operands or not isinstance(op.operands[0].type, llvm.LLVMPointerType):
            raise op.op_error("must have either a `callee` attribute or a pointer as its first operand")
    elif (callee := symbols.lookup(op, op.callee)) is None:
        raise op.op_error(f"'{op.callee}' does not reference a symbol in the current scope")
    elif isinstance(callee, llvm.LLVMFuncOp):  # a func.func has no LLVM signature until it is lowered too
        if callee.function_type.var_arg and op.var_callee_type is None:
            raise op.op_error("missing var_callee_type attribute for vararg call")
        _verify_signature(op, support.types(op.operands), callee.function_type)


def _verify_signature(op: Operation, given: Sequence[Type], type: llvm.LLVMFunctionType) -> None:
    if len(given) < len(type.params) or (len(given) > len(type.params) and not type.var_arg):
        raise op.op_error(f"incorrect number of operands ({len(given)}) for callee (expecting: {len(type.params)})")
    for number, (argument, parameter) in enumerate(zip(given, type.params, strict=False)):
        if argument is not parameter:
            raise op.op_error(f"operand type mismatch for operand {number}: '{argument}' != '{parameter}'")
    if support.types(op.results) != result_types(type):
        raise op.op_error(f"result type mismatch: the callee returns '{type.return_type}'")
