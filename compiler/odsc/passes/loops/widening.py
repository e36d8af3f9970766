"""Copies scalar code as vector code, in which each lane does one iteration of a loop."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import permutations

from ods_dialects import affine, arith, memref, vector
from odsc.dialects._utils import builders
from odsc.dialects._utils.region_rewrites import recreate
from odsc.dialects.affine.simplify import linear_form
from odsc.dialects.memref.layouts import memref_type
from odsc.passes.loops.accesses import Access, access_of, element_bytes, is_lane_type
from odsc.passes.loops.nests import body_of
from odsc.passes.loops.reductions import allows
from odsc.passes.loops.space import Space, substitute
from odsgen.ir import (
    AffineExpr,
    InsertionPoint,
    Operation,
    Value,
    VectorType,
    f32,
    f64,
    i1,
    i32,
    index,
    located_at,
    traits,
)


def varying_values(ops: Iterable[Operation], seeds: Iterable[Value]) -> set[Value]:
    """The values that differ from lane to lane, given that `seeds` do."""
    varying = set(seeds)
    for op in (inner for outer in ops for inner in outer.walk()):
        if isinstance(op, affine.AffineForOp):
            varying.update(op.region.entry.arguments[1:], op.results)
        elif not varying.isdisjoint(op.operands):
            varying.update(op.results)
    return varying


def fused_product(op: Operation) -> Operation | None:
    """The multiplication that the addition `op` may absorb into one rounding."""
    contract = arith.FastMathFlags.contract
    if not isinstance(op, arith.AddFOp) or not allows(op, contract) or op.result.type not in (f32, f64):
        return None
    sources = (operand.defining_op for operand in op.operands if operand.use_count == 1)
    return next(
        (it for it in sources if isinstance(it, arith.MulFOp) and allows(it, contract) and it.parent is op.parent), None
    )


def reads_a_run(op: Operation, iv: Value, varying: set[Value]) -> bool:
    """Whether it is a `memref.load` of successive elements in successive iterations, as from a row of a table."""

    def counts(value: Value) -> bool:
        if isinstance(total := value.defining_op, arith.AddIOp):
            return any(counts(one) and other not in varying for one, other in permutations(total.operands))
        return value is iv

    return _varies_along_row(op, varying) and counts(op.operands[-1])


def _varies_along_row(op: Operation, varying: set[Value]) -> bool:
    """Whether it is a load whose lanes differ only in the last subscript, along which the elements are contiguous."""
    if not isinstance(op, memref.LoadOp) or not op.indices or not varying.isdisjoint(op.operands[:-1]):
        return False
    type = memref_type(op.memref)
    strides, _ = type.strides_and_offset() or ([0], 0)
    return is_lane_type(type.element_type) and strides[-1] == 1


class Widener:
    """Builds at the current insertion point. `vectors` holds what stands for each varying value so far."""

    def __init__(self, space: Space, lanes: int, varying: set[Value], *, has_fma: bool) -> None:
        self.space = space
        self.lanes = lanes
        self.varying = varying
        self.has_fma = has_fma
        self.vectors: dict[Value, Value] = {}
        self._scalars: dict[Value, Value] = {}
        self._indices: dict[AffineExpr, AffineExpr] = {}
        self._iv: AffineExpr | None = None

    def count_from(self, iv: AffineExpr, start: AffineExpr) -> None:
        """Lane `i` is the iteration in which `iv` is `start + i`."""
        self._iv = iv
        self._indices[iv] = start

    def copy(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            with located_at(op):
                self._copy(op)

    def _copy(self, op: Operation) -> None:
        if isinstance(op, affine.AffineForOp):
            self._loop(op)
        elif self.varying.isdisjoint(op.operands):
            self._uniform(op)
        elif isinstance(op, affine.AffineLoadOp):
            self.vectors[op.result] = self._load(access_of(op, self.space))
        elif isinstance(op, affine.AffineStoreOp):
            self._store(access_of(op, self.space), self.vector(op.operands[0]))
        elif isinstance(op, affine.AffineApplyOp) or self._is_absorbed(op):
            pass  # built on demand, or by its user
        elif op.has_trait(traits.Vectorizable):
            self.vectors.update(zip(op.results, self._elementwise(op), strict=True))
        elif self._iv is not None and reads_a_run(op, self.space.value_of(self._iv), self.varying):
            buffer, *indices = (self._lane(operand, 0) for operand in op.operands)
            self.vectors[op.result] = vector.LoadOp(self.type_of(op.result), buffer, indices).result
        elif (
            isinstance(op, memref.LoadOp) and _varies_along_row(op, self.varying) and element_bytes(op.result.type) >= 4
        ):
            self.vectors[op.result] = self._gather(op)
        else:
            copies = [self._for_lane(op, lane) for lane in range(self.lanes)]
            for result in op.results:
                self.vectors[result] = self._from_lanes([copy.results[result.index] for copy in copies])

    def _uniform(self, op: Operation) -> None:
        copy = InsertionPoint.current().insert(op.clone(self._scalars))
        for old, new in zip(op.results, copy.results, strict=True):
            self._rename(old, new)

    def _rename(self, old: Value, new: Value) -> None:
        self._scalars[old] = new
        if old.type is index and not isinstance(old.defining_op, affine.AffineApplyOp):
            self._indices[self.space.expr(old)] = self.space.expr(new)

    def _loop(self, loop: affine.AffineForOp) -> None:
        bounds = [
            self.space.applied(substitute(it, self._indices) for it in bound) for bound in self.space.bounds(loop)
        ]
        copy = builders.affine_for(bounds[0], bounds[1], loop.step, [self.vector(init) for init in loop.inits])
        (iv, *partials), (new_iv, *new_partials) = loop.region.entry.arguments, copy.region.entry.arguments
        self._rename(iv, new_iv)
        outside = dict(self.vectors)
        self.vectors.update(zip(partials, new_partials, strict=True))
        with builders.inside(copy):
            self.copy(body_of(loop))
            if partials:
                affine.AffineYieldOp([self.vector(value) for value in loop.region.entry.terminator.operands])
        self.vectors = outside | dict(zip(loop.results, copy.results, strict=True))

    def _is_absorbed(self, op: Operation) -> bool:
        return self.has_fma and isinstance(op, arith.MulFOp) and any(fused_product(it) is op for it in op.result.users)

    def _elementwise(self, op: Operation) -> Sequence[Value]:
        if self.has_fma and (product := fused_product(op)) and product.result in self.varying:
            addend = next(operand for operand in op.operands if operand is not product.result)
            return vector.FMAOp(*map(self.vector, (*product.operands, addend))).results
        operands, types = list(map(self.vector, op.operands)), [self.type_of(result) for result in op.results]
        return recreate(op, operands, types).results

    def type_of(self, scalar: Value) -> VectorType:
        return VectorType((self.lanes,), scalar.type)

    def vector(self, value: Value) -> Value:
        if value not in self.vectors:
            if value in self.varying:
                self.vectors[value] = self._index_vector(value)
            else:
                self.vectors[value] = self.broadcast(self._scalars.get(value, value))
        return self.vectors[value]

    def broadcast(self, scalar: Value) -> Value:
        return vector.BroadcastOp(self.type_of(scalar), scalar).vector

    def _index_vector(self, value: Value) -> Value:
        """The induction variable, or an `affine.apply` of varying values."""
        terms = linear_form(self.space.expr(value)).terms
        others = self.space.inputs(term for term in terms if term is not self._iv)
        if self._iv is None or not self.varying.isdisjoint(others):
            return self._from_lanes([self._lane(value, lane) for lane in range(self.lanes)])
        offsets = vector.StepOp(self.type_of(value)).result
        if (step := terms.get(self._iv, 0)) != 1:
            offsets = arith.MulIOp(offsets, builders.constant(offsets.type, step)).result
        return arith.AddIOp(self.broadcast(self._lane(value, 0)), offsets).result

    def _lane(self, value: Value, lane: int) -> Value:
        if value not in self.varying:
            return self._scalars.get(value, value)
        if isinstance(op := value.defining_op, affine.AffineApplyOp):
            return self._for_lane(op, lane).results[0]
        if self._iv is not None and value is self.space.value_of(self._iv):
            return self.space.value(self._indices[self._iv] + lane)
        return vector.ExtractOp(self.vectors[value], [], [lane]).result

    def _for_lane(self, op: Operation, lane: int) -> Operation:
        mapping = {operand: self._lane(operand, lane) for operand in op.operands}
        return InsertionPoint.current().insert(op.clone(mapping))

    def _from_lanes(self, scalars: Sequence[Value]) -> Value:
        return vector.FromElementsOp(self.type_of(scalars[0]), scalars).dest

    def _subscripts(self, access: Access, lane: int) -> list[AffineExpr]:
        assert self._iv is not None and access.subscripts is not None
        indices = self._indices | {self._iv: self._indices[self._iv] + lane}
        return [substitute(subscript, indices) for subscript in access.subscripts]

    def _load(self, access: Access) -> Value:
        assert self._iv is not None
        space, buffer = self.space, self._scalars.get(access.memref, access.memref)
        if access.is_contiguous(self._iv):
            indices = space.values(self._subscripts(access, 0))
            return vector.LoadOp(self.type_of(access.op.result), buffer, indices).result
        return self._from_lanes(
            [builders.affine_load(buffer, space.applied(self._subscripts(access, lane))) for lane in range(self.lanes)]
        )

    def _gather(self, load: memref.LoadOp) -> Value:
        *outer, last = load.indices
        if isinstance(cast := last.owner, arith.IndexCastOp) and cast.in_.type is i32:
            last = cast.in_  # twice as many fit in a register
        type, start = self.type_of(load.result), [*(self._lane(it, 0) for it in outer), builders.index_constant(0)]
        every_lane, unused = builders.constant(VectorType((self.lanes,), i1), 1), builders.constant(type, 0)
        return vector.GatherOp(self._lane(load.memref, 0), start, self.vector(last), every_lane, unused).results[0]

    def _store(self, access: Access, lanes: Value) -> None:
        assert self._iv is not None
        space, buffer = self.space, self._scalars.get(access.memref, access.memref)
        if access.is_contiguous(self._iv):
            vector.StoreOp(lanes, buffer, space.values(self._subscripts(access, 0)))
            return
        for lane in range(self.lanes):
            element = vector.ExtractOp(lanes, [], [lane]).result
            builders.affine_store(element, buffer, space.applied(self._subscripts(access, lane)))
