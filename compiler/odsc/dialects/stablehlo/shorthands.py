"""Reads the attributes of the ops that are shorthands for others."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import chlo, stablehlo
from odsc.dialects._utils.tensors import element_of, shape_of
from odsgen.ir import DenseArrayAttr, IntegerType, Operation, i1

Einsum = stablehlo.EinsumOp | stablehlo.UnaryEinsumOp

# The op that each of CHLO's broadcasting ops applies.
BROADCASTING: dict[str, type[Operation]] = {
    name: stablehlo.DIALECT.operations.get(name.replace("chlo.broadcast_", "stablehlo."))
    or chlo.DIALECT.operations[name.replace("broadcast_", "")]
    for name in chlo.DIALECT.operations
    if name.startswith("chlo.broadcast_")
}


def placed_dimensions(op: Operation, rank: int) -> Sequence[int]:
    """Where a broadcasting op puts the dimensions of an operand of this rank."""
    given, full = op.attributes.get("broadcast_dimensions"), len(shape_of(op.result))
    is_given = "broadcast_dimensions" in op.INHERENT and rank < full
    return given.values if is_given and isinstance(given, DenseArrayAttr) else range(full - rank, full)


def einsum_labels(op: Einsum) -> list[str]:
    """A letter for each dimension of each operand, and then of the result."""
    inputs, arrow, output = op.einsum_config.replace(" ", "").partition("->")
    if not arrow:
        output = "".join(sorted(label for label in inputs if label != "," and inputs.count(label) == 1))
    return [*inputs.split(","), output]


def is_plain_einsum(op: Einsum) -> bool:
    """No verifier checks that the letters suit the shapes."""
    labels, shapes = einsum_labels(op), list(map(shape_of, op.operands + op.results))
    if list(map(len, labels)) != list(map(len, shapes)) or any(len(set(each)) < len(each) for each in labels):
        return False
    sizes = set(zip("".join(labels), sum(shapes, ()), strict=True))
    inputs = set("".join(labels[:-1]))
    return len(sizes) == len(inputs) and all(label.isascii() and label.isalpha() for label in inputs)


def selected_axes(op: stablehlo.TorchIndexSelectOp) -> tuple[int, int]:
    """The dimension that is indexed, and the number of batch dimensions."""
    axis = op.dim + len(shape_of(op.operand)) if op.dim < 0 else op.dim
    return axis, op.batch_dims + len(shape_of(op.index)) if op.batch_dims < 0 else op.batch_dims


def is_plain_index_select(op: stablehlo.TorchIndexSelectOp) -> bool:
    """No verifier checks this op's types."""
    (axis, batches), shape, index = selected_axes(op), shape_of(op.operand), shape_of(op.index)
    if not 0 <= batches <= axis < len(shape) or shape[:batches] != index[:batches] or not shape[axis]:
        return False
    if not isinstance(element_of(op.index), IntegerType) or element_of(op.index) is i1:
        return False
    selected = shape[:axis] + index[batches:] + shape[axis + 1 :]
    return shape_of(op.result) == selected and element_of(op.result) is element_of(op.operand)
