"""The rules of gather and scatter, which mirror each other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from odsc.dialects._utils.tensors import Shape, element_of, inverse_permute, others, pick, shape_of, tensor_like
from odsc.dialects.stablehlo.region_verifiers import check_reducer
from odsc.dialects.stablehlo.rules import (
    check_dimensions,
    expect_one_element,
    expect_one_shape,
    infers,
    require,
    sizes_text,
    with_element,
)
from odsc.dialects.stablehlo.verifiers import check_box, constant_sizes
from odsgen.ir import DYNAMIC, Attribute, Type
from odsgen.ir.shapes import could_be_equal

if TYPE_CHECKING:
    from ods_dialects import stablehlo


def _check_numbers(numbers: Attribute, shape: Shape, indices: Shape) -> tuple[Shape, Shape]:
    """Gives the operand's dimensions that a window keeps, and the shape of the batch of windows."""
    names = numbers.PARAMETERS  # the same roles in the same order for both ops
    offsets, collapsed, batching, index_batching, index_map, vector = (getattr(numbers, name) for name in names)
    check_dimensions(f"{names[1]} and {names[2]}", collapsed + batching, len(shape))
    for name, dimensions in zip(names, (offsets, collapsed, batching), strict=False):
        require(list(dimensions) == sorted(dimensions), f"expects {name} in rising order, but got {list(dimensions)}")
    check_dimensions("index_vector_dim", [vector], len(indices) + 1)
    length = (*indices, 1)[vector]
    require(length in (len(index_map), DYNAMIC), f"expects {names[4]} to have {length} entries")
    check_dimensions(f"{names[4]} and {names[2]}", index_map + batching, len(shape))
    check_dimensions(names[3], index_batching, len(indices))
    is_valid = vector not in index_batching and could_be_equal(pick(indices, index_batching), pick(shape, batching))
    require(is_valid, "expects the batching dimensions of the operand and the indices to agree")
    kept, batch = others(len(shape), collapsed, batching), pick(indices, others(len(indices), [vector]))
    require(len(offsets) == len(kept), f"expects {len(kept)} {names[0]}, but got {list(offsets)}")
    check_dimensions(names[0], offsets, len(kept) + len(batch))
    return kept, batch


def _gathered(op: stablehlo.GatherOp | stablehlo.DynamicGatherOp, sizes: Sequence[int]) -> Sequence[Type]:
    shape, offsets = shape_of(op.operand), op.dimension_numbers.offset_dims
    check_box(sizes, shape)
    kept, batch = _check_numbers(op.dimension_numbers, shape, shape_of(op.start_indices))
    is_valid = set(pick(sizes, others(len(shape), kept))) <= {0, 1, DYNAMIC}
    require(is_valid, "expects a slice of 1 in each dimension that it drops")
    result = pick(sizes, kept) + batch
    return [tensor_like(op.operand, inverse_permute(result, offsets + others(len(result), offsets)))]


@infers("stablehlo.gather")
def infer_gather(op: stablehlo.GatherOp) -> Sequence[Type]:
    return _gathered(op, op.slice_sizes)


@infers("stablehlo.dynamic_gather")
def infer_dynamic_gather(op: stablehlo.DynamicGatherOp) -> Sequence[Type]:
    return _gathered(op, constant_sizes(op.slice_sizes))


@infers("stablehlo.scatter")
def infer_scatter(op: stablehlo.ScatterOp) -> Sequence[Type]:
    require(len(op.operands) >= 3 and len(op.operands) % 2 == 1, "expects inputs, indices, and updates for each input")
    expect_one_shape("all inputs", op.inputs)
    expect_one_shape("all updates", op.updates)
    shape, updates, numbers = shape_of(op.inputs[0]), shape_of(op.updates[0]), op.scatter_dimension_numbers
    kept, batch = _check_numbers(numbers, shape, shape_of(op.scatter_indices))
    rank = len(kept) + len(batch)
    require(len(updates) == rank, f"expects updates of rank {rank}, but got {sizes_text(updates)}")
    check_box(pick(updates, numbers.update_window_dims), pick(shape, kept))
    is_valid = could_be_equal(pick(updates, others(rank, numbers.update_window_dims)), batch)
    require(is_valid, f"expects a window of updates for each of {sizes_text(batch)} indices")
    for pair in zip(op.inputs, op.updates, strict=True):
        expect_one_element("an input and its updates", pair)
    totals = check_reducer("the update computation", op.update_computation, op.inputs)
    return [with_element(input, element_of(total)) for input, total in zip(op.inputs, totals, strict=True)]
