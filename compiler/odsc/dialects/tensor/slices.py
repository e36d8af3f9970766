"""Checks of the ops that read or replace a strided part of a tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ods_dialects import tensor
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.slices import match_sizes, out_of_bounds
from odsc.dialects.tensor.shapes import tensor_type, whole_and_part
from odsgen.ir import Operation, UnregisteredOp, hooks_of

if TYPE_CHECKING:
    from odsc.dialects._utils.slices import TensorSliceOp


@implements(hooks_of("tensor.*").get_array_attr_max_ranks)
def list_lengths(op: TensorSliceOp, /) -> Sequence[int]:
    return (tensor_type(whole_and_part(op)[0]).rank,) * 3


def verify_slice(op: TensorSliceOp, /) -> None:
    whole, part = map(tensor_type, whole_and_part(op))
    if part.rank > whole.rank:
        raise op.error("expected rank to be smaller or equal to the other rank. ")
    if match_sizes(op.static_sizes, part.shape) is None:
        expected = whole.with_shape(op.static_sizes)
        raise op.error(f"expected type to be '{expected}' or a rank-reduced version. (size mismatch) ")
    if part.element_type is not whole.element_type:
        raise op.error(f"expected element type to be '{whole.element_type}'")
    if problem := out_of_bounds(whole.shape, op.static_offsets, op.static_sizes, op.static_strides):
        raise op.error(problem)


implements(tensor.ExtractSliceOp.verify, tensor.InsertSliceOp.verify)(verify_slice)


def _may_combine(op: Operation | None) -> bool:
    return op is not None and (isinstance(op, UnregisteredOp) or "mlir::InParallelOpInterface" in op.INTERFACES)


@implements(tensor.ParallelInsertSliceOp.verify)
def verify_parallel_insertion(op: tensor.ParallelInsertSliceOp, /) -> None:
    if not _may_combine(op.parent):
        raise op.error(f"expected InParallelOpInterface parent, got:{op.parent}")
    verify_slice(op)


@implements(tensor.ParallelInsertSliceOp.get_iterating_parent)
def enclosing_loop(op: tensor.ParallelInsertSliceOp, /) -> Operation:
    if op.parent is None or op.parent.parent is None or not _may_combine(op.parent):
        raise op.op_error("is in no parallel loop")
    return op.parent.parent
