"""Canonicalization patterns of the vector dialect."""

from typing import cast

from ods_dialects import arith, vector
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.folding import uniform
from odsc.dialects._utils.reductions import BY_COMBINING_KIND
from odsc.dialects._utils.sizes import has_unit_stride
from odsc.dialects._utils.static_values import constant_int, mixed, split
from odsc.dialects.vector.folds import fills_position, repeated_scalar
from odsc.dialects.vector.masking import masked_op
from odsc.dialects.vector.transfers import have_one_location
from odsc.dialects.vector.types import Dimension, can_combine, dimensions, is_masked, mask_of, vector_type
from odsgen.ir import FloatType, IntegerType, MemRefType, Operation, Value, VectorType, element_type_or_self, support
from odsgen.ir.rewrite import Rewriter, constant_value

_MaskedRead = vector.MaskedLoadOp | vector.ExpandLoadOp
_MaskedWrite = vector.MaskedStoreOp | vector.CompressStoreOp

PATTERNS = Patterns()


def _uniform_mask(mask: Value) -> bool | None:
    """Whether all lanes are on, if they are known to agree."""
    lane = uniform(constant_value(mask))
    return None if lane is None else bool(lane.value)


@PATTERNS.on(vector.BroadcastOp)
def merge_broadcasts(op: vector.BroadcastOp, rewriter: Rewriter) -> bool:
    if not isinstance(inner := op.source.owner, vector.BroadcastOp):
        return False
    rewriter.replace(op, vector.BroadcastOp(op.vector.type, inner.source))
    return True


@PATTERNS.on(vector.FromElementsOp)
def broadcast_repeated_element(op: vector.FromElementsOp, rewriter: Rewriter) -> bool:
    if len(set(op.elements)) > 1:
        return False
    rewriter.replace(op, vector.BroadcastOp(op.dest.type, op.elements[0]))
    return True


@PATTERNS.on(vector.ShapeCastOp, vector.TransposeOp, vector.ExtractStridedSliceOp, vector.ShuffleOp)
def rearrange_broadcast_scalar(op: Operation, rewriter: Rewriter) -> bool:
    scalar, *others = set(map(repeated_scalar, op.operands))
    if scalar is None or others:
        return False
    rewriter.replace(op, vector.BroadcastOp(op.result.type, scalar))
    return True


@PATTERNS.on(vector.ExtractOp)
def extract_before_broadcast(op: vector.ExtractOp, rewriter: Rewriter) -> bool:
    inner = op.source.owner
    if not isinstance(inner, vector.BroadcastOp) or not fills_position(op.source, op.static_position, op.result):
        return False
    source, shape = inner.source, dimensions(inner.source.type)
    if isinstance(source.type, VectorType) and not shape:
        return False  # it would trade an op on one dimension, which can be lowered, for one on none
    position = mixed(op.static_position, op.dynamic_position)[vector_type(op.source).rank - len(shape) :]
    if position:
        static, dynamic = split([0 if size == Dimension(1) else at for at, size in zip(position, shape, strict=False)])
        source = vector.ExtractOp(source, dynamic, static).result
    rewriter.replace(op, source if source.type is op.result.type else vector.BroadcastOp(op.result.type, source))
    return True


@PATTERNS.on(vector.TransposeOp)
def merge_transposes(op: vector.TransposeOp, rewriter: Rewriter) -> bool:
    if not isinstance(inner := op.vector.owner, vector.TransposeOp):
        return False
    permutation = [inner.permutation[position] for position in op.permutation]
    rewriter.replace(op, vector.TransposeOp(op.result.type, inner.vector, permutation))
    return True


@PATTERNS.on(vector.CreateMaskOp)
def make_mask_constant(op: vector.CreateMaskOp, rewriter: Rewriter) -> bool:
    sizes = []
    for bound, lanes in zip(map(constant_int, op.operands), dimensions(op.result.type) or [Dimension(1)], strict=True):
        if bound is None or (lanes.is_scalable and bound > 0):
            return False
        sizes.append(min(max(bound, 0), lanes.size))
    rewriter.replace(op, vector.ConstantMaskOp(op.result.type, sizes if all(sizes) else [0] * len(sizes)))
    return True


@PATTERNS.on(vector.MaskOp)
def drop_full_mask(op: vector.MaskOp, rewriter: Rewriter) -> bool:
    if (inner := masked_op(op)) is None or not _uniform_mask(op.mask):
        return False
    inner.move_before(op)
    rewriter.modified(inner)
    rewriter.replace(op, inner)
    return True


