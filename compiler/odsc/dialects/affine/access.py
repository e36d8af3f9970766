"""The ops with affine subscripts: loads, stores, prefetches and DMA."""

from collections.abc import Sequence
from typing import NamedTuple

from ods_dialects import affine
from odsc.dialects._utils.access_syntax import (
    parse_dma_stride,
    parse_memref_type,
    parse_prefetch_hints,
    print_prefetch_hints,
    print_trailing_operands,
)
from odsc.dialects._utils.hooks import implements
from odsc.dialects.affine.maps import Access
from odsc.dialects.affine.scopes import is_valid_dim, scope_of, verify_dims_and_symbols
from odsc.dialects.memref.folds import skip_casts
from odsc.dialects.memref.layouts import memref_type
from odsgen.ir import (
    AffineMapAttr,
    Attribute,
    MemRefType,
    Operation,
    Parser,
    Printer,
    Type,
    UnresolvedOperand,
    Value,
    element_type_or_self,
    hooks_of,
    index,
)
from odsgen.ir.rewrite.folding import Constants, Folded

Load = affine.AffineLoadOp | affine.AffineVectorLoadOp
Store = affine.AffineStoreOp | affine.AffineVectorStoreOp
_STORES = ("affine.store", "affine.vector_store")
_VECTOR_ACCESSES = ("affine.vector_load", "affine.vector_store")
_ACCESSES = hooks_of("affine.load", "affine.store", "affine.prefetch", *_VECTOR_ACCESSES)
_DMA_MAPS = {"affine.dma_start": ("src_map", "dst_map", "tag_map"), "affine.dma_wait": ("tag_map",)}
_DMA_ROLES = {"src_map": "source", "dst_map": "destination", "tag_map": "tag"}


class _Element(NamedTuple):
    """`%buffer[%i + 1, symbol(%n)]`, before the buffer's type is known."""

    buffer: UnresolvedOperand
    map: AffineMapAttr
    indices: list[Value]

    @classmethod
    def parse(cls, parser: Parser) -> "_Element":
        buffer = parser.operand()
        map, indices = parser.affine_map_of_operands()
        return cls(buffer, AffineMapAttr(map), parser.resolve_all(indices, index))

    def operands(self, parser: Parser, type: Type) -> list[Value]:
        return [parser.resolve(self.buffer, type), *self.indices]


def _print_element(printer: Printer, before: str, operands: Sequence[Value], map: Attribute) -> None:
    assert isinstance(map, AffineMapAttr)
    printer.write(before)
    printer.operand(operands[0])
    printer.write("[")
    printer.affine_map_of_operands(map.value, operands[1:])
    printer.write("]")


@implements(_ACCESSES.parse)
def _parse_access(cls: type[Operation], parser: Parser, /) -> Operation:
    stored = None
    if cls.OPERATION_NAME in _STORES:
        stored = parser.operand()
        parser.expect(",")
    element = _Element.parse(parser)
    attributes = parse_prefetch_hints(parser) if cls is affine.AffinePrefetchOp else {}
    attributes.update(parser.attr_dict(), map=element.map)
    buffer_type = parse_memref_type(parser)
    type = buffer_type.element_type
    if cls.OPERATION_NAME in _VECTOR_ACCESSES:
        parser.expect(",")
        type = parser.type()
    operands = element.operands(parser, buffer_type)
    if stored:
        return cls.create([parser.resolve(stored, type), *operands], (), attributes)
    return cls.create(operands, () if cls is affine.AffinePrefetchOp else (type,), attributes)


@implements(_ACCESSES.print)
def print_access(op: Access, printer: Printer, /) -> None:
    if op.OPERATION_NAME in _STORES:
        printer.write(" ")
        printer.operand(op.operands[0])
        _print_element(printer, ", ", op.operands[1:], op.attributes["map"])
    else:
        _print_element(printer, " ", op.operands, op.attributes["map"])
    if isinstance(op, affine.AffinePrefetchOp):
        print_prefetch_hints(printer, op.is_write, op.locality_hint, op.is_data_cache)
    printer.attr_dict(op.attributes, op.INHERENT)
    printer.write(" : ")
    printer.type(op.memref.type)
    if op.OPERATION_NAME in _VECTOR_ACCESSES:
        printer.write(", ")
        printer.type((op.operands if op.OPERATION_NAME in _STORES else op.results)[0].type)


def _verify_indices(op: Operation, indices: Sequence[Value], name: str = "index") -> None:
    for value in indices:
        if not is_valid_dim(value, scope_of(op)):
            raise op.op_error(f"{name} must be a valid dimension or symbol identifier")


def _verify_subscripts(op: Load | Store) -> None:
    map, indices = op.map, op.indices
    if len(map.results) != memref_type(op.memref).rank:
        raise op.op_error("affine map num results must equal memref rank")
    if map.num_inputs != len(indices):
        raise op.op_error("expects as many subscripts as affine map inputs")
    verify_dims_and_symbols(op, indices, map.num_dims)


