"""Computes the elements of a tensor inside the structured ops that read them, where that saves storing it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import gcd
from typing import Any, NamedTuple

from ods_dialects import arith, bufferization, linalg, tensor
from odsc.dialects._utils.reshapes import reassociation
from odsc.dialects.affine.simplify import linear_form, simplify, value_range
from odsc.dialects.linalg.bodies import element_type
from odsc.dialects.linalg.interfaces import has_buffers
from odsc.dialects.linalg.structured import StructuredOp, is_structured, loops_in, reads_init, shape_of, structured
from odsc.dialects.tensor.builders import empty
from odsc.dialects.tensor.shapes import cast_to, kept_dims
from odsc.passes import Analyses, Pass
from odsc.passes.linalg.generics import GenericBuilder, Subscripts, fold_widened_booleans
from odsc.passes.linalg.rewriting import clone_body
from odsc.passes.linalg.siblings import fuse_siblings
from odsc.passes.linalg.sizes import loop_ranges, sizes_of
from odsgen.ir import (
    DYNAMIC,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMap,
    InsertionPoint,
    Operation,
    RankedTensorType,
    Value,
    located_at,
    traits,
)
from odsgen.ir.effects import is_memory_effect_free, is_trivially_dead
from odsgen.ir.operation import block_of
from odsgen.ir.rewrite import Rewriter

_Reindexing = tensor.ExpandShapeOp | tensor.ExtractSliceOp  # a reader sees through these, if they are static

_DEEPEST = 100  # bounds the recursion that builds a body
_MOST_COPIES = 3
_MOST_PIECES = 9
_CHEAP = (
    *(arith.AddFOp, arith.SubFOp, arith.MulFOp, arith.NegFOp, arith.MaximumFOp, arith.MinimumFOp, arith.CmpFOp),
    *(arith.AddIOp, arith.SubIOp, arith.MulIOp, arith.AndIOp, arith.OrIOp, arith.XOrIOp, arith.CmpIOp, arith.SelectOp),
    *(arith.ExtFOp, arith.TruncFOp, arith.ExtSIOp, arith.TruncIOp, arith.SIToFPOp, arith.UIToFPOp),
    *(arith.MaxSIOp, arith.MinSIOp, arith.MaxUIOp, arith.MinUIOp),
)
_FREE = (linalg.IndexOp, arith.IndexCastOp, arith.ExtUIOp)


class FuseElementwiseOps(Pass):
    """Fuse elementwise ops, broadcasts, transposes and fills on tensors into the structured ops that read them."""

    NAME = "linalg-fuse-elementwise-ops"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for inner in list(filter(_is_on_tensors, op.walk())):
            _untie_inits(inner)
        plan = _Plan(op)
        for root in plan.roots:
            if any(operand in plan.fused for operand in root.inputs):
                with InsertionPoint(root.op), located_at(root.op):
                    _FusedOp(root, plan).replace_root()
        barriers, blocks = [], set()
        for inner in reversed(list(op.walk())):
            if inner is not op and is_trivially_dead(inner):
                inner.erase()
            elif _only_stores(inner):
                barriers.append(inner)
            elif _is_on_tensors(inner):
                blocks.add(block_of(inner))
        for block in blocks:
            fuse_siblings(block)
        for barrier in barriers:
            init = barrier.operands[1].defining_op
            Rewriter().replace(barrier, barrier.operands[0])
            if init and is_trivially_dead(init):
                init.erase()


def _is_on_tensors(op: Operation) -> bool:
    return is_structured(op) and bool(op.results) and not has_buffers(op)


def _only_stores(op: Operation) -> bool:
    """Whether it materializes a tensor in an empty one. That keeps it from being fused, and needs no copy."""
    if not isinstance(op, bufferization.MaterializeInDestinationOp) or not isinstance(op.dest.owner, tensor.EmptyOp):
        return False
    return op.source.type == op.dest.type and DYNAMIC not in shape_of(op.source)


def _is_producer(view: StructuredOp) -> bool:
    """Whether one element of each result can be computed alone, at any later time."""
    covers_results = all(map.is_permutation for map in view.init_maps)
    return covers_results and not view.reduction_loops and all(map(is_memory_effect_free, view.body))


def _work(view: StructuredOp) -> list[Operation]:
    return [op for op in view.body.operations[:-1] if not op.has_trait(traits.ConstantLike)]


def _untie_inits(op: Operation) -> None:
    """An init that is not read need not be computed. A fill that a sum starts from is repeated, not copied."""
    view = structured(op)
    for position, init in enumerate(view.inits, len(view.inputs)):
        source = init.defining_op
        if source is None or not _is_on_tensors(source) or not _is_producer(made := structured(source)):
            continue
        if init.use_count == 1 and source.next_op is op and reads_init(view, position):
            continue
        is_new = all(isinstance(each.owner, tensor.EmptyOp) for each in made.inits)
        is_fill = len(made.inits) == 1 and not _work(made) and bool(view.reduction_loops)
        if is_new and (is_fill or not reads_init(view, position)):
            with InsertionPoint(op) as where, located_at(source):
                own = cast_to(empty(sizes_of(init), element_type(init.type)), init.type)
                if is_fill:
                    own = where.insert(source.clone({made.inits[0]: own})).results[0]
            op.set_operand(position, own)


def _at(map: AffineMap, loops: Subscripts) -> Subscripts:
    return tuple(simplify(result.replace(loops)) for result in map.results)


def _loops_for(view: StructuredOp, result: Value, subscripts: Subscripts) -> Subscripts:
    """The iteration of a producer that gives this element."""
    by_loop = dict(zip(loops_in(view.init_maps[result.index]), subscripts, strict=True))
    return tuple(by_loop[loop] for loop in range(len(by_loop)))


def _in_source(op: _Reindexing, subscripts: Subscripts) -> Subscripts:
    if isinstance(op, tensor.ExtractSliceOp):
        kept, zero = dict(zip(kept_dims(op), subscripts, strict=True)), AffineConstant(0)
        steps = zip(op.static_offsets, op.static_strides, strict=True)
        return tuple(simplify(kept.get(axis, zero) * step + start) for axis, (start, step) in enumerate(steps))
    merged = []
    for group in reassociation(op):
        position: AffineExpr = AffineConstant(0)
        for axis in group:
            position = position * op.static_output_shape[axis] + subscripts[axis]
        merged.append(simplify(position))
    return tuple(merged)


class _Read(NamedTuple):
    """The loops of `root` need this element of a tensor."""

    root: Operation
    subscripts: Subscripts
    repeats: bool  # for each element, more than once
    depth: int


class _Plan:
    """Goes from the last op to the first, so that all the reads of a tensor are known when it is decided."""

    def __init__(self, top: Operation) -> None:
        self.roots: list[StructuredOp] = []
        self.fused: set[Value] = set()
        self._reads: dict[Value, dict[tuple[Operation, Subscripts], _Read]] = {}
        self._stored: set[Value] = set()
        for op in reversed(list(top.walk())):
            if _is_on_tensors(op):
                self._decide(structured(op))
            elif isinstance(op, _Reindexing) and len(op.operands) == 1 and op.result not in self._stored:
                self._look_through(op)
            elif not isinstance(op, tensor.DimOp):
                self._stored.update(op.operands)
        self._keep_useful_reindexing()

    def _reads_of(self, op: Operation) -> list[tuple[Value, _Read]]:
        return [(result, read) for result in op.results for read in self._reads.get(result, {}).values()]

    def _look_through(self, op: _Reindexing) -> None:
        self.fused.add(op.result)
        for _, read in self._reads_of(op):
            self._add(op.operands[0], read._replace(subscripts=_in_source(op, read.subscripts)))

    def _keep_useful_reindexing(self) -> None:
        """A reshape or slice of a stored tensor costs nothing, and keeps the subscripts simple."""

        def hides_work(value: Value) -> bool:
            op = value.owner
            return value in self.fused and (not isinstance(op, _Reindexing) or hides_work(op.operands[0]))

        self.fused = set(filter(hides_work, self.fused))

    def _decide(self, view: StructuredOp) -> None:
        op, reads = view.op, self._reads_of(view.op)
        is_stored = not self._stored.isdisjoint(op.results)
        if reads and _is_producer(view) and _is_worth_fusing(view, [read for _, read in reads], is_stored):
            self.fused.update(op.results)
            for result, read in reads:
                self._add_reads(view, read._replace(subscripts=_loops_for(view, result, read.subscripts)), _used(view))
            if not is_stored:
                return
        self.roots.append(view)
        self._stored.update(view.inits)
        loops = tuple(map(AffineDim, range(len(view.iterator_types))))
        self._add_reads(view, _Read(op, loops, False, 0), (each for each in _used(view) if each < len(view.inputs)))

    def _add_reads(self, view: StructuredOp, iteration: _Read, positions: Iterator[int]) -> None:
        ranges = view.static_loop_ranges()
        for position in positions:
            map = view.indexing_maps[position]
            repeats = iteration.repeats or not _reads_each_once(map, ranges)
            read = _Read(iteration.root, _at(map, iteration.subscripts), repeats, iteration.depth + 1)
            self._add(view.op.operands[position], read)

    def _add(self, value: Value, read: _Read) -> None:
        self._reads.setdefault(value, {})[read.root, read.subscripts] = read


def _used(view: StructuredOp) -> Iterator[int]:
    return (argument.index for argument in view.body.arguments if argument.use_count)


def _reads_each_once(map: AffineMap, ranges: Sequence[int]) -> bool:
    """Whether no two iterations are known to meet: each term of a subscript must step over all the smaller ones."""
    pending = {loop for loop, extent in enumerate(ranges) if extent != 1}
    for result in map.results:
        form, reach = linear_form(result), 0
        for term, factor in sorted(form.terms.items(), key=lambda pair: abs(pair[1])):
            if not isinstance(term, AffineDim) or ranges[term.position] == 1:
                continue
            if reach == DYNAMIC or abs(factor) <= reach:
                return False
            extent = ranges[term.position]
            reach = DYNAMIC if extent == DYNAMIC else reach + abs(factor) * (extent - 1)
            pending.discard(term.position)
    return not pending


def _is_worth_fusing(view: StructuredOp, reads: Sequence[_Read], is_stored: bool) -> bool:
    work = _work(view)
    if any(read.depth > _DEEPEST for read in reads) or any(map(_is_slice_of_updated, view.inputs)):
        return False
    if not work:  # it only moves elements
        return len(reads) <= _DEEPEST
    if is_stored or any(read.repeats or read.root.parent_block is not view.op.parent_block for read in reads):
        return False
    if any(isinstance(op, tensor.ExtractOp) for op in work):
        return False  # it would keep its reader out of vectors
    copies = {(read.root, read.subscripts): read for read in reads}.values()
    if len(copies) == 1 or (len(copies) <= _MOST_COPIES and _is_cheap(view, work)):
        return True
    return len(copies) <= _MOST_PIECES and all(_are_apart(*pair) for pair in combinations(copies, 2))


def _is_slice_of_updated(value: Value) -> bool:
    """Reading such a slice any later could keep the update from being done in place."""
    if not isinstance(op := value.owner, tensor.ExtractSliceOp):
        return False
    updates = (user for user in op.source.users if isinstance(user, tensor.InsertSliceOp | tensor.InsertOp))
    return any(update.dest is op.source for update in updates)


def _is_cheap(view: StructuredOp, work: Sequence[Operation]) -> bool:
    """Whether computing an element again costs about as much as loading it."""
    arithmetic = [op for op in work if not isinstance(op, _FREE)]
    large = {input for input in view.inputs if _is_large(input, len(view.iterator_types))}
    return len(arithmetic) <= 2 and all(isinstance(op, _CHEAP) for op in arithmetic) and len(large) <= 1


def _is_large(input: Value, rank: int) -> bool:
    """Whether it is neither of a lower rank, nor a broadcast of such tensors."""
    op = input.defining_op
    if op is not None and _is_on_tensors(op) and not _work(view := structured(op)):
        return any(len(shape_of(each)) >= rank for each in view.inputs)
    return len(shape_of(input)) == rank


def _spans(read: _Read) -> list[tuple[int, int] | None]:
    """The least and greatest value of each subscript, where they are known."""
    extents = enumerate(structured(read.root).static_loop_ranges())
    ranges: dict[AffineExpr, range] = {AffineDim(loop): range(extent) for loop, extent in extents if extent != DYNAMIC}
    return [value_range(subscript, ranges.get) for subscript in read.subscripts]


def _are_apart(first: _Read, second: _Read) -> bool:
    """Whether two reads never take the same element, as the even and the odd rows do not, nor two halves."""
    for spans in zip(_spans(first), _spans(second), strict=True):
        if spans[0] and spans[1] and (spans[0][1] < spans[1][0] or spans[1][1] < spans[0][0]):
            return True
    for one, other in zip(map(linear_form, first.subscripts), map(linear_form, second.subscripts), strict=True):
        step, gap = gcd(*one.terms.values(), *other.terms.values()), one.constant - other.constant
        if gap % step if step else gap:
            return True
    return False


class _FusedOp:
    """Builds the generic that does the work of one root and of all that is fused into it."""

    def __init__(self, root: StructuredOp, plan: _Plan) -> None:
        self._root, self._plan = root, plan
        self._builder = GenericBuilder(loop_ranges(root), root.inits, root.init_maps)
        self._may_take_less = False  # a sum of loops has become a bare one
        self._iterations: dict[tuple[Operation, Subscripts], list[Value]] = {}

    def replace_root(self) -> None:
        root, builder = self._root, self._builder
        with InsertionPoint(builder.body):
            yielded = self._run(root, tuple(map(AffineDim, range(len(root.iterator_types)))), builder.totals)
        results = builder.finish(yielded, root.iterator_types, may_take_less=self._may_take_less)
        fold_widened_booleans(builder.body)
        Rewriter().replace(root.op, results)

    def _run(self, view: StructuredOp, loops: Subscripts, totals: Sequence[Value] = ()) -> list[Value]:
        """What one iteration yields."""
        if (view.op, loops) not in self._iterations:
            elements: dict[Any, Any] = dict(zip(view.body.arguments[len(view.inputs) :], totals, strict=False))
            for position in _used(view):
                if (argument := view.body.arguments[position]) not in elements:
                    subscripts = _at(map := view.indexing_maps[position], loops)
                    for before, after in zip(map.results, subscripts, strict=True):
                        self._may_take_less |= isinstance(after, AffineDim) and not isinstance(before, AffineDim)
                    elements[argument] = self._element(view.op.operands[position], subscripts)
            with located_at(view.op):
                yielded = clone_body(view.body, elements, lambda dim: self._builder.index(loops[dim]))
            self._iterations[view.op, loops] = yielded
        return self._iterations[view.op, loops]

    def _element(self, value: Value, subscripts: Subscripts) -> Value:
        op = value.defining_op
        if not isinstance(value.type, RankedTensorType):
            return value
        if op is None or value not in self._plan.fused:
            return self._builder.element(value, subscripts)
        if isinstance(op, _Reindexing):
            self._may_take_less = True
            return self._element(op.operands[0], _in_source(op, subscripts))
        view = structured(op)
        return self._run(view, _loops_for(view, value, subscripts))[value.index]
