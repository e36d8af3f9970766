"""A structured op on buffers as a kernel sees it: the loops that threads share, and the work at one point of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ods_dialects import memref
from odsc.dialects._utils.builders import as_index
from odsc.dialects.affine.simplify import linear_form
from odsc.dialects.linalg.structured import (
    StructuredOp,
    is_projected_permutation,
    is_structured,
    loops_in,
    shape_of,
    structured,
)
from odsc.dialects.memref.layouts import memref_type
from odsc.passes.analysis.aliasing import memrefs_among, underlying
from odsc.passes.gpu.naturals import Natural, delinearize, estimated_product, product
from odsc.passes.linalg.rewriting import clone_body
from odsc.passes.linalg.sizes import evaluate, loop_ranges
from odsgen.ir import DYNAMIC, AffineDim, AffineExpr, AffineMap, MemRefType, Operation, Value
from odsgen.ir.effects import is_memory_effect_free, own_effects

Point = Mapping[int, Natural]  # a position in some of the loops
Elements = dict[Any, Any]  # what stands for the arguments of a body


def loops_of(map: AffineMap) -> set[int]:
    return {part.position for result in map.results for part in result.walk() if isinstance(part, AffineDim)}


def _told_apart(subscript: AffineExpr, ranges: Sequence[int]) -> set[int]:
    """The loops whose positions follow from the subscript: each term must step over all the smaller ones."""
    terms = sorted(linear_form(subscript).terms.items(), key=lambda pair: abs(pair[1]))
    loops, reach = set(), 0
    for term, factor in terms:
        if not isinstance(term, AffineDim) or reach == DYNAMIC or abs(factor) <= reach:
            return set()
        loops.add(term.position)
        reach = DYNAMIC if ranges[term.position] == DYNAMIC else reach + abs(factor) * (ranges[term.position] - 1)
    return loops


def _parallel_loops(view: StructuredOp) -> list[int]:
    """Those whose iterations write different elements, in the order in which the first init lies in memory."""
    ranges = view.static_loop_ranges()
    loops = set(range(len(ranges))) - set(view.reduction_loops)
    for map in view.init_maps:
        loops &= {loop for result in map.results for loop in _told_apart(result, ranges)}
    order = _memory_order(view.init_maps[0]) if view.inits else []
    return [loop for loop in dict.fromkeys([*order, *sorted(loops)]) if loop in loops]


def _memory_order(map: AffineMap) -> list[int]:
    """The loops of a map, from the one that takes the longest steps."""
    terms = (sorted(linear_form(result).terms.items(), key=lambda pair: -abs(pair[1])) for result in map.results)
    return [term.position for each in terms for term, _ in each if isinstance(term, AffineDim)]


def _read_in_body(view: StructuredOp) -> list[Value] | None:
    """The buffers that the body loads from by itself. None if it has other effects than that and assertions."""
    buffers = []
    for op in (inner for outer in view.body for inner in outer.walk()):
        effects = own_effects(op)
        if op.OPERATION_NAME != "cf.assert" and (effects is None or any(kind != "read" for kind, _ in effects)):
            return None
        buffers += memrefs_among(op.operands)
    return buffers


def must_keep_order(view: StructuredOp) -> bool:
    """Whether an iteration may see what another does, other than in the total of an init."""
    if (in_body := _read_in_body(view)) is None:
        return True
    accesses = list(zip(view.op.operands, view.indexing_maps, strict=True))
    is_used = [bool(argument.use_count) for argument in view.body.arguments]
    for position, (init, map) in list(enumerate(accesses))[len(view.inputs) :]:
        others = [each for n, each in enumerate(accesses) if n != position and (n >= len(view.inputs) or is_used[n])]
        if map.is_permutation:  # it may overwrite the very element that it reads
            others = [each for each in others if each != (init, map)]
        if underlying(init) in [underlying(each) for each in (*in_body, *(buffer for buffer, _ in others))]:
            return True
    return False


def _neighbour(op: Operation, direction: str, buffer: Value) -> StructuredOp | None:
    """The nearest op with an effect, if all it does is to write each element of `buffer`."""
    other = getattr(op, direction)
    while other is not None and (isinstance(other, memref.AllocOp) or is_memory_effect_free(other)):
        other = getattr(other, direction)
    if other is None or not is_structured(other) or (view := structured(other)).inits != (buffer,):
        return None
    is_pointwise = view.indexing_maps[-1].is_permutation and not view.reduction_loops
    return view if is_pointwise and not must_keep_order(view) else None


def pointwise_neighbours(view: StructuredOp) -> tuple[StructuredOp | None, StructuredOp | None]:
    """The ops that start and finish the totals of a reduction, such as a fill and a bias."""
    if len(view.inits) != 1 or not view.reduction_loops or not is_projected_permutation(view.indexing_maps[-1]):
        return None, None
    if loops_in(view.indexing_maps[-1]) != _parallel_loops(view):
        return None, None
    return _neighbour(view.op, "prev_op", view.inits[0]), _neighbour(view.op, "next_op", view.inits[0])


class Computation:
    """Its `prologue` and `epilogue` work on a total while that is in a register."""

    def __init__(self, view: StructuredOp, prologue: StructuredOp | None, epilogue: StructuredOp | None) -> None:
        self.view, self._prologue, self._epilogue = view, prologue, epilogue
        self._ranges = [Natural(each) for each in loop_ranges(view)]
        self.parallel = _parallel_loops(view)
        self.sequential = [loop for loop in range(len(self._ranges)) if loop not in self.parallel]
        arguments = view.body.arguments
        self.inputs = [n for n in range(len(view.inputs)) if arguments[n].use_count]
        self.inits = range(len(view.inputs), len(arguments))
        # The other inits, such as the result of a scan, are written at each step.
        self.totals = [n for n in self.inits if loops_of(view.indexing_maps[n]).isdisjoint(self.sequential)]

    def range(self, loop: int) -> Natural:
        return self._ranges[loop]

    def count(self, loops: Iterable[int]) -> Natural:
        return product(map(self.range, loops))

    def estimate(self, loops: Iterable[int]) -> int:
        return estimated_product(map(self.range, loops))

    def point(self, loops: Sequence[int], position: Natural) -> dict[int, Natural]:
        return dict(zip(loops, delinearize(position, list(map(self.range, loops))), strict=True))

    def fastest_loop(self, operand: int) -> int | None:
        """The one along which an operand is contiguous."""
        order = _memory_order(self.view.indexing_maps[operand])
        return next((loop for loop in reversed(order) if self.range(loop).mixed != 1), None)

    def read(self, operands: Iterable[int], point: Point, position: Natural | None = None) -> Elements:
        """`position` numbers the point among all those of the parallel loops."""
        arguments = self.view.body.arguments
        return {arguments[n]: self._element(self.view, n, point, position) for n in operands}

    def start(self, point: Point) -> list[Value]:
        """The totals before the first step."""
        if self._prologue:
            return self._run_neighbour(self._prologue, point, None)
        return list(self.read(self.totals, point).values())

    def step(self, point: Point, elements: Elements, totals: Sequence[Value] = ()) -> list[Value]:
        """Runs the body once, and gives the new totals. It reads the operands that `elements` lacks."""
        arguments = self.view.body.arguments
        elements = elements | {arguments[n]: total for n, total in zip(self.totals, totals, strict=False)}
        missing = [each.index for each in arguments if each.use_count and each not in elements]
        yielded = clone_body(self.view.body, elements | self.read(missing, point), lambda loop: point[loop].value)
        by_init = dict(zip(self.inits, yielded, strict=True))
        for init in (each for each in self.inits if each not in self.totals):
            memref.StoreOp(by_init[init], *self._address(self.view, init, point))
        return [by_init[init] for init in self.totals]

    def finish(self, point: Point, totals: Sequence[Value], position: Natural | None = None) -> None:
        if self._epilogue:
            totals = self._run_neighbour(self._epilogue, point, totals[0])
        for init, total in zip(self.totals, totals, strict=True):
            memref.StoreOp(total, *self._address(self.view, init, point, position))

    def _run_neighbour(self, view: StructuredOp, point: Point, total: Value | None) -> list[Value]:
        own = dict(zip(loops_in(view.indexing_maps[-1]), (point[loop] for loop in self.parallel), strict=True))
        elements: Elements = {}
        for argument in (each for each in view.body.arguments if each.use_count):
            is_total = total is not None and view.op.operands[argument.index] is view.inits[0]
            elements[argument] = total if is_total else self._element(view, argument.index, own)
        return clone_body(view.body, elements, lambda loop: own[loop].value)

    def _element(self, view: StructuredOp, operand: int, point: Point, position: Natural | None = None) -> Value:
        if not isinstance(view.op.operands[operand].type, MemRefType):
            return view.op.operands[operand]
        return memref.LoadOp(*self._address(view, operand, point, position)).result

    def _address(
        self, view: StructuredOp, operand: int, point: Point, position: Natural | None = None
    ) -> tuple[Value, list[Value]]:
        buffer, map = view.op.operands[operand], view.indexing_maps[operand]
        type = memref_type(buffer)
        is_in_order = is_projected_permutation(map) and loops_in(map) == self.parallel and type.has_identity_layout
        if position is not None and is_in_order and type.rank > 1:  # which saves dividing the position
            size = type.num_elements if DYNAMIC not in shape_of(buffer) else DYNAMIC
            flat = MemRefType([size], type.element_type, None, type.memory_space)
            return memref.CollapseShapeOp(flat, buffer, [list(range(type.rank))]).result, [position.value]
        loops = [point[loop].mixed if loop in point else 0 for loop in range(map.num_dims)]
        return buffer, [as_index(evaluate(result, loops)) for result in map.results]
