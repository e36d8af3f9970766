"""`gpu-to-llvm`: the host's functions in the llvm dialect, with calls to the launcher in odsc/device."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import gpu, llvm, memref
from odsc.dialects._utils.static_values import Mixed, mixed
from odsc.dialects.memref.layouts import memref_type
from odsc.passes import Analyses, Pass
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.gpu.launches import bytes_of
from odsc.passes.gpu.parameters import passed
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import resize
from odsc.passes.lowering.branches import require
from odsc.passes.lowering.descriptors import Descriptor, pointers
from odsc.passes.lowering.memory import arrange
from odsc.passes.lowering.symbols import ModuleSymbols, c_string
from odsc.passes.lowering.to_llvm import lower_to_llvm
from odsc.passes.lowering.types import pointer
from odsc.passes.traversal import enclosing_function
from odsgen.ir import InsertionPoint, Operation, Value, i64

_lowers = Lowerings()


class GPUToLLVM(Pass):
    """Lower the host's code to the llvm dialect, and drop the kernels, which are compiled apart"""

    NAME = "gpu-to-llvm"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for module in [inner for inner in op.regions[0].entry if isinstance(inner, gpu.GPUModuleOp)]:
            module.erase()
        op.attributes.pop("gpu.container_module", None)
        lower_to_llvm(op, _lowers, use_runtime=True)


def _request(op: Operation, name: str, *arguments: Value) -> Value:
    """Each of the launcher's functions gives a pointer, which is null if it has failed."""
    type = llvm.LLVMFunctionType(pointer, tuple(each.type for each in arguments), False)
    answer = ModuleSymbols.current().call(f"odsc_gpu_{name}", *arguments, type=type).results[0]
    require(op, emit.compare("ne", answer, llvm.ZeroOp(pointer).res), "the device has failed")
    return answer


def _byte_count(buffer: Value, sizes: Sequence[Mixed]) -> Value:
    return emit.as_value(emit.multiply(*sizes, bytes_of(memref_type(buffer).element_type)))


@_lowers(gpu.AllocOp)
def _allocate(op: gpu.AllocOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    sizes = mixed(memref_type(op.memref).shape, conversion.values(op.dynamic_sizes))
    offset, strides, span = arrange(op, sizes)
    if isinstance(span, int) and span * bytes_of(memref_type(op.memref).element_type) >= 2**63:
        raise op.op_error("needs more memory than a machine can address")
    start = _request(op, "allocate", _byte_count(op.memref, [span]))
    return Descriptor(start, start, offset, sizes, strides).pack()


@_lowers(gpu.DeallocOp)
def _free(op: gpu.DeallocOp, operands: Sequence[Value], _: Conversion) -> None:
    _request(op, "free", pointers(op.memref.type, operands[-1])[0])


@_lowers(gpu.MemcpyOp)
def _copy(op: gpu.MemcpyOp, operands: Sequence[Value], _: Conversion) -> None:
    if not all(memref_type(each).has_identity_layout for each in (op.dst, op.src)):
        raise op.op_error("cannot be lowered with a layout other than the identity")
    target, source = Descriptor.unpack(op.dst.type, operands[-2]), Descriptor.unpack(op.src.type, operands[-1])
    _request(op, "copy", target.aligned, source.aligned, _byte_count(op.src, source.sizes))


@_lowers(memref.GetGlobalOp)
def _get_global(op: memref.GetGlobalOp, operands: Sequence[Value], _: Conversion) -> Value:
    shape = memref_type(op.result).shape
    start = _request(op, "global", llvm.AddressOfOp(pointer, op.name).res, _byte_count(op.result, shape))
    return Descriptor(llvm.ZeroOp(pointer).res, start, 0, shape, emit.row_major(shape)).pack()


@_lowers(gpu.LaunchFuncOp)
def _launch(op: gpu.LaunchFuncOp, operands: Sequence[Value], conversion: Conversion) -> None:
    """The sizes of the grid and of a block, and then the arguments, each take the next eight bytes."""
    if op.cluster_size_x or op.async_object or op.async_dependencies:
        raise op.op_error("cannot have clusters or a stream")
    words = [resize(size, i64, is_signed=True) for size in operands[:6]]
    words += [word for each in op.kernel_operands for word in passed(each.type, conversion.value(each))]
    with InsertionPoint.at_block_begin(enclosing_function(op).regions[0].entry):
        start = llvm.AllocaOp(pointer, emit.as_value(len(words)), i64).res
    for number, word in enumerate(words):
        llvm.StoreOp(word, emit.offset(start, i64, [number]))
    _request(op, "launch", c_string(str(op.kernel)), start)
