"""Checks of the ops that give the elements of a tensor another type or shape."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import tensor
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.reshapes import (
    Groups,
    collapsed_shape,
    reassociation,
    verify_output_shape,
    verify_shape_operand,
)
from odsgen.ir import DYNAMIC, FloatType, IntegerType, Operation, RankedTensorType, TensorType, Type, Value
from odsgen.ir import element_type_or_self as element_type
from odsgen.ir.shapes import have_compatible_shapes


@implements(tensor.CastOp.are_cast_compatible)
def could_be_one_tensor(inputs: Sequence[Type], outputs: Sequence[Type], /) -> bool:
    return element_type(inputs[0]) is element_type(outputs[0]) and have_compatible_shapes(*inputs, *outputs)


@implements(tensor.BitcastOp.are_cast_compatible)
def could_hold_the_same_bits(inputs: Sequence[Type], outputs: Sequence[Type], /) -> bool:
    widths = {cast(IntegerType | FloatType, element_type(type)).width for type in (*inputs, *outputs)}
    return len(widths) == 1 and have_compatible_shapes(*inputs, *outputs)


@implements(tensor.ReshapeOp.verify)
def verify_reshape(op: tensor.ReshapeOp, /) -> None:
    source, result = cast(TensorType, op.source.type), cast(TensorType, op.result.type)
    if source.element_type is not result.element_type:
        raise op.op_error("element types of source and destination tensor types should be the same")
    if source.has_static_shape and result.has_static_shape and source.num_elements != result.num_elements:
        raise op.op_error("source and destination tensor should have the same number of elements")
    verify_shape_operand(op, "tensor")


def _ranked_type(op: Operation, value: Value) -> RankedTensorType:
    if not isinstance(value.type, RankedTensorType):
        raise op.op_error(f"needs ranked tensors, but got '{value.type}'")
    return value.type


@implements(tensor.ExpandShapeOp.verify)
def verify_expand_shape(op: tensor.ExpandShapeOp, /) -> None:
    source, result = _ranked_type(op, op.src), _ranked_type(op, op.result)
    verify_output_shape(op, result.rank, "dims")
    _verify_reassociation(op, result, source)


@implements(tensor.CollapseShapeOp.verify)
def verify_collapse_shape(op: tensor.CollapseShapeOp, /) -> None:
    _verify_reassociation(op, _ranked_type(op, op.src), _ranked_type(op, op.result))


def _verify_reassociation(op: Operation, expanded: RankedTensorType, collapsed: RankedTensorType) -> None:
    groups = reassociation(op)
    if not all(groups):
        raise op.op_error("reassociation indices must not be empty")
    if expanded.rank < collapsed.rank:
        raise op.op_error(
            f"expected the expanded type, '{expanded}' to have a higher (or same) rank "
            f"than the collapsed type, '{collapsed}'."
        )
    if collapsed.rank != len(groups):
        raise op.op_error(
            f"expected collapsed rank ({collapsed.rank}) to equal the number of reassociation maps ({len(groups)})."
        )
    _verify_groups(op, groups, expanded.rank)
    shape = collapsed_shape(expanded.shape, groups)
    for axis, (size, given) in enumerate(zip(shape, collapsed.shape, strict=True)):
        if size != given:
            why = "since one or more of the corresponding dimensions in the expanded type is dynamic"
            wanted = f"dynamic {why}" if size == DYNAMIC else f"static value of {size}"
            raise op.op_error(f"expected dimension {axis} of collapsed type to be {wanted}")
    if collapsed.element_type is not expanded.element_type:
        expected = RankedTensorType(shape, expanded.element_type)
        raise op.op_error(f"expected collapsed type to be '{expected}', but got '{collapsed}'")


def _verify_groups(op: Operation, groups: Groups, rank: int) -> None:
    if groups and (count := max(map(max, groups)) + 1) != rank:
        raise op.op_error(
            f"expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {count}."
        )
    start = 0
    for position, group in enumerate(groups):
        if list(group) != list(range(start, start + len(group))):
            raise op.op_error(f"expected reassociation map #{position} to be valid and contiguous.")
        start += len(group)
