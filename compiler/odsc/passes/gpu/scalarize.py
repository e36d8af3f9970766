"""Splits the vectors and structures of an llvm function into numbers and pointers.

A thread has no vector unit, and SPIR-V has vectors of only a few sizes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

from ods_dialects import llvm, scf
from odsc.dialects._utils.builders import inside, scf_if
from odsc.dialects._utils.reductions import BY_OP
from odsc.dialects._utils.region_rewrites import recreate
from odsc.passes.conversion import convert
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import resize
from odsc.passes.lowering.branches import lowers as branch_lowers
from odsc.passes.lowering.structured import lower_to_branches
from odsc.passes.lowering.to_llvm import tidy
from odsc.passes.lowering.types import width_of
from odsc.rounding import ceil_div
from odsc.rules import Rules
from odsgen.ir import (
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    InsertionPoint,
    IntegerAttr,
    IntegerType,
    Operation,
    Type,
    Value,
    VectorType,
    element_type_or_self,
    i1,
    i8,
    located_at,
)
from odsgen.ir.builtin.elements import unpack_words
from odsgen.ir.verification.dominance import reverse_postorder

Leaves = Sequence[Value]

# `rule(op, *operands)` gets the leaves of each operand, and gives those of the result.
_RULES = Rules[Callable[..., Leaves | None]]()
_REDUCTIONS = {f"llvm.vector.reduce.{kind.llvm_reduce}": f"llvm.{kind.llvm_op}" for kind in BY_OP.values()}


def _members(type: Type) -> Sequence[Type] | None:
    if isinstance(type, VectorType | llvm.LLVMArrayType):
        return [type.element_type] * type.num_elements
    return type.body if isinstance(type, llvm.LLVMStructType) else None


def _leaf_types(type: Type) -> list[Type]:
    members = _members(type)
    return [type] if members is None else [leaf for member in members for leaf in _leaf_types(member)]


def _is_compound(value: Value) -> bool:
    return _members(value.type) is not None


def scalarize(function: llvm.LLVMFuncOp) -> None:
    """Only calls, returns and cmpxchg keep such values."""
    blocks = list(reverse_postorder(function.body))
    for op in [op for block in function.body if block not in set(blocks) for op in block]:
        op.set_operands(())  # nothing reaches it, and its operands may not dominate it
        op.detach()
    function.body.set_blocks(blocks)
    leaves: dict[Value, Leaves] = {}
    with InsertionPoint.at_block_begin(blocks[0]), located_at(function):
        leaves |= {argument: _split(argument) for argument in filter(_is_compound, blocks[0].arguments)}
    compound = [argument for block in blocks[1:] for argument in block.arguments if _is_compound(argument)]
    leaves |= {it: list(map(it.parent_block.add_argument, _leaf_types(it.type))) for it in compound}
    made = {leaf.owner for each in leaves.values() for leaf in each}
    old = [op for block in blocks for op in block if op not in made and _has_compounds(op)]
    for op in old:
        with InsertionPoint(op), located_at(op):
            rule = _RULES.table.get(op.OPERATION_NAME, _lane_by_lane)
            results = rule(op, *(leaves.get(operand, [operand]) for operand in op.operands))
        if results is not None and _is_compound(op.results[0]):
            leaves[op.results[0]] = results
        elif results is not None:
            op.results[0].replace_all_uses_with(results[0])
    for op in reversed(old):
        op.erase()
    for argument in compound:
        argument.parent_block.erase_argument(argument.index)
    lower_to_branches(function)
    convert(function, branch_lowers)
    tidy(function)


def _has_compounds(op: Operation) -> bool:
    return any(map(_is_compound, (*op.operands, *op.results)))


def _split(whole: Value) -> list[Value]:
    if isinstance(whole.type, VectorType):
        return emit.lanes_of(whole)
    members = _members(whole.type)
    return [whole] if members is None else [it for n in range(len(members)) for it in _split(emit.member(whole, n))]


def _joined(type: Type, leaves: Iterator[Value]) -> Value:
    if (members := _members(type)) is None:
        return next(leaves)
    parts = [_joined(member, leaves) for member in members]
    return emit.from_lanes(parts) if isinstance(type, VectorType) else emit.structure(type, parts)


def _lane_by_lane(op: Operation, *operands: Leaves) -> Leaves:
    """An operand that is one number is the same in each lane."""
    if len(op.results) != 1 or not _is_compound(op.result):
        raise op.op_error("cannot run in a kernel with vectors or structures")
    types = _leaf_types(op.result.type)
    lanes = ([each[lane % len(each)] for each in operands] for lane in range(len(types)))
    return [recreate(op, lane, [type]).result for lane, type in zip(lanes, types, strict=True)]


@_RULES(llvm.CallOp, llvm.ReturnOp, llvm.AtomicCmpXchgOp)
def _whole(op: Operation, *operands: Leaves) -> Leaves | None:
    joined = [_joined(old.type, iter(new)) for old, new in zip(op.operands, operands, strict=True)]
    clone = recreate(op, joined, [result.type for result in op.results])
    return _split(clone.result) if op.results else None


@_RULES(llvm.BrOp, llvm.CondBrOp)
def _branch(op: Any, *operands: Leaves) -> None:
    """The leaves come after a block's other arguments."""
    leaves, edges = dict(zip(op.operands, operands, strict=True)), []
    for number in range(len(op.successors)):
        given = sorted(op.get_successor_operands(number), key=_is_compound)
        edges.append([leaf for value in given for leaf in leaves[value]])
    if isinstance(op, llvm.BrOp):
        llvm.BrOp(edges[0], op.dest)
    else:
        llvm.CondBrOp(op.condition, edges[0], edges[1], *op.successors)


