"""`legalize-for-spirv`: leaves only what OpenCL has, and LLVM's SPIR-V back end is known to get right."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ods_dialects import gpu, llvm
from odsc.dialects._utils.region_rewrites import recreate
from odsc.dialects.gpu.functions import is_kernel
from odsc.passes import Analyses
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.gpu.narrow_floats import emulate_narrow_floats
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import resize
from odsc.passes.lowering.to_llvm import lower_to_llvm
from odsc.passes.lowering.types import width_of
from odsc.passes.scalar.numbers import Real
from odsc.passes.target_pass import TargetPass
from odsc.target import GPU_ADDRESS_SPACES, Gpu
from odsgen.ir import (
    ArrayAttr,
    DictionaryAttr,
    InsertionPoint,
    IntegerType,
    Operation,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    Value,
    f64,
    i1,
    i8,
    i64,
    located_at,
)
from odsgen.ir.syntax.functions import attribute_dictionaries

_lowers = Lowerings()

_WIDTHS = (1, 8, 16, 32, 64)
# A boolean of SPIR-V is no number. With each op, whether it takes one as signed.
_ON_NUMBERS = {
    **dict.fromkeys((llvm.AddOp, llvm.SubOp, llvm.MulOp, llvm.UDivOp, llvm.URemOp, llvm.ShlOp, llvm.LShrOp), False),
    **dict.fromkeys((llvm.UMaxOp, llvm.UMinOp, llvm.UIToFPOp, llvm.FPToUIOp, llvm.FPToSIOp), False),
    **dict.fromkeys((llvm.SDivOp, llvm.SRemOp, llvm.AShrOp, llvm.SMaxOp, llvm.SMinOp, llvm.SIToFPOp), True),
    llvm.ICmpOp: True,  # which keeps the unsigned order too
}


class LegalizeForSPIRV(TargetPass):
    """Rewrite the llvm dialect in each gpu.module for OpenCL, or name what it cannot take"""

    NAME = "legalize-for-spirv"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for module in [inner for inner in op.regions[0].entry if isinstance(inner, gpu.GPUModuleOp)]:
            emulate_narrow_floats(module)
            _own_workgroup_globals(module)
            for kernel in filter(is_kernel, module.body_region.entry):
                _take_buffers(kernel)
            convert(module, _lowers)
            lower_to_llvm(module)
            for inner in module.walk():
                inner.attributes.pop("fastmathFlags", None)  # LLVM would write `reassoc` as `Fast`, which rules out NaN
                _check(inner, self.gpu)


def _own_workgroup_globals(module: gpu.GPUModuleOp) -> None:
    """PoCL gives each block its own only if it is named `kernel.variable`, as those of OpenCL C are."""
    body, copies = module.body_region.entry, dict[str, Operation]()
    variables = (op for op in body if isinstance(op, llvm.GlobalOp))
    shared = {op.sym_name: op for op in variables if op.addr_space == GPU_ADDRESS_SPACES["workgroup"]}
    for function in [op for op in body if isinstance(op, llvm.LLVMFuncOp)]:
        for use in [op for op in function.walk() if isinstance(op, llvm.AddressOfOp) and op.global_name in shared]:
            if not is_kernel(function):
                raise use.error("only a kernel can name a buffer in workgroup memory; this function must be inlined")
            if (name := f"{function.sym_name}.{use.global_name}") not in copies:
                body.insert(copies.setdefault(name, shared[use.global_name].clone()), function)
                copies[name].attributes["sym_name"] = StringAttr(name)
            use.attributes["global_name"] = SymbolRefAttr(name)
    for op in shared.values():
        op.erase()


def _take_buffers(kernel: Any) -> None:
    """OpenCL passes no pointer into a buffer, but the buffer and a count of bytes. Nor does it pass a boolean."""
    entry, described = kernel.body.entry, list[DictionaryAttr]()
    old, entry.arguments = entry.arguments, []
    with InsertionPoint.at_block_begin(entry), located_at(kernel):
        for parameter, attributes in zip(old, attribute_dictionaries(kernel, "arg_attrs", len(old)), strict=True):
            new = entry.add_argument(i8 if parameter.type is i1 else parameter.type)
            described.append(DictionaryAttr(attributes))
            if isinstance(parameter.type, llvm.LLVMPointerType):
                new = emit.offset(new, i8, [entry.add_argument(i64)], in_bounds=False)
                described.append(DictionaryAttr({}))
            parameter.replace_all_uses_with(emit.is_odd(new) if parameter.type is i1 else new)
    type = llvm.LLVMFunctionType(kernel.function_type.return_type, tuple(each.type for each in entry.arguments), False)
    kernel.attributes |= {"function_type": TypeAttr(type), "arg_attrs": ArrayAttr(described)}


@_lowers(*_ON_NUMBERS)
def _on_bytes(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    gives_number = op.result.type is i1 and not isinstance(op, llvm.ICmpOp)
    if not gives_number and operands[0].type is not i1:
        return NotImplemented
    wide = [resize(each, i8, _ON_NUMBERS[type(op)]) if each.type is i1 else each for each in operands]
    new = recreate(op, wide, [i8 if gives_number else op.result.type])
    new.attributes.pop("overflowFlags", None)
    return emit.is_odd(new.result) if gives_number else new


@_lowers(llvm.LoadOp)
def _load(op: llvm.LoadOp, operands: Sequence[Value], _: Conversion) -> Any:
    return emit.is_odd(llvm.LoadOp(i8, op.addr).res) if op.res.type is i1 else NotImplemented


@_lowers(llvm.StoreOp)
def _store(op: llvm.StoreOp, operands: Sequence[Value], _: Conversion) -> Any:
    return llvm.StoreOp(resize(op.value, i8, False), op.addr) if op.value.type is i1 else NotImplemented


def _booleans_as_bytes(type: Any) -> Any:
    if isinstance(type, llvm.LLVMArrayType):
        return llvm.LLVMArrayType(_booleans_as_bytes(type.element_type), type.num_elements)
    return i8 if type is i1 else type


@_lowers(llvm.AllocaOp)
def _one_array(op: llvm.AllocaOp, operands: Sequence[Value], _: Conversion) -> Any:
    """Only an extension has a count, even a constant one."""
    if not isinstance(count := emit.as_index(op.array_size), int):
        raise op.op_error("needs a constant size in a kernel")
    if count == 1 and isinstance(op.elem_type, llvm.LLVMArrayType):
        return _in_memory(op, operands, _)
    type = llvm.LLVMArrayType(op.elem_type, max(count, 1))
    return llvm.AllocaOp(op.res.type, emit.as_value(1), type, alignment=op.alignment)


@_lowers(llvm.GEPOp, llvm.GlobalOp)
def _in_memory(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    for name, attribute in op.attributes.items():
        if isinstance(attribute, TypeAttr):
            op.attributes[name] = TypeAttr(_booleans_as_bytes(attribute.value))
    return NotImplemented


@_lowers(llvm.FAddOp)
def _fused(op: llvm.FAddOp, operands: Sequence[Value], _: Conversion) -> Any:
    """A driver may fuse nothing by itself, so that an op without `contract` rounds as it says."""
    for product, addend in (operands, operands[::-1]):
        multiply = product.owner
        if (
            isinstance(multiply, llvm.FMulOp)
            and llvm.FastmathFlags.contract in op.fastmath_flags & multiply.fastmath_flags
        ):
            return llvm.FMAOp(multiply.lhs, multiply.rhs, addend)
    return NotImplemented


@_lowers(llvm.MaximumOp, llvm.MinimumOp)
def _propagating_nan(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    """LLVM would take OpenCL's fmax and fmin for these, which drop a NaN."""
    lhs, rhs = (Real(each.type, each) for each in operands)
    is_maximum = isinstance(op, llvm.MaximumOp)
    of_equals = (lhs.bits() & rhs.bits() if is_maximum else lhs.bits() | rhs.bits()).reinterpreted(lhs.type)  # of zeros
    wins = (lhs > rhs if is_maximum else lhs < rhs) | ~lhs.equals(lhs)
    return lhs.choose(wins, rhs).unless(lhs.equals(rhs), of_equals).value


def _check(op: Operation, device: Gpu) -> None:
    for type in (value.type for value in (*op.operands, *op.results)):
        if (isinstance(type, IntegerType) and type.width not in _WIDTHS) or (type is f64 and "f64" in device.lacks):
            raise op.error(f"this needs the type '{type}', which {device.chip} lacks")
    if isinstance(op, llvm.AtomicRMWOp | llvm.AtomicCmpXchgOp):
        width = width_of(op.val.type)
        if width < 32 or (width == 64 and "64-bit atomics" in device.lacks):
            raise op.error(f"this needs atomic updates of {width} bits, which {device.chip} lacks")
