"""`lower-affine`: affine ops become scf, memref, vector and arith ops."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from ods_dialects import affine, arith, memref, scf, vector
from odsc.dialects._utils.builders import as_index, constant
from odsc.dialects._utils.reductions import BY_ATOMIC_KIND, ReductionKind
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.affine.indices import inner_basis
from odsc.dialects.affine.maps import parallel_bounds
from odsc.passes import Analyses, Pass
from odsc.passes.conversion import Conversion, Lowerings, convert, shared, shared_constant
from odsgen.ir import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineKind,
    AffineMap,
    AffineSymbol,
    Block,
    InsertionPoint,
    IntegerAttr,
    Operation,
    Value,
    i1,
    index,
)

lowers = Lowerings()

_multiply_without_wrap = partial(arith.MulIOp, overflow_flags=arith.IntegerOverflowFlags.nsw)
_is_less = partial(arith.CmpIOp, arith.CmpIPredicate.slt)


class LowerAffine(Pass):
    """Lower the affine dialect to scf, memref, vector and arith"""

    NAME = "lower-affine"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, lowers)


def _number(value: int) -> Value:
    return shared_constant(arith.ConstantOp, IntegerAttr(index, value))


def _add(lhs: Value, rhs: Value) -> Value:
    return shared(arith.AddIOp, lhs, rhs)


def _multiply(lhs: Value, rhs: Value) -> Value:
    return shared(_multiply_without_wrap, lhs, rhs)


def _modulo(lhs: Value, rhs: Value) -> Value:
    remainder = shared(arith.RemSIOp, lhs, rhs)
    return shared(arith.SelectOp, shared(_is_less, remainder, _number(0)), _add(remainder, rhs), remainder)


_OPERATORS: dict[AffineKind, Callable[[Value, Value], Value]] = {
    AffineKind.ADD: _add,
    AffineKind.MUL: _multiply,
    AffineKind.MOD: _modulo,
    AffineKind.FLOORDIV: partial(shared, arith.FloorDivSIOp),
    AffineKind.CEILDIV: partial(shared, arith.CeilDivSIOp),
}


_UNSIGNED: dict[AffineKind, type[Operation]] = {AffineKind.MOD: arith.RemUIOp, AffineKind.FLOORDIV: arith.DivUIOp}
_LARGEST_RESULT: dict[type, Callable[[int, int], int]] = {
    arith.AddIOp: operator.add,
    arith.MulIOp: operator.mul,
    **dict.fromkeys((arith.MinSIOp, arith.AndIOp, arith.RemUIOp), min),
    **dict.fromkeys((arith.ShRSIOp, arith.DivUIOp), lambda lhs, _: lhs),
}


def _largest(value: Value, depth: int = 8) -> int | None:
    """An upper bound, where the value is known to be neither negative nor the result of an overflow."""
    if depth == 0:
        return None
    owner, bound = value.owner, constant_int(value)
    if isinstance(owner, Block) and isinstance(loop := owner.parent_op, scf.ForOp) and value.index == 0:
        bound = None if _largest(loop.lower_bound, depth - 1) is None else _largest(loop.upper_bound, depth - 1)
    elif isinstance(owner, Operation) and (combine := _LARGEST_RESULT.get(type(owner))):
        lhs, rhs = (_largest(operand, depth - 1) for operand in owner.operands)
        bound = None if lhs is None or rhs is None else combine(lhs, rhs)
    return bound if bound is not None and 0 <= bound < 2**31 else None


def _excess(division: AffineBinary) -> int:
    """The part of a dividend that never changes the quotient, as in `(8 * i + 3) mod 32`. Neighbours share the rest."""
    match division:
        case AffineBinary(
            AffineKind.MOD | AffineKind.FLOORDIV,
            AffineBinary(AffineKind.ADD, multiple, AffineConstant(addend)),
            AffineConstant(divisor),
        ) if divisor > 0:
            return addend % math.gcd(multiple.largest_known_divisor, divisor)
    return 0


def _expand(op: Operation, expression: AffineExpr, dims: Sequence[Value], symbols: Sequence[Value]) -> Value:
    match expression:
        case AffineDim():
            return dims[expression.position]
        case AffineSymbol():
            return symbols[expression.position]
        case AffineConstant():
            return _number(expression.value)
    assert isinstance(expression, AffineBinary)
    if excess := _excess(expression):
        rounded = _expand(op, AffineBinary(expression.kind, expression.lhs - excess, expression.rhs), dims, symbols)
        return _add(rounded, _number(excess)) if expression.kind is AffineKind.MOD else rounded
    kind, lhs = expression.kind, _expand(op, expression.lhs, dims, symbols)
    if kind not in (AffineKind.ADD, AffineKind.MUL) and isinstance(expression.rhs, AffineConstant):
        divisor = expression.rhs.value
        if divisor <= 0:
            raise op.error(
                f"{'modulo' if kind is AffineKind.MOD else 'division'} by non-positive value is not supported"
            )
        if divisor.bit_count() == 1 and kind is AffineKind.MOD:
            return shared(arith.AndIOp, lhs, _number(divisor - 1))
        if divisor.bit_count() == 1 and kind is AffineKind.FLOORDIV:
            return shared(arith.ShRSIOp, lhs, _number(divisor.bit_length() - 1))
        if kind in _UNSIGNED and _largest(lhs) is not None:
            return shared(_UNSIGNED[kind], lhs, _number(divisor))
    return _OPERATORS[kind](lhs, _expand(op, expression.rhs, dims, symbols))


def _evaluate(op: Operation, map: AffineMap, operands: Sequence[Value]) -> list[Value]:
    return [_expand(op, result, operands[: map.num_dims], operands[map.num_dims :]) for result in map.results]


def _fold(combine: Callable[[Value, Value], Operation], values: Sequence[Value]) -> Value:
    return reduce(partial(shared, combine), values)


@lowers(affine.AffineApplyOp)
def _apply(op: affine.AffineApplyOp, operands: Sequence[Value], _: Conversion) -> list[Value]:
    return _evaluate(op, op.map, operands)


@lowers(affine.AffineMinOp, affine.AffineMaxOp)
def _extremum(op: affine.AffineMinOp | affine.AffineMaxOp, operands: Sequence[Value], _: Conversion) -> Value:
    combine = arith.MinSIOp if isinstance(op, affine.AffineMinOp) else arith.MaxSIOp
    return _fold(combine, _evaluate(op, op.map, operands))


_ACCESSES: dict[type[Operation], Callable[[Any, list[Value]], Operation]] = {
    affine.AffineLoadOp: lambda op, at: memref.LoadOp(op.memref, at),
    affine.AffineStoreOp: lambda op, at: memref.StoreOp(op.value, op.memref, at),
    affine.AffineVectorLoadOp: lambda op, at: vector.LoadOp(op.result.type, op.memref, at),
    affine.AffineVectorStoreOp: lambda op, at: vector.StoreOp(op.value, op.memref, at),
    affine.AffinePrefetchOp: lambda op, at: memref.PrefetchOp(
        op.memref, at, op.is_write, op.locality_hint, op.is_data_cache
    ),
}


@lowers(*_ACCESSES)
def _access(op: Any, operands: Sequence[Value], _: Conversion) -> Operation:
    return _ACCESSES[type(op)](op, _evaluate(op, op.map, op.indices))


@lowers(affine.AffineYieldOp)
def _yield(op: affine.AffineYieldOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return scf.YieldOp(operands)


@lowers(affine.AffineForOp)
def _for(op: affine.AffineForOp, operands: Sequence[Value], _: Conversion) -> Operation:
    lower = _fold(arith.MaxSIOp, _evaluate(op, op.lower_bound_map, op.lower_bound_operands))
    upper = _fold(arith.MinSIOp, _evaluate(op, op.upper_bound_map, op.upper_bound_operands))
    loop = scf.ForOp([result.type for result in op.results], lower, upper, _number(op.step), op.inits)
    loop.region.set_blocks(op.region.take_blocks())
    return loop


@lowers(affine.AffineIfOp)
def _if(op: affine.AffineIfOp, operands: Sequence[Value], _: Conversion) -> Operation:
    domain, zero = op.condition, _number(0)
    values = _evaluate(op, AffineMap(domain.num_dims, domain.num_symbols, domain.constraints), operands)
    holds = [
        arith.CmpIOp(arith.CmpIPredicate.eq if is_equality else arith.CmpIPredicate.sge, value, zero).result
        for value, is_equality in zip(values, domain.equalities, strict=True)
    ]
    branch = scf.IfOp([result.type for result in op.results], _fold(arith.AndIOp, holds or [constant(i1, 1)]))
    for old, new in zip(op.regions, branch.regions, strict=True):
        new.set_blocks(old.take_blocks())
    return branch


@lowers(affine.AffineParallelOp)
def _parallel(op: affine.AffineParallelOp, operands: Sequence[Value], _: Conversion) -> Operation:
    if arith.AtomicRMWKind.assign in map(arith.AtomicRMWKind, op.reductions):
        raise op.op_error("cannot be lowered: the reduction 'assign' has no starting value")
    kinds = [BY_ATOMIC_KIND[arith.AtomicRMWKind(kind)] for kind in op.reductions]
    starts = [constant(each.type, kind.identity_for(each.type)) for kind, each in zip(kinds, op.results, strict=True)]
    steps = [_number(step) for step in op.steps]
    lower_bounds, upper_bounds = parallel_bounds(op)
    lower = [_fold(arith.MaxSIOp, _evaluate(op, *bound)) for bound in lower_bounds]
    upper = [_fold(arith.MinSIOp, _evaluate(op, *bound)) for bound in upper_bounds]
    loop = scf.ParallelOp([result.type for result in op.results], lower, upper, steps, starts)
    loop.region.set_blocks(op.region.take_blocks())
    _yield_to_reduce(loop.region.entry.terminator, kinds)
    return loop


def _yield_to_reduce(terminator: Operation, kinds: Sequence[ReductionKind]) -> None:
    reduction = scf.ReduceOp(terminator.operands, num_reductions=len(kinds), ip=InsertionPoint(terminator))
    for region, kind, operand in zip(reduction.regions, kinds, terminator.operands, strict=True):
        block = region.append(Block([operand.type] * 2))
        with InsertionPoint(block):
            scf.ReduceReturnOp(kind.op(*block.arguments))
    terminator.erase()


@lowers(affine.AffineLinearizeIndexOp)
def _linearize(op: affine.AffineLinearizeIndexOp, operands: Sequence[Value], _: Conversion) -> Value:
    if not op.multi_index:
        return _number(0)
    linear, *inner = op.multi_index
    for size, position in zip(map(as_index, inner_basis(op)), inner, strict=True):
        linear = _add(_multiply(linear, size), position)
    return linear


@lowers(affine.AffineDelinearizeIndexOp)
def _delinearize(op: affine.AffineDelinearizeIndexOp, operands: Sequence[Value], _: Conversion) -> list[Value]:
    rest, positions = op.linear_index, []
    for size in map(as_index, reversed(inner_basis(op))):
        positions.append(_modulo(rest, size))
        rest = arith.FloorDivSIOp(rest, size).result
    return [rest, *reversed(positions)][: len(op.results)]
