"""The syntax and checks of LLVM's calls, with their operand bundles and exception handling."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from ods_dialects import llvm
from odsc.dialects._utils.branches import OperandGroups, Successor, parse_successor, print_successor
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import (
    accept_flag,
    colon_type,
    enclosed,
    generic_unless,
    parse_typed_operands,
    print_typed_operands,
    write,
)
from odsc.dialects.llvm.keywords import parse_keywords, print_attr_dict, print_keywords
from odsc.dialects.llvm.symbols import require_signature_attributes, result_types
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    Operation,
    Parser,
    Printer,
    StringAttr,
    SymbolRefAttr,
    SymbolTables,
    Type,
    TypeAttr,
    UnresolvedOperand,
    Value,
    hooks_of,
    support,
)
from odsgen.ir.syntax.functions import parse_signature, print_signature

_Op = TypeVar("_Op", bound=Operation)

_CONVENTION = ("CConv", "TailCallKind")
_SPELLED = (
    *("callee", "intrin", "var_callee_type", "arg_attrs", "res_attrs"),
    *("operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags"),
)

ParsedBundles = tuple[list[list[UnresolvedOperand]], list[list[Type]], ArrayAttr | None]


@implements(hooks_of("llvm").parse_op_bundles)
def accept_bundles(parser: Parser, /) -> ParsedBundles | None:
    """`["tag"(%a : i32), ...]`"""
    if not parser.peek("["):
        return None
    bundles = parser.separated(lambda: (StringAttr(parser.string()), *parse_typed_operands(parser)), "[")
    tags = ArrayAttr(bundle[0] for bundle in bundles) if bundles else None
    return [bundle[1] for bundle in bundles], [bundle[2] for bundle in bundles], tags


@implements(hooks_of("llvm").print_op_bundles)
def print_bundles(printer: Printer, op: Operation, groups: OperandGroups, types: object, tags: Any, /) -> None:
    generic_unless(len(groups) == len(tags or ()) and all(isinstance(tag, StringAttr) for tag in tags or ()))

    def print_one(position: int) -> None:
        printer.string(tags[position].value)
        print_typed_operands(printer, groups[position])

    if groups:
        printer.write("[")
        printer.separated(range(len(groups)), print_one)
        printer.write("]")


class _Callee(NamedTuple):
    """`@name(%a, %b)` or `%pointer(%a, %b)`"""

    address: UnresolvedOperand | None
    arguments: list[UnresolvedOperand]


def _parse_callee(parser: Parser, attributes: dict[str, Attribute]) -> _Callee:
    if (address := parser.accept_operand()) is None:
        attributes["callee"] = SymbolRefAttr(parser.symbol_name())
    return _Callee(address, parser.operands("("))


def _parse_rest(
    cls: type[_Op], parser: Parser, attributes: dict[str, Attribute], callee: _Callee, *successors: Successor
) -> _Op:
    """From `vararg(...)` to the end."""
    if "var_callee_type" in cls.INHERENT and parser.accept("vararg"):
        attributes["var_callee_type"] = TypeAttr(enclosed(parser, "()", parser.type))
    names, types, tags = accept_bundles(parser) or ([], [], None)
    if tags is not None:
        attributes["op_bundle_tags"] = tags
    support.merge(parser, attributes, parser.attr_dict())
    parser.expect(":")
    operands = []
    if callee.address:
        operands.append(parser.resolve(callee.address, parser.type()))
        parser.expect(",")
    start, signature = parser.mark(), parse_signature(parser)
    if signature.arguments:
        raise parser.error("expected type instead of SSA identifier", start)
    if len(signature.results) > 1:
        raise parser.error("expected function with 0 or 1 result", start)
    if signature.results == [llvm.LLVMVoidType()]:
        raise parser.error("expected a non-void result type", start)
    segments = [
        operands + parser.resolve_all(callee.arguments, signature.inputs),
        *(parser.resolve_all(successor.operands, successor.types) for successor in successors),
        parser.resolve_all(support.flattened(names), support.flattened(types)),
    ]
    support.merge(parser, attributes, signature.attributes)
    attributes |= {"operandSegmentSizes": support.sizes(*segments), "op_bundle_sizes": support.sizes(*names)}
    return cls.create(support.flattened(segments), signature.results, attributes, (), [it.block for it in successors])


def _split_callee(op: Operation) -> tuple[Value | None, Sequence[Value]]:
    """The pointer to the function, if it is not named, and the arguments."""
    operands = support.operand_segment(op, 0)
    if "callee" in op.attributes or "callee" not in op.INHERENT:
        return None, operands
    generic_unless(operands)
    return operands[0], operands[1:]


def _print_callee(printer: Printer, op: Operation) -> None:
    address, arguments = _split_callee(op)
    printer.write(" ")
    if address is None:
        printer.attribute(op.attributes["callee" if "callee" in op.INHERENT else "intrin"])
    else:
        printer.operand(address)
    write(printer, "(", arguments, ")")


def _print_rest(printer: Printer, op: Any) -> None:
    address, arguments = _split_callee(op)
    require_signature_attributes(op, len(arguments), len(op.results))
    if getattr(op, "var_callee_type", None) is not None:
        printer.write(f" vararg({printer.text(op.var_callee_type)})")
    if op.op_bundle_operands or op.attributes.get("op_bundle_tags"):
        printer.write(" ")
        print_bundles(printer, op, op.op_bundle_operands or (), None, op.attributes.get("op_bundle_tags"))
    print_attr_dict(printer, op, [name for name in (*_SPELLED, *_CONVENTION) if name in op.INHERENT])
    printer.write(" : " if address is None else f" : {printer.text(address.type)}, ")
    print_signature(op, printer, support.types(arguments), support.types(op.results), empty_results=True)


_CALL, _INTRINSIC, _INVOKE = hooks_of("llvm.call"), hooks_of("llvm.call_intrinsic"), hooks_of("llvm.invoke")


@implements(_CALL.parse)
def parse_call(cls: type[_Op], parser: Parser, /) -> _Op:
    attributes = parse_keywords(parser, _CONVENTION)
    return _parse_rest(cls, parser, attributes, _parse_callee(parser, attributes))


@implements(_INTRINSIC.parse)
def parse_intrinsic_call(cls: type[_Op], parser: Parser, /) -> _Op:
    attributes: dict[str, Attribute] = {"intrin": StringAttr(parser.string())}
    return _parse_rest(cls, parser, attributes, _Callee(None, parser.operands("(")))


@implements(_CALL.print, _INTRINSIC.print)
def print_call(op: Operation, printer: Printer, /) -> None:
    print_keywords(printer, op, [name for name in _CONVENTION if name in op.INHERENT])
    _print_callee(printer, op)
    _print_rest(printer, op)


@implements(_INVOKE.parse)
def parse_invoke(cls: type[_Op], parser: Parser, /) -> _Op:
    attributes = parse_keywords(parser, ["CConv"])
    callee = _parse_callee(parser, attributes)
    parser.expect("to")
    normal = parse_successor(parser)
    parser.expect("unwind")
    return _parse_rest(cls, parser, attributes, callee, normal, parse_successor(parser))


@implements(_INVOKE.print)
def print_invoke(op: Any, printer: Printer, /) -> None:
    print_keywords(printer, op, ["CConv"])
    _print_callee(printer, op)
    printer.write(" to ")
    print_successor(printer, op.normal_dest, op.normal_dest_operands)
    printer.write(" unwind ")
    print_successor(printer, op.unwind_dest, op.unwind_dest_operands)
    _print_rest(printer, op)


@implements(hooks_of("llvm.landingpad").parse)
def parse_landing_pad(cls: type[_Op], parser: Parser, /) -> _Op:
    attributes = accept_flag(parser, "cleanup", "cleanup")
    clauses = []
    while parser.accept("("):
        if not parser.accept_keyword(("catch", "filter")):
            raise parser.error("expected 'catch' or 'filter'")
        clauses.append(parser.resolve(parser.operand(), colon_type(parser)))
        parser.expect(")")
    support.merge(parser, attributes, parser.attr_dict())
    return cls.create(clauses, [colon_type(parser)], attributes)


@implements(hooks_of("llvm.landingpad").print)
def print_landing_pad(op: Operation, printer: Printer, /) -> None:
    printer.write(" cleanup " if "cleanup" in op.attributes else " ")
    for clause in op.operands:
        kind = "filter" if isinstance(clause.type, llvm.LLVMArrayType) else "catch"
        write(printer, f"({kind} ", clause, " : ", clause.type, ") ")
    printer.attr_dict(op.attributes, ["cleanup"])
    printer.write(f": {printer.text(op.results[0].type)}")


@implements(llvm.CallOp.verify_symbol_uses)
def verify_call(op: llvm.CallOp, symbols: SymbolTables, /) -> None:
    if op.callee is None:
        if not op.callee_operands or not isinstance(op.operands[0].type, llvm.LLVMPointerType):
            raise op.op_error("must have either a `callee` attribute or a pointer as its first operand")
    elif (callee := symbols.lookup(op, op.callee)) is None:
        raise op.op_error(f"'{op.callee}' does not reference a symbol in the current scope")
    elif isinstance(callee, llvm.LLVMFuncOp):  # a func.func has no LLVM signature until it is lowered too
        if callee.function_type.var_arg and op.var_callee_type is None:
            raise op.op_error("missing var_callee_type attribute for vararg call")
        _verify_signature(op, support.types(op.callee_operands), callee.function_type)


def _verify_signature(op: Operation, given: Sequence[Type], type: llvm.LLVMFunctionType) -> None:
    if len(given) < len(type.params) or (len(given) > len(type.params) and not type.var_arg):
        raise op.op_error(f"incorrect number of operands ({len(given)}) for callee (expecting: {len(type.params)})")
    for number, (argument, parameter) in enumerate(zip(given, type.params, strict=False)):
        if argument is not parameter:
            raise op.op_error(f"operand type mismatch for operand {number}: '{argument}' != '{parameter}'")
    if support.types(op.results) != result_types(type):
        raise op.op_error(f"result type mismatch: the callee returns '{type.return_type}'")
