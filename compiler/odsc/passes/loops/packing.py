"""A contraction's axes and operands: where each tile lies, and the copies that put operands in the kernel's order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from math import prod
from typing import NamedTuple

from ods_dialects import memref, vector
from odsc.dialects import builders
from odsc.passes.loops.accesses import Access
from odsc.passes.loops.nests import Loop
from odsc.passes.loops.space import Index, Space, as_expr, as_number, substitute
from odsgen.ir import AffineExpr, MemRefType, Value, VectorType, i1

Point = Mapping[AffineExpr, AffineExpr]  # from the counters of the original nest to their values

_ALIGNMENT = 64


class TiledAxis:
    """Loops counted as one, in tiles of `per_tile` members. A member is `lanes` steps of the last loop."""

    def __init__(self, space: Space, loops: Sequence[Loop], per_tile: int = 1, lanes: int = 1) -> None:
        self.space = space
        self.loops = loops
        self.per_tile = per_tile
        self.lanes = lanes
        self._extents = [loop.extent.ceildiv(lanes if loop is loops[-1] else 1) for loop in loops]
        self._count = as_expr(prod(self._extents, start=as_expr(1)))
        self.tiles = self._count.ceildiv(per_tile)

    def members(self, tile: AffineExpr) -> list[Point]:
        """A tile that runs past the end repeats the last member, which computes and stores the same values again."""
        count = as_number(self._count)
        always_there = 1 if count is None else count % self.per_tile or self.per_tile
        positions = [tile * self.per_tile + offset for offset in range(self.per_tile)]
        clamped = [self.space.least(position, self._count - 1) for position in positions[always_there:]]
        return [self._point(position) for position in positions[:always_there] + clamped]

    def _point(self, position: AffineExpr) -> Point:
        point = {}
        for loop, extent in reversed(list(zip(self.loops, self._extents, strict=True))):
            digit = position if loop is self.loops[0] else position % extent
            point[loop.counter] = self.space.computed(digit * (self.lanes if loop is self.loops[-1] else 1))
            position //= extent
        return point

    def lanes_left(self, member: Point) -> AffineExpr | None:
        """How many steps remain in the last loop from `member` on, if that can be fewer than a vector."""
        last = self.loops[-1]
        return None if as_number(last.extent % self.lanes) == 0 else last.extent - member[last.counter]

    def load(self, access: Access, point: Point) -> Value:
        """One member of `access`, which is contiguous in the last loop. Lanes past the end are zero."""
        type, indices = VectorType((self.lanes,), access.type.element_type), indices_at(self.space, access, point)
        if (left := self.lanes_left(point)) is None:
            return vector.LoadOp(type, access.memref, indices).results[0]
        return vector.MaskedLoadOp(access.memref, indices, self.mask(left), builders.constant(type, 0)).results[0]

    def mask(self, lanes: AffineExpr) -> Value:
        return vector.CreateMaskOp(VectorType((self.lanes,), i1), [self.space.value(lanes)]).results[0]


class Slab(NamedTuple):
    """One block of the sum, for one item of the batch."""

    fixed: Point
    starts: Point
    ranges: Mapping[AffineExpr, Sequence[Index]]

    def point(self, steps: Point) -> Point:
        return {**self.fixed, **{counter: start + steps[counter] for counter, start in self.starts.items()}}

    @contextmanager
    def each_step(self, space: Space) -> Iterator[Point]:
        with ExitStack() as stack:
            yield {counter: stack.enter_context(space.loop(limits)) for counter, limits in self.ranges.items()}


def indices_at(space: Space, access: Access, point: Point) -> list[Value]:
    return space.values(substitute(subscript, point) for subscript in access.subscripts or ())


class _Operand:
    def __init__(self, access: Access, axis: TiledAxis, depth: Mapping[Loop, int]) -> None:
        self.access = access
        self.axis = axis
        self.space = axis.space
        self.depth = {loop.counter: size for loop, size in depth.items() if size > 1}
        self.buffer: Value | None = None

    def _allocate(self, *shape: int) -> Value:
        return memref.AllocOp(MemRefType(shape, self.access.type.element_type), [], [], alignment=_ALIGNMENT).memref

    def _scalar(self, point: Point) -> Value:
        return memref.LoadOp(self.access.memref, indices_at(self.space, self.access, point)).results[0]

    def _step_indices(self, steps: Point) -> list[AffineExpr]:
        return [steps[counter] for counter in self.depth]

    def release(self) -> None:
        if self.buffer is not None:
            memref.DeallocOp(self.buffer)


class LeftOperand(_Operand):
    """Read one element at a time."""

    def __init__(self, access: Access, rows: TiledAxis, depth: Mapping[Loop, int], *, is_packed: bool) -> None:
        super().__init__(access, rows, depth)
        if is_packed:
            self.buffer = self._allocate(*self.depth.values(), rows.per_tile)

    def pack(self, slab: Slab, rows: Sequence[Point]) -> None:
        if self.buffer is not None:
            with slab.each_step(self.space) as steps:
                for row, member in enumerate(rows):
                    element = self._scalar({**slab.point(steps), **member})
                    memref.StoreOp(element, self.buffer, self.space.values([*self._step_indices(steps), row]))

    def read(self, slab: Slab, steps: Point, rows: Sequence[Point], row: int) -> Value:
        if self.buffer is None:
            return self._scalar({**slab.point(steps), **rows[row]})
        return memref.LoadOp(self.buffer, self.space.values([*self._step_indices(steps), row])).results[0]


class RightOperand(_Operand):
    """Read a vector at a time, from panels that each lie in one piece."""

    buffer: Value

    def __init__(self, access: Access, columns: TiledAxis, depth: Mapping[Loop, int], panels: int) -> None:
        super().__init__(access, columns, depth)
        self.buffer = self._allocate(panels, *self.depth.values(), columns.per_tile * columns.lanes)

    def _place(self, panel: AffineExpr, steps: Point, member: int, lane: Index = 0) -> list[Value]:
        return self.space.values([panel, *self._step_indices(steps), member * self.axis.lanes + lane])

    def pack(self, slab: Slab, panel: AffineExpr, tile: AffineExpr) -> None:
        members, last = self.axis.members(tile), self.axis.loops[-1]
        if self.access.is_contiguous(last.counter):
            with slab.each_step(self.space) as steps:
                for number, member in enumerate(members):
                    lanes = self.axis.load(self.access, {**slab.point(steps), **member})
                    vector.StoreOp(lanes, self.buffer, self._place(panel, steps, number))
            return
        with self.space.loop(self.axis.lanes) as lane:
            columns = [self._column(member, lane) for member in members]
            with slab.each_step(self.space) as steps:
                for number, column in enumerate(columns):
                    element = self._scalar({**slab.point(steps), **column})
                    memref.StoreOp(element, self.buffer, self._place(panel, steps, number, lane))

    def _column(self, member: Point, lane: AffineExpr) -> Point:
        last = self.axis.loops[-1]
        column = member[last.counter] + lane
        if self.axis.lanes_left(member) is not None:
            column = self.space.least(column, last.extent - 1)
        return {**member, last.counter: column}

    def read(self, panel: AffineExpr, steps: Point, member: int) -> Value:
        type = VectorType((self.axis.lanes,), self.access.type.element_type)
        return vector.LoadOp(type, self.buffer, self._place(panel, steps, member)).results[0]
