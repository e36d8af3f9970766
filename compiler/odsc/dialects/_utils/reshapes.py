"""What `expand_shape` and `collapse_shape` share, on tensors and on buffers."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, cast

from odsc.dialects._utils.sizes import product
from odsc.dialects._utils.tensors import shape_of
from odsgen.ir import DYNAMIC, ArrayAttr, IntegerAttr, Operation, ShapedType, Value, i64

if TYPE_CHECKING:
    from ods_dialects import memref, tensor

Groups = Sequence[Sequence[int]]


def reassociation(op: Operation) -> list[list[int]]:
    """For each dimension of the collapsed shape, its dimensions in the expanded one."""
    groups = cast(Iterable[Iterable[IntegerAttr]], cast(ArrayAttr, op.attributes["reassociation"]))
    return [[axis.value for axis in group] for group in groups]


def collapsed_shape(expanded: Sequence[int], groups: Groups) -> list[int]:
    parts = ([expanded[axis] for axis in group] for group in groups)
    return [DYNAMIC if DYNAMIC in sizes else math.prod(sizes) for sizes in parts]


def find_groups(collapsed: Sequence[int], expanded: Sequence[int]) -> Groups | None:
    """How to collapse one shape to another of as many elements. None if the sizes alone do not show a way."""
    if collapsed.count(DYNAMIC) > 1 or 0 in collapsed:
        return None
    if not collapsed:
        return [] if all(size == 1 for size in expanded) else None
    # The groups on both sides of the dynamic size settle what is left for it.
    pivot = collapsed.index(DYNAMIC) if DYNAMIC in collapsed else len(collapsed) - 1
    before = _group_lengths(collapsed[:pivot], expanded)
    after = _group_lengths(collapsed[:pivot:-1], expanded[::-1])[::-1]
    lengths = [*before, len(expanded) - sum(before) - sum(after), *after]
    groups = [list(range(*bounds)) for bounds in pairwise(accumulate(lengths, initial=0))]
    return groups if all(groups) and collapsed_shape(expanded, groups) == list(collapsed) else None


def _group_lengths(sizes: Sequence[int], expanded: Sequence[int]) -> list[int]:
    """For each size in turn, the fewest dimensions that have it as their product, or 0."""
    lengths: list[int] = []
    for size in sizes:
        products = list(accumulate(expanded[sum(lengths) :], product))
        lengths.append(products.index(size) + 1 if size in products else 0)
    return lengths


def verify_output_shape(op: memref.ExpandShapeOp | tensor.ExpandShapeOp, rank: int, noun: str) -> None:
    static = op.static_output_shape
    if len(static) != rank:
        raise op.op_error(
            f"expected number of static shape {noun} to be equal to the output rank ({rank}) "
            f"but found {len(static)} inputs instead"
        )
    if static.count(DYNAMIC) != len(op.output_shape):
        raise op.op_error(
            "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has "
            f"{static.count(DYNAMIC)} dynamic dims while output_shape has {len(op.output_shape)} values"
        )


def verify_shape_operand(op: memref.ReshapeOp | tensor.ReshapeOp, noun: str) -> None:
    result, (length,) = cast(ShapedType, op.result.type), shape_of(op.shape)
    if result.has_rank and length == DYNAMIC:
        raise op.op_error(f"cannot use shape operand with dynamic length to reshape to statically-ranked {noun} type")
    if result.has_rank and length != result.rank:
        raise op.op_error(f"length of shape operand differs from the result's {noun} rank")


def _collapses(op: Operation) -> bool:
    return len(shape_of(op.result)) < len(shape_of(op.operands[0]))


def unchanged_value(op: Operation, *reshapes: type[Operation]) -> Value | None:
    """What a reshape is equal to, if it does nothing or undoes one of `reshapes`."""
    source, type = op.operands[0], cast(ShapedType, op.result.type)
    if source.type is type:
        return source
    inner = source.owner
    if not isinstance(inner, reshapes) or inner.operands[0].type is not type:
        return None
    if type.num_dynamic_dims < 2:
        return inner.operands[0]
    groups = reassociation(op)
    if groups != reassociation(inner):
        return None
    # A size that was merged with another dynamic one may be split again in a different way.
    is_certain = _collapses(op) or all([type.shape[axis] for axis in group].count(DYNAMIC) < 2 for group in groups)
    return inner.operands[0] if is_certain else None


def merge_with_producer(op: Operation, inner: Operation, *, collapses: bool) -> None:
    """Makes a reshape start from the source of `inner`, a reshape of the same kind."""
    coarse, fine = map(reassociation, (op, inner) if collapses else (inner, op))
    groups = ([axis for position in group for axis in fine[position]] for group in coarse)
    op.attributes["reassociation"] = ArrayAttr(ArrayAttr(IntegerAttr(i64, axis) for axis in group) for group in groups)
    op.set_operand(0, inner.operands[0])
