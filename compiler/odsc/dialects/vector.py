"""The hooks of the vector dialect."""

from collections.abc import Mapping, Sequence

from ods_dialects import arith, vector
from odsc.dialects.memref.layouts import memref_type
from odsc.dialects.mixed import mixed, parse_mixed, print_mixed
from odsgen.ir import (
    DYNAMIC,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    Diagnostic,
    FloatAttr,
    FloatType,
    IntegerAttr,
    Operation,
    Parser,
    Printer,
    Region,
    Type,
    UnresolvedOperand,
    Value,
    VectorType,
    element_type_or_self,
    i64,
    implements,
    support,
)

Kind = vector.CombiningKind
_FLOAT_KINDS = (Kind.MINNUMF, Kind.MAXNUMF, Kind.MINIMUMF, Kind.MAXIMUMF)


def lane_count(value: Value) -> int:
    assert isinstance(value.type, VectorType)
    return value.type.num_elements


@vector.DIALECT.constant_materializer
def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    return arith.ConstantOp(value) if getattr(value, "type", None) is type else None


@implements(vector.BroadcastOp.verify)
def verify_broadcast(op: vector.BroadcastOp, /) -> None:
    if element_type_or_self(op.source.type) is not element_type_or_self(op.vector.type):
        raise op.op_error("failed to verify that source operand and result have same element type")
    if isinstance(op.source.type, VectorType) and op.source.type.shape not in ((), (1,), (lane_count(op.vector),)):
        raise op.op_error(f"dimension mismatch ({lane_count(op.source)} vs. {lane_count(op.vector)})")


@implements(vector.BroadcastOp.fold)
def fold_broadcast(op: vector.BroadcastOp, constants: Sequence[Attribute | None], /) -> Attribute | Value | None:
    if isinstance(constants[0], IntegerAttr | FloatAttr):
        return DenseElementsAttr(op.vector.type, constants[0])
    return op.source if op.source.type is op.vector.type else None


@implements(vector.parse_lane_types)
def parse_lane_types(parser: Parser, type: Type, /) -> list[Type]:
    return support.element_types(type)


@implements(vector.parse_accumulator_type)
def parse_accumulator_type(parser: Parser, accumulator: UnresolvedOperand | None, type: Type, /) -> Type | None:
    return None if accumulator is None else type


@implements(vector.print_lane_types, vector.print_accumulator_type)
def print_implied_types(printer: Printer, op: Operation, /, *types: object) -> None:
    """The type of the result implies them."""


@implements(vector.FromElementsOp.verify)
def verify_from_elements(op: vector.FromElementsOp, /) -> None:
    if support.types(op.elements) != support.element_types(op.dest.type):
        raise op.op_error("failed to verify that elements element type matches dest element type")


@implements(vector.CreateMaskOp.verify)
def verify_create_mask(op: vector.CreateMaskOp, /) -> None:
    if len(op.operands) != 1:
        raise op.op_error("must specify an operand for each result vector dimension")


@implements(vector.ConstantMaskOp.verify)
def verify_constant_mask(op: vector.ConstantMaskOp, /) -> None:
    if len(op.mask_dim_sizes) != 1:
        raise op.op_error("must specify array attr of size equal vector result rank")
    if not 0 <= op.mask_dim_sizes[0] <= lane_count(op.result):
        raise op.op_error("array attr of size out of bounds of vector result dimension size")


@implements(vector.parse_dynamic_index_list)
def parse_position(parser: Parser, /) -> tuple[list[UnresolvedOperand], DenseArrayAttr]:
    dynamic, static = parse_mixed(parser)
    return dynamic, DenseArrayAttr(i64, static)


@implements(vector.print_dynamic_index_list)
def print_position(printer: Printer, op: Operation, dynamic: Sequence[Value], static: DenseArrayAttr, /) -> None:
    print_mixed(printer, mixed(static.values, dynamic))


