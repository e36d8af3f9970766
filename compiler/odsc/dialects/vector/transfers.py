"""Syntax, verifiers and effects of `vector.transfer_read` and `vector.transfer_write`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ods_dialects import vector
from odsc.dialects._utils.access_syntax import print_trailing_operands
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects._utils.syntax import write
from odsc.dialects.vector.types import Dimension, dimensions, is_masked, vector_of, vector_type
from odsgen.ir import (
    AffineConstant,
    AffineDim,
    AffineMap,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    BoolAttr,
    Diagnostic,
    MemRefType,
    Parser,
    Printer,
    RankedTensorType,
    ShapedType,
    Type,
    Value,
    VectorType,
    i1,
    index,
    support,
)
from odsgen.ir.effects import EffectInstance, Speculatability
from odsgen.ir.syntax.scopes import UnresolvedOperand

Transfer = vector.TransferReadOp | vector.TransferWriteOp

BROADCAST = AffineConstant(0)  # as a result of a permutation map


def transferred(op: Transfer) -> Value:
    return op.vector if isinstance(op, vector.TransferReadOp) else op.value_to_store


def minor_identity(dims: int, results: int) -> AffineMap:
    return AffineMap(dims, 0, map(AffineDim, range(max(dims - results, 0), dims)))


def transfer_rank(base: ShapedType, type: VectorType) -> int:
    """The dimensions of the vector that are not those of the base's elements."""
    return type.rank - len(dimensions(base.element_type))


def mask_type(type: VectorType, map: AffineMap) -> VectorType:
    """A mask has the base's order of dimensions, and lacks those that are broadcast."""
    pairs = zip(map.results, dimensions(type), strict=False)
    by_position = {result.position: each for result, each in pairs if isinstance(result, AffineDim)}
    return vector_of([by_position[position] for position in sorted(by_position)] or [Dimension(1)], i1)


def have_one_location(first: Transfer, second: Transfer) -> bool:
    """Whether both move the same lanes at the same indices, of bases that the caller relates."""
    if any(op.mask is not None or is_masked(op) for op in (first, second)):
        return False
    have_one_type = transferred(first).type is transferred(second).type
    return have_one_type and first.indices == second.indices and first.permutation_map == second.permutation_map


class _Tail(NamedTuple):
    """What both ops have from their mask on."""

    mask: list[Value]
    attributes: dict[str, Attribute]
    base: ShapedType
    vector: VectorType


def _parse_tail(parser: Parser, *, is_read: bool) -> _Tail:
    mask = parser.operand() if parser.accept(",") else None
    attributes, at = parser.attr_dict(), parser.mark()
    parser.expect(":")
    types = parser.types()
    if len(types) != 2:
        raise parser.error("requires two types", at)
    base, type = types if is_read else reversed(types)
    if not isinstance(type, VectorType) and (not is_read or isinstance(base, MemRefType | RankedTensorType)):
        raise parser.error("requires vector type", at)
    if not isinstance(base, MemRefType | RankedTensorType) or not isinstance(type, VectorType):
        raise parser.error("requires memref or ranked tensor type", at)
    if "permutation_map" not in attributes:
        if base.rank < transfer_rank(base, type):
            raise parser.error("expected a custom permutation_map when rank(source) != rank(destination)", at)
        attributes["permutation_map"] = AffineMapAttr(minor_identity(base.rank, transfer_rank(base, type)))
    if not isinstance(map := attributes["permutation_map"], AffineMapAttr):
        raise parser.error("expected 'permutation_map' to be an affine map", at)
    attributes.setdefault("in_bounds", ArrayAttr([BoolAttr(False)] * len(map.value.results)))
    masks = [] if mask is None else [_resolve_mask(parser, mask, base, type, map.value, at)]
    return _Tail(masks, attributes, base, type)


def _resolve_mask(
    parser: Parser, mask: UnresolvedOperand, base: ShapedType, type: VectorType, map: AffineMap, types_at: int
) -> Value:
    if isinstance(base.element_type, VectorType):
        raise parser.error("does not support masks with vector element type", mask)
    if type.rank != len(map.results):
        raise parser.error("expected the same rank for the vector and the results of the permutation map", types_at)
    return parser.resolve(mask, mask_type(type, map))


@implements(vector.TransferReadOp.parse)
def parse_read(parser: Parser, /) -> vector.TransferReadOp:
    base, indices = parser.operand(), parser.operands("[")
    parser.expect(",")
    padding = parser.operand()
    tail = _parse_tail(parser, is_read=True)
    tail.attributes["operandSegmentSizes"] = support.sizes(1, indices, 1, tail.mask)
    types = [tail.base, *[index] * len(indices), tail.base.element_type]
    operands = parser.resolve_all([base, *indices, padding], types)
    return vector.TransferReadOp.create([*operands, *tail.mask], [tail.vector], tail.attributes)


@implements(vector.TransferWriteOp.parse)
def parse_write(parser: Parser, /) -> vector.TransferWriteOp:
    value = parser.operand()
    parser.expect(",")
    base, indices = parser.operand(), parser.operands("[")
    tail = _parse_tail(parser, is_read=False)
    tail.attributes["operandSegmentSizes"] = support.sizes(1, 1, indices, tail.mask)
    operands = parser.resolve_all([value, base, *indices], [tail.vector, tail.base, *[index] * len(indices)])
    results = [tail.base] if isinstance(tail.base, RankedTensorType) else []
    return vector.TransferWriteOp.create([*operands, *tail.mask], results, tail.attributes)


