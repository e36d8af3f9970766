"""Folds transposes into the dimension numbers of the contractions beside them."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import stablehlo
from odsc.dialects._utils.region_rewrites import recreate
from odsc.dialects._utils.stablehlo_geometry import dot_dimensions, layouts_of
from odsc.dialects._utils.tensors import inverse_permute, pick
from odsgen.ir import ArrayAttr, Attribute, Operation, Value
from odsgen.ir.rewrite import Rewriter, pattern


def _untransposed(operand: Value, dimensions: Sequence[int]) -> tuple[Value, tuple[int, ...]]:
    """What `operand` is a transpose of, and where these of its dimensions are in that."""
    op = operand.defining_op
    if isinstance(op, stablehlo.TransposeOp):
        return op.operand, pick(op.permutation, dimensions)
    return operand, tuple(dimensions)


def _replace(
    op: Operation, rewriter: Rewriter, model: Operation, operands: Sequence[Value], **changes: Attribute
) -> bool:
    """Replaces `op` with a clone of `model` that has other operands and attributes."""
    rewriter.replace(op, recreate(model, operands, [op.result.type], model.attributes | changes))
    return True


@pattern(stablehlo.DotGeneralOp)
def transpose_into_dot(op: stablehlo.DotGeneralOp, rewriter: Rewriter) -> bool:
    """The free dimensions must keep their order, which is the result's."""
    sides = []
    for operand, (batch, free, contracting) in zip(op.operands, dot_dimensions(op), strict=True):
        source, moved = _untransposed(operand, free)
        if list(moved) == sorted(moved):
            sides.append((source, _untransposed(operand, batch)[1], _untransposed(operand, contracting)[1]))
        else:
            sides.append((operand, batch, contracting))
    operands, batching, summed = zip(*sides, strict=True)
    numbers = stablehlo.DotDimensionNumbersAttr(*batching, *summed)
    return operands != op.operands and _replace(op, rewriter, op, operands, dot_dimension_numbers=numbers)


@pattern(stablehlo.TransposeOp)
def transpose_of_dot(op: stablehlo.TransposeOp, rewriter: Rewriter) -> bool:
    """The transpose of a product is the product the other way round."""
    dot = op.operand.defining_op
    if not isinstance(dot, stablehlo.DotGeneralOp) or op.operand.use_count != 1 or dot.algorithm is not None:
        return False
    (batch, rows, depth), (rhs_batch, _, rhs_depth) = dot_dimensions(dot)
    axes, first_row, first_column = range(len(op.permutation)), len(batch), len(batch) + len(rows)
    if op.permutation != (*axes[:first_row], *axes[first_column:], *axes[first_row:first_column]):
        return False
    changes: dict[str, Attribute] = {
        "dot_dimension_numbers": stablehlo.DotDimensionNumbersAttr(rhs_batch, batch, rhs_depth, depth)
    }
    if isinstance(precisions := dot.attributes.get("precision_config"), ArrayAttr):
        changes["precision_config"] = ArrayAttr(precisions.elements[::-1])
    return _replace(op, rewriter, dot, dot.operands[::-1], **changes)


@pattern(stablehlo.ConvolutionOp)
def transpose_into_convolution(op: stablehlo.ConvolutionOp, rewriter: Rewriter) -> bool:
    old = layouts_of(op)
    (lhs, input), (rhs, kernel) = _untransposed(op.lhs, old.input), _untransposed(op.rhs, old.kernel)
    numbers = old._replace(input=input, kernel=kernel).as_attribute()
    return (lhs, rhs) != op.operands and _replace(op, rewriter, op, [lhs, rhs], dimension_numbers=numbers)


@pattern(stablehlo.TransposeOp)
def transpose_of_convolution(op: stablehlo.TransposeOp, rewriter: Rewriter) -> bool:
    convolution = op.operand.defining_op
    if not isinstance(convolution, stablehlo.ConvolutionOp) or op.operand.use_count != 1:
        return False
    old, moved = layouts_of(convolution), inverse_permute(range(len(op.permutation)), op.permutation)
    numbers = old._replace(output=pick(moved, old.output)).as_attribute()
    return _replace(op, rewriter, convolution, convolution.operands, dimension_numbers=numbers)


PATTERNS = [transpose_into_dot, transpose_of_dot, transpose_into_convolution, transpose_of_convolution]
