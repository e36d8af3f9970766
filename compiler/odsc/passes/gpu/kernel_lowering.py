"""`convert-gpu-to-llvm`: the functions of each gpu.module, in the llvm dialect and the device's builtins."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from ods_dialects import arith, cf, func, gpu, llvm, memref, vector
from odsc.dialects._utils.reductions import BY_COMBINING_KIND
from odsc.dialects.gpu.functions import KERNEL, is_kernel
from odsc.passes import Analyses
from odsc.passes.analysis import CallGraph
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.gpu.address_spaces import assign_address_spaces, materialize_attributions, workgroup_global
from odsc.passes.gpu.launches import Group, bytes_of, combine_in_group, is_workgroup_memory, load
from odsc.passes.gpu.naturals import Natural, product
from odsc.passes.gpu.parameters import parameter_types, received
from odsc.passes.gpu.printing import lower_printf
from odsc.passes.gpu.scalarize import scalarize
from odsc.passes.linalg.rewriting import clone_body
from odsc.passes.lowering import emit
from odsc.passes.lowering.functions import move_body
from odsc.passes.lowering.memory import as_generic_atomic
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.to_llvm import lower_to_llvm
from odsc.passes.lowering.types import void
from odsc.passes.scalar.numbers import Integer
from odsc.passes.target_pass import TargetPass, run_for_target
from odsc.target import Gpu
from odsgen.ir import (
    ArrayAttr,
    DictionaryAttr,
    FloatType,
    InsertionPoint,
    MemRefType,
    Operation,
    StringAttr,
    SymbolTables,
    Type,
    UnitAttr,
    Value,
    i32,
    i64,
    located_at,
)
from odsgen.ir.operation import ancestors
from odsgen.ir.symbols import symbol_name
from odsgen.ir.syntax.functions import attribute_dictionaries

_EXPANSIONS = ("convert-complex-to-standard", "math-expand-library-calls", "cse")
_HOST_ONLY = (memref.AllocOp, memref.DeallocOp, memref.ReallocOp, vector.PrintOp, func.CallIndirectOp, cf.AssertOp)
_POINTER_ATTRIBUTES = ("llvm.noalias", "llvm.readonly")
_BOTH_FENCES = 3  # OpenCL's flags for local and for global memory


class ConvertGPUToLLVM(TargetPass):
    """Lower each gpu.module to the llvm dialect, with no vectors, no structures and no C library"""

    NAME = "convert-gpu-to-llvm"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for module in [inner for inner in op.regions[0].entry if isinstance(inner, gpu.GPUModuleOp)]:
            _refuse_host_work(module)
            run_for_target(module, _EXPANSIONS, self.machine, self.explain)
            for kernel in [inner for inner in module.body_region.entry if isinstance(inner, gpu.GPUFuncOp)]:
                materialize_attributions(kernel)
                _bound_block_ids(kernel)
            convert(module, _expansions(self.gpu))
            _check_and_hoist_buffers(module, self.gpu)
            assign_address_spaces(module)
            lower_to_llvm(module, _lowerings(self.gpu))
            for function in [inner for inner in module.body_region.entry if isinstance(inner, llvm.LLVMFuncOp)]:
                _finish(function)


def _refuse_host_work(module: Operation) -> None:
    symbols, graph = SymbolTables(), CallGraph(module)
    for op in module.walk():
        if isinstance(op, _HOST_ONLY) or (isinstance(op, memref.AllocaOp) and op.operands):
            raise op.op_error("cannot run in a kernel")
        if isinstance(op, func.CallOp) and (callee := symbols.lookup(op, op.callee)):
            if not callee.regions[0].blocks:
                raise op.op_error(f"cannot call '{op.callee}' from a kernel: the module does not define it")
            if graph.is_recursive(callee):
                raise op.op_error(f"cannot call '{op.callee}' from a kernel: it is recursive")


def _bound_block_ids(kernel: gpu.GPUFuncOp) -> None:
    """A GPU divides slowly in 64 bits. With these bounds, LLVM sees which positions fit in 32."""
    for op in [each for each in kernel.walk() if isinstance(each, gpu.BlockIdOp) and kernel.known_grid_size]:
        with InsertionPoint(op), located_at(op):
            blocks = Natural(list(kernel.known_grid_size or ())[op.dimension])
            op.result.replace_all_uses_with(Natural(gpu.BlockIdOp(op.dimension).result).clamped_below(blocks).value)
        op.erase()


def _check_and_hoist_buffers(module: Operation, device: Gpu) -> None:
    """SPIR-V has allocas only at the start of a function."""
    for function in (op for op in module.regions[0].entry if op.regions and op.regions[0].blocks):
        entry = function.regions[0].entry
        for alloca in [op for op in function.walk() if isinstance(op, memref.AllocaOp)]:
            entry.insert(alloca.detach(), entry.first_op)
        shared = {op.name: op.result.type for op in function.walk() if isinstance(op, memref.GetGlobalOp)}
        if (size := sum(map(bytes_of, filter(is_workgroup_memory, shared.values())))) > device.workgroup_bytes:
            raise function.op_error(
                f"needs {size} bytes of workgroup memory, but {device.chip} has {device.workgroup_bytes}"
            )


def _finish(function: llvm.LLVMFuncOp) -> None:
    if not function.body.blocks:
        return
    scalarize(function)
    if not is_kernel(function):
        function.attributes["linkage"] = llvm.LinkageAttr(llvm.Linkage.Internal)
        function.attributes["passthrough"] = ArrayAttr([StringAttr("alwaysinline")])
        function.attributes.pop("no_inline", None)
    for op in function.walk():
        op.attributes.pop("no_inline", None)
        if isinstance(op, llvm.AtomicRMWOp | llvm.AtomicCmpXchgOp):
            op.attributes["syncscope"] = StringAttr("device")  # the host never runs at the same time


# The ops that others of the core dialects stand for.


def _expansions(device: Gpu) -> Lowerings:
    expands = Lowerings()
    expands(gpu.GlobalIdOp)(_global_id)
    expands(gpu.AllReduceOp)(partial(_all_reduce, device))
    expands(memref.PrefetchOp)(lambda op, operands, conversion: None)
    if device.device == "opencl":
        expands(memref.AtomicRMWOp)(_float_atomic)
        expands(arith.MulSIExtendedOp, arith.MulUIExtendedOp)(_multiply_in_halves)
    return expands


def _global_id(op: gpu.GlobalIdOp, operands: Sequence[Value], _: Conversion) -> Value:
    block, size, thread = (Natural(it(op.dimension).result) for it in (gpu.BlockIdOp, gpu.BlockDimOp, gpu.ThreadIdOp))
    return (block * size + thread).value


def _all_reduce(device: Gpu, op: gpu.AllReduceOp, operands: Sequence[Value], _: Conversion) -> Value:
    def combine(first: Sequence[Value], second: Sequence[Value]) -> Sequence[Value]:
        if op.op is None:
            return clone_body(op.body.entry, dict(zip(op.body.entry.arguments, [*first, *second], strict=True)))
        kind = BY_COMBINING_KIND[vector.CombiningKind[op.op.name], isinstance(op.value.type, FloatType)]
        return [kind.op(*first, *second).result]

    if len(op.body.blocks) > 1:
        raise op.op_error("cannot be lowered with several blocks in its body")
    function, module = next(pair for pair in pairwise(ancestors(op)) if isinstance(pair[1], gpu.GPUModuleOp))
    known = getattr(function, "known_block_size", None)
    most = product(map(Natural, known)).mixed if known else device.block_threads
    assert isinstance(most, int)
    sizes, ids = ([Natural(get(each).result) for each in gpu.Dimension] for get in (gpu.BlockDimOp, gpu.ThreadIdOp))
    thread = (ids[2] * sizes[1] + ids[1]) * sizes[0] + ids[0]
    buffer = workgroup_global(MemRefType([most], op.value.type), module)
    combine_in_group(operands, combine, [buffer], thread, Group(thread, product(sizes), most))
    total = load(buffer, Natural(0))
    gpu.BarrierOp()  # or a quick thread could overwrite it in the next turn of a loop
    return total


def _float_atomic(op: memref.AtomicRMWOp, operands: Sequence[Value], _: Conversion) -> Any:
    """Only extensions of OpenCL have these."""
    return as_generic_atomic(op) if isinstance(op.value.type, FloatType) else NotImplemented


def _multiply_in_halves(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    """SPIR-V has no integer of 128 bits."""
    if operands[0].type is not i64:
        return NotImplemented
    lhs, rhs = (Integer(i64, each).unsigned() for each in operands)
    (a, b), (c, d) = ((each >> 32, each & 0xFFFF_FFFF) for each in (lhs, rhs))
    middle = a * d + (b * d >> 32)
    high = a * c + (middle >> 32) + (b * c + (middle & 0xFFFF_FFFF) >> 32)
    if isinstance(op, arith.MulSIExtendedOp):
        high -= rhs * (lhs >> 63) + lhs * (rhs >> 63)
    return [(lhs * rhs).value, high.value]


# The gpu dialect's own ops.


def _lowerings(device: Gpu) -> Lowerings:
    lowers = Lowerings()
    lowers(gpu.GPUFuncOp)(partial(_kernel, device))
    lowers(gpu.ReturnOp)(lambda op, operands, conversion: llvm.ReturnOp())
    lowers(gpu.ThreadIdOp, gpu.BlockIdOp, gpu.BlockDimOp, gpu.GridDimOp)(partial(_index, device))
    lowers(gpu.BarrierOp)(partial(_barrier, device))
    lowers(gpu.PrintfOp)(partial(lower_printf, device))
    return lowers


def _kernel(device: Gpu, op: gpu.GPUFuncOp, operands: Sequence[Value], conversion: Conversion) -> None:
    if not is_kernel(op):
        return  # nothing can call it
    inputs, described = op.function_type.inputs, list[DictionaryAttr]()
    for type, attributes in zip(inputs, attribute_dictionaries(op, "arg_attrs", len(inputs)), strict=True):
        kept = [name for name in _POINTER_ATTRIBUTES if name in attributes and isinstance(type, MemRefType)]
        first = DictionaryAttr(dict.fromkeys(kept, UnitAttr()))
        described += [first, *[DictionaryAttr({})] * (len(parameter_types(type)) - 1)]
    parameters = tuple(each for type in inputs for each in parameter_types(type))
    lowered = llvm.LLVMFuncOp(
        symbol_name(op) or "",
        llvm.LLVMFunctionType(void, parameters, False),
        c_conv=llvm.CConv[str(device.api.architecture.kernel_convention)],
        arg_attrs=ArrayAttr(described),
    )
    lowered.attributes[KERNEL] = UnitAttr()
    if op.known_block_size and device.device == "cuda":  # from which ptxas learns how many registers it may use
        bound = ArrayAttr(map(StringAttr, ("nvvm.maxntid", ",".join(map(str, op.known_block_size)))))
        lowered.attributes["passthrough"] = ArrayAttr([bound])
    move_body(op, lowered, conversion, received)


def _index(device: Gpu, op: Any, operands: Sequence[Value], _: Conversion) -> Operation:
    name = device.api.builtins[op.OPERATION_NAME]
    if device.device == "opencl":
        return _call_builtin(name, i64, op.dimension.value)
    return llvm.ZExtOp(i64, _call_builtin(name + op.dimension.name, i32))


def _barrier(device: Gpu, op: gpu.BarrierOp, operands: Sequence[Value], _: Conversion) -> Operation:
    """PTX takes the number of a barrier."""
    return _call_builtin(device.api.builtins[op.OPERATION_NAME], void, _BOTH_FENCES if device.device == "opencl" else 0)


def _call_builtin(name: str, result: Type, *numbers: int) -> Operation:
    type = llvm.LLVMFunctionType(result, (i32,) * len(numbers), False)
    return ModuleSymbols.current().call(name, *(emit.constant(i32, number) for number in numbers), type=type)