@implements(vector.ExtractOp.verify, vector.InsertOp.verify)
def verify_position(op: vector.ExtractOp | vector.InsertOp, /) -> None:
    if len(op.static_position) != 1 or op.static_position.count(DYNAMIC) != len(op.dynamic_position):
        raise op.op_error("expected one position, for the one dimension of the vector")
    count = lane_count(op.source if isinstance(op, vector.ExtractOp) else op.dest)
    if not op.dynamic_position and not -1 <= op.static_position[0] < count:
        raise op.op_error(
            "expected position attribute #1 to be a non-negative integer smaller than "
            "the corresponding vector dimension or poison (-1)"
        )


@implements(vector.ShuffleOp.infer_return_types)
def infer_shuffled(
    operands: Sequence[Value], attributes: Mapping[str, Attribute], regions: Sequence[Region], /
) -> list[Type]:
    mask = attributes["mask"]
    if not isinstance(mask, DenseArrayAttr) or not len(mask):
        raise Diagnostic("'vector.shuffle' op invalid mask length")
    return [VectorType((len(mask),), element_type_or_self(operands[0].type))]


@implements(vector.ShuffleOp.verify)
def verify_shuffle(op: vector.ShuffleOp, /) -> None:
    for number, lane in enumerate(op.mask, 1):
        if not -1 <= lane < lane_count(op.v1) + lane_count(op.v2):
            raise op.op_error(f"mask index #{number} out of range")


@implements(vector.BitCastOp.verify)
def verify_bitcast(op: vector.BitCastOp, /) -> None:
    before, after = (lane_count(v) * getattr(element_type_or_self(v.type), "width", 64) for v in (op.source, op.result))
    if before != after:
        raise op.op_error("source/result bitwidth of the minor 1-D vectors must be equal")


@implements(vector.ReductionOp.verify)
def verify_reduction(op: vector.ReductionOp, /) -> None:
    type = op.dest.type
    if op.kind not in (Kind.ADD, Kind.MUL) and isinstance(type, FloatType) != (op.kind in _FLOAT_KINDS):
        raise op.op_error(f"unsupported reduction type ''{type}'' for kind '{op.kind.name.lower()}'")
    if op.acc is not None and op.acc.type is not type:
        raise op.op_error("failed to verify that dest and acc have the same type")


def _verify_access(op: Operation, base: Value, indices: Sequence[Value], lanes: Value, role: str) -> None:
    type = memref_type(base)
    if type.element_type not in (lanes.type, element_type_or_self(lanes.type)):
        raise op.op_error(f"base and {role} element type should match")
    if len(indices) != type.rank:
        raise op.op_error(f"requires {type.rank} indices")
    strides, _ = type.strides_and_offset() or ((DYNAMIC,), 0)
    if lane_count(lanes) > 1 and strides and strides[-1] != 1:
        raise op.op_error("most minor memref dim must have unit stride")


def _verify_lane_counts(op: Operation, lanes: Value, role: str, **others: Value) -> None:
    for name, other in others.items():
        if lane_count(other) != lane_count(lanes):
            raise op.op_error(f"expected {role} shape to match {name} shape")


@implements(vector.LoadOp.verify, vector.MaskedLoadOp.verify)
def verify_load(op: vector.LoadOp | vector.MaskedLoadOp, /) -> None:
    _verify_access(op, op.base, op.indices, op.result, "result")
    if isinstance(op, vector.MaskedLoadOp):
        _verify_lane_counts(op, op.result, "result", mask=op.mask)


@implements(vector.StoreOp.verify, vector.MaskedStoreOp.verify)
def verify_store(op: vector.StoreOp | vector.MaskedStoreOp, /) -> None:
    _verify_access(op, op.base, op.indices, op.value_to_store, "valueToStore")
    if isinstance(op, vector.MaskedStoreOp):
        _verify_lane_counts(op, op.value_to_store, "valueToStore", mask=op.mask)


@implements(vector.GatherOp.verify, vector.ScatterOp.verify)
def verify_indirect_access(op: vector.GatherOp | vector.ScatterOp, /) -> None:
    lanes, role = (op.result, "result") if isinstance(op, vector.GatherOp) else (op.value_to_store, "valueToStore")
    _verify_access(op, op.base, op.offsets, lanes, role)
    _verify_lane_counts(op, lanes, role, indices=op.indices, mask=op.mask)
