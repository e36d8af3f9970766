"""Small builders for the llvm dialect. Those for indices fold what is known now, which keeps the IR short."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ods_dialects import arith, llvm
from odsc.dialects.llvm.instructions import ADDRESS_FLAGS, DYNAMIC_INDEX, OVERFLOW_FLAGS
from odsc.passes.lowering.types import pointer
from odsgen.ir import (
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    Operation,
    Type,
    Value,
    VectorType,
    i32,
    i64,
)

Index = int | Value

NSW = OVERFLOW_FLAGS["nsw"]
INBOUNDS = ADDRESS_FLAGS["inbounds"]


def constant(type: Type, number: float) -> Value:
    """A scalar, or a vector with `number` in every lane."""
    value: Attribute
    if isinstance(type, VectorType):
        value = DenseElementsAttr(type, number)
    else:
        value = FloatAttr(type, number) if isinstance(type, FloatType) else IntegerAttr(type, int(number))
    return llvm.ConstantOp(type, value).res


def as_value(index: Index) -> Value:
    return constant(i64, index) if isinstance(index, int) else index


def as_index(value: Value) -> Index:
    """The number itself, where the value is a constant."""
    if isinstance(value.defining_op, llvm.ConstantOp) and isinstance(number := value.defining_op.value, IntegerAttr):
        return number.value
    return value


def add(lhs: Index, rhs: Index) -> Index:
    if isinstance(lhs, int) and isinstance(rhs, int):
        return lhs + rhs
    if 0 in (lhs, rhs):
        return lhs or rhs
    return llvm.AddOp(as_value(lhs), as_value(rhs), overflow_flags=NSW).res


def multiply(*factors: Index) -> Index:
    known, product = 1, None
    for factor in factors:
        if isinstance(factor, int):
            known *= factor
        else:
            product = factor if product is None else llvm.MulOp(product, factor, overflow_flags=NSW).res
    if product is None or known == 0:
        return known
    return product if known == 1 else llvm.MulOp(product, as_value(known), overflow_flags=NSW).res


def offset(base: Value, element_type: Type, indices: Sequence[Index], in_bounds: bool = True) -> Value:
    """`&base[i][j]...` for elements of the given type."""
    if all(index == 0 for index in indices):
        return base
    # MLIR keeps 29 bits of an index that is written inline.
    raw = [index if isinstance(index, int) and abs(index) < 2**28 else DYNAMIC_INDEX for index in indices]
    dynamic = [as_value(index) for index, written in zip(indices, raw, strict=True) if written == DYNAMIC_INDEX]
    return llvm.GEPOp(pointer, base, dynamic, raw, element_type, no_wrap_flags=INBOUNDS * in_bounds).res


def compare(predicate: str, lhs: Value, rhs: Value | int) -> Value:
    """An integer comparison by its LLVM name, such as `slt`."""
    return llvm.ICmpOp(llvm.ICmpPredicate[predicate], lhs, constant(lhs.type, rhs) if isinstance(rhs, int) else rhs).res


def compare_floats(predicate: str, lhs: Value, rhs: Value) -> Value:
    return llvm.FCmpOp(llvm.FCmpPredicate[predicate], lhs, rhs).res


def select(condition: Value, if_true: Value | Operation, if_false: Value | Operation) -> Value:
    return llvm.SelectOp(condition, if_true, if_false).res


def like(shape: Type, element_type: Type) -> Type:
    """`element_type`, in as many lanes as `shape` has."""
    return shape.with_element_type(element_type) if isinstance(shape, VectorType) else element_type


def splat(scalar: Value, lanes: int) -> Value:
    poison = llvm.PoisonOp(VectorType((lanes,), scalar.type))
    return llvm.ShuffleVectorOp(llvm.InsertElementOp(poison, scalar, constant(i32, 0)), poison, [0] * lanes).res


def lanes_of(vector: Value) -> list[Value]:
    assert isinstance(vector.type, VectorType)
    return [llvm.ExtractElementOp(vector, constant(i32, lane)).res for lane in range(vector.type.num_elements)]


def from_lanes(scalars: Sequence[Value]) -> Value:
    vector = llvm.PoisonOp(VectorType((len(scalars),), scalars[0].type)).res
    for lane, scalar in enumerate(scalars):
        vector = llvm.InsertElementOp(vector, scalar, constant(i32, lane)).res
    return vector


def structure(type: Type, members: Sequence[Value], positions: Sequence[Sequence[int]] = ()) -> Value:
    """An aggregate of `members`, which go in order unless given `positions`."""
    whole = llvm.PoisonOp(type).res
    for member, position in zip(members, positions or [(i,) for i in range(len(members))], strict=True):
        whole = llvm.InsertValueOp(whole, member, _position(*position)).res
    return whole


def member(whole: Value, *position: int) -> Value:
    """Part of an aggregate; the very value that was inserted, where that can be seen."""
    wanted = _position(*position)
    while isinstance(insert := whole.owner, llvm.InsertValueOp):
        if (found := insert.attributes["position"]) is wanted:
            return insert.value
        if _overlap(found, wanted):
            break
        whole = insert.container
    return llvm.ExtractValueOp(whole, wanted).res


@cache
def _position(*numbers: int) -> DenseArrayAttr:
    return DenseArrayAttr(i64, numbers)


@cache
def _overlap(first: DenseArrayAttr, second: DenseArrayAttr) -> bool:
    return all(ours == theirs for ours, theirs in zip(first, second, strict=False))


def intrinsic(name: str, result_type: Type | None, *arguments: Value) -> Operation:
    return llvm.CallIntrinsicOp(result_type, f"llvm.{name}", arguments)


def fastmath(op: Operation) -> llvm.FastmathFlags:
    """The flags of an arith, math or vector op. The two enums number their bits differently."""
    return _llvm_flags(getattr(op, "fastmath", None) or arith.FastMathFlags.none)


@cache
def _llvm_flags(flags: arith.FastMathFlags) -> llvm.FastmathFlags:
    return llvm.FastmathFlags(sum(llvm.FastmathFlags[str(flag.name)].value for flag in flags))