@implements(affine.AffineLoadOp.verify)
def verify_load(op: affine.AffineLoadOp, /) -> None:
    if op.result.type is not memref_type(op.memref).element_type:
        raise op.op_error("result type must match element type of memref")
    _verify_subscripts(op)


@implements(affine.AffineStoreOp.verify)
def verify_store(op: affine.AffineStoreOp, /) -> None:
    if op.value.type is not memref_type(op.memref).element_type:
        raise op.op_error("value to store must have the same type as memref element type")
    _verify_subscripts(op)


@implements(affine.AffineVectorLoadOp.verify, affine.AffineVectorStoreOp.verify)
def verify_vector_access(op: Load | Store, /) -> None:
    _verify_subscripts(op)
    vector = (op.results or op.operands)[0]
    if element_type_or_self(vector.type) is not memref_type(op.memref).element_type:
        raise op.op_error("requires memref and vector types of the same elemental type")


@implements(affine.AffinePrefetchOp.verify)
def verify_prefetch(op: affine.AffinePrefetchOp, /) -> None:
    if len(op.map.results) != memref_type(op.memref).rank:
        raise op.op_error("affine.prefetch affine map num results must equal memref rank")
    if op.map.num_inputs != len(op.indices):
        raise op.op_error("too few operands")
    _verify_indices(op, op.indices)


@implements(hooks_of("affine.load", "affine.store", "affine.prefetch", *_DMA_MAPS).fold)
def fold_casts_of_buffers(op: Operation, constants: Constants, /) -> Folded:
    return skip_casts(op, 1 if isinstance(op, affine.AffineStoreOp) else 0)


@implements(hooks_of(*_DMA_MAPS).parse)
def _parse_dma(cls: type[Operation], parser: Parser, /) -> Operation:
    names, elements = _DMA_MAPS[cls.OPERATION_NAME], []
    for _ in names:
        elements.append(_Element.parse(parser))
        parser.expect(",")
    count = parser.resolve(parser.operand(), index)
    stride = parse_dma_stride(parser) if cls is affine.AffineDmaStartOp else []
    attributes = parser.attr_dict() | {name: element.map for name, element in zip(names, elements, strict=True)}
    parser.expect(":")
    if len(types := parser.types()) != len(names):
        raise parser.error("expected three types" if len(names) == 3 else "expected one type", parser.op_start)
    parts = (element.operands(parser, type) for element, type in zip(elements, types, strict=True))
    return cls.create([*(operand for part in parts for operand in part), count, *stride], (), attributes)


def _dma_operands(op: Operation) -> tuple[dict[str, Sequence[Value]], Sequence[Value]]:
    """Each buffer with its indices, by the name of its map; and then the count and the stride."""
    parts: dict[str, Sequence[Value]] = {}
    rest = op.operands
    for name in _DMA_MAPS[op.OPERATION_NAME]:
        if not isinstance(map := op.attributes.get(name), AffineMapAttr):
            raise op.op_error(f"requires an affine map attribute named '{name}'")
        if not rest or not isinstance(rest[0].type, MemRefType):
            raise op.op_error(f"expected DMA {_DMA_ROLES[name]} to be of memref type")
        parts[name], rest = rest[: 1 + map.value.num_inputs], rest[1 + map.value.num_inputs :]
    return parts, rest


@implements(affine.AffineDmaStartOp.print, affine.AffineDmaWaitOp.print)
def print_dma(op: Operation, printer: Printer, /) -> None:
    parts, rest = _dma_operands(op)
    for position, (name, operands) in enumerate(parts.items()):
        _print_element(printer, ", " if position else " ", operands, op.attributes[name])
    print_trailing_operands(printer, rest)
    printer.attr_dict(op.attributes, parts)
    printer.write(" : ")
    printer.types(operands[0].type for operands in parts.values())


@implements(affine.AffineDmaStartOp.verify, affine.AffineDmaWaitOp.verify)
def verify_dma(op: Operation, /) -> None:
    parts, rest = _dma_operands(op)
    starts = isinstance(op, affine.AffineDmaStartOp)
    if len(rest) != 1 and not (starts and len(rest) == 3):
        raise op.op_error("incorrect number of operands")
    for name, operands in parts.items():
        subject = f"{name.removesuffix('_map')} index" if starts else "index"
        if any(value.type is not index for value in operands[1:]):
            raise op.op_error(f"{subject} to {op.OPERATION_NAME.removeprefix('affine.')} must have 'index' type")
        _verify_indices(op, operands[1:], subject)
    if any(value.type is not index for value in rest):
        raise op.op_error("expected the number of elements and the stride to have 'index' type")
