"""Small builders for the llvm dialect. Those for indices fold what is known now, which keeps the IR short."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from ods_dialects import arith, llvm
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.llvm.builders import call_intrinsic, extract_value, shuffle
from odsc.dialects.llvm.instructions import ADDRESS_FLAGS, DYNAMIC_INDEX, OVERFLOW_FLAGS
from odsc.passes.casts import is_cast
from odsc.passes.conversion import deferred, shared, shared_constant
from odsc.passes.lowering.expansions import Instructions
from odsc.passes.lowering.expansions import like as like
from odsc.passes.lowering.indices import IndexArithmetic
from odsc.passes.lowering.types import pointer
from odsgen.ir import (
    ArrayAttr,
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

# Plain numbers, since an llvm module that an earlier release generated has no enums for them.
NSW: Any = OVERFLOW_FLAGS["nsw"]
INBOUNDS: Any = ADDRESS_FLAGS["inbounds"]


def constant(type: Type, number: float) -> Value:
    """A scalar, or a vector with `number` in every lane."""
    value: Attribute
    if isinstance(type, VectorType):
        value = DenseElementsAttr(type, number)
    else:
        value = FloatAttr(type, number) if isinstance(type, FloatType) else IntegerAttr(type, int(number))
    return shared_constant(llvm.ConstantOp, type, value)


INDICES = IndexArithmetic(
    partial(constant, i64),
    partial(llvm.AddOp, overflow_flags=NSW),
    partial(llvm.MulOp, overflow_flags=NSW),
    lambda lhs, rhs, *choices: select(compare("eq", lhs, rhs), *choices),
)
as_value, add, multiply, row_major = INDICES.as_value, INDICES.add, INDICES.multiply, INDICES.row_major


def as_index(value: Value) -> Mixed:
    """The number itself, where the value is a constant."""
    if isinstance(op := value.owner, llvm.ConstantOp) and isinstance(number := op.value, IntegerAttr):
        return number.value
    return value


def without_addend(value: Value) -> tuple[Mixed, int]:
    """An index and a number that add up to `value`."""
    if isinstance(op := value.owner, llvm.AddOp) and isinstance(addend := as_index(op.operands[1]), int):
        return op.operands[0], addend
    return (0, index) if isinstance(index := as_index(value), int) else (value, 0)


def offset(base: Value, element_type: Type, indices: Sequence[Mixed], in_bounds: bool = True) -> Value:
    """`&base[i][j]...` for elements of the given type."""
    return _gep(base, element_type, indices, in_bounds).res if any(indices) else base


def shared_offset(base: Value, element_type: Type, *indices: Mixed) -> Value:
    """The same, once for a block. It may point outside the buffer."""
    return shared(_gep, base, element_type, indices, False) if any(indices) else base


def _gep(base: Value, element_type: Type, indices: Sequence[Mixed], in_bounds: bool) -> llvm.GEPOp:
    # MLIR keeps 29 bits of an index that is written inline.
    raw = [index if isinstance(index, int) and abs(index) < 2**28 else DYNAMIC_INDEX for index in indices]
    dynamic = [as_value(index) for index, written in zip(indices, raw, strict=True) if written == DYNAMIC_INDEX]
    flags: Any = INBOUNDS if in_bounds else 0
    return llvm.GEPOp(base.type, base, dynamic, raw, element_type, no_wrap_flags=flags)


def in_space(address: Value, type: Type) -> Value:
    """The same address as a pointer of another type."""
    return address if address.type is type else llvm.AddrSpaceCastOp(type, address).res


def spill(value: Value) -> Value:
    """The address of a copy on the stack."""
    slot = llvm.AllocaOp(pointer, as_value(1), value.type).res
    llvm.StoreOp(value, slot)
    return slot


def compare(predicate: str, lhs: Value, rhs: Value | int) -> Value:
    """An integer comparison by its LLVM name, such as `slt`."""
    return llvm.ICmpOp(llvm.ICmpPredicate[predicate], lhs, constant(lhs.type, rhs) if isinstance(rhs, int) else rhs).res


def is_odd(number: Value) -> Value:
    return compare("ne", llvm.AndOp(number, constant(number.type, 1)).res, 0)


def compare_floats(predicate: str, lhs: Value, rhs: Value) -> Value:
    return llvm.FCmpOp(llvm.FCmpPredicate[predicate], lhs, rhs).res


def select(condition: Value, if_true: Value | Operation, if_false: Value | Operation) -> Value:
    return llvm.SelectOp(condition, if_true, if_false).res


INSTRUCTIONS = Instructions(
    *(constant, compare, compare_floats),
    *(llvm.SelectOp, llvm.AddOp, llvm.AndOp, llvm.OrOp, llvm.XOrOp, llvm.LShrOp),
    *(llvm.SDivOp, llvm.SRemOp, llvm.UDivOp, llvm.URemOp, llvm.BitcastOp, llvm.TruncOp),
)


def splat(scalar: Value, lanes: int) -> Value:
    poison = shared_constant(llvm.PoisonOp, VectorType((lanes,), scalar.type))
    return shuffle(llvm.InsertElementOp(poison, scalar, constant(i32, 0)).res, poison, [0] * lanes)


def lanes_of(vector: Value) -> list[Value]:
    assert isinstance(vector.type, VectorType)
    return [llvm.ExtractElementOp(vector, constant(i32, lane)).res for lane in range(vector.type.num_elements)]


def from_lanes(scalars: Sequence[Value]) -> Value:
    vector = llvm.PoisonOp(VectorType((len(scalars),), scalars[0].type)).res
    for lane, scalar in enumerate(scalars):
        vector = llvm.InsertElementOp(vector, scalar, constant(i32, lane)).res
    return vector


def structure(type: Type, members: Sequence[Value], positions: Sequence[tuple[int, ...]] = ()) -> Value:
    """An aggregate of `members`, which go in order unless given `positions`. Most are only taken apart again."""
    positions = positions or [(number,) for number in range(len(members))]
    return deferred(_insert_members, members, type, positions=_positions(*positions))


def _insert_members(aggregate: Operation) -> Value:
    whole = llvm.PoisonOp(aggregate.results[0].type).res
    for member, position in zip(aggregate.operands, _numbers(aggregate.attributes["positions"]), strict=True):
        whole = llvm.InsertValueOp(whole, member, position).res
    return whole


def member(whole: Value, *position: int) -> Value:
    """Part of an aggregate; the very value that was inserted, where that can be seen."""
    wanted, aggregate = _position(*position), whole.defining_op
    if aggregate is not None and is_cast(aggregate) and "positions" in aggregate.attributes:
        number = _numbers(aggregate.attributes["positions"]).get(wanted)
        if number is not None:
            return aggregate.operands[number]
    while isinstance(insert := whole.owner, llvm.InsertValueOp):
        if (found := insert.attributes["position"]) is wanted:
            return insert.value
        if _overlap(found, wanted):
            break
        whole = insert.container
    return extract_value(whole, wanted)


@cache
def _positions(*positions: tuple[int, ...]) -> ArrayAttr:
    return ArrayAttr([_position(*each) for each in positions])


@cache
def _numbers(positions: ArrayAttr) -> dict[Any, int]:
    return {position: number for number, position in enumerate(positions)}


@cache
def _position(*numbers: int) -> DenseArrayAttr:
    return DenseArrayAttr(i64, numbers)


@cache
def _overlap(first: DenseArrayAttr, second: DenseArrayAttr) -> bool:
    return all(ours == theirs for ours, theirs in zip(first, second, strict=False))


def intrinsic(name: str, result_type: Type | None, *arguments: Value) -> Operation:
    return call_intrinsic(result_type, f"llvm.{name}", arguments)


def fastmath(op: Operation) -> llvm.FastmathFlags:
    """The flags of an arith, math or vector op. The two enums number their bits differently."""
    return _llvm_flags(getattr(op, "fastmath", None) or arith.FastMathFlags.none)


@cache
def _llvm_flags(flags: arith.FastMathFlags) -> llvm.FastmathFlags:
    return llvm.FastmathFlags(sum(llvm.FastmathFlags[str(flag.name)].value for flag in flags))
