"""The vector dialect in LLVM's vector instructions. A vector of any rank is one LLVM vector, in row-major order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from ods_dialects import llvm, vector
from odsc.dialects._utils.reductions import BY_COMBINING_KIND
from odsc.dialects._utils.sizes import has_unit_stride
from odsc.dialects._utils.static_values import mixed
from odsc.dialects.llvm.builders import call_intrinsic, shuffle
from odsc.dialects.llvm.instructions import DYNAMIC_INDEX
from odsc.dialects.memref.layouts import memref_type
from odsc.dialects.vector.types import vector_type
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import at_least_f32, resize
from odsc.passes.lowering.descriptors import Descriptor, address_in_tile, address_of
from odsc.passes.lowering.expansions import Builder
from odsc.passes.lowering.math import fused_multiply_add
from odsc.passes.lowering.symbols import c_string, call_c
from odsc.passes.lowering.types import alignment_of, llvm_type, size_of, width_of
from odsgen.ir import (
    DenseElementsAttr,
    FloatType,
    IndexType,
    IntegerType,
    Operation,
    Type,
    Value,
    VectorType,
    element_type_or_self,
    f64,
    i1,
    i32,
    i64,
)

lowers = Lowerings()

Access = (
    vector.LoadOp | vector.StoreOp | vector.MaskedLoadOp | vector.MaskedStoreOp | vector.GatherOp | vector.ScatterOp
)

_PUNCTUATION = {
    vector.PrintPunctuation.NoPunctuation: "",
    vector.PrintPunctuation.NewLine: "\n",
    vector.PrintPunctuation.Comma: ", ",
    vector.PrintPunctuation.Open: "( ",
    vector.PrintPunctuation.Close: " )",
}


def _is_row(op: Any, value: Value) -> bool:
    base = memref_type(op.base)
    is_adjacent = has_unit_stride(base) or _lane_count(value) == 1
    return base.element_type is value.type or (vector_type(value).rank <= 1 and is_adjacent)


def _is_lane(part: Value, whole: Value) -> bool:
    return vector_type(whole).rank == 1 and not isinstance(part.type, VectorType)


# When the ops that do not work at every rank have a lowering here.
_CONDITIONS: dict[type[Operation], Callable[[Any], bool]] = {
    vector.BroadcastOp: lambda op: getattr(op.source.type, "num_elements", 1) in (1, _lane_count(op.vector)),
    vector.CreateMaskOp: lambda op: len(op.operands) == 1,
    vector.ExtractOp: lambda op: _is_lane(op.result, op.source),
    vector.InsertOp: lambda op: _is_lane(op.value_to_store, op.dest),
    vector.ShuffleOp: lambda op: op.v1.type.rank <= 1,
    **dict.fromkeys((vector.LoadOp, vector.MaskedLoadOp), lambda op: _is_row(op, op.result)),
    **dict.fromkeys((vector.StoreOp, vector.MaskedStoreOp), lambda op: _is_row(op, op.value_to_store)),
}


def is_lowered_directly(op: Operation) -> bool:
    """Any other op of the dialect goes through transfers.py or unrolling.py first."""
    condition = _CONDITIONS.get(type(op))
    return op.OPERATION_NAME in lowers.table and (condition is None or condition(op))


def _lane_count(value: Value) -> int:
    return vector_type(value).num_elements


def _constant(element_type: Type, lanes: Sequence[int]) -> Value:
    type = VectorType((len(lanes),), element_type)
    return llvm.ConstantOp(type, DenseElementsAttr(type, list(lanes))).res


@lowers(vector.BroadcastOp)
def _broadcast(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    (source,), count = operands, _lane_count(op.results[0])
    if not isinstance(source.type, VectorType):
        return emit.splat(source, count)
    return source if _lane_count(source) == count else shuffle(source, source, [0] * count)


@lowers(vector.FromElementsOp)
def _from_elements(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.from_lanes(operands)


@lowers("vector.to_elements")
def _to_elements(op: Operation, operands: Sequence[Value], _: Conversion) -> list[Value]:
    return emit.lanes_of(operands[0])


@lowers("vector.shape_cast")
def _shape_cast(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return operands[0]


@lowers("vector.type_cast")
def _type_cast(op: vector.TypeCastOp, operands: Sequence[Value], _: Conversion) -> Value:
    for type in map(memref_type, (op.memref, op.result)):
        element = llvm_type(type.element_type)
        filled = getattr(element, "num_elements", 1) * size_of(element_type_or_self(element))
        if _in_memory(element) is not element or (type.num_elements > 1 and size_of(element) != filled):
            raise op.op_error(f"cannot be lowered: the lanes of '{type}' do not lie as the elements of an array do")
    source, shape = Descriptor.unpack(op.memref.type, operands[0]), memref_type(op.result).shape
    start = source.address(memref_type(op.memref).element_type)
    return Descriptor(source.allocated, start, 0, shape, emit.row_major(shape)).pack()


@lowers(vector.StepOp)
def _step(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return _constant(i64, range(_lane_count(op.results[0])))


@lowers(vector.ConstantMaskOp)
def _constant_mask(op: vector.ConstantMaskOp, operands: Sequence[Value], _: Conversion) -> Value:
    bounds = zip(vector_type(op.result).shape or (1,), op.mask_dim_sizes, strict=True)
    along = ([lane < bound for lane in range(size)] for size, bound in bounds)
    return _constant(i1, list(map(all, product(*along))))


@lowers(vector.CreateMaskOp)
def _create_mask(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    count = _lane_count(op.results[0])
    bound = llvm.SMaxOp(llvm.SMinOp(operands[0], emit.as_value(count)), emit.as_value(0))  # so that it fits an i32
    return emit.compare("slt", _constant(i32, range(count)), emit.splat(llvm.TruncOp(i32, bound).res, count))


@lowers(vector.ExtractOp)
def _extract(op: vector.ExtractOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.ExtractElementOp(operands[0], emit.as_value(mixed(op.static_position, operands[1:])[0]))


@lowers(vector.InsertOp)
def _insert(op: vector.InsertOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.InsertElementOp(operands[1], operands[0], emit.as_value(mixed(op.static_position, operands[2:])[0]))


@lowers(vector.ShuffleOp)
def _shuffle(op: vector.ShuffleOp, operands: Sequence[Value], _: Conversion) -> Value:
    first, width = _lane_count(operands[0]), max(map(_lane_count, operands))

    def widen(value: Value) -> Value:  # LLVM wants two vectors of one length
        count = _lane_count(value)
        lanes = [*range(count), *[-1] * (width - count)]
        return value if count == width else shuffle(value, value, lanes)

    mask = [lane if lane < first else lane - first + width for lane in op.mask]
    return shuffle(widen(operands[0]), widen(operands[1]), mask)


@lowers(vector.BitCastOp)
def _bitcast(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.BitcastOp(llvm_type(op.results[0].type), operands[0])


lowers(vector.FMAOp)(fused_multiply_add)


@lowers(vector.ReductionOp)
def _reduction(op: vector.ReductionOp, operands: Sequence[Value], _: Conversion) -> Value:
    type = llvm_type(op.dest.type)
    kind = BY_COMBINING_KIND[op.kind, isinstance(type, FloatType)]
    combine: Builder = llvm.DIALECT.operations[f"llvm.{kind.llvm_op}"]
    flags = emit.fastmath(op) if kind.is_float else llvm.FastmathFlags.none

    def call(*arguments: Value) -> Value:
        name, element = f"llvm.vector.reduce.{kind.llvm_reduce}", element_type_or_self(arguments[-1].type)
        return call_intrinsic(element, name, arguments, fastmathFlags=llvm.FastmathFlagsAttr(flags)).results[0]

    def reduce(lanes: Value, *accumulator: Value) -> Value:
        total = call(lanes)
        return combine(*accumulator, total).results[0] if accumulator else total

    if kind.llvm_reduce in ("fadd", "fmul"):  # these are ordered, so they take the value to start from
        return call(operands[1] if op.acc else emit.constant(type, kind.identity), operands[0])
    return at_least_f32(reduce, operands)


def _in_memory(type: Type) -> Type:
    """The vector as a memref holds it. LLVM packs the lanes of a vector, but gives each element whole bytes."""
    element = element_type_or_self(type)
    return emit.like(type, IntegerType(8 * size_of(element))) if isinstance(element, IntegerType) else type


def _stored(value: Value) -> Value:
    return resize(value, _in_memory(value.type), is_signed=False)


def _loaded(op: Operation, load: Operation) -> Value:
    return resize(load.results[0], llvm_type(op.results[0].type), is_signed=False)


def _locate(op: Access, conversion: Conversion) -> tuple[Value, int]:
    """The address of the first lane, or of each for a gather or scatter, and the alignment."""
    base, element = conversion.value(op.base), llvm_type(memref_type(op.base).element_type)
    alignment = op.alignment or alignment_of(element_type_or_self(element))
    if not isinstance(op, vector.GatherOp | vector.ScatterOp):
        in_bounds = isinstance(op, vector.LoadOp | vector.StoreOp)
        return address_in_tile(op.base, base, conversion.values(op.indices), in_bounds), alignment
    start = address_of(op.base, base, conversion.values(op.offsets), in_bounds=False)
    distances = conversion.value(op.indices)
    if not has_unit_stride(memref_type(op.base)):
        stride = emit.splat(emit.as_value(Descriptor.unpack(op.base.type, base).strides[-1]), _lane_count(distances))
        distances = llvm.MulOp(resize(distances, stride.type, is_signed=True), stride).res
    return llvm.GEPOp(
        emit.like(distances.type, start.type), start, [distances], [DYNAMIC_INDEX], element
    ).res, alignment


@lowers(vector.LoadOp)
def _load(op: vector.LoadOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    type, (address, alignment) = llvm_type(op.result.type), _locate(op, conversion)
    if memref_type(op.base).element_type is not op.result.type:
        type = _in_memory(type)
    return _loaded(op, llvm.LoadOp(type, address, alignment=alignment, nontemporal=bool(op.nontemporal)))


@lowers(vector.StoreOp)
def _store(op: vector.StoreOp, operands: Sequence[Value], conversion: Conversion) -> Operation:
    value, (address, alignment) = operands[0], _locate(op, conversion)
    if memref_type(op.base).element_type is not op.value_to_store.type:
        value = _stored(value)
    return llvm.StoreOp(value, address, alignment=alignment, nontemporal=bool(op.nontemporal))


@lowers(vector.MaskedLoadOp, vector.GatherOp)
def _masked_read(op: vector.MaskedLoadOp | vector.GatherOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    read = llvm.MaskedLoadOp if isinstance(op, vector.MaskedLoadOp) else llvm.MaskedGatherOp
    (address, alignment), otherwise = _locate(op, conversion), _stored(operands[-1])
    return _loaded(op, read(otherwise.type, address, operands[-2], alignment=alignment, pass_thru=otherwise))


@lowers(vector.MaskedStoreOp, vector.ScatterOp)
def _masked_write(
    op: vector.MaskedStoreOp | vector.ScatterOp, operands: Sequence[Value], conversion: Conversion
) -> None:
    if op.results:
        raise op.op_error("can be lowered only with no result")
    write = llvm.MaskedStoreOp if isinstance(op, vector.MaskedStoreOp) else llvm.MaskedScatterOp
    address, alignment = _locate(op, conversion)
    write(_stored(operands[-1]), address, operands[-2], alignment)


@lowers(vector.PrintOp)
def _print(op: vector.PrintOp, operands: Sequence[Value], _: Conversion) -> None:
    """Writes what MLIR's runner utilities would, through `printf`."""
    if op.string_literal is not None:
        call_c("printf", c_string("%s"), c_string(op.string_literal))
        return
    format, arguments = "", []
    if op.source is not None:
        is_vector = isinstance(op.source.type, VectorType)
        specifier, widened = _printable(op, element_type_or_self(op.source.type), operands[0])
        arguments = emit.lanes_of(widened) if is_vector else [widened]
        format = specifier
        for size in reversed(vector_type(op.source).shape or (1,)) if is_vector else ():
            format = f"( {', '.join([format] * size)} )"
    call_c("printf", c_string(format + _PUNCTUATION[op.punctuation]), *arguments)


def _printable(op: Operation, element: Type, value: Value) -> tuple[str, Value]:
    if isinstance(element, FloatType):
        return "%g", value if element is f64 else llvm.FPExtOp(emit.like(value.type, f64), value).res
    if width_of(value.type) > 64:
        raise op.op_error("cannot print an integer of more than 64 bits")
    is_signed = not isinstance(element, IndexType) and element is not i1 and not getattr(element, "is_unsigned", False)
    return "%lld" if is_signed else "%llu", resize(value, emit.like(value.type, i64), is_signed)
