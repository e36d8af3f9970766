"""Reading and writing a buffer's elements: plainly, atomically, ahead of time and by DMA."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import arith, memref
from odsc.dialects._utils.access_syntax import (
    parse_dma_stride,
    parse_memref_type,
    parse_prefetch_hints,
    print_prefetch_hints,
    print_trailing_operands,
)
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import write
from odsc.dialects.memref.layouts import memref_type
from odsgen.ir import (
    FloatType,
    IntegerType,
    MemRefType,
    Operation,
    Parser,
    Printer,
    UnresolvedOperand,
    Value,
    index,
    support,
)
from odsgen.ir.effects import is_memory_effect_free


def _parse_element(parser: Parser) -> tuple[UnresolvedOperand, list[Value]]:
    """`%buffer[%i, %j]`"""
    return parser.operand(), parser.resolve_all(parser.operands("["), index)


def _print_element(printer: Printer, before: str, operands: Sequence[Value]) -> None:
    write(printer, before, operands[0], "[", operands[1:], "]")


@implements(memref.LoadOp.verify)
def verify_load(op: memref.LoadOp, /) -> None:
    rank = memref_type(op.memref).rank
    if len(op.indices) != rank:
        raise op.op_error(f"incorrect number of indices for load, expected {rank} but got {len(op.indices)}")


@implements(memref.StoreOp.verify)
def verify_store(op: memref.StoreOp, /) -> None:
    if len(op.indices) != memref_type(op.memref).rank:
        raise op.op_error("store index operand count not equal to memref rank")


@implements(memref.PrefetchOp.parse)
def parse_prefetch(parser: Parser, /) -> memref.PrefetchOp:
    buffer, indices = _parse_element(parser)
    attributes = parse_prefetch_hints(parser) | parser.attr_dict()
    return memref.PrefetchOp.create([parser.resolve(buffer, parse_memref_type(parser)), *indices], (), attributes)


@implements(memref.PrefetchOp.print)
def print_prefetch(op: memref.PrefetchOp, printer: Printer, /) -> None:
    _print_element(printer, " ", op.operands)
    print_prefetch_hints(printer, op.is_write, op.locality_hint, op.is_data_cache)
    printer.attr_dict(op.attributes, op.INHERENT)
    write(printer, " : ", op.memref.type)


@implements(memref.PrefetchOp.verify)
def verify_prefetch(op: memref.PrefetchOp, /) -> None:
    if len(op.indices) != memref_type(op.memref).rank:
        raise op.op_error("too few indices")


def _verify_subscript_count(op: memref.AtomicRMWOp | memref.GenericAtomicRMWOp) -> None:
    if len(op.indices) != memref_type(op.memref).rank:
        raise op.op_error("expects the number of subscripts to be equal to memref rank")


@implements(memref.AtomicRMWOp.verify)
def verify_atomic_update(op: memref.AtomicRMWOp, /) -> None:
    _verify_subscript_count(op)
    kind = arith.AtomicRMWKind(op.kind).name
    needed, description = (FloatType, "a floating-point") if kind.endswith("f") else (IntegerType, "an integer")
    if kind != "assign" and not isinstance(op.value.type, needed):
        raise op.op_error(f"with kind '{kind}' expects {description} type")


@implements(memref.GenericAtomicRMWOp.parse)
def parse_generic_update(parser: Parser, /) -> memref.GenericAtomicRMWOp:
    buffer, indices = _parse_element(parser)
    type = parse_memref_type(parser)
    operands, body = [parser.resolve(buffer, type), *indices], parser.region()
    return memref.GenericAtomicRMWOp.create(operands, [type.element_type], parser.attr_dict(), [body])


@implements(memref.GenericAtomicRMWOp.print)
def print_generic_update(op: memref.GenericAtomicRMWOp, printer: Printer, /) -> None:
    _print_element(printer, " ", op.operands)
    write(printer, " : ", op.memref.type, " ")
    printer.region(op.atomic_body)
    printer.attr_dict(op.attributes)


@implements(memref.GenericAtomicRMWOp.verify)
def verify_generic_update(op: memref.GenericAtomicRMWOp, /) -> None:
    body = op.atomic_body
    if not body.blocks or len(body.entry.arguments) != 1:
        raise op.op_error("expected single number of entry block arguments")
    if body.entry.arguments[0].type is not op.result.type:
        raise op.op_error("expected block argument of the same type result type")
    for inner in body.walk():
        if not is_memory_effect_free(inner):
            raise inner.error("body of 'memref.generic_atomic_rmw' should contain only operations with no side effects")
    _verify_subscript_count(op)


@implements(memref.AtomicYieldOp.verify)
def verify_atomic_yield(op: memref.AtomicYieldOp, /) -> None:
    given, needed = op.operands[0].type, cast(Operation, op.parent).result.type
    if given is not needed:
        raise op.op_error(f"types mismatch between yield op: '{given}' and its parent: '{needed}'")


@implements(memref.DmaStartOp.parse)
def parse_dma_start(parser: Parser, /) -> memref.DmaStartOp:
    source = _parse_element(parser)
    parser.expect(",")
    target = _parse_element(parser)
    parser.expect(",")
    count = parser.resolve(parser.operand(), index)
    parser.expect(",")
    tag, stride, attributes = _parse_element(parser), parse_dma_stride(parser), parser.attr_dict()
    parser.expect(":")
    if len(types := parser.types()) != 3:
        raise parser.error("fewer/more types expected", parser.op_start)
    first, second, third = (
        [parser.resolve(buffer, type), *indices]
        for (buffer, indices), type in zip((source, target, tag), types, strict=True)
    )
    return memref.DmaStartOp.create([*first, *second, count, *third, *stride], (), attributes)


@implements(memref.DmaStartOp.print)
def print_dma_start(op: memref.DmaStartOp, printer: Printer, /) -> None:
    source, target, count, tag, stride = _dma_operands(op)
    _print_element(printer, " ", source)
    _print_element(printer, ", ", target)
    print_trailing_operands(printer, count)
    _print_element(printer, ", ", tag)
    print_trailing_operands(printer, stride)
    printer.attr_dict(op.attributes)
    write(printer, " : ", support.types([source[0], target[0], tag[0]]))


@implements(memref.DmaStartOp.verify)
def verify_dma_start(op: memref.DmaStartOp, /) -> None:
    *_, stride = _dma_operands(op)
    if len(stride) not in (0, 2):
        raise op.op_error("incorrect number of operands")
    if any(operand.type is not index for operand in stride):
        raise op.op_error("expected stride and num elements per stride to be of type index")


def _dma_operands(op: memref.DmaStartOp) -> list[Sequence[Value]]:
    """The source, the destination, the count, the tag and the stride. Each buffer's rank says where its part ends."""
    parts: list[Sequence[Value]] = []
    rest, needed = op.operands, 4
    if len(rest) < needed:
        raise op.op_error("expected at least 4 operands")
    for name in ("source", "destination", "num elements", "tag"):
        rank, type = 0, rest[0].type
        if name == "num elements":
            if type is not index:
                raise op.op_error("expected num elements to be of index type")
        elif isinstance(type, MemRefType):
            rank = type.rank
        else:
            raise op.op_error(f"expected {name} to be of memref type")
        if len(op.operands) < (needed := needed + rank):
            raise op.op_error(f"expected at least {needed} operands")
        if any(operand.type is not index for operand in rest[1 : 1 + rank]):
            raise op.op_error(f"expected {name} indices to be of index type")
        parts.append(rest[: 1 + rank])
        rest = rest[1 + rank :]
    return [*parts, rest]


@implements(memref.DmaWaitOp.verify)
def verify_dma_wait(op: memref.DmaWaitOp, /) -> None:
    rank = memref_type(op.tag_mem_ref).rank
    if len(op.tag_indices) != rank:
        raise op.op_error(
            "expected tagIndices to have the same number of elements as the tagMemRef rank, "
            f"expected {rank}, but got {len(op.tag_indices)}"
        )
