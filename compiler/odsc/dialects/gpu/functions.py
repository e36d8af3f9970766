"""gpu.func and gpu.return."""

from typing import cast

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import accept_flag
from odsc.dialects.gpu.attributions import (
    WORKGROUP_COUNT,
    Attributions,
    attributions_from,
    count_attribute,
    parse_attributions,
    print_attributions,
    verify_attributions,
    workgroup_count,
)
from odsgen.ir import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    Operation,
    Parser,
    Printer,
    StringAttr,
    TypeAttr,
    UnitAttr,
    attach_interface,
    support,
)
from odsgen.ir.interfaces import FunctionOpInterface
from odsgen.ir.origins import location_of_op
from odsgen.ir.symbols import symbol_name
from odsgen.ir.syntax.functions import parse_signature, print_signature

KERNEL = "gpu.kernel"
_IN_SYNTAX = (
    *("sym_name", "function_type", "arg_attrs", "res_attrs"),
    *(KERNEL, WORKGROUP_COUNT, "workgroup_attrib_attrs", "private_attrib_attrs"),
)


def is_kernel(function: Operation) -> bool:
    return function.attributes.get(KERNEL) is UnitAttr()


def function_attributions(op: gpu.GPUFuncOp) -> Attributions:
    return attributions_from(op, len(op.function_type.inputs))


@implements(gpu.GPUFuncOp.parse)
def parse_function(parser: Parser, /) -> gpu.GPUFuncOp:
    name = parser.symbol_name()
    at, signature = parser.mark(), parse_signature(parser)
    if signature.inputs and not signature.arguments:
        raise parser.error("gpu.func requires named arguments", at)
    buffers = {kind: parse_attributions(parser, kind, with_attributes=True) for kind in Attributions._fields}
    attributes = signature.attributes | count_attribute(buffers["workgroup"])
    attributes["sym_name"] = StringAttr(name)
    attributes["function_type"] = TypeAttr(FunctionType(signature.inputs, signature.results))
    for kind, arguments in buffers.items():
        dictionaries = [argument.attributes or DictionaryAttr({}) for argument in arguments]
        if any(map(len, dictionaries)):
            attributes[f"{kind}_attrib_attrs"] = ArrayAttr(dictionaries)
    attributes |= accept_flag(parser, "kernel", KERNEL)
    support.merge(parser, attributes, parser.attr_dict_with_keyword())
    body = parser.region([*signature.arguments, *buffers["workgroup"], *buffers["private"]])
    return gpu.GPUFuncOp.create((), (), attributes, [body])


@implements(gpu.GPUFuncOp.print)
def print_function(op: gpu.GPUFuncOp, printer: Printer, /) -> None:
    printer.write(" ")
    printer.symbol_name(symbol_name(op) or "")
    print_signature(op, printer, op.function_type.inputs, op.function_type.results, body=op.body)
    for kind, buffers in function_attributions(op)._asdict().items():
        dictionaries = cast(list[DictionaryAttr], op.attributes.get(f"{kind}_attrib_attrs", []))
        print_attributions(printer, kind, buffers, [dict(each.entries) for each in dictionaries])
    printer.write(" kernel" if is_kernel(op) else "")
    printer.attr_dict_with_keyword(op.attributes, _IN_SYNTAX)
    printer.write(" ")
    printer.region(op.body, entry_arguments=False)


def verify_type(op: gpu.GPUFuncOp, /) -> None:
    if is_kernel(op) and op.function_type.results:
        raise op.op_error("expected void return type for kernel function")


def verify_body(op: gpu.GPUFuncOp, /) -> None:
    if not op.body.blocks:
        raise op.op_error("expected body with at least one block")
    inputs, arguments = op.function_type.inputs, op.body.entry.arguments
    if len(arguments) < (needed := len(inputs) + workgroup_count(op)):
        raise op.op_error(f"expected at least {needed} arguments to body region")
    for argument, type in zip(arguments, inputs, strict=False):
        if argument.type is not type:
            raise op.op_error(
                f"expected body region argument #{argument.index} to be of type '{type}', got '{argument.type}'"
            )
    verify_attributions(op, function_attributions(op))


# MLIR declares these two in `extraClassDeclaration`, so no stub asks for them.
attach_interface(gpu.GPUFuncOp, FunctionOpInterface, verify_type=verify_type, verify_body=verify_body)


@implements(gpu.ReturnOp.verify)
def verify_return(op: gpu.ReturnOp, /) -> None:
    function = cast(gpu.GPUFuncOp, op.parent)
    results = function.function_type.results
    if len(op.operands) != len(results):
        error = op.op_error(f"expected {len(results)} result operands")
        raise error.note("return type declared here", location_of_op(function))
    for position, operand in enumerate(op.operands):
        if operand.type is not results[position]:
            raise op.op_error(f"unexpected type `'{operand.type}'' for operand #{position}")
