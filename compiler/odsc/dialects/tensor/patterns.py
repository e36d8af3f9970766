"""tensor's canonicalization patterns. Most move what is constant from operands into types, or see through casts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from ods_dialects import arith, tensor
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.region_rewrites import recreate
from odsc.dialects._utils.reshapes import Groups, collapsed_shape, find_groups, merge_with_producer, reassociation
from odsc.dialects._utils.sizes import common_shape, with_constant_sizes
from odsc.dialects._utils.slices import Window, out_of_bounds, window
from odsc.dialects._utils.static_values import fold_into_static, mixed, split
from odsc.dialects._utils.tensors import pick, refines
from odsc.dialects.tensor.shapes import (
    cast_to,
    concatenated_type,
    kept_dims,
    known_sizes,
    more_static,
    padded_shape,
    tensor_type,
)
from odsgen.ir import (
    DYNAMIC,
    DenseArrayAttr,
    InsertionPoint,
    Operation,
    OpResult,
    RankedTensorType,
    TensorType,
    Value,
    effects,
    i64,
    index,
    is_implemented,
    support,
)
from odsgen.ir.interfaces import DestinationStyleOpInterface
from odsgen.ir.rewrite import Rewriter
from odsgen.ir.shapes import could_be_equal, have_compatible_shapes

if TYPE_CHECKING:
    from odsc.dialects._utils.slices import TensorSliceOp

PATTERNS = Patterns()


def replace_through_cast(op: Operation, new: Operation, rewriter: Rewriter) -> bool:
    """Users keep the type that they had."""
    new.attributes = op.attributes | new.attributes
    rewriter.replace(op, cast_to(new.result, op.result.type))
    return True


@PATTERNS.on(tensor.CastOp)
def merge_casts(op: tensor.CastOp, rewriter: Rewriter) -> bool:
    """Only if the type in the middle asserts no size that the other two lack."""
    if not isinstance(inner := op.source.owner, tensor.CastOp):
        return False
    first, middle, last = (cast(TensorType, value.type) for value in (inner.source, op.source, op.dest))
    if not have_compatible_shapes(first, middle, last):
        return False
    outer = [type.shape for type in (first, last) if type.has_rank]
    if middle.has_rank and (not outer or common_shape(middle.shape, *outer) != common_shape(*outer)):
        return False
    op.set_operand(0, inner.source)
    return True


@PATTERNS.on(tensor.BitcastOp)
def merge_bitcasts(op: tensor.BitcastOp, rewriter: Rewriter) -> bool:
    inner = op.source.owner
    if not isinstance(inner, tensor.BitcastOp) or not have_compatible_shapes(inner.source.type, op.dest.type):
        return False
    op.set_operand(0, inner.source)
    return True


@PATTERNS.on(tensor.EmptyOp, tensor.GenerateOp)
def make_static_shape(op: Operation, rewriter: Rewriter) -> bool:
    type, sizes = with_constant_sizes(tensor_type(op.result), op.operands)
    return type is not op.result.type and replace_through_cast(op, recreate(op, sizes, [type]), rewriter)


@PATTERNS.on(tensor.CastOp)
def make_empty_of_cast_type(op: tensor.CastOp, rewriter: Rewriter) -> bool:
    inner = op.source.owner
    if not isinstance(inner, tensor.EmptyOp) or not refines(op.dest.type, op.source.type):
        return False
    sizes = zip(tensor_type(op.dest).shape, mixed(tensor_type(op.source).shape, inner.dynamic_sizes), strict=True)
    rewriter.replace(op, tensor.EmptyOp(op.dest.type, [cast(Value, size) for known, size in sizes if known == DYNAMIC]))
    return True


@PATTERNS.on(tensor.DimOp)
def measure_earlier_tensor(op: tensor.DimOp, rewriter: Rewriter) -> bool:
    """A cast keeps the sizes, and the result of an op in destination style has those of its init."""
    inner = op.source.owner
    if isinstance(inner, tensor.CastOp):
        earlier = inner.source
    elif isinstance(inner, DestinationStyleOpInterface) and is_implemented(type(inner).get_dps_inits_mutable):
        earlier = inner.get_dps_inits_mutable()[cast(OpResult, op.source).index]
    else:
        return False
    if not isinstance(earlier.type, TensorType) or (earlier.type.has_rank and not earlier.type.rank):
        return False
    op.set_operand(0, earlier)
    return True


@PATTERNS.on(tensor.DimOp)
def measure_from_shape_operand(op: tensor.DimOp, rewriter: Rewriter) -> bool:
    if not isinstance(inner := op.source.owner, tensor.ReshapeOp):
        return False
    size = tensor.ExtractOp(inner.shape, [op.index]).result
    rewriter.replace(op, size if size.type is index else arith.IndexCastOp(index, size))
    return True


@PATTERNS.on(tensor.ExtractOp)
def extract_before_cast(op: tensor.ExtractOp, rewriter: Rewriter) -> bool:
    inner = op.tensor.owner
    if not isinstance(inner, tensor.CastOp) or not isinstance(inner.source.type, RankedTensorType):
        return False
    op.set_operand(0, inner.source)
    return True


@PATTERNS.on(tensor.ExtractOp)
def compute_generated_element(op: tensor.ExtractOp, rewriter: Rewriter) -> bool:
    """Not if the body reads memory, which may have changed since."""
    if not isinstance(inner := op.tensor.owner, tensor.GenerateOp) or not effects.is_memory_effect_free(inner):
        return False
    body = inner.body.entry
    mapping: dict[Value, Value] = dict(zip(body.arguments, op.indices, strict=True))
    for each in body.operations[:-1]:
        InsertionPoint.current().insert(each.clone(mapping))
    (element,) = body.terminator.operands
    rewriter.replace(op, mapping.get(element, element))
    return True


@PATTERNS.on(tensor.ExtractSliceOp)
def extract_static_window(op: tensor.ExtractSliceOp, rewriter: Rewriter) -> bool:
    source, lists = more_static(op.source), window(op).with_constants()
    static, dynamic = lists.split()
    if (source is op.source and lists == window(op)) or out_of_bounds(tensor_type(source).shape, *static):
        return False
    type = _slice_type(op, op.result, static[1])
    return replace_through_cast(op, tensor.ExtractSliceOp(type, source, *dynamic, *static), rewriter)


@PATTERNS.on(tensor.CastOp)
def extract_slice_of_cast_type(op: tensor.CastOp, rewriter: Rewriter) -> bool:
    inner = op.source.owner
    if not isinstance(inner, tensor.ExtractSliceOp) or not refines(op.dest.type, op.source.type):
        return False
    static, dynamic = _window_of_shape(inner, tensor_type(op.dest).shape).split()
    if out_of_bounds(tensor_type(inner.source).shape, *static):
        return False
    rewriter.replace(op, tensor.ExtractSliceOp(op.dest.type, inner.source, *dynamic, *static))
    return True


def _window_of_shape(op: TensorSliceOp, shape: Sequence[int]) -> Window:
    """The op's window, given that its slice has this shape."""
    lists = window(op)
    for axis, size in zip(kept_dims(op), shape, strict=True):
        if size != DYNAMIC:
            lists.sizes[axis] = size
    return lists


