"""Checks of the ops that view a buffer in another shape."""

import math
from collections.abc import Sequence
from typing import cast

from ods_dialects import memref
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.reshapes import Groups, reassociation, verify_output_shape, verify_shape_operand
from odsc.dialects.memref.layouts import collapsed_type, expanded_type, memref_type
from odsgen.ir import DYNAMIC, BaseMemRefType, MemRefType, Operation


@implements(memref.ReshapeOp.verify)
def verify_reshape(op: memref.ReshapeOp, /) -> None:
    source, result = cast(BaseMemRefType, op.source.type), cast(BaseMemRefType, op.result.type)
    if source.element_type is not result.element_type:
        raise op.op_error("element types of source and destination memref types should be the same")
    for name, type in (("source", source), ("result", result)):
        if isinstance(type, MemRefType) and not type.has_identity_layout:
            raise op.op_error(f"{name} memref type should have identity affine map")
    verify_shape_operand(op, "memref")


@implements(memref.ExpandShapeOp.verify)
def verify_expand_shape(op: memref.ExpandShapeOp, /) -> None:
    source, result, groups = memref_type(op.src), memref_type(op.result), reassociation(op)
    if source.rank > result.rank:
        raise op.op_error(
            f"has source rank {source.rank} and result rank {result.rank}. "
            f"This is not an expansion ({source.rank} > {result.rank})."
        )
    _verify_groups(op, source.shape, result.shape, groups)
    if (expected := expanded_type(source, result.shape, groups)) is not result:
        raise op.op_error(f"expected expanded type to be '{expected}' but found '{result}'")
    verify_output_shape(op, result.rank, "bounds")
    for axis, size in enumerate(result.shape):
        if size not in (DYNAMIC, op.static_output_shape[axis]):
            raise op.op_error(f"invalid output shape provided at pos {axis}")


@implements(memref.CollapseShapeOp.verify)
def verify_collapse_shape(op: memref.CollapseShapeOp, /) -> None:
    source, result, groups = memref_type(op.src), memref_type(op.result), reassociation(op)
    if source.rank < result.rank:
        raise op.op_error(
            f"has source rank {source.rank} and result rank {result.rank}. "
            f"This is not a collapse ({source.rank} < {result.rank})."
        )
    _verify_groups(op, result.shape, source.shape, groups)
    if (expected := collapsed_type(source, result.shape, groups)) is None:
        raise op.op_error("invalid source layout map or collapsing non-contiguous dims")
    if expected is not result:
        raise op.op_error(f"expected collapsed type to be '{expected}' but found '{result}'")


def _verify_groups(op: Operation, collapsed: Sequence[int], expanded: Sequence[int], groups: Groups) -> None:
    if len(groups) != len(collapsed):
        raise op.op_error(f"invalid number of reassociation groups: found {len(groups)}, expected {len(collapsed)}")
    covered = 0
    for position, group in enumerate(groups):
        for axis in group:
            if axis != covered:
                raise op.op_error("reassociation indices must be contiguous")
            if axis >= len(expanded):
                raise op.op_error(f"reassociation index {axis} is out of bounds")
            covered += 1
        if not group:
            raise op.op_error(f"reassociation group {position} is empty")
        _verify_group_size(op, position, collapsed[position], [expanded[axis] for axis in group])
    if not collapsed and any(size != 1 for size in expanded):
        raise op.op_error("rank 0 memrefs can only be extended/collapsed with/from ones")
    if collapsed and covered != len(expanded):
        raise op.op_error(
            f"expanded rank ({len(expanded)}) inconsistent with number of reassociation indices ({covered})"
        )


def _verify_group_size(op: Operation, position: int, size: int, parts: Sequence[int]) -> None:
    if (size == DYNAMIC) != (DYNAMIC in parts):
        raise op.op_error(f"collapsed dim ({position}) must be dynamic if and only if reassociation group is dynamic")
    if size not in (DYNAMIC, math.prod(parts)):
        raise op.op_error(f"collapsed dim size ({size}) must equal reassociation group size ({math.prod(parts)})")