@_RULES(llvm.ConstantOp)
def _constant(op: llvm.ConstantOp) -> Leaves:
    if not isinstance(value := op.value, DenseElementsAttr):
        raise op.op_error("cannot run in a kernel with a value of this kind")
    type: Any = element_type_or_self(op.res.type)
    make = FloatAttr.from_bits if isinstance(type, FloatType) else IntegerAttr
    lanes = [llvm.ConstantOp(type, make(type, bits)).res for bits in unpack_words(type, value.data)]
    return lanes * value.num_elements if value.is_splat else lanes


def _span(type: Type, position: Sequence[int]) -> slice:
    start = 0
    for number in position:
        members = _members(type) or ()
        start, type = start + sum(len(_leaf_types(each)) for each in members[:number]), members[number]
    return slice(start, start + len(_leaf_types(type)))


@_RULES(llvm.ExtractValueOp)
def _extract_value(op: llvm.ExtractValueOp, container: Leaves) -> Leaves:
    return container[_span(op.container.type, op.position)]


@_RULES(llvm.InsertValueOp)
def _insert_value(op: llvm.InsertValueOp, container: Leaves, member: Leaves) -> Leaves:
    span = _span(op.container.type, op.position)
    return [*container[: span.start], *member, *container[span.stop :]]


def _at_lane(position: Value, lane: int, there: Value, elsewhere: Value) -> Value:
    if isinstance(known := emit.as_index(position), int):
        return there if known == lane else elsewhere
    return emit.select(emit.compare("eq", position, lane), there, elsewhere)


@_RULES(llvm.ExtractElementOp)
def _extract_element(op: Operation, lanes: Leaves, position: Leaves) -> Leaves:
    return [reduce(lambda found, n: _at_lane(position[0], n, lanes[n], found), range(1, len(lanes)), lanes[0])]


@_RULES(llvm.InsertElementOp)
def _insert_element(op: Operation, lanes: Leaves, new: Leaves, position: Leaves) -> Leaves:
    return [_at_lane(position[0], number, new[0], lane) for number, lane in enumerate(lanes)]


@_RULES(llvm.ShuffleVectorOp)
def _shuffle(op: llvm.ShuffleVectorOp, first: Leaves, second: Leaves) -> Leaves:
    both = [*first, *second]
    return [both[max(lane, 0)] for lane in op.mask]


def _bitcast(value: Value, type: Type) -> Value:
    return value if value.type is type else llvm.BitcastOp(type, value).res


@_RULES(llvm.BitcastOp)
def _reinterpret(op: llvm.BitcastOp, lanes: Leaves) -> Leaves:
    return _regrouped(op, lanes, element_type_or_self(op.res.type))