def _print(op: Transfer, printer: Printer, leading: list[Value], trailing: list[Value], types: list[Type]) -> None:
    write(printer, " ", [*leading, op.base], "[", op.indices, "]")
    print_trailing_operands(printer, [*trailing, *support.listed(op.mask)])
    map, elided = op.permutation_map, ["operandSegmentSizes"]
    if map == minor_identity(map.num_dims, len(map.results)):
        elided.append("permutation_map")
    if not any(op.in_bounds):
        elided.append("in_bounds")
    printer.attr_dict(op.attributes, elided)
    write(printer, " : ", types)


@implements(vector.TransferReadOp.print)
def print_read(op: vector.TransferReadOp, printer: Printer, /) -> None:
    _print(op, printer, [], [op.padding], [op.base.type, op.vector.type])


@implements(vector.TransferWriteOp.print)
def print_write(op: vector.TransferWriteOp, printer: Printer, /) -> None:
    _print(op, printer, [op.value_to_store], [], [op.value_to_store.type, op.base.type])


def _verified_base(op: Transfer) -> ShapedType:
    if not isinstance(base := op.base.type, MemRefType | RankedTensorType):
        raise op.op_error("requires source to be a memref or ranked tensor type")
    if len(op.indices) != base.rank:
        raise op.op_error(f"requires {base.rank} indices")
    return base


def _minor_bits(type: Type) -> int:
    """Those of a scalar, or of a vector's last dimension."""
    if not isinstance(type, VectorType):
        return bit_width(type)
    return bit_width(type.element_type) * (type.shape[-1] if type.rank else 1)


def _verify_shapes(op: Transfer, base: ShapedType) -> None:
    type, element, map = vector_type(transferred(op)), base.element_type, op.permutation_map
    if "masked" in op.attributes:
        raise op.op_error("masked attribute has been removed. Use in_bounds instead.")
    if _minor_bits(element) and _minor_bits(type) % _minor_bits(element):
        unit = "minor 1-D vector of the source" if isinstance(element, VectorType) else "source element type"
        raise op.op_error(
            f"requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the {unit}"
        )
    if transfer_rank(base, type) < 0:
        raise op.op_error("requires source vector element and vector result ranks to match.")
    if len(map.results) != transfer_rank(base, type):
        raise op.op_error("requires a permutation_map with result dims of the same rank as the vector type")
    if op.mask is not None and isinstance(element, VectorType):
        raise op.op_error("does not support masks with vector element type")
    if map.num_symbols:
        raise op.op_error("requires permutation_map without symbols")
    if map.num_dims != base.rank:
        raise op.op_error("requires a permutation_map with input dims of the same rank as the source type")
    if op.mask is not None and op.mask.type is not (inferred := mask_type(type, map)):
        raise op.op_error(f"inferred mask type ('{inferred}') and mask operand type ('{op.mask.type}') don't match")
    if len(op.in_bounds) != len(map.results):
        raise op.op_error(
            "expects the in_bounds attr of same rank as permutation_map results: "
            f"{AffineMapAttr(map)} vs inBounds of size: {len(op.in_bounds)}"
        )


def _verify_permutation(op: Transfer) -> None:
    results = op.permutation_map.results
    for position, result in enumerate(results):
        if result is not BROADCAST and not isinstance(result, AffineDim):
            raise op.op_error(
                "requires a projected permutation_map (at most one dim or the zero constant can appear in each result)"
            )
        if result is not BROADCAST and result in results[:position]:
            raise op.op_error("requires a permutation_map that is a permutation (found one dim used more than once)")


def _may_be_lane(type: Type) -> bool:
    try:
        VectorType((1,), type).verify()
    except Diagnostic:
        return False
    return True


@implements(vector.TransferReadOp.verify)
def verify_read(op: vector.TransferReadOp, /) -> None:
    base, padding = _verified_base(op), op.padding.type
    _verify_shapes(op, base)
    if isinstance(base.element_type, VectorType):
        if padding is not base.element_type:
            raise op.op_error("requires source element type and padding type to match.")
    elif not _may_be_lane(padding):
        raise op.op_error("requires valid padding vector elemental type")
    elif padding is not base.element_type:
        raise op.op_error("requires formal padding and source of the same elemental type")
    _verify_permutation(op)


@implements(vector.TransferWriteOp.verify)
def verify_write(op: vector.TransferWriteOp, /) -> None:
    base = _verified_base(op)
    if BROADCAST in op.permutation_map.results:
        raise op.op_error("should not have broadcast dimensions")
    _verify_shapes(op, base)
    _verify_permutation(op)


@implements(vector.TransferReadOp.get_effects, vector.TransferWriteOp.get_effects)
def effects(op: Transfer, /) -> Iterable[EffectInstance]:
    if not isinstance(op.base.type, MemRefType):
        return []
    return [EffectInstance("read" if isinstance(op, vector.TransferReadOp) else "write", op.base)]


@implements(vector.TransferReadOp.get_speculatability, vector.TransferWriteOp.get_speculatability)
def speculatability(op: Transfer, /) -> Speculatability:
    return Speculatability.NotSpeculatable if isinstance(op.base.type, MemRefType) else Speculatability.Speculatable


@implements(vector.TransferReadOp.get_dps_inits_mutable, vector.TransferWriteOp.get_dps_inits_mutable)
def destinations(op: Transfer, /) -> Sequence[Value]:
    return (op.base,) if isinstance(op, vector.TransferWriteOp) else ()
