"""Sizes, each a number or a value of type index, and arithmetic on them that builds nothing for numbers."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import arith, memref, tensor
from odsc.dialects._utils.builders import affine_apply, as_index, index_constant
from odsc.dialects._utils.region_rewrites import without
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.linalg.structured import StructuredOp, inputs_and_inits, is_structured, shape_of
from odsc.passes.lowering.indices import ARITH_INDICES
from odsgen.ir import DYNAMIC, AffineConstant, AffineDim, AffineExpr, TensorType, Value


def size_of(shaped: Value, dimension: int) -> Mixed:
    if (size := shape_of(shaped)[dimension]) != DYNAMIC:
        return size
    while (op := shaped.defining_op) and is_structured(op):  # so that measuring a result does not keep its op alive
        shaped = inputs_and_inits(op)[1][shaped.index]
    measure = tensor.DimOp if isinstance(shaped.type, TensorType) else memref.DimOp
    return measure(shaped, index_constant(dimension)).results[0]


def sizes_of(shaped: Value) -> list[Mixed]:
    return [size_of(shaped, dimension) for dimension in range(len(shape_of(shaped)))]


def sliced_sizes(slices: Value, indices: Value, whole: Value, dims: Sequence[int]) -> list[Mixed]:
    """What the sizes of the `slices` of a gather or scatter must be. Their type says whether `dims` stay, as ones."""
    batch, sizes = sizes_of(indices)[:-1], sizes_of(whole)
    if len(shape_of(slices)) < len(batch) + len(sizes):
        return batch + without(sizes, dims)
    return batch + [1 if axis in dims else size for axis, size in enumerate(sizes)]


def loop_ranges(view: StructuredOp) -> list[Mixed]:
    """The trip count of each loop: a number, if any operand states it."""
    static = {
        result.position: size
        for operand, map in zip(view.op.operands, view.indexing_maps, strict=True)
        for result, size in zip(map.results, shape_of(operand), strict=True)
        if isinstance(result, AffineDim) and size != DYNAMIC
    }
    sources = sorted(view.loop_sources().items())
    return [static[loop] if loop in static else size_of(*source) for loop, source in sources]


def evaluate(expr: AffineExpr, dims: Sequence[Mixed]) -> Mixed:
    values = [dim for dim in dims if isinstance(dim, Value)]
    known = expr.replace(
        [AffineConstant(dim) if isinstance(dim, int) else AffineDim(values.index(dim)) for dim in dims]
    )
    return known.value if isinstance(known, AffineConstant) else affine_apply(known, values)


add, multiply = ARITH_INDICES.add, ARITH_INDICES.multiply


def subtract(a: Mixed, b: Mixed) -> Mixed:
    return a - b if isinstance(a, int) and isinstance(b, int) else arith.SubIOp(as_index(a), as_index(b)).result
