"""linalg.pack and linalg.unpack."""

from collections.abc import Sequence
from typing import TypeAlias

from ods_dialects import linalg
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.static_values import Mixed, constant_int, mixed, with_constants
from odsc.dialects.linalg.bodies import element_type
from odsc.dialects.linalg.structured import inputs_and_inits, is_structured, shape_of
from odsc.rounding import ceil_div
from odsgen.ir import DYNAMIC, RankedTensorType, Speculatability, Value, hooks_of, support
from odsgen.ir.rewrite import Rewriter
from odsgen.ir.shapes import could_be_equal

RelayoutOp: TypeAlias = linalg.PackOp | linalg.UnPackOp


def tiles(op: RelayoutOp) -> list[Mixed]:
    return mixed(op.static_inner_tiles, op.inner_tiles)


def unpacked_and_packed(op: RelayoutOp) -> tuple[Value, Value]:
    return (op.source, op.dest) if op.OPERATION_NAME == "linalg.pack" else (op.dest, op.source)


def outer_order(op: RelayoutOp) -> Sequence[int]:
    """For each outer dimension of the packed tensor, the unpacked one that it comes from."""
    return op.outer_dims_perm or tuple(range(len(shape_of(unpacked_and_packed(op)[0]))))


def packed_shape(op: RelayoutOp) -> list[int]:
    """As far as the unpacked type and the static tile sizes tell."""
    counts = list(shape_of(unpacked_and_packed(op)[0]))
    for dimension, tile in zip(op.inner_dims_pos, op.static_inner_tiles, strict=True):
        counts[dimension] = DYNAMIC if DYNAMIC in (counts[dimension], tile) else ceil_div(counts[dimension], tile)
    return [*(counts[dimension] for dimension in outer_order(op)), *op.static_inner_tiles]


def has_partial_tile(op: linalg.PackOp) -> bool:
    """Whether the sizes that are known show that some tile sticks out of the source."""
    counts = dict(zip(outer_order(op), shape_of(op.dest), strict=False))
    for dimension, tile in zip(op.inner_dims_pos, tiles(op), strict=True):
        size, divisor = shape_of(op.source)[dimension], constant_int(tile) or counts[dimension]
        if DYNAMIC not in (size, divisor) and (size % divisor if divisor else size):
            return True
    return False


def _is_padded(op: RelayoutOp) -> bool:
    return getattr(op, "padding_value", None) is not None


def _are_distinct_dimensions(dimensions: Sequence[int], rank: int) -> bool:
    return len(set(dimensions) & set(range(rank))) == len(dimensions)


@implements(hooks_of("linalg.unpack").verify)
def verify_relayout(op: RelayoutOp, /) -> None:
    static_tiles = op.static_inner_tiles
    if static_tiles.count(DYNAMIC) != len(op.inner_tiles):
        raise op.error(f"expected {static_tiles.count(DYNAMIC)} dynamic tile values")
    if 0 in map(constant_int, tiles(op)):
        raise op.error("invalid zero tile factor")
    unpacked, packed = unpacked_and_packed(op)
    rank, shape = len(shape_of(unpacked)), shape_of(packed)
    for name in ("inner_dims_pos", "outer_dims_perm"):
        if not _are_distinct_dimensions(getattr(op, name), rank):
            raise op.error(f"invalid {name} vector")
    if len(op.outer_dims_perm) not in (0, rank):
        raise op.error("outer_dims_perm must be a permutation or empty")
    if len(static_tiles) > rank:
        raise op.error("tiling factors must be less than or equal to the input rank for pack or output rank for unpack")
    if len(static_tiles) != len(op.inner_dims_pos):
        raise op.error("tiling factors must equal the number of dimensions to tile")
    if len(shape) != (packed_rank := rank + len(static_tiles)):
        raise op.error(f"packed rank != (unpacked rank + num tiling factors), got {len(shape)} != {packed_rank}")
    if shape[rank:] != static_tiles:
        raise op.error("mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type")
    if not could_be_equal(expected := packed_shape(op), shape):
        type = RankedTensorType(expected, element_type(unpacked.type))
        raise op.error(f"expected '{type}' for the packed domain value, got '{packed.type}'")


@implements(linalg.PackOp.verify)
def verify_pack(op: linalg.PackOp, /) -> None:
    verify_relayout(op)
    padding, element = op.padding_value, element_type(op.source.type)
    if padding is not None and padding.type is not element:
        raise op.op_error(f"expected padding_value has '{element}' but got: '{padding.type}'")
    if padding is None and has_partial_tile(op):
        raise op.op_error(
            "invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set"
        )


@implements(hooks_of("linalg.pack", "linalg.unpack").get_speculatability)
def relayout_speculatability(op: RelayoutOp, /) -> Speculatability:
    """A partial tile with no padding is undefined, and only static sizes rule it out."""
    is_safe = _is_padded(op) or not op.inner_tiles
    return Speculatability.Speculatable if is_safe else Speculatability.NotSpeculatable


def _layout(op: RelayoutOp) -> tuple[object, ...]:
    return op.inner_dims_pos, outer_order(op), with_constants(tiles(op))


def _undo(op: RelayoutOp, inverse: type[RelayoutOp], rewriter: Rewriter) -> bool:
    inner = op.source.owner
    if not isinstance(inner, inverse) or inner.source.type is not op.dest.type or _layout(inner) != _layout(op):
        return False
    if _is_padded(op) or _is_padded(inner):
        return False
    rewriter.replace(op, inner.source)
    return True


@implements(linalg.PackOp.canonicalize)
def simplify_pack(op: linalg.PackOp, rewriter: Rewriter, /) -> bool:
    if _undo(op, linalg.UnPackOp, rewriter):
        return True
    tiled_sizes = [shape_of(op.source)[dimension] for dimension in op.inner_dims_pos]
    if op.padding_value is None or op.inner_tiles or DYNAMIC in tiled_sizes or has_partial_tile(op):
        return False
    op.set_operands([op.source, op.dest])
    op.attributes["operandSegmentSizes"] = support.sizes(1, 1, 0, 0)
    return True


@implements(linalg.UnPackOp.canonicalize)
def simplify_unpack(op: linalg.UnPackOp, rewriter: Rewriter, /) -> bool:
    """It overwrites all of its destination, so what a structured op put there does not matter."""
    if _undo(op, linalg.PackOp, rewriter):
        return True
    if (producer := op.dest.defining_op) is None or not is_structured(producer):
        return False
    op.set_operand(1, inputs_and_inits(producer)[1][op.dest.index])
    return True
