"""Hooks of the bufferization dialect."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from ods_dialects import bufferization
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import may_equal, verify_dynamic_sizes
from odsc.dialects._utils.syntax import colon_type, enclosed, write
from odsc.dialects.bufferization import discardable, folds  # noqa: F401
from odsgen.ir import (
    Attribute,
    BaseMemRefType,
    DenseArrayAttr,
    EffectInstance,
    MemRefType,
    MissingHook,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    Region,
    ShapedType,
    TensorType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    Value,
    attach_interface,
    i1,
    index,
    support,
)

bufferization.DIALECT.allows_inlining = True
load_patterns_lazily(bufferization.DIALECT, also_for=["tensor.dim", "memref.dim"])

for _type in (RankedTensorType, UnrankedTensorType):
    attach_interface(_type, "mlir::bufferization::TensorLikeType")
for _buffer_type in (MemRefType, UnrankedMemRefType):
    attach_interface(_buffer_type, "mlir::bufferization::BufferLikeType")


@implements(bufferization.types_match_after_bufferization)
def can_hold(op: Operation, tensor: Value, buffer: Value, /) -> bool:
    if not isinstance(tensor.type, TensorType):
        raise MissingHook(f"{type(tensor.type).__name__}.verify_compatible_buffer_type")
    if not isinstance(buffer.type, BaseMemRefType):
        return False
    shapes = [type.shape if type.has_rank else () for type in (tensor.type, buffer.type)]
    if shapes[0] != shapes[1]:
        raise op.error("shapes do not match")
    if tensor.type.element_type is not buffer.type.element_type:
        raise op.error("element types do not match")
    return True


@implements(bufferization.AllocTensorOp.parse)
def parse_alloc_tensor(parser: Parser, /) -> bufferization.AllocTensorOp:
    sizes, copies, hints = parser.operands("("), [], []
    if parser.accept("copy"):
        copies.append(enclosed(parser, "()", parser.operand))
    if parser.accept("size_hint"):
        parser.expect("=")
        hints.append(parser.operand())
    attributes = parser.attr_dict() | {"operandSegmentSizes": support.sizes(sizes, copies, hints)}
    type = colon_type(parser)
    operands = [*parser.resolve_all(sizes, index), *parser.resolve_all(copies, type), *parser.resolve_all(hints, index)]
    return bufferization.AllocTensorOp.create(operands, [type], attributes)


@implements(bufferization.AllocTensorOp.print)
def print_alloc_tensor(op: bufferization.AllocTensorOp, printer: Printer, /) -> None:
    write(printer, "(", op.dynamic_sizes, ")")
    if op.copy:
        write(printer, " copy(", op.copy, ")")
    if op.size_hint:
        write(printer, " size_hint=", op.size_hint)
    printer.attr_dict(op.attributes, ("operandSegmentSizes",))
    write(printer, " : ", op.result.type)


@implements(bufferization.AllocTensorOp.verify)
def verify_alloc_tensor(op: bufferization.AllocTensorOp, /) -> None:
    type = op.result.type
    if op.copy and op.dynamic_sizes:
        raise op.error("dynamic sizes not needed when copying a tensor")
    if op.copy and op.copy.type is not type:
        raise op.error("expected that `copy` and return type match")
    if not op.copy:
        verify_dynamic_sizes(op, cast(TensorType, type), len(op.dynamic_sizes))


@implements(bufferization.MaterializeInDestinationOp.verify)
def verify_materialization(op: bufferization.MaterializeInDestinationOp, /) -> None:
    source, dest = cast(ShapedType, op.source.type), cast(ShapedType, op.dest.type)
    is_buffer = isinstance(dest, BaseMemRefType)
    problems = {
        "'dest' must be a tensor or a memref": not is_buffer and not isinstance(dest, TensorType),
        "tensor 'dest' implies exactly one tensor result": not is_buffer and not op.results,
        "result and 'dest' types must match": not is_buffer and support.types(op.results) != [dest],
        "memref 'dest' implies zero results": is_buffer and bool(op.results),
        "'restrict' is valid only for memref destinations": op.restrict and not is_buffer,
        "'writable' must be specified if and only if the destination is of memref type": op.writable != is_buffer,
        "source/destination shapes are incompatible": source.has_rank != dest.has_rank,
    }
    for message, applies in problems.items():
        if applies:
            raise op.op_error(message)
    if source.has_rank and source.rank != dest.rank:
        raise op.op_error("rank mismatch between source and destination shape")
    if source.has_rank and not all(map(may_equal, source.shape, dest.shape)):
        raise op.op_error("source/destination shapes are incompatible")


@implements(bufferization.MaterializeInDestinationOp.get_dps_inits_mutable)
def destination(op: bufferization.MaterializeInDestinationOp, /) -> Sequence[Value]:
    return (op.dest,)


@implements(bufferization.MaterializeInDestinationOp.get_effects)
def writes_a_buffer(op: bufferization.MaterializeInDestinationOp, /) -> Iterable[EffectInstance]:
    return [EffectInstance("write", op.dest)] if isinstance(op.dest.type, BaseMemRefType) else []


@implements(bufferization.DeallocOp.infer_return_types)
def flag_for_each_retained(
    operands: Sequence[Value], attributes: Mapping[str, Attribute], regions: Sequence[Region], /
) -> Sequence[Type]:
    return [i1] * int(cast(DenseArrayAttr, attributes["operandSegmentSizes"]).values[-1])


@implements(bufferization.DeallocOp.verify)
def verify_dealloc(op: bufferization.DeallocOp, /) -> None:
    if len(op.memrefs) != len(op.conditions):
        raise op.op_error("must have the same number of conditions as memrefs to deallocate")
    if len(op.retained) != len(op.results):
        raise op.op_error("must have the same number of updated conditions (results) as retained operands")