def _slice_type(op: TensorSliceOp, part: Value, sizes: Sequence[int]) -> RankedTensorType:
    return tensor_type(part).with_shape(sizes[axis] for axis in kept_dims(op))


@PATTERNS.on(tensor.InsertSliceOp, tensor.ParallelInsertSliceOp)
def insert_static_window(op: tensor.InsertSliceOp | tensor.ParallelInsertSliceOp, rewriter: Rewriter) -> bool:
    source, dest = more_static(op.source), more_static(op.dest)
    lists = _window_of_shape(op, tensor_type(source).shape).with_constants()
    static, dynamic = lists.split()
    type = _slice_type(op, source, static[1])
    if (dest is op.dest and lists == window(op)) or out_of_bounds(tensor_type(dest).shape, *static):
        return False
    if isinstance(op, tensor.InsertSliceOp):
        return replace_through_cast(op, tensor.InsertSliceOp(cast_to(source, type), dest, *dynamic, *static), rewriter)
    # The terminator that holds the op may hold nothing else.
    if type is not source.type:
        combiner = cast(Operation, op.parent)
        if combiner.regions[0].contains(source.defining_op or combiner):
            return False
        source = cast_to(source, type)
        cast(Operation, source.owner).move_before(combiner)
    new = tensor.ParallelInsertSliceOp(source, dest, *dynamic, *static)
    new.attributes = op.attributes | new.attributes
    rewriter.erase(op)
    return True


@PATTERNS.on(tensor.PadOp)
def pad_static_amounts(op: tensor.PadOp, rewriter: Rewriter) -> bool:
    source, result = more_static(op.source), tensor_type(op.result)
    static_low, low = fold_into_static(op.static_low, op.low, minimum=0)
    static_high, high = fold_into_static(op.static_high, op.high, minimum=0)
    shape = padded_shape(tensor_type(source).shape, static_low, static_high)
    is_valid = could_be_equal(shape, result.shape) and all(size == DYNAMIC or size >= 0 for size in shape)
    if (source, *low, *high) == tuple(op.operands) or not is_valid:
        return False
    attributes = op.attributes | {
        "static_low": DenseArrayAttr(i64, static_low),
        "static_high": DenseArrayAttr(i64, static_high),
        "operandSegmentSizes": support.sizes(1, low, high),
    }
    type = result.with_shape(common_shape(shape, result.shape))
    return replace_through_cast(op, recreate(op, [source, *low, *high], [type], attributes), rewriter)


@PATTERNS.on(tensor.PadOp)
def cast_instead_of_no_padding(op: tensor.PadOp, rewriter: Rewriter) -> bool:
    source, result = tensor_type(op.source), tensor_type(op.result)
    if op.nofold or any((*op.static_low, *op.static_high)) or source.element_type is not result.element_type:
        return False
    rewriter.replace(op, cast_to(op.source, result))
    return True