def _regrouped(op: Operation, lanes: Leaves, type: Type) -> Leaves:
    """The same bits in lanes of another type. The first lane has the lowest."""
    have, want = width_of(lanes[0].type), width_of(type)
    if max(have, want) % min(have, want):
        raise op.op_error(f"cannot regroup lanes of {have} bits as lanes of {want} in a kernel")
    words, wide = [_bitcast(lane, IntegerType(have)) for lane in lanes], IntegerType(max(have, want))
    if have > want:
        shifted = (llvm.LShrOp(word, emit.constant(wide, at)).res for word in words for at in range(0, have, want))
        words = [llvm.TruncOp(IntegerType(want), each).res for each in shifted]
    elif have < want:
        shifts = (emit.constant(wide, number * have % want) for number in range(len(words)))
        pieces = [llvm.ShlOp(resize(word, wide, False), shift).res for word, shift in zip(words, shifts, strict=True)]
        groups = (pieces[start : start + want // have] for start in range(0, len(pieces), want // have))
        words = [reduce(lambda lhs, rhs: llvm.OrOp(lhs, rhs).res, group) for group in groups]
    return [_bitcast(word, type) for word in words]


@_RULES(llvm.CallIntrinsicOp)
def _intrinsic(op: llvm.CallIntrinsicOp, *operands: Leaves) -> Leaves:
    if op.intrin not in _REDUCTIONS:
        return _lane_by_lane(op, *operands)
    combine: Any = llvm.DIALECT.operations[_REDUCTIONS[op.intrin]]
    return [reduce(lambda total, lane: combine(total, lane).result, (lane for each in operands for lane in each))]


def _addresses(op: Operation, start: Value, type: Type) -> list[Value]:
    if (members := _members(type)) is None:
        return [start]
    if isinstance(type, VectorType) and width_of(type) % 8:
        raise op.op_error(f"cannot keep a '{type}' in the memory of a GPU")
    addresses = []
    for number, member in enumerate(members):
        if isinstance(type, llvm.LLVMStructType):
            addresses += _addresses(op, emit.offset(start, type, [0, number]), member)
        else:
            addresses += _addresses(op, emit.offset(start, member, [number]), member)
    return addresses


def _in_memory(type: Type) -> Type:
    """A vector of booleans is packed into bytes."""
    is_packed = isinstance(type, VectorType) and type.element_type is i1
    return VectorType([ceil_div(len(_leaf_types(type)), 8)], i8) if is_packed else type


@_RULES(llvm.LoadOp)
def _load(op: llvm.LoadOp, address: Leaves) -> Leaves:
    type = _in_memory(op.res.type)
    loaded = [llvm.LoadOp(*each).res for each in zip(_leaf_types(type), _addresses(op, address[0], type), strict=True)]
    return loaded if type is op.res.type else _regrouped(op, loaded, i1)[: len(_leaf_types(op.res.type))]


@_RULES(llvm.StoreOp)
def _store(op: llvm.StoreOp, values: Leaves, address: Leaves) -> None:
    type = _in_memory(op.value.type)
    stored = values if type is op.value.type else _regrouped(op, values, i8)
    for value, each in zip(stored, _addresses(op, address[0], type), strict=True):
        llvm.StoreOp(value, each)


@_RULES(llvm.MaskedLoadOp, llvm.MaskedGatherOp)
def _masked_load(op: Operation, data: Leaves, mask: Leaves, others: Leaves = ()) -> Leaves:
    type, lanes = element_type_or_self(op.result.type), []
    addresses = _addresses(op, data[0], op.result.type) if isinstance(op, llvm.MaskedLoadOp) else data
    for number, (address, is_on) in enumerate(zip(addresses, mask, strict=True)):
        choice = scf_if(is_on, [type])
        with inside(choice.then_region):
            scf.YieldOp([llvm.LoadOp(type, address)])
        with inside(choice.else_region):
            scf.YieldOp([others[number] if others else llvm.PoisonOp(type)])
        lanes.append(choice.results[0])
    return lanes


@_RULES(llvm.MaskedStoreOp, llvm.MaskedScatterOp)
def _masked_store(op: Operation, values: Leaves, data: Leaves, mask: Leaves) -> None:
    addresses = _addresses(op, data[0], op.operands[0].type) if isinstance(op, llvm.MaskedStoreOp) else data
    for value, address, is_on in zip(values, addresses, mask, strict=True):
        with inside(scf_if(is_on)):
            llvm.StoreOp(value, address)
