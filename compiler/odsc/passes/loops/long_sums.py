"""Takes long floating-point sums in blocks, so that their rounding error grows with the logarithm of their length."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import prod
from typing import NamedTuple

from ods_dialects import affine, arith, memref
from odsc.dialects._utils import builders
from odsc.dialects.affine.maps import AppliedMap
from odsc.passes import Analyses, Pass
from odsc.passes.loops.accesses import Access
from odsc.passes.loops.nests import Loop, Nest, nests_in, stored_value
from odsc.passes.loops.reductions import is_reassociable_sum
from odsc.passes.loops.space import as_expr, substitute
from odsgen.ir import AffineExpr, InsertionPoint, MemRefType, Value, located_at
from odsgen.ir.operation import Operation, is_defined_in

_CHAIN = 64  # additions into one partial sum
_LANES = 64  # partial sums that vector code keeps anyway, where the innermost loop is one of the sum's
_STRIDED_LANES = 16  # or these, if its terms do not lie side by side

_Indices = Mapping[AffineExpr, AffineExpr]  # what stands for each induction variable
_Totals = Mapping[Value, Value]  # what stands for each memref that the nest adds to


class _Span(NamedTuple):
    """Some successive iterations of a loop."""

    loop: Loop
    start: AffineExpr
    size: int


class BlockSums(Pass):
    """Add up each long sum that may be reassociated as a tree of partial sums."""

    NAME = "affine-block-sums"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for nest in nests_in(op):
            if (sizes := _block_sizes(nest)) and _only_adds(nest) and _is_static(nest):
                _Tree(nest, sizes).build()


def _block_sizes(nest: Nest) -> list[int]:
    """The terms in a partial sum of each level, the lowest first. A short sum has no level."""
    terms, innermost = prod(loop.size for loop in nest.loops if nest.is_reduction(loop)), nest.loops[-1]
    is_contiguous = all(each.stride(innermost.iv) <= 1 for each in nest.accesses)
    lanes = min(innermost.size, _LANES if is_contiguous else _STRIDED_LANES) if nest.is_reduction(innermost) else 1
    sizes, size = [], _CHAIN * lanes
    while 0 < 2 * size < terms:
        sizes.append(size)
        size *= _CHAIN
    return sizes


def _only_adds(nest: Nest) -> bool:
    """Whether each write adds to an element, and nothing else sees what is written."""
    stores = nest.writes
    loads = [
        load
        for store in stores
        for load in nest.accesses
        if isinstance(load.op, affine.AffineLoadOp)
        and load.element == store.element
        and is_reassociable_sum(load.op.result, stored_value(store))
    ]
    return len(loads) == len(stores) and all(
        other.memref is store.memref and other in loads + stores
        for store in stores
        for other in nest.accesses
        if other.conflicts_with(store)
    )


def _is_static(nest: Nest) -> bool:
    """Whether the sizes are constants, and the subscripts of the sums can be computed apart from the body."""
    ivs = {nest.space.value_of(loop.iv) for loop in nest.loops}
    inputs = {value for store in nest.writes for value in store.inputs(nest.space)} - ivs
    is_static = nest.is_static and all(store.type.has_static_shape for store in nest.writes)
    return is_static and not any(is_defined_in(value, nest.root) for value in inputs)


class _Tree:
    """Each level of partial sums has buffers shaped like the nest's own, so threads share them as they do those."""

    def __init__(self, nest: Nest, sizes: Sequence[int]) -> None:
        self.nest = nest
        self.stores = nest.writes
        self.sizes = sizes
        self.levels = [{store.memref: store.memref for store in self.stores} for _ in range(len(sizes) + 1)]

    def build(self) -> None:
        spans = [_Span(loop, as_expr(0), loop.size) for loop in self.nest.loops]
        for partials in self.levels[:-1]:
            partials.update({total: self._allocate_like(total) for total in partials})
        with self.nest.replaced():
            with self._over(self._without_reductions(spans), {}) as indices:
                for partials in self.levels[:-1]:
                    for store in self.stores:
                        self._clear(store, partials, indices)
            self._add(len(self.sizes), spans, {})

    def _allocate_like(self, total: Value) -> Value:
        """Outside the affine loops, which an allocation would keep from being analysed."""
        outermost: Operation = self.nest.root
        while isinstance(outermost.parent, affine.AffineForOp) and not is_defined_in(total, outermost.parent):
            outermost = outermost.parent
        assert isinstance(total.type, MemRefType)
        type = MemRefType(total.type.shape, total.type.element_type)
        with located_at(outermost):
            buffer: Value = memref.AllocOp(type, [], [], alignment=64, ip=InsertionPoint(outermost)).result
            memref.DeallocOp(buffer, ip=InsertionPoint.after(outermost))
        return buffer

    def _add(self, level: int, spans: Sequence[_Span], indices: _Indices) -> None:
        """Adds the terms in `spans` to the sums of `level`."""
        if level == 0:
            with self._over(spans, indices) as inner:
                self._clone_body(self.levels[0], inner)
            return
        position, size = self._split(spans, self.sizes[level - 1])
        (loop, start, count), rest = spans[position], spans[position + 1 :]
        whole = count - count % size
        with self._over(spans[:position], indices) as outer:
            with self.nest.space.loop(whole // size) as block:
                self._add_block(level, [_Span(loop, start + block * size, size), *rest], outer)
            if whole < count:
                self._add_block(level, [_Span(loop, start + whole, count - whole), *rest], outer)

    def _split(self, spans: Sequence[_Span], terms: int) -> tuple[int, int]:
        """The span to divide, and how many of its iterations make a block of at most `terms`."""
        for position, span in reversed(list(enumerate(spans))):
            if self.nest.is_reduction(span.loop):
                if span.size > terms:
                    return position, terms
                terms //= span.size
        return 0, spans[0].size

    def _add_block(self, level: int, spans: Sequence[_Span], indices: _Indices) -> None:
        self._add(level - 1, spans, indices)
        partials, totals = self.levels[level - 1 : level + 1]
        with self._over(self._without_reductions(spans), indices) as inner:
            for store in self.stores:
                at, total = self._subscripts(store, inner), totals[store.memref]
                operands = builders.affine_load(total, at), builders.affine_load(partials[store.memref], at)
                builders.affine_store(arith.AddFOp(*operands).result, total, at)
                self._clear(store, partials, inner)

    def _clear(self, store: Access, partials: _Totals, indices: _Indices) -> None:
        zero = builders.constant(store.type.element_type, -0.0)
        builders.affine_store(zero, partials[store.memref], self._subscripts(store, indices))

    def _clone_body(self, totals: _Totals, indices: _Indices) -> None:
        space = self.nest.space
        mapping = {**totals, **{space.value_of(iv): space.value(index) for iv, index in indices.items()}}
        for op in self.nest.body:
            InsertionPoint.current().insert(op.clone(mapping))

    def _subscripts(self, store: Access, indices: _Indices) -> AppliedMap:
        return self.nest.space.applied(substitute(subscript, indices) for subscript in store.subscripts or ())

    def _without_reductions(self, spans: Sequence[_Span]) -> list[_Span]:
        return [span for span in spans if not self.nest.is_reduction(span.loop)]

    @contextmanager
    def _over(self, spans: Sequence[_Span], outer: _Indices) -> Iterator[_Indices]:
        with self.nest.space.loops({span: span.size for span in spans}) as steps:
            yield {**outer, **{span.loop.iv: span.start + step for span, step in steps.items()}}
