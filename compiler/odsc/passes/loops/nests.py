"""Perfect nests of rectangular loops, which are what gets reordered and tiled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from math import prod
from typing import NamedTuple

from ods_dialects import affine
from odsc.passes.analysis.aliasing import may_alias
from odsc.passes.analysis.speculation import may_divide_by_zero
from odsc.passes.loops.accesses import Access, accesses_in
from odsc.passes.loops.dependence import Dependence, dependences
from odsc.passes.loops.reductions import reassociable_update
from odsc.passes.loops.space import ASSUMED_SIZE, Space, as_number
from odsgen.ir import AffineConstant, AffineExpr, InsertionPoint, Operation, ShapedType, Value, located_at
from odsgen.ir.operation import is_defined_in

_SHORT_REDUCTION = 64  # steps; so few rows stay in the cache however far apart they lie


class Loop(NamedTuple):
    """A loop that counts from zero to `extent` in steps of one."""

    op: affine.AffineForOp
    iv: AffineExpr
    extent: AffineExpr

    @property
    def size(self) -> int:
        """The extent, or a guess at it."""
        return ASSUMED_SIZE if (number := as_number(self.extent)) is None else number

    @property
    def is_static(self) -> bool:
        """Whether the extent is a number, and the loop runs."""
        return (as_number(self.extent) or 0) > 0


def as_loop(op: Operation | None, space: Space) -> Loop | None:
    if not isinstance(op, affine.AffineForOp) or op.step != 1 or op.results:
        return None
    if not op.operands and op.lower_bound_map.constant_value == 0 and op.upper_bound_map.constant_value is not None:
        return Loop(op, space.iv(op), op.upper_bound_map.results[0])
    lower, upper = space.bounds(op)
    is_plain = [as_number(bound) for bound in lower] == [0] and len(upper) == 1
    return Loop(op, space.iv(op), upper[0]) if is_plain else None


def body_of(loop: Operation) -> list[Operation]:
    """The ops in a loop, without its terminator."""
    return loop.regions[0].entry.operations[:-1]


def affine_loops(root: Operation) -> list[affine.AffineForOp]:
    """The loops in `root`, each before those inside it."""
    found = [root] if isinstance(root, affine.AffineForOp) else []
    for region in root.regions:
        for block in region.blocks:
            for op in block:
                if op.regions:
                    found += affine_loops(op)
    return found


def is_scalar_leaf(loop: Operation) -> bool:
    """Whether the body is straight-line code that is not vectorised yet."""
    for op in loop.regions[0].entry:
        if op.regions:
            return False
        for result in op.results:
            if isinstance(result.type, ShapedType):
                return False
    return True


class Nest:
    """Loops that hold nothing but each other, around straight-line code. No extent depends on an outer loop."""

    def __init__(self, loops: Sequence[Loop], accesses: list[Access], space: Space) -> None:
        self.loops = loops
        self.accesses = accesses
        self.space = space
        self.root = loops[0].op
        self.body = body_of(loops[-1].op)

    @property
    def iterations(self) -> int:
        return prod(loop.size for loop in self.loops)

    @cached_property
    def writes(self) -> list[Access]:
        return [access for access in self.accesses if access.is_write]

    @property
    def is_static(self) -> bool:
        return all(loop.is_static for loop in self.loops)

    @cached_property
    def dependences(self) -> list[Dependence]:
        """What a new order must respect. The steps of a sum that may be reassociated are not among them."""
        free = {access.op for pair in self.updates if _is_reassociable(*pair) for access in pair}
        return [dependence for dependence in self.all_dependences if dependence.source.op not in free]

    @cached_property
    def all_dependences(self) -> list[Dependence]:
        return dependences(self.accesses, [loop.op for loop in self.loops], self.space)

    @cached_property
    def updates(self) -> list[tuple[Access, Access]]:
        return updates_among(self.accesses)

    def is_independent(self, level: int) -> bool:
        """Whether the iterations of this loop may run in any order, wherever in the nest it stands."""
        return all(dependence.distances[level] == (0, 0) for dependence in self.all_dependences)

    def is_reduction(self, loop: Loop) -> bool:
        """Whether all the iterations of `loop` write to the same elements."""
        return bool(self.writes) and not any(write.depends_on(loop.iv) for write in self.writes)

    def is_short_reduction(self, loops: Sequence[Loop]) -> bool:
        """Such loops go innermost and stay whole, so that the sum is kept in a register."""
        return prod(loop.size for loop in loops) <= _SHORT_REDUCTION and all(map(self.is_reduction, loops))

    @contextmanager
    def replaced(self) -> Iterator[None]:
        """Builds new code in place of the nest."""
        with InsertionPoint(self.root), located_at(self.root):
            yield
        self.root.erase()

    def guarded(self) -> AbstractContextManager[object]:
        """Builds code that runs only if each loop of the nest does."""
        return self.space.loop([1, *(loop.extent for loop in self.loops if not loop.is_static)])

    def inside(self, loops: Iterable[Loop]) -> AbstractContextManager[dict[AffineExpr, AffineExpr]]:
        """Builds inside new loops like these."""
        return self.space.loops({loop.iv: loop.extent for loop in loops})

    def move_body(self, indices: Mapping[AffineExpr, AffineExpr]) -> None:
        """Moves the body to the insertion point, where `indices` stand for the induction variables."""
        for loop in self.loops:
            self.space.value_of(loop.iv).replace_all_uses_with(self.space.value(indices[loop.iv]))
        where = InsertionPoint.current()
        for op in self.body:
            where.insert(op.detach())


def updates_among(accesses: Sequence[Access]) -> list[tuple[Access, Access]]:
    """Each load that is followed by a store to the same element, where nothing else touches that memref."""
    pairs = []
    for store in (access for access in accesses if access.is_write and access.subscripts is not None):
        related = [access for access in accesses if may_alias(access.memref, store.memref)]
        if len(related) == 2 and not related[0].is_write and related[0].element == store.element:
            pairs.append((related[0], store))
    return pairs


def stored_value(store: Access) -> Value:
    return store.op.operands[0]


def _is_reassociable(load: Access, store: Access) -> bool:
    return reassociable_update(load.op.result, stored_value(store)) is not None


def nests_in(root: Operation) -> Iterator[Nest]:
    """The largest nest around each innermost loop. The one just given out may be replaced."""
    for op in affine_loops(root):
        space = Space()
        if is_scalar_leaf(op) and (innermost := as_loop(op, space)) and (accesses := accesses_in([op], space)):
            yield Nest(enclosing_loops(innermost, space), accesses, space)


def enclosing_loops(innermost: Loop, space: Space) -> list[Loop]:
    """The most loops that make a perfect nest with `innermost`, the outermost first."""
    loops = [innermost]
    while (outer := as_loop(loops[0].op.parent, space)) and _only_holds(outer, loops, space):
        loops.insert(0, outer)
    return loops


def nest_at(op: Operation | None, space: Space) -> Nest | None:
    """`op` as a nest, if the whole of it is one."""
    innermost = as_loop(affine_loops(op)[-1], space) if isinstance(op, affine.AffineForOp) else None
    if innermost is None or not is_scalar_leaf(innermost.op):
        return None
    loops, accesses = enclosing_loops(innermost, space), accesses_in([innermost.op], space)
    return Nest(loops, accesses, space) if accesses and loops[0].op is op else None


def _only_holds(outer: Loop, inner: Sequence[Loop], space: Space) -> bool:
    if body_of(outer.op) != [inner[0].op]:
        return False
    if not (extents := [loop.extent for loop in inner if not isinstance(loop.extent, AffineConstant)]):
        return True
    if may_divide_by_zero(extents) and not outer.is_static:
        return False  # the passes compute every extent of a nest, even where an outer loop is empty
    return not any(is_defined_in(value, outer.op) for value in space.inputs(extents))
