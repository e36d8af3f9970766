"""Lowers gpu.printf to OpenCL's printf, or to PTX's vprintf."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ods_dialects import gpu, llvm
from odsc.passes.conversion import Conversion
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import resize
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.types import pointer, size_of
from odsc.passes.traversal import enclosing_function
from odsc.target import Gpu
from odsgen.ir import InsertionPoint, IntegerType, Operation, Type, Value, f64, i1, i8, i32, i64

_CONVERSION = re.compile(r"%(?:%|([-+ #0]*\d*(?:\.\d*)?)(l?l?)(.?))")


def lower_printf(device: Gpu, op: gpu.PrintfOp, operands: Sequence[Value], _: Conversion) -> None:
    symbols, name = ModuleSymbols.current(), device.api.builtins[op.OPERATION_NAME]
    conversions = [each for each in _CONVERSION.finditer(op.format) if each[0] != "%%"]
    if len(conversions) != len(operands):
        raise op.op_error(f"has {len(operands)} arguments for {len(conversions)} conversions")
    arguments = [_promoted(op, each, conversion) for each, conversion in zip(operands, conversions, strict=True)]
    if device.device == "opencl":  # its long has 64 bits, and it has no long long
        text = _CONVERSION.sub(lambda it: it[0].replace("ll", "l"), op.format)
        format = symbols.string(text, device.api.architecture.address_spaces["constant"])
        symbols.call(name, format, *arguments, type=llvm.LLVMFunctionType(i32, (format.type,), True))
    else:
        type = llvm.LLVMFunctionType(i32, (pointer, pointer), False)
        symbols.call(name, symbols.string(op.format), _packed(op, arguments), type=type)


def _promoted(op: Operation, value: Value, conversion: re.Match[str]) -> Value:
    """To the type that its conversion reads."""
    is_integer = isinstance(value.type, IntegerType)
    if not conversion[3] or conversion[3] not in ("diouxXc" if is_integer else "eEfFgG"):
        raise op.op_error(f"cannot print a value of type '{value.type}' with '{conversion[0]}'")
    if is_integer:
        wanted: Type = i64 if conversion[2] else i32
        return resize(value, wanted, is_signed=value.type is not i1)
    return value if value.type is f64 else llvm.FPExtOp(f64, value).res


def _packed(op: Operation, arguments: Sequence[Value]) -> Value:
    """The address of a structure of them."""
    with InsertionPoint.at_block_begin(enclosing_function(op).regions[0].entry):
        start = llvm.AllocaOp(pointer, emit.as_value(max(len(arguments), 1)), i64).res
    offset = 0
    for each in arguments:
        offset += -offset % size_of(each.type)
        llvm.StoreOp(each, emit.offset(start, i8, [offset]))
        offset += size_of(each.type)
    return start
