"""Folding of the vector dialect's ops: constants, poison, ops that change nothing, and ops that undo each other."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, cast

from ods_dialects import ub, vector
from odsc.dialects._utils.folding import filled, from_words, skip_same_op, to_words, uniform
from odsc.dialects._utils.reductions import BY_COMBINING_KIND
from odsc.dialects._utils.sizes import has_unit_stride
from odsc.dialects._utils.static_values import Mixed, constant_int, mixed, split
from odsc.dialects._utils.tensors import refines
from odsc.dialects.vector.lanes import POISON_INDEX
from odsc.dialects.vector.masking import masked_op
from odsc.dialects.vector.transfers import BROADCAST, Transfer, have_one_location, transferred
from odsc.dialects.vector.types import dimensions, is_masked, vector_type
from odsc.rules import Rules
from odsgen.ir import (
    AffineDim,
    ArrayAttr,
    Attribute,
    BoolAttr,
    DenseArrayAttr,
    IntegerAttr,
    MemRefType,
    Operation,
    ShapedType,
    Type,
    Value,
    VectorType,
    i64,
    support,
)
from odsgen.ir.builtin.shaped import row_major_strides
from odsgen.ir.rewrite.folding import Constants, Folded, Folder

folds = Rules[Folder]()

_LARGEST_COPY = 256  # lanes of a constant that a fold may add to the IR


def _words(constant: Attribute | None) -> Sequence[int]:
    """The bits of each lane, with one entry for a splat, and none for what is not a constant of numbers."""
    found = to_words(constant)
    return () if found is None else found[1]


def _all_words(constant: Attribute | None, count: int) -> list[int]:
    words = list(_words(constant))
    return words * count if len(words) == 1 else words


def _rearranged(op: Operation, constant: Attribute | None) -> Folded:
    """What any choice of lanes from poison or from a splat gives."""
    if isinstance(constant, ub.PoisonAttr):
        return constant
    return from_words(op.result.type, _words(constant)) if uniform(constant) is not None else None


def _unchanged(op: Operation) -> Value | None:
    return op.operands[0] if op.operands[0].type is op.result.type else None


def _span(shape: Sequence[int], position: Sequence[int]) -> slice:
    """Where the lanes at a position are, in row-major order."""
    start = sum(index * stride for index, stride in zip(position, row_major_strides(tuple(shape)), strict=False))
    return slice(start, start + math.prod(shape[len(position) :]))


def repeated_scalar(value: Value) -> Value | None:
    if isinstance(owner := value.owner, vector.BroadcastOp) and not isinstance(owner.source.type, VectorType):
        return owner.source
    return None


@folds(vector.BroadcastOp)
def _broadcast(op: vector.BroadcastOp, constants: Constants) -> Folded:
    return _unchanged(op) or _rearranged(op, constants[0])


@folds(vector.FromElementsOp)
def _from_elements(op: vector.FromElementsOp, constants: Constants) -> Folded:
    parts = op.elements[0].owner
    if isinstance(parts, vector.ToElementsOp) and parts.results == op.operands and parts.source.type is op.dest.type:
        return parts.source
    words = [_words(constant) for constant in constants]
    return from_words(op.dest.type, [word for (word,) in words]) if all(words) else None


@folds(vector.ToElementsOp)
def _to_elements(op: vector.ToElementsOp, constants: Constants) -> Folded:
    if isinstance(whole := op.source.owner, vector.FromElementsOp):
        return whole.operands
    return [scalar] * len(op.results) if (scalar := repeated_scalar(op.source)) else None


@folds(vector.ConstantMaskOp)
def _constant_mask(op: vector.ConstantMaskOp, constants: Constants) -> Folded:
    type, sizes = vector_type(op.result), op.mask_dim_sizes
    if not any(sizes):
        return filled(type, 0)
    return filled(type, 1) if sizes == (type.shape or (1,)) else None


@folds(vector.MaskOp)
def _mask(op: vector.MaskOp, constants: Constants) -> Folded:
    yielded = op.mask_region.entry.terminator.operands
    only_yields = masked_op(op) is None and op.passthru is None
    return yielded if only_yields and yielded and support.types(yielded) == support.types(op.results) else None


def _set_position(
    op: vector.ExtractOp | vector.InsertOp, leading: Sequence[Value], position: Sequence[Mixed]
) -> Folded:
    static, dynamic = split(position)
    op.set_operands([*leading, *dynamic])
    op.attributes["static_position"] = DenseArrayAttr(i64, static)
    return op.results


def _make_position_static(op: vector.ExtractOp | vector.InsertOp, *leading: Value) -> Folded:
    """Makes the constant parts of the position static, unless the verifier would refuse them there."""
    if POISON_INDEX in op.static_position:
        return ub.PoisonAttr()
    before = mixed(op.static_position, op.dynamic_position)
    after = [
        number if (number := constant_int(entry)) is not None and POISON_INDEX <= number < size else entry
        for entry, size in zip(before, vector_type(leading[-1]).shape, strict=False)
    ]
    return None if after == before else _set_position(op, leading, after)


def fills_position(whole: Value, position: Sequence[int], part: Value) -> bool:
    """Whether `part` has the shape of what is at the position. The verifiers allow some others."""
    return dimensions(part.type) == dimensions(whole.type)[len(position) :]


def _is_exact(op: vector.ExtractOp | vector.InsertOp, whole: Value, part: Value) -> bool:
    position = op.static_position
    return not op.dynamic_position and POISON_INDEX not in position and fills_position(whole, position, part)


def _earlier_source(source: Value, position: tuple[int, ...]) -> tuple[Value, tuple[int, ...]] | None:
    """Where the lanes at a position of `source` came from."""
    match inner := source.owner:
        case vector.ExtractOp() if _is_exact(inner, inner.source, source):
            return inner.source, inner.static_position + position
        case vector.InsertOp() if _is_exact(inner, inner.dest, inner.value_to_store):
            written = inner.static_position
            if any(ours != theirs for ours, theirs in zip(position, written, strict=False)):
                return inner.dest, position
            if len(written) <= len(position):
                return inner.value_to_store, position[len(written) :]
        case vector.ShuffleOp() if vector_type(inner.v1).rank == 1 and position and inner.mask[position[0]] >= 0:
            lane, count = inner.mask[position[0]], vector_type(inner.v1).num_elements
            return (inner.v1, (lane,)) if lane < count else (inner.v2, (lane - count,))
    return None


@folds(vector.ExtractOp)
def _extract(op: vector.ExtractOp, constants: Constants) -> Folded:
    if folded := _make_position_static(op, op.source) or _unchanged(op) or _rearranged(op, constants[0]):
        return folded
    if not _is_exact(op, op.source, op.result):
        return None
    source: Value = op.source
    position = op.static_position
    span = _span(vector_type(source).shape, position)
    if words := _words(constants[0]):
        return from_words(op.result.type, words[span])
    if isinstance(whole := source.owner, vector.FromElementsOp) and not dimensions(op.result.type):
        return whole.elements[int(span.start)]
    visited = {source}  # a graph region may hold a cycle
    while source.type is not op.result.type and (earlier := _earlier_source(source, position)):
        source, position = earlier
        if source in visited:
            return None
        visited.add(source)
    if source.type is op.result.type:
        return source
    return None if source is op.source else _set_position(op, [source], position)


@folds(vector.InsertOp)
def _insert(op: vector.InsertOp, constants: Constants) -> Folded:
    if folded := _make_position_static(op, op.value_to_store, op.dest) or _unchanged(op):
        return folded
    dest = vector_type(op.dest)
    is_small = dest.num_elements <= _LARGEST_COPY and not dest.is_scalable
    if not (is_small and _is_exact(op, op.dest, op.value_to_store) and _words(constants[0]) and _words(constants[1])):
        return None
    words, span = _all_words(constants[1], dest.num_elements), _span(dest.shape, op.static_position)
    words[span] = _all_words(constants[0], span.stop - span.start)
    return from_words(dest, words)


@folds(vector.ExtractStridedSliceOp)
def _extract_slice(op: vector.ExtractStridedSliceOp, constants: Constants) -> Folded:
    if folded := _unchanged(op) or _rearranged(op, constants[0]):
        return folded
    if not (words := _words(constants[0])):
        return None
    shape = vector_type(op.source).shape
    ranges = [range(offset, offset + size) for offset, size in zip(op.offsets, op.sizes, strict=True)]
    spans = (_span(shape, position) for position in itertools.product(*ranges))
    return from_words(op.result.type, [word for span in spans for word in words[span]])


@folds(vector.InsertStridedSliceOp)
def _insert_slice(op: vector.InsertStridedSliceOp, constants: Constants) -> Folded:
    return _unchanged(op)


@folds(vector.ShuffleOp)
def _shuffle(op: vector.ShuffleOp, constants: Constants) -> Folded:
    first, second = vector_type(op.v1).shape, vector_type(op.v2).shape
    if not first:
        return None
    for operand, start, count in ((op.v1, 0, first[0]), (op.v2, first[0], second[0])):
        if len(op.mask) == count and op.mask == tuple(range(start, start + count)):
            return operand
    if len(first) > 1 or first[0] + second[0] > _LARGEST_COPY or not all(map(_words, constants)):
        return None
    words = _all_words(constants[0], first[0]) + _all_words(constants[1], second[0])
    return from_words(op.vector.type, [words[max(lane, 0)] for lane in op.mask])


@folds(vector.TransposeOp)
def _transpose(op: vector.TransposeOp, constants: Constants) -> Folded:
    shape = dimensions(op.vector.type)
    moved = [position for position in op.permutation if shape[position] != (1, False)]
    return _rearranged(op, constants[0]) or (_unchanged(op) if moved == sorted(moved) else None)


@folds(vector.ShapeCastOp)
def _shape_cast(op: vector.ShapeCastOp, constants: Constants) -> Folded:
    if folded := _unchanged(op) or skip_same_op(op) or _rearranged(op, constants[0]):
        return folded
    return from_words(op.result.type, words) if (words := _words(constants[0])) else None


@folds(vector.BitCastOp)
def _bitcast(op: vector.BitCastOp, constants: Constants) -> Folded:
    return _unchanged(op) or skip_same_op(op)


@folds(vector.MultiDimReductionOp)
def _multi_reduction(op: vector.MultiDimReductionOp, constants: Constants) -> Folded:
    """With no dimension to reduce, the source is only combined with `acc`."""
    kind, start = BY_COMBINING_KIND.get((op.kind, False)), uniform(constants[1])
    if kind is None or not isinstance(start, IntegerAttr) or is_masked(op):
        return None
    return _unchanged(op) if start.signed_value == kind.identity_for(start.type) else None


def _can_stand_for(source: Type, cast: Type) -> bool:
    if isinstance(source, MemRefType) and isinstance(cast, MemRefType):
        return has_unit_stride(source) or not has_unit_stride(cast)
    return refines(source, cast)


@folds(vector.LoadOp, vector.StoreOp, vector.MaskedLoadOp, vector.MaskedStoreOp)
def _skip_cast_of_base(op: Any, constants: Constants) -> Folded:
    inner = op.base.defining_op
    if inner is None or inner.OPERATION_NAME not in ("memref.cast", "tensor.cast"):
        return None
    if not _can_stand_for(inner.operands[0].type, op.base.type):
        return None
    op.set_operand(op.operands.index(op.base), inner.operands[0])
    return cast(Folded, op.results)


def _mark_in_bounds(op: Transfer) -> Folded:
    """A broadcast dimension is in bounds once all the others are."""
    results, shape = op.permutation_map.results, cast(ShapedType, op.base.type).shape
    known = list(op.in_bounds)
    for position, (result, lanes) in enumerate(zip(results, dimensions(transferred(op).type), strict=False)):
        if isinstance(result, AffineDim) and not lanes.is_scalable:
            start = constant_int(op.indices[result.position])
            known[position] |= start is not None and 0 <= start <= shape[result.position] - lanes.size
    if all(is_known or result is BROADCAST for is_known, result in zip(known, results, strict=True)):
        known = [True] * len(known)
    if tuple(known) == op.in_bounds:
        return None
    op.attributes["in_bounds"] = ArrayAttr(map(BoolAttr, known))
    return op.results


@folds(vector.TransferReadOp)
def _read(op: vector.TransferReadOp, constants: Constants) -> Folded:
    write = op.base.owner
    if isinstance(write, vector.TransferWriteOp) and have_one_location(op, write) and all(op.in_bounds):
        return write.value_to_store
    return _mark_in_bounds(op) or _skip_cast_of_base(op, constants)


@folds(vector.TransferWriteOp)
def _write(op: vector.TransferWriteOp, constants: Constants) -> Folded:
    if (marked := _mark_in_bounds(op)) is not None:
        return marked
    if not op.results:
        return _skip_cast_of_base(op, constants)
    read = op.value_to_store.owner
    is_copy_in_place = isinstance(read, vector.TransferReadOp) and read.base is op.base and have_one_location(op, read)
    return op.base if is_copy_in_place else None