@PATTERNS.on(tensor.ConcatOp)
def concatenate_to_static_shape(op: tensor.ConcatOp, rewriter: Rewriter) -> bool:
    result = tensor_type(op.result)
    inferred = concatenated_type(op.dim, list(map(tensor_type, op.inputs)))
    type = result.with_shape(common_shape(inferred.shape, result.shape))
    return type is not result and replace_through_cast(op, tensor.ConcatOp(type, op.dim, op.inputs), rewriter)


@PATTERNS.on(tensor.ConcatOp)
def cast_single_input(op: tensor.ConcatOp, rewriter: Rewriter) -> bool:
    if len(op.inputs) != 1:
        return False
    rewriter.replace(op, cast_to(op.inputs[0], op.result.type))
    return True


@PATTERNS.on(tensor.CollapseShapeOp, tensor.ExpandShapeOp)
def merge_reshapes(op: tensor.CollapseShapeOp | tensor.ExpandShapeOp, rewriter: Rewriter) -> bool:
    if not isinstance(inner := op.src.owner, type(op)):
        return False
    merge_with_producer(op, inner, collapses=isinstance(op, tensor.CollapseShapeOp))
    return True


@PATTERNS.on(tensor.CollapseShapeOp, tensor.ExpandShapeOp)
def merge_opposite_reshapes(op: tensor.CollapseShapeOp | tensor.ExpandShapeOp, rewriter: Rewriter) -> bool:
    inner, type = op.src.owner, tensor_type(op.result)
    if not isinstance(inner, tensor.CollapseShapeOp | tensor.ExpandShapeOp) or isinstance(inner, op.__class__):
        return False
    shape = tensor_type(inner.src).shape
    if len(shape) > type.rank and (groups := _groups_of_both(inner, op)) is not None:
        rewriter.replace(op, tensor.CollapseShapeOp(type, inner.src, groups))
        return True
    sizes = type.shape if type.has_static_shape else known_sizes(op.result)
    if len(shape) < type.rank and sizes is not None and (groups := find_groups(shape, type.shape)) is not None:
        static, dynamic = split(sizes)
        rewriter.replace(op, tensor.ExpandShapeOp(type, inner.src, groups, dynamic, static))
        return True
    return False


def _groups_of_both(
    first: tensor.CollapseShapeOp | tensor.ExpandShapeOp, second: tensor.CollapseShapeOp | tensor.ExpandShapeOp
) -> Groups | None:
    """The one collapse that does what two opposite reshapes do."""
    source, result = tensor_type(first.src).shape, tensor_type(second.result).shape
    if (groups := find_groups(result, source)) is not None:
        return groups
    before, after = reassociation(first), reassociation(second)
    if isinstance(first, tensor.ExpandShapeOp):
        groups = [[axis for axis, parts in enumerate(before) if set(parts) <= set(merged)] for merged in after]
    else:
        groups = []
        for merged, parts in zip(before, after, strict=True):
            found = find_groups(pick(result, parts), pick(source, merged)) or []
            groups += [[merged[position] for position in group] for group in found]
    is_whole = all(groups) and sum(map(len, groups)) == len(source)
    return groups if is_whole and collapsed_shape(source, groups) == list(result) else None


@PATTERNS.on(tensor.CollapseShapeOp)
def collapse_before_cast(op: tensor.CollapseShapeOp, rewriter: Rewriter) -> bool:
    source, groups = more_static(op.src), reassociation(op)
    if source is op.src or not groups:
        return False
    type = tensor_type(op.result).with_shape(collapsed_shape(tensor_type(source).shape, groups))
    return replace_through_cast(op, tensor.CollapseShapeOp(type, source, groups), rewriter)


@PATTERNS.on(tensor.ExpandShapeOp)
def expand_before_cast(op: tensor.ExpandShapeOp, rewriter: Rewriter) -> bool:
    """Where the output shape has constants that give the sizes that the cast dropped."""
    source, result, groups = more_static(op.src), tensor_type(op.result), reassociation(op)
    shape, sizes = fold_into_static(op.static_output_shape, op.output_shape, minimum=0)
    fits = tuple(collapsed_shape(shape, groups)) == tensor_type(source).shape and could_be_equal(shape, result.shape)
    if source is op.src or not fits or any(DYNAMIC < size < 0 for size in shape):
        return False
    expanded = tensor.ExpandShapeOp(result.with_shape(shape), source, groups, sizes, shape)
    return replace_through_cast(op, expanded, rewriter)


@PATTERNS.on(tensor.CollapseShapeOp, tensor.ExpandShapeOp)
def make_in_final_shape(op: tensor.CollapseShapeOp | tensor.ExpandShapeOp, rewriter: Rewriter) -> bool:
    inner, type = op.src.owner, tensor_type(op.result)
    if isinstance(inner, tensor.FromElementsOp) and type.has_static_shape:
        rewriter.replace(op, tensor.FromElementsOp(type, inner.elements))
    elif isinstance(inner, tensor.SplatOp) and type.has_static_shape:
        rewriter.replace(op, tensor.SplatOp(type, inner.input, ()))
    else:
        return False
    return True
