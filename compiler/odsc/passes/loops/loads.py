"""The loads of a register tile: masked at the end of a loop, and guarded at the edge of a padded operand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce

from ods_dialects import arith, memref, scf, vector
from odsc.dialects._utils import builders
from odsc.dialects.affine.simplify import simplify
from odsc.passes.loops.accesses import Access
from odsc.passes.loops.space import ExprLike, Space, substitute
from odsgen.ir import AffineExpr, Type, Value, VectorType, i1

Point = Mapping[AffineExpr, AffineExpr]  # from the induction variables of the original nest to their values


def subscripts_at(access: Access, point: Point) -> tuple[AffineExpr, ...]:
    return tuple(simplify(substitute(subscript, point)) for subscript in access.subscripts or ())


def indices_at(space: Space, access: Access, point: Point) -> list[Value]:
    return space.values(subscripts_at(access, point))


def first_lanes(space: Space, count: ExprLike, lanes: int) -> Value:
    return vector.CreateMaskOp(VectorType((lanes,), i1), [space.value(count)]).results[0]


def all_hold(space: Space, margins: list[AffineExpr]) -> Value:
    """Whether none of `margins` is negative."""
    tests = [arith.CmpIOp(arith.CmpIPredicate.sge, *space.values([margin, 0])).result for margin in margins]
    return reduce(lambda one, other: arith.AndIOp(one, other).result, tests) if tests else builders.constant(i1, 1)


def _is_padded(space: Space, access: Access, axis: int) -> bool:
    """Whether the original nest may leave the memref along `axis`."""
    assert access.subscripts is not None
    subscript, size = access.subscripts[axis], access.type.shape[axis]
    return access.padding is not None and not all(
        space.is_never_negative(it) for it in (subscript, size - 1 - subscript)
    )


def _margins(space: Space, access: Access, point: Point, length: int) -> list[list[AffineExpr]]:
    """For each axis, how far a run of `length` elements lies from those ends of the memref that it may pass."""
    margins = []
    for axis, (start, size) in enumerate(zip(subscripts_at(access, point), access.type.shape, strict=True)):
        extent = length if axis == access.type.rank - 1 else 1
        ends = (start, size - extent - start) if extent > 1 or _is_padded(space, access, axis) else ()
        margins.append([simplify(end) for end in ends if not space.is_never_negative(end)])
    return margins


def _joined(margins: list[list[AffineExpr]]) -> list[AffineExpr]:
    return [margin for axis in margins for margin in axis]


def shared_margins(space: Space, access: Access, points: Iterable[Point]) -> list[AffineExpr]:
    """If one of these is negative, a padded operand gives only padding at `points`, whatever the lane."""
    first, *others = (_joined(_margins(space, access, point, 1)[:-1]) for point in points)
    return [margin for margin in first if all(margin in each for each in others)]


def inside_condition(space: Space, access: Access, point: Point, length: int) -> Value:
    """Whether `length` elements of a padded operand, from `point` on, are all in its memref."""
    return all_hold(space, _joined(_margins(space, access, point, length)))


def either(
    space: Space,
    margins: list[AffineExpr],
    types: Sequence[Type],
    inside: Callable[[], Iterable[Value]],
    outside: Callable[[], Iterable[Value]],
) -> Sequence[Value]:
    """What `inside` builds if none of `margins` is negative, and else what `outside` builds."""
    if not margins:
        return list(inside())
    choice = builders.scf_if(all_hold(space, margins), types)
    with builders.inside(choice.then_region), space.assuming(margins):
        scf.YieldOp(list(inside()))
    with builders.inside(choice.else_region):
        scf.YieldOp(list(outside()))
    return choice.results


def _either(
    space: Space, margins: list[AffineExpr], type: Type, inside: Callable[[], Value], outside: Callable[[], Value]
) -> Value:
    return either(space, margins, [type], lambda: [inside()], lambda: [outside()])[0]


def load_scalar(space: Space, access: Access, point: Point) -> Value:
    def load() -> Value:
        return memref.LoadOp(access.memref, indices_at(space, access, point)).results[0]

    if (padding := access.padding) is None:
        return load()
    return _either(space, _joined(_margins(space, access, point, 1)), padding.type, load, lambda: padding)


def load_vector(space: Space, access: Access, point: Point, lanes: int, left: AffineExpr | None) -> Value:
    """If `left` is given, only so many lanes count."""
    type = VectorType((lanes,), access.type.element_type)

    def load() -> Value:
        indices = indices_at(space, access, point)
        if left is None:
            return vector.LoadOp(type, access.memref, indices).results[0]
        mask = first_lanes(space, left, lanes)
        return vector.MaskedLoadOp(access.memref, indices, mask, builders.constant(type, 0)).results[0]

    if (padding := access.padding) is None:
        return load()
    if _is_padded(space, access, -1):
        return load_bounded(space, access, point, lanes)
    margins = _joined(_margins(space, access, point, 1))
    return _either(space, margins, type, load, lambda: vector.BroadcastOp(type, padding).vector)


def load_bounded(space: Space, access: Access, point: Point, lanes: int) -> Value:
    """A vector of a padded operand, which may lie partly in its memref. Only then is the load masked."""
    type, margins = VectorType((lanes,), access.type.element_type), _margins(space, access, point, lanes)
    start, size = subscripts_at(access, point)[-1], access.type.shape[-1]

    def whole() -> Value:
        return vector.LoadOp(type, access.memref, indices_at(space, access, point)).results[0]

    def padding() -> Value:
        assert access.padding is not None
        return vector.BroadcastOp(type, access.padding).vector

    def part() -> Value:
        mask = arith.XOrIOp(first_lanes(space, size - start, lanes), first_lanes(space, -start, lanes))
        return vector.MaskedLoadOp(access.memref, indices_at(space, access, point), mask, padding()).results[0]

    def edge() -> Value:
        overlap = [*_joined(margins[:-1]), size - 1 - start, start + lanes - 1]
        return _either(space, overlap, type, part, padding)

    return _either(space, _joined(margins), type, whole, edge if margins[-1] else padding)
