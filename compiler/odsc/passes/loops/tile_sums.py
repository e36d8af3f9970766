"""The vectors of a result that a tile holds in registers: how each starts, takes a step, ends and is stored."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack

from ods_dialects import vector
from odsc.dialects._utils import builders
from odsc.passes.loops.accesses import Access
from odsc.passes.loops.contraction import Contraction
from odsc.passes.loops.lane_wise import Statement
from odsc.passes.loops.loads import Point, all_hold, first_lanes, indices_at, load_scalar, subscripts_at
from odsc.passes.loops.nests import stored_value
from odsc.passes.loops.packing import TiledAxis
from odsc.passes.loops.widening import Widener, varying_values
from odsgen.ir import AffineExpr, Operation, Value, VectorType

Loaded = dict[tuple[Operation, tuple[AffineExpr, ...]], Value]  # by a load of the nest, and its subscripts in the tile


class TileSums:
    STEPS = 1  # of the sum, in one update

    def __init__(self, contraction: Contraction, columns: TiledAxis, *, has_fma: bool) -> None:
        self.contraction = contraction
        self.columns = columns
        self.space = columns.space
        self.has_fma = has_fma
        self.type = VectorType((columns.lanes,), contraction.store.type.element_type)

    def broadcast(self, scalar: Value) -> Value:
        return vector.BroadcastOp(VectorType((self.columns.lanes,), scalar.type), scalar).vector

    def from_scalars(self, steps: Sequence[Value]) -> Value:
        """What `update` takes for a left operand, given its element in each step."""
        return self.broadcast(*steps)

    def from_vectors(self, steps: Sequence[Value]) -> Value:
        """The same for a right operand."""
        return steps[0]

    def read(self, access: Access, point: Point, loaded: Loaded) -> Value:
        """A vector of `access`, which is contiguous in the lanes or the same in all. Each is loaded once."""
        key = access.op, subscripts_at(access, point)
        if key not in loaded:
            if access.depends_on(self.columns.loops[-1].iv):
                loaded[key] = self.columns.load(access, point)
            else:
                loaded[key] = self.broadcast(load_scalar(self.space, access, point))
        return loaded[key]

    def load(self, points: Sequence[Point]) -> Iterable[Value]:
        return (self.columns.load(self.contraction.load, point) for point in points)

    def start(self, points: Sequence[Point]) -> Iterable[Value]:
        """The values before the first step of the sum."""
        prologue, loaded = self.contraction.ends.prologue, Loaded()
        if prologue is None:
            return self.load(points)
        return (
            self._run(prologue, {it.op.result: self.read(it, point, loaded) for it in prologue.loads})
            for point in points
        )

    def update(self, partial: Value, operands: Mapping[Value, Value]) -> Value:
        step = Statement([], self.contraction.arithmetic, self.contraction.store)
        return self._run(step, {self.contraction.load.op.result: partial, **operands})

    def finish(self, points: Sequence[Point], totals: Sequence[Value]) -> Sequence[Value]:
        """The values to store after the last step of the sum."""
        epilogue, loaded, results = self.contraction.ends.epilogue, Loaded(), []
        if epilogue is None:
            return totals
        for point, total in zip(points, totals, strict=True):
            vectors = {
                it.op.result: total if it.element == epilogue.store.element else self.read(it, point, loaded)
                for it in epilogue.loads
            }
            results.append(self._run(epilogue, vectors))
        return results

    def _run(self, statement: Statement, loaded: Mapping[Value, Value]) -> Value:
        varying = varying_values(statement.arithmetic, loaded)
        widener = Widener(self.space, self.columns.lanes, varying, has_fma=self.has_fma)
        widener.vectors.update(loaded)
        widener.copy(statement.arithmetic)
        return widener.vector(stored_value(statement.store))

    def store(self, column: Sequence[Value], points: Sequence[Point]) -> None:
        """Masked stores are slow, so only a vector that crosses the edge takes them."""
        out, space, lanes = self.contraction.store, self.space, self.columns.lanes
        subscripts = [indices_at(space, out, point) for point in points]
        left = self.columns.lanes_left(points[0])
        with ExitStack() as stack:
            if left is not None:
                choice = builders.scf_if(all_hold(space, [left - lanes]), with_else=True)
                with builders.inside(choice.else_region):
                    mask = first_lanes(space, left, lanes)
                    for values, indices in zip(column, subscripts, strict=True):
                        vector.MaskedStoreOp(out.memref, indices, mask, values)
                stack.enter_context(builders.inside(choice.then_region))
            for values, indices in zip(column, subscripts, strict=True):
                vector.StoreOp(values, out.memref, indices)