@PATTERNS.on(vector.MaskOp)
def select_yielded_value(op: vector.MaskOp, rewriter: Rewriter) -> bool:
    if masked_op(op) is not None or op.passthru is None or not isinstance(type := op.passthru.type, VectorType):
        return False
    yielded = op.mask_region.entry.terminator.operands
    if {*support.types(yielded), *support.types(op.results)} != {type} or len(yielded) != 1:
        return False
    if op.mask.type is not mask_of(op.passthru):
        return False
    rewriter.replace(op, arith.SelectOp(op.mask, yielded[0], op.passthru))
    return True


@PATTERNS.on(vector.MaskedLoadOp, vector.ExpandLoadOp, vector.GatherOp)
def drop_read_of_no_lane(op: _MaskedRead | vector.GatherOp, rewriter: Rewriter) -> bool:
    if _uniform_mask(op.mask) is not False or is_masked(op):
        return False
    rewriter.replace(op, op.pass_thru)
    return True


@PATTERNS.on(vector.MaskedStoreOp, vector.CompressStoreOp, vector.ScatterOp)
def drop_write_of_no_lane(op: _MaskedWrite | vector.ScatterOp, rewriter: Rewriter) -> bool:
    if _uniform_mask(op.mask) is not False or any(result.type is not op.base.type for result in op.results):
        return False
    rewriter.replace(op, [op.base] * len(op.results))
    return True


def _is_plain_access(op: _MaskedRead | _MaskedWrite) -> bool:
    """All lanes are on, and an access with no mask allows this memref."""
    base = cast(MemRefType, op.base.type)
    return bool(_uniform_mask(op.mask)) and vector_type(op.mask).rank == 1 <= base.rank and has_unit_stride(base)


@PATTERNS.on(vector.MaskedLoadOp, vector.ExpandLoadOp)
def load_every_lane(op: _MaskedRead, rewriter: Rewriter) -> bool:
    if not _is_plain_access(op) or op.mask.type is not mask_of(op.result):
        return False
    rewriter.replace(op, vector.LoadOp(op.result.type, op.base, op.indices, alignment=op.alignment))
    return True


@PATTERNS.on(vector.MaskedStoreOp, vector.CompressStoreOp)
def store_every_lane(op: _MaskedWrite, rewriter: Rewriter) -> bool:
    if not _is_plain_access(op) or op.mask.type is not mask_of(op.value_to_store):
        return False
    rewriter.replace(op, vector.StoreOp(op.value_to_store, op.base, op.indices, alignment=op.alignment))
    return True


@PATTERNS.on(vector.TransferWriteOp)
def skip_overwritten_write(op: vector.TransferWriteOp, rewriter: Rewriter) -> bool:
    earlier = op.base.owner
    if not isinstance(earlier, vector.TransferWriteOp) or earlier is op or not have_one_location(op, earlier):
        return False
    op.set_operand(1, earlier.base)
    rewriter.modified(op)
    return True


def _has_arith_op(op: vector.ReductionOp | vector.MultiDimReductionOp) -> bool:
    """A masked op has none, and arith takes no integer with a sign."""
    element = element_type_or_self(op.dest.type)
    has_sign = isinstance(element, IntegerType) and not element.is_signless
    return not is_masked(op) and not has_sign and can_combine(op.kind, element)


def _combine(kind: vector.CombiningKind, lhs: Value, rhs: Value) -> Operation:
    is_float = isinstance(element_type_or_self(lhs.type), FloatType)
    return cast(Operation, BY_COMBINING_KIND[kind, is_float].op(lhs, rhs))


@PATTERNS.on(vector.ReductionOp)
def reduce_one_lane(op: vector.ReductionOp, rewriter: Rewriter) -> bool:
    shape = dimensions(op.vector.type)
    if shape not in ([], [Dimension(1)]) or not _has_arith_op(op):
        return False
    total: Operation = vector.ExtractOp(op.vector, [], [0] * len(shape))
    if op.acc is not None:
        total = _combine(op.kind, total.result, op.acc)
        if "fastmath" in total.INHERENT:
            total.attributes["fastmath"] = op.attributes["fastmath"]
    rewriter.replace(op, total)
    return True


@PATTERNS.on(vector.MultiDimReductionOp)
def reduce_unit_dimensions(op: vector.MultiDimReductionOp, rewriter: Rewriter) -> bool:
    shape = dimensions(op.source.type)
    reduced = (each for position, each in enumerate(shape) if position in op.reduction_dims)
    if any(each != Dimension(1) for each in reduced) or not _has_arith_op(op):
        return False
    if isinstance(op.dest.type, VectorType):
        lanes = vector.ShapeCastOp(op.dest.type, op.source).result
    else:
        lanes = vector.ExtractOp(op.source, [], [0] * len(shape)).result
    rewriter.replace(op, _combine(op.kind, op.acc, lanes))
    return True
