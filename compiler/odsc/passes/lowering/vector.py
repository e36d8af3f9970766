"""The vector dialect in LLVM's vector instructions."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import llvm, vector
from odsc.dialects.llvm.instructions import DYNAMIC_INDEX
from odsc.dialects.memref.layouts import memref_type
from odsc.dialects.mixed import mixed
from odsc.dialects.vector import lane_count
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import Builder, at_least_f32, resize, width_of
from odsc.passes.lowering.descriptors import address_of
from odsc.passes.lowering.math import fused_multiply_add
from odsc.passes.lowering.symbols import c_string, call_c
from odsc.passes.lowering.types import alignment_of, llvm_type, pointer, size_of
from odsgen.ir import (
    DenseElementsAttr,
    FloatType,
    IndexType,
    Operation,
    Type,
    Value,
    VectorType,
    element_type_or_self,
    f64,
    i1,
    i8,
    i32,
    i64,
)

lowers = Lowerings()

Kind = vector.CombiningKind
Access = (
    vector.LoadOp | vector.StoreOp | vector.MaskedLoadOp | vector.MaskedStoreOp | vector.GatherOp | vector.ScatterOp
)

# The intrinsic `llvm.vector.reduce.*` for each kind, and the op that joins its result to the accumulator.
_REDUCTIONS: dict[Kind, tuple[str, Builder]] = {
    Kind.ADD: ("add", llvm.AddOp),
    Kind.MUL: ("mul", llvm.MulOp),
    Kind.AND: ("and", llvm.AndOp),
    Kind.OR: ("or", llvm.OrOp),
    Kind.XOR: ("xor", llvm.XOrOp),
    Kind.MINSI: ("smin", llvm.SMinOp),
    Kind.MAXSI: ("smax", llvm.SMaxOp),
    Kind.MINUI: ("umin", llvm.UMinOp),
    Kind.MAXUI: ("umax", llvm.UMaxOp),
    Kind.MINNUMF: ("fmin", llvm.MinNumOp),
    Kind.MAXNUMF: ("fmax", llvm.MaxNumOp),
    Kind.MINIMUMF: ("fminimum", llvm.MinimumOp),
    Kind.MAXIMUMF: ("fmaximum", llvm.MaximumOp),
}
_PUNCTUATION = {
    vector.PrintPunctuation.NoPunctuation: "",
    vector.PrintPunctuation.NewLine: "\n",
    vector.PrintPunctuation.Comma: ", ",
    vector.PrintPunctuation.Open: "( ",
    vector.PrintPunctuation.Close: " )",
}


def _constant(element_type: Type, lanes: Sequence[int]) -> Value:
    type = VectorType((len(lanes),), element_type)
    return llvm.ConstantOp(type, DenseElementsAttr(type, list(lanes))).res


@lowers(vector.BroadcastOp)
def _broadcast(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    (source,), count = operands, lane_count(op.results[0])
    if not isinstance(source.type, VectorType):
        return emit.splat(source, count)
    return source if lane_count(source) == count else llvm.ShuffleVectorOp(source, source, [0] * count).res


@lowers(vector.FromElementsOp)
def _from_elements(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.from_lanes(operands)


@lowers(vector.StepOp)
def _step(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return _constant(i64, range(lane_count(op.results[0])))


@lowers(vector.ConstantMaskOp)
def _constant_mask(op: vector.ConstantMaskOp, operands: Sequence[Value], _: Conversion) -> Value:
    return _constant(i1, [lane < op.mask_dim_sizes[0] for lane in range(lane_count(op.results[0]))])


@lowers(vector.CreateMaskOp)
def _create_mask(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    count = lane_count(op.results[0])
    bound = llvm.SMaxOp(llvm.SMinOp(operands[0], emit.as_value(count)), emit.as_value(0))  # so that it fits an i32
    return emit.compare("slt", _constant(i32, range(count)), emit.splat(llvm.TruncOp(i32, bound).res, count))


@lowers(vector.ExtractOp)
def _extract(op: vector.ExtractOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.ExtractElementOp(operands[0], emit.as_value(mixed(op.static_position, operands[1:])[0]))


@lowers(vector.InsertOp)
def _insert(op: vector.InsertOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.InsertElementOp(operands[1], operands[0], emit.as_value(mixed(op.static_position, operands[2:])[0]))


@lowers(vector.ShuffleOp)
def _shuffle(op: vector.ShuffleOp, operands: Sequence[Value], _: Conversion) -> Operation:
    first, width = lane_count(operands[0]), max(map(lane_count, operands))

    def widen(value: Value) -> Value:  # LLVM wants two vectors of one length
        count = lane_count(value)
        return (
            value
            if count == width
            else llvm.ShuffleVectorOp(value, value, [*range(count), *[-1] * (width - count)]).res
        )

    mask = [lane if lane < first else lane - first + width for lane in op.mask]
    return llvm.ShuffleVectorOp(widen(operands[0]), widen(operands[1]), mask)


@lowers(vector.BitCastOp)
def _bitcast(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.BitcastOp(llvm_type(op.results[0].type), operands[0])


lowers(vector.FMAOp)(fused_multiply_add)


@lowers(vector.ReductionOp)
def _reduction(op: vector.ReductionOp, operands: Sequence[Value], _: Conversion) -> Value:
    name, combine = _REDUCTIONS[op.kind]
    type = llvm_type(op.dest.type)

    def call(name: str, *arguments: Value) -> Value:
        element = element_type_or_self(arguments[-1].type)
        return llvm.CallIntrinsicOp(element, f"llvm.vector.reduce.{name}", arguments, fastmath_flags=flags).results[0]

    def reduce(lanes: Value, *accumulator: Value) -> Value:
        total = call(name, lanes)
        return combine(*accumulator, total).results[0] if accumulator else total

    flags = emit.fastmath(op) if isinstance(type, FloatType) else llvm.FastmathFlags.none
    if isinstance(type, FloatType) and op.kind in (Kind.ADD, Kind.MUL):
        start = operands[1] if op.acc else emit.constant(type, 0.0 if op.kind is Kind.ADD else 1.0)
        return call("f" + name, start, operands[0])
    return at_least_f32(reduce, operands)


def _in_memory(op: Operation, type: Type) -> Type:
    """The vector as a memref holds it. LLVM packs the lanes of a vector, but gives each element whole bytes."""
    element = element_type_or_self(type)
    if element is i1:
        return emit.like(type, i8)
    if width_of(element) != 8 * size_of(element):
        raise op.op_error(f"cannot be lowered on elements of type '{element}', which do not fill their bytes")
    return type


def _stored(op: Operation, value: Value) -> Value:
    return resize(value, _in_memory(op, value.type), is_signed=False)


def _loaded(op: Operation, load: Operation) -> Value:
    return resize(load.results[0], llvm_type(op.results[0].type), is_signed=False)


def _locate(op: Access, conversion: Conversion) -> tuple[Value, int]:
    """The address of the first lane, or of each for a gather or scatter, and the alignment."""
    base, element = conversion.value(op.base), llvm_type(memref_type(op.base).element_type)
    alignment = op.alignment or alignment_of(element_type_or_self(element))
    if not isinstance(op, vector.GatherOp | vector.ScatterOp):
        in_bounds = isinstance(op, vector.LoadOp | vector.StoreOp)
        return address_of(op.base, base, conversion.values(op.indices), in_bounds), alignment
    start = address_of(op.base, base, conversion.values(op.offsets), in_bounds=False)
    distances = conversion.value(op.indices)
    return llvm.GEPOp(emit.like(distances.type, pointer), start, [distances], [DYNAMIC_INDEX], element).res, alignment


@lowers(vector.LoadOp)
def _load(op: vector.LoadOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    type, (address, alignment) = llvm_type(op.result.type), _locate(op, conversion)
    if memref_type(op.base).element_type is not op.result.type:
        type = _in_memory(op, type)
    return _loaded(op, llvm.LoadOp(type, address, alignment=alignment, nontemporal=bool(op.nontemporal)))


@lowers(vector.StoreOp)
def _store(op: vector.StoreOp, operands: Sequence[Value], conversion: Conversion) -> Operation:
    value, (address, alignment) = operands[0], _locate(op, conversion)
    if memref_type(op.base).element_type is not op.value_to_store.type:
        value = _stored(op, value)
    return llvm.StoreOp(value, address, alignment=alignment, nontemporal=bool(op.nontemporal))


@lowers(vector.MaskedLoadOp, vector.GatherOp)
def _masked_read(op: vector.MaskedLoadOp | vector.GatherOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    read = llvm.MaskedLoadOp if isinstance(op, vector.MaskedLoadOp) else llvm.MaskedGatherOp
    (address, alignment), otherwise = _locate(op, conversion), _stored(op, operands[-1])
    return _loaded(op, read(otherwise.type, address, operands[-2], otherwise, alignment))


@lowers(vector.MaskedStoreOp, vector.ScatterOp)
def _masked_write(
    op: vector.MaskedStoreOp | vector.ScatterOp, operands: Sequence[Value], conversion: Conversion
) -> None:
    write = llvm.MaskedStoreOp if isinstance(op, vector.MaskedStoreOp) else llvm.MaskedScatterOp
    address, alignment = _locate(op, conversion)
    write(_stored(op, operands[-1]), address, operands[-2], alignment)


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
        format = f"( {', '.join([specifier] * len(arguments))} )" if is_vector else specifier
    call_c("printf", c_string(format + _PUNCTUATION[op.punctuation]), *arguments)


def _printable(op: Operation, element: Type, value: Value) -> tuple[str, Value]:
    if isinstance(element, FloatType):
        return "%g", value if element is f64 else llvm.FPExtOp(emit.like(value.type, f64), value).res
    if width_of(value.type) > 64:
        raise op.op_error("cannot print an integer of more than 64 bits")
    is_signed = not isinstance(element, IndexType) and element is not i1 and not getattr(element, "is_unsigned", False)
    return "%lld" if is_signed else "%llu", resize(value, emit.like(value.type, i64), is_signed)
