"""Builds the vector ops whose constructors ask for a type, a map or a region that follows from the rest."""

from collections.abc import Sequence

from ods_dialects import vector
from odsc.dialects.vector.products import outer_product_type
from odsc.dialects.vector.reshapes import slice_type, transposed_type
from odsc.dialects.vector.transfers import minor_identity, transfer_rank
from odsgen.diagnostics import Diagnostic
from odsgen.ir import (
    AffineMap,
    AffineMapAttr,
    ArrayAttr,
    Block,
    MemRefType,
    Operation,
    RankedTensorType,
    Value,
    VectorType,
    support,
)

__all__ = ["contract", "extract_strided_slice", "mask", "outer_product", "transfer_read", "transfer_write", "transpose"]


def _vector_type(value: Value) -> VectorType:
    if not isinstance(value.type, VectorType):
        raise Diagnostic(f"expected a vector, but got '{value.type}'")
    return value.type


def _layout(
    base: Value, type: VectorType, map: AffineMap | None, in_bounds: Sequence[bool] | None
) -> tuple[AffineMap, Sequence[bool]]:
    if not isinstance(base.type, MemRefType | RankedTensorType):
        raise Diagnostic(f"expected a memref or a ranked tensor, but got '{base.type}'")
    if map is None:
        map = minor_identity(base.type.rank, transfer_rank(base.type, type))
    return map, [False] * len(map.results) if in_bounds is None else in_bounds


def transfer_read(
    type: VectorType,
    base: Value,
    indices: Sequence[Value],
    padding: Value,
    *,
    permutation_map: AffineMap | None = None,
    in_bounds: Sequence[bool] | None = None,
    mask: Value | None = None,
) -> vector.TransferReadOp:
    """By default it reads along the last dimensions of `base`, and may be out of bounds."""
    map, in_bounds = _layout(base, type, permutation_map, in_bounds)
    return vector.TransferReadOp(type, base, indices, map, padding, in_bounds, mask=mask)


def transfer_write(
    value: Value,
    base: Value,
    indices: Sequence[Value],
    *,
    permutation_map: AffineMap | None = None,
    in_bounds: Sequence[bool] | None = None,
    mask: Value | None = None,
) -> vector.TransferWriteOp:
    """It has the defaults of `transfer_read`, and a result if `base` is a tensor."""
    map, in_bounds = _layout(base, _vector_type(value), permutation_map, in_bounds)
    result = base.type if isinstance(base.type, RankedTensorType) else None
    return vector.TransferWriteOp(result, value, base, indices, map, in_bounds, mask=mask)


def contract(lhs: Value, rhs: Value, acc: Value, indexing_maps: Sequence[AffineMap]) -> vector.ContractionOp:
    """A sum of products over the loops that the last of the three maps leaves out."""
    if len(indexing_maps) != 3:
        raise Diagnostic(f"expected 3 indexing maps, but got {len(indexing_maps)}")
    kept, loops = indexing_maps[2].results, AffineMap.identity(indexing_maps[2].num_dims).results
    iterators = [vector.IteratorType.parallel if loop in kept else vector.IteratorType.reduction for loop in loops]
    return vector.ContractionOp(acc.type, lhs, rhs, acc, ArrayAttr(map(AffineMapAttr, indexing_maps)), iterators)


def outer_product(lhs: Value, rhs: Value, acc: Value | None = None) -> vector.OuterProductOp:
    return vector.OuterProductOp(outer_product_type(_vector_type(lhs), rhs.type), lhs, rhs, acc=acc)


def transpose(value: Value, permutation: Sequence[int]) -> vector.TransposeOp:
    type = _vector_type(value)
    if sorted(permutation) != list(range(type.rank)):
        raise Diagnostic(f"{list(permutation)} is no permutation of the dimensions of '{type}'")
    return vector.TransposeOp(transposed_type(type, permutation), value, permutation)


def extract_strided_slice(value: Value, offsets: Sequence[int], sizes: Sequence[int]) -> vector.ExtractStridedSliceOp:
    type = _vector_type(value)
    if len(sizes) > type.rank:
        raise Diagnostic(f"'{type}' has fewer than {len(sizes)} dimensions")
    return vector.ExtractStridedSliceOp(slice_type(type, sizes), value, offsets, sizes, [1] * len(sizes))


def mask(op: Operation, lanes: Value, passthru: Value | None = None) -> vector.MaskOp:
    """Wraps `op`, where it stands, in a `vector.mask`, which takes over its users."""
    masking = vector.MaskOp(support.types(op.results), lanes, passthru=passthru)
    if op.parent_block is not None:
        masking.move_before(op)
        op.detach()
    for old, new in zip(op.results, masking.results, strict=True):
        old.replace_all_uses_with(new)
    block = masking.mask_region.append(Block())
    block.append(op)
    block.append(vector.YieldOp.create(op.results))
    block.terminator.location = masking.location = op.location
    return masking
