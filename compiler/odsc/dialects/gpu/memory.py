"""The device's buffers."""

from typing import cast

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import symbol_count, verify_dynamic_sizes
from odsgen.ir import MemRefType, Operation, traits
from odsgen.ir.operation import ancestors
from odsgen.ir.rewrite.folding import Constants, Folded
from odsgen.ir.shapes import have_compatible_shapes


@implements(gpu.AllocOp.verify)
def verify_allocation(op: gpu.AllocOp, /) -> None:
    type = cast(MemRefType, op.memref.type)
    verify_dynamic_sizes(op, type, len(op.dynamic_sizes))
    if len(op.symbol_operands) != symbol_count(type):
        raise op.op_error("symbol operand count does not equal memref symbol count")


@implements(gpu.MemcpyOp.verify)
def verify_copy(op: gpu.MemcpyOp, /) -> None:
    source, target = cast(MemRefType, op.src.type), cast(MemRefType, op.dst.type)
    if source.element_type is not target.element_type:
        raise op.op_error("arguments have incompatible element type")
    if not have_compatible_shapes(source, target):
        raise op.op_error("arguments have incompatible shape")


@implements(gpu.MemcpyOp.fold, gpu.MemsetOp.fold)
def fold_casts(op: Operation, constants: Constants, /) -> Folded:
    from odsc.dialects.memref.folds import skip_casts  # reading a module of gpu ops need not load memref

    before = op.operands
    folded = skip_casts(op)
    if isinstance(op, gpu.MemcpyOp) and not have_compatible_shapes(op.src.type, op.dst.type):
        op.set_operands(before)
        return None
    return folded


@implements(gpu.DynamicSharedMemoryOp.verify)
def verify_shared_memory(op: gpu.DynamicSharedMemoryOp, /) -> None:
    if not any(outer.has_trait(traits.SymbolTable) for outer in ancestors(op)):
        raise op.op_error("must be inside an op with symbol table")
    type = cast(MemRefType, op.results[0].type)
    if type.memory_space is not gpu.AddressSpaceAttr("workgroup"):
        raise op.op_error("address space must be address_space<workgroup>")
    if type.has_static_shape:
        raise op.op_error("result memref type must be memref<?xi8, #gpu.address_space<workgroup>>")
