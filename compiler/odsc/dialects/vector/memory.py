"""Verifiers of the loads and stores, masked or not, and of gather and scatter."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import vector
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import has_unit_stride
from odsc.dialects.vector.types import vector_type
from odsgen.ir import MemRefType, Operation, RankedTensorType, ShapedType, Value, VectorType, hooks_of

# MLIR compares only their first dimension with the mask's.
_PACKING = ("vector.expandload", "vector.compressstore")


def _verify_index_count(op: Operation, base: ShapedType, indices: Sequence[Value]) -> None:
    if len(indices) != base.rank:
        raise op.op_error(f"requires {base.rank} indices")


def _verify_plain(op: vector.LoadOp | vector.StoreOp, type: VectorType, role: str, low_rank: str, other: str) -> None:
    base = cast(MemRefType, op.base.type)
    if (type.is_scalable or type.num_elements > 1) and not has_unit_stride(base):
        raise op.op_error("most minor memref dim must have unit stride")
    if base.rank < type.rank:
        raise op.op_error(low_rank)
    if isinstance(base.element_type, VectorType):
        if base.element_type is not type:
            raise op.op_error(f"base memref and {role} vector types should match")
    elif base.element_type is not type.element_type:
        raise op.op_error(f"base and {role} {other} should match")
    _verify_index_count(op, base, op.indices)


@implements(vector.LoadOp.verify)
def verify_load(op: vector.LoadOp, /) -> None:
    low_rank = "destination memref has lower rank than the result vector"
    _verify_plain(op, vector_type(op.result), "result", low_rank, "element types")


@implements(vector.StoreOp.verify)
def verify_store(op: vector.StoreOp, /) -> None:
    low_rank = "source memref has lower rank than the vector to store"
    _verify_plain(op, vector_type(op.value_to_store), "valueToStore", low_rank, "element type")


def _verify_masked(op: Operation, indices: Sequence[Value], compared: str, /, **operands: Value) -> None:
    """For an op whose last operand is what it stores, or else the `pass_thru` of its result."""
    base, is_read = op.operands[0].type, hasattr(op, "pass_thru")
    role, type = ("result", vector_type(op.result)) if is_read else ("valueToStore", vector_type(op.operands[-1]))
    if not isinstance(base, MemRefType | RankedTensorType):
        raise op.op_error("requires base to be a memref or ranked tensor type")
    if base.element_type is not type.element_type:
        raise op.op_error(f"base and {role} element type should match")
    _verify_index_count(op, base, indices)
    rank = 1 if op.OPERATION_NAME in _PACKING else None
    for name, operand in operands.items():
        if vector_type(operand).shape[:rank] != type.shape[:rank]:
            raise op.op_error(f"expected {role} {compared} to match {name} {compared}")
    if is_read and op.operands[-1].type is not type:
        raise op.op_error("expected pass_thru of same type as result type")


@implements(vector.MaskedLoadOp.verify, vector.MaskedStoreOp.verify)
def verify_masked_access(op: vector.MaskedLoadOp | vector.MaskedStoreOp, /) -> None:
    _verify_masked(op, op.indices, "shape", mask=op.mask)


@implements(hooks_of(*_PACKING).verify)
def verify_packing_access(op: "vector.ExpandLoadOp | vector.CompressStoreOp", /) -> None:
    _verify_masked(op, op.indices, "dim", mask=op.mask)


@implements(vector.GatherOp.verify, vector.ScatterOp.verify)
def verify_indirect_access(op: vector.GatherOp | vector.ScatterOp, /) -> None:
    _verify_masked(op, op.offsets, "dim", indices=op.indices, mask=op.mask)
