"""Takes several sums at once where they wait for memory, which one core reads faster in several streams than in one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from odsc.dialects._utils import builders
from odsc.passes import Analyses
from odsc.passes.loops.accesses import element_bytes
from odsc.passes.loops.accumulators import fold_over
from odsc.passes.loops.lane_wise import Statement, as_statement
from odsc.passes.loops.loads import Point, subscripts_at
from odsc.passes.loops.nests import Nest, nests_in, stored_value
from odsc.passes.target_pass import TargetPass
from odsgen.ir import AffineExpr, InsertionPoint, Operation, Value

_STREAMS = 4
_MOST_OPS = 4  # with more, the arithmetic takes as long as the memory


class UnrollAndJam(TargetPass):
    """Let sums along the rows of an operand that exceeds the cache share their loop, a few at a time."""

    NAME = "affine-loop-unroll-jam"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for nest in nests_in(op):
            if step := _streaming_sum(nest, self.machine.caches[1].size):
                self.remark(nest.root, f"{_STREAMS} sums share their loop, and each reads a stream of its own")
                _jam(nest, step)


def _streaming_sum(nest: Nest, cache_size: int) -> Statement | None:
    """The body, if the innermost loop is a sum along a row of a large operand, and the next one picks the row."""
    if len(nest.loops) < 2 or not nest.is_static:
        return None
    *_, rows, terms = nest.loops
    streamed = [it for it in nest.accesses if it.is_contiguous(terms.iv) and it.stride(rows.iv) >= terms.size]
    if len(streamed) != 1 or rows.size * terms.size * element_bytes(streamed[0].type.element_type) <= cache_size:
        return None
    if rows.size < _STREAMS or len(nest.updates) != 1 or not nest.is_reduction(terms) or nest.dependences:
        return None
    step = as_statement(nest.body, nest.loops, nest.space)
    return step if step and len(step.arithmetic) <= _MOST_OPS and nest.is_independent(len(nest.loops) - 2) else None


def _jam(nest: Nest, step: Statement) -> None:
    """Each sum goes through a part of the rows, so that its stream is long."""
    *outer, rows, _ = nest.loops
    part, rest = divmod(rows.size, _STREAMS)
    with nest.replaced(), nest.inside(outer) as fixed:
        with nest.space.loop(part) as row:
            _add_up(nest, step, [fixed | {rows.iv: row + stream * part} for stream in range(_STREAMS)])
        if rest:
            with nest.space.loop(rest) as row:
                _add_up(nest, step, [fixed | {rows.iv: row + _STREAMS * part}])


def _add_up(nest: Nest, step: Statement, points: Sequence[Point]) -> None:
    space, terms, (total, store) = nest.space, nest.loops[-1], nest.updates[0]

    def add(point: Point, partial: Value) -> Value:
        values: dict[Value, Value] = {total.op.result: partial}
        for load in (it for it in step.loads if it != total):
            values[load.op.result] = builders.affine_load(load.memref, space.applied(subscripts_at(load, point)))
        for op in step.arithmetic:
            InsertionPoint.current().insert(op.clone(values))
        return values.get(stored_value(store), stored_value(store))

    def add_all(term: Mapping[AffineExpr, AffineExpr], partials: Sequence[Value]) -> list[Value]:
        return [add({**point, **term}, partial) for point, partial in zip(points, partials, strict=True)]

    elements = [(store.memref, space.applied(subscripts_at(store, point))) for point in points]
    inits = [builders.affine_load(*element) for element in elements]
    for element, result in zip(elements, fold_over(space, {terms.iv: [terms.extent]}, inits, add_all), strict=True):
        builders.affine_store(result, *element)
