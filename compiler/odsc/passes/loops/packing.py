"""A contraction's axes and operands: where each tile lies, and the copies that put operands in the kernel's order."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from math import prod
from typing import NamedTuple

from ods_dialects import memref, scf, vector
from odsc.dialects._utils import builders
from odsc.passes.loops.accesses import Access, element_bytes
from odsc.passes.loops.loads import (
    Point,
    indices_at,
    inside_condition,
    load_bounded,
    load_scalar,
    load_vector,
)
from odsc.passes.loops.nests import Loop
from odsc.passes.loops.space import ExprLike, Space, as_expr, as_number
from odsc.rounding import ceil_div, round_up
from odsgen.ir import DYNAMIC, AffineExpr, MemRefType, StridedLayoutAttr, Value, VectorType

Reader = Callable[[Point, int], Value]  # the element for some steps of the sum and a row of the tile

_ALIGNMENT = 64
_GROUP_BYTES = 256
_INTO_L2 = 2  # as a prefetch's locality
_WIDEST_TRANSPOSE = 16  # a wider square does not fit in registers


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

    def member(self, tile: AffineExpr, offset: AffineExpr) -> Point:
        return self._point(self.space.least(tile * self.per_tile + offset, self._count - 1))

    def has_unbroken_tiles(self) -> bool:
        """Whether the members of each tile differ only in the last loop, and there are enough to fill one."""
        size = as_number(self._extents[-1])
        return size is not None and size >= self.per_tile and (len(self.loops) == 1 or size % self.per_tile == 0)

    def run_of(self, tile: AffineExpr) -> Point:
        """The first of `per_tile` successive members that include those of an unbroken tile."""
        first, is_whole = tile * self.per_tile, as_number(self._extents[-1] % self.per_tile) == 0
        return self._point(first if is_whole else self.space.least(first, self._count - self.per_tile))

    def _point(self, position: AffineExpr) -> Point:
        point = {}
        for loop, extent in reversed(list(zip(self.loops, self._extents, strict=True))):
            digit = position if loop is self.loops[0] else position % extent
            point[loop.iv] = self.space.computed(digit * (self.lanes if loop is self.loops[-1] else 1))
            position //= extent
        return point

    def lanes_left(self, member: Point) -> AffineExpr | None:
        """How many steps remain in the last loop from `member` on, if that can be fewer than a vector."""
        last = self.loops[-1]
        left = last.extent - member[last.iv]
        is_whole = as_number(last.extent % self.lanes) == 0 or self.space.is_never_negative(left - self.lanes)
        return None if is_whole else left

    def load(self, access: Access, point: Point) -> Value:
        """One member of `access`, which is contiguous in the last loop. Lanes past the end are of no account."""
        return load_vector(self.space, access, point, self.lanes, self.lanes_left(point))


class Slab(NamedTuple):
    """One block of the sum, for one item of the batch."""

    fixed: Point
    starts: Point
    ranges: Mapping[AffineExpr, Sequence[ExprLike]]

    def point(self, steps: Point) -> Point:
        return {**self.fixed, **{iv: start + steps[iv] for iv, start in self.starts.items()}}

    def without(self, loop: Loop) -> Slab:
        return self._replace(ranges={iv: limits for iv, limits in self.ranges.items() if iv is not loop.iv})

    def each_step(self, space: Space) -> AbstractContextManager[Point]:
        return space.loops(self.ranges)


class _Operand:
    def __init__(self, access: Access, axis: TiledAxis, depth: Mapping[Loop, int]) -> None:
        self.access = access
        self.axis = axis
        self.space = axis.space
        self.depth = {loop.iv: size for loop, size in depth.items() if size > 1}
        self.buffer: Value | None = None

    def _allocate(self, *shape: int) -> Value:
        return memref.AllocOp(MemRefType(shape, self.access.type.element_type), [], [], alignment=_ALIGNMENT).memref

    def _scalar(self, point: Point) -> Value:
        return load_scalar(self.space, self.access, point)

    def _step_indices(self, steps: Point) -> list[AffineExpr]:
        return [steps[iv] for iv in self.depth]

    def release(self) -> None:
        if self.buffer is not None:
            memref.DeallocOp(self.buffer)


class LeftOperand(_Operand):
    """Read one element at a time."""

    def __init__(self, access: Access, rows: TiledAxis, depth: Mapping[Loop, int], *, is_packed: bool) -> None:
        super().__init__(access, rows, depth)
        if is_packed:
            self.buffer = self._allocate(*self.depth.values(), rows.per_tile)

    def pack(self, slab: Slab, tile: AffineExpr, rows: Sequence[Point]) -> None:
        if self.buffer is not None:
            with slab.each_step(self.space) as steps:
                for row, member in enumerate(rows):
                    element = self._scalar({**slab.point(steps), **member})
                    memref.StoreOp(element, self.buffer, self.space.values([*self._step_indices(steps), row]))

    def reader(self, slab: Slab, outer: Point, rows: Sequence[Point]) -> Reader:
        """For the innermost loop of the sum, given the steps of the others."""

        def read(steps: Point, row: int) -> Value:
            if self.buffer is None:
                return self._scalar({**slab.point(steps), **rows[row]})
            return memref.LoadOp(self.buffer, self.space.values([*self._step_indices(steps), row])).results[0]

        return read


class TransposedLeftOperand(LeftOperand):
    """Contiguous along the rows. Several tiles are packed at once, so that each line of it is fetched once."""

    buffer: Value

    def __init__(self, access: Access, rows: TiledAxis, depth: Mapping[Loop, int], first_tile: ExprLike) -> None:
        super().__init__(access, rows, depth, is_packed=False)
        self._first_tile = first_tile
        self._group = ceil_div(_GROUP_BYTES, rows.per_tile * element_bytes(access.type.element_type))
        self.buffer = self._allocate(self._group, *self.depth.values(), rows.per_tile)

    def pack(self, slab: Slab, tile: AffineExpr, rows: Sequence[Point]) -> None:
        space, along = self.space, self.axis.loops[-1].iv
        self._slot, start = space.computed((tile - self._first_tile) % self._group), self.axis.run_of(tile)
        is_whole = as_number(self.axis.loops[-1].extent % len(rows)) == 0
        self._offsets = [n if is_whole else space.computed(row[along] - start[along]) for n, row in enumerate(rows)]
        with (
            space.loop(1 - self._slot),
            slab.each_step(space) as steps,
            space.loop([self._group, self.axis.tiles - tile]) as slot,
        ):
            point = {**slab.point(steps), **self.axis.run_of(tile + slot)}
            run = load_vector(space, self.access, point, len(rows), None)
            vector.StoreOp(run, self.buffer, space.values([slot, *self._step_indices(steps), 0]))

    def reader(self, slab: Slab, outer: Point, rows: Sequence[Point]) -> Reader:
        def read(steps: Point, row: int) -> Value:
            indices = [self._slot, *self._step_indices(steps), self._offsets[row]]
            return memref.LoadOp(self.buffer, self.space.values(indices)).results[0]

        return read


class PaddedLeftOperand(LeftOperand):
    """Read in runs along the innermost loop of the sum: in place, or from a copy where a run meets the padding."""

    buffer: Value

    def __init__(self, access: Access, rows: TiledAxis, depth: Mapping[Loop, int], lanes: int) -> None:
        *outer, (self.along, self.length) = depth.items()
        super().__init__(access, rows, dict(outer), is_packed=False)
        self.lanes = lanes
        self.buffer = self._allocate(*self.depth.values(), rows.per_tile, round_up(self.length, lanes))

    def _start(self, slab: Slab, outer: Point, row: Point, step: ExprLike = 0) -> Point:
        return {**slab.point({**outer, self.along.iv: as_expr(step)}), **row}

    def pack(self, slab: Slab, tile: AffineExpr, rows: Sequence[Point]) -> None:
        space = self.space
        with space.loop(len(rows)) as row:
            member = self.axis.member(tile, row)
            with slab.without(self.along).each_step(space) as outer:
                is_inside = inside_condition(space, self.access, self._start(slab, outer, member), self.length)
                choice = builders.scf_if(is_inside, with_else=True)
                with builders.inside(choice.else_region), space.loop(self.length, step=self.lanes) as step:
                    point = self._start(slab, outer, member, step)
                    lanes = load_bounded(space, self.access, point, self.lanes)
                    vector.StoreOp(lanes, self.buffer, space.values([*self._step_indices(outer), row, step]))

    def reader(self, slab: Slab, outer: Point, rows: Sequence[Point]) -> Reader:
        runs = [self._run(self._start(slab, outer, member), outer, row) for row, member in enumerate(rows)]
        return lambda steps, row: memref.LoadOp(runs[row], [self.space.value(steps[self.along.iv])]).results[0]

    def _run(self, start: Point, outer: Point, row: int) -> Value:
        space, layout = self.space, StridedLayoutAttr(DYNAMIC, [1])
        type = MemRefType([self.length], self.access.type.element_type, layout)
        choice = builders.scf_if(inside_condition(space, self.access, start, self.length), [type])
        with builders.inside(choice.then_region):
            scf.YieldOp([_run_of(self.access.memref, indices_at(space, self.access, start), type)])
        with builders.inside(choice.else_region):
            scf.YieldOp([_run_of(self.buffer, space.values([*self._step_indices(outer), row, 0]), type)])
        return choice.results[0]


def _run_of(buffer: Value, start: Sequence[Value], type: MemRefType) -> Value:
    rank = len(start)
    sizes = [*[1] * (rank - 1), *type.shape]
    return memref.SubViewOp(type, buffer, start, [], [], [DYNAMIC] * rank, sizes, [1] * rank).result


def _transposed(rows: list[Value]) -> list[Value]:
    """Each round interleaves the first half of the rows with the second."""
    lanes, half = len(rows), len(rows) // 2
    masks = [[start + lane // 2 + lane % 2 * lanes for lane in range(lanes)] for start in (0, half)]
    for _ in range(half.bit_length()):
        pairs = zip(rows[:half], rows[half:], strict=True)
        rows = [vector.ShuffleOp(*pair, mask).results[0] for pair in pairs for mask in masks]
    return rows


class RightOperand(_Operand):
    """Read a vector at a time, from panels that each lie in one piece. With no `panels`, it is read in place."""

    def __init__(self, access: Access, columns: TiledAxis, depth: Mapping[Loop, int], panels: int) -> None:
        super().__init__(access, columns, depth)
        lanes = columns.lanes
        self._split = [loop for loop, size in depth.items() if loop.size % size or size % lanes]
        runs = (loop for loop, size in depth.items() if size >= lanes and access.is_contiguous(loop.iv))
        may_transpose = access.padding is None and 1 < lanes <= _WIDEST_TRANSPOSE
        self._along = next(runs, None) if may_transpose and not access.is_contiguous(columns.loops[-1].iv) else None
        # A square that is transposed may reach past the last step.
        steps = self.depth | ({self._along.iv: round_up(depth[self._along], lanes)} if self._along else {})
        if panels:
            self.buffer = self._allocate(panels, *steps.values(), columns.per_tile * lanes)

    def _packed_indices(self, panel: AffineExpr, steps: Point, member: ExprLike, lane: ExprLike = 0) -> list[Value]:
        return self.space.values([panel, *self._step_indices(steps), member * self.axis.lanes + lane])

    def pack(self, slab: Slab, panel: AffineExpr, tile: AffineExpr) -> None:
        assert self.buffer is not None
        if self._along:
            self._pack_squares(slab, panel, tile, self._along)
            return
        members, last = self.axis.members(tile), self.axis.loops[-1]
        if self.access.is_contiguous(last.iv):
            with slab.each_step(self.space) as steps:
                for number, member in enumerate(members):
                    lanes = self.axis.load(self.access, {**slab.point(steps), **member})
                    vector.StoreOp(lanes, self.buffer, self._packed_indices(panel, steps, number))
            return
        with self.space.loop(self.axis.lanes) as lane:
            columns = [self._column(member, lane) for member in members]
            with slab.each_step(self.space) as steps:
                for number, column in enumerate(columns):
                    element = self._scalar({**slab.point(steps), **column})
                    memref.StoreOp(element, self.buffer, self._packed_indices(panel, steps, number, lane))

    def _pack_squares(self, slab: Slab, panel: AffineExpr, tile: AffineExpr, along: Loop) -> None:
        """For an operand that lies along the sum: a vector from each column, transposed in registers."""
        assert self.buffer is not None
        space, lanes = self.space, self.axis.lanes
        is_whole = as_number(along.extent % lanes) == 0 and self.depth[along.iv] % lanes == 0
        with space.loop(self.axis.per_tile) as number:
            member = self.axis.member(tile, number)
            columns = [self._column(member, as_expr(lane)) for lane in range(lanes)]
            with slab.without(along).each_step(space) as outer, space.loop(slab.ranges[along.iv], step=lanes) as step:
                start = slab.point({**outer, along.iv: step})
                left = None if is_whole else along.extent - start[along.iv]
                square = [load_vector(space, self.access, {**start, **column}, lanes, left) for column in columns]
                for offset, row in enumerate(_transposed(square)):
                    indices = self._packed_indices(panel, {**outer, along.iv: step + offset}, number)
                    vector.StoreOp(row, self.buffer, indices)

    def prefetch(self, slab: Slab, outer: Point, along: Loop, members: Sequence[Point], number: AffineExpr) -> None:
        """Asks for one vector of each member. There are as many such as `along` has steps in a block."""
        step, lanes = number, self.axis.lanes
        if self._along is along:
            squares = ceil_div(self.depth[along.iv], lanes)
            step, lane = number % squares * lanes, self.space.computed(number // squares)
            members = [self._column(member, lane) for member in members]
        point = dict(slab.point({**outer, along.iv: step}))
        for loop in self._split:
            point[loop.iv] = self.space.least(point[loop.iv], loop.extent - 1)
        for member in members:
            indices = indices_at(self.space, self.access, {**point, **member})
            memref.PrefetchOp(self.access.memref, indices, False, _INTO_L2, True)

    def _column(self, member: Point, lane: AffineExpr) -> Point:
        last = self.axis.loops[-1]
        column = member[last.iv] + lane
        if self.axis.lanes_left(member) is not None:
            column = self.space.least(column, last.extent - 1)
        return {**member, last.iv: column}

    def read(self, slab: Slab, panel: AffineExpr, steps: Point, number: int, member: Point) -> Value:
        if self.buffer is None:
            return self.axis.load(self.access, {**slab.point(steps), **member})
        type = VectorType((self.axis.lanes,), self.access.type.element_type)
        return vector.LoadOp(type, self.buffer, self._packed_indices(panel, steps, number)).results[0]
