"""Affine maps together with their operands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ods_dialects import affine
from odsc.dialects._utils.static_values import Mixed, constant_int
from odsc.dialects.affine.scopes import is_induction_variable, is_valid_symbol, scope_of
from odsc.dialects.affine.simplify import divides, simplify, simplify_with_ranges
from odsc.rounding import ceil_div
from odsgen.ir import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineKind,
    AffineMap,
    AffineMapAttr,
    AffineSymbol,
    BlockArgument,
    DenseElementsAttr,
    Value,
    support,
)

_MOST_COMPOSED_TERMS = 500
_Exprs = tuple[AffineExpr, ...]

Access = (
    affine.AffineLoadOp
    | affine.AffineStoreOp
    | affine.AffineVectorLoadOp
    | affine.AffineVectorStoreOp
    | affine.AffinePrefetchOp
)


class AppliedMap(NamedTuple):
    """A map, and the values of its dimensions followed by those of its symbols."""

    map: AffineMap
    operands: Sequence[Value] = ()

    @classmethod
    def of(cls, entries: Iterable[Mixed]) -> AppliedMap:
        """The map whose results are these numbers and values."""
        entries = list(entries)
        dims = list(dict.fromkeys(entry for entry in entries if isinstance(entry, Value)))
        results = [entry if isinstance(entry, int) else AffineDim(dims.index(entry)) for entry in entries]
        return cls(AffineMap(len(dims), 0, results), tuple(dims))

    @classmethod
    def joined(cls, parts: Iterable[AppliedMap]) -> AppliedMap:
        """The results of all the parts, over one list of operands without repeats."""
        inputs, results = _Inputs(), []
        for part in parts:
            dims, symbols = [inputs.dim(value) for value in part.dims], [inputs.symbol(value) for value in part.symbols]
            results += [result.replace(dims, symbols) for result in part.map.results]
        return inputs.applied(results)

    @property
    def dims(self) -> Sequence[Value]:
        return self.operands[: self.map.num_dims]

    @property
    def symbols(self) -> Sequence[Value]:
        return self.operands[self.map.num_dims :]

    def with_results(self, results: Iterable[AffineExpr | int]) -> AppliedMap:
        return AppliedMap(AffineMap(self.map.num_dims, self.map.num_symbols, results), self.operands)

    def operand_for(self, expr: AffineExpr) -> Value | None:
        """The value of `expr`, if it is a bare dimension or symbol."""
        if isinstance(expr, AffineDim | AffineSymbol):
            return (self.symbols if expr.is_symbolic else self.dims)[expr.position]
        return None

    def range_of(self, expr: AffineExpr) -> range | None:
        """The values of `expr`, if it is the induction variable of a loop with constant bounds."""
        value = self.operand_for(expr)
        loop = value.owner.parent_op if isinstance(value, BlockArgument) and value.index == 0 else None
        return constant_range(loop) if isinstance(loop, affine.AffineForOp) else None

    def composed(self) -> AppliedMap:
        """The simplest equal map: it sees through affine.apply and constants, and has no input twice or unused."""
        is_over_loops = len(set(self.operands)) == self.map.num_dims and all(map(is_induction_variable, self.operands))
        if is_over_loops and _is_simplest(self.map):
            return AppliedMap(self.map, tuple(self.operands))
        current = self
        while (position := current._first_to_inline()) is not None:
            current = current._inline(position)
        current = current._with_canonical_inputs()
        if any(map(divides, current.map.results)):
            results = [simplify_with_ranges(simplify(result), current.range_of) for result in current.map.results]
            return current.with_results(results)._without_unused_inputs()
        return AppliedMap(_simplified(current.map), current.operands)._without_unused_inputs()

    def reduced(self, pick: Callable[[Iterable[int]], int]) -> AppliedMap:
        """For a map whose results `pick` chooses from: no result twice, and one alone if all are numbers."""
        numbers = [result.value for result in self.map.results if isinstance(result, AffineConstant)]
        return self.with_results(
            [pick(numbers)] if len(numbers) == len(self.map.results) else dict.fromkeys(self.map.results)
        )

    def _first_to_inline(self) -> int | None:
        """A chain of affine.apply can double its expression at each link, so one that would be vast stays as it is."""
        for position, value in enumerate(self.operands):
            if isinstance(value.owner, affine.AffineApplyOp):
                size = sum(1 for _ in value.owner.map.results[0].walk())
                sizes = [
                    sum(size if self.operand_for(part) is value else 1 for part in result.walk())
                    for result in self.map.results
                ]
                if max(sizes, default=0) <= _MOST_COMPOSED_TERMS:
                    return position
        return None

    def _inline(self, position: int) -> AppliedMap:
        """Substitutes an affine.apply for its result. Its operands go last."""
        value = self.operands[position]
        assert isinstance(value.owner, affine.AffineApplyOp)
        inner = AppliedMap(value.owner.map, value.owner.operands)
        both = AppliedMap.joined([self, inner])
        *results, replacement = both.map.results
        dims = [replacement if each is value else AffineDim(position) for position, each in enumerate(both.dims)]
        symbols = [
            replacement if each is value else AffineSymbol(position) for position, each in enumerate(both.symbols)
        ]
        return both.with_results(simplify(result.replace(dims, symbols)) for result in results)._without_unused_inputs()

    def _with_canonical_inputs(self) -> AppliedMap:
        """Each operand becomes a number if it is constant, or else a symbol if it can be one."""
        inputs = _Inputs()

        def classify(value: Value) -> AffineExpr:
            if is_induction_variable(value):
                return inputs.dim(value)
            if (number := constant_int(value)) is not None:
                return AffineConstant(number)
            return inputs.symbol(value) if is_valid_symbol(value, scope_of(value)) else inputs.dim(value)

        symbols, dims = tuple(map(classify, self.symbols)), tuple(map(classify, self.dims))
        canonical = inputs.renumbered(self.map, dims, symbols)
        return canonical if all(map(is_affine_expr, canonical.map.results)) else self

    def _without_unused_inputs(self) -> AppliedMap:
        is_used, inputs = _used_inputs(self.map), _Inputs()
        if all(is_used) and len(set(self.operands)) == len(self.operands):
            return AppliedMap(self.map, tuple(self.operands))
        unused, count = AffineConstant(0), self.map.num_dims
        dims = [inputs.dim(value) if is_used[i] else unused for i, value in enumerate(self.dims)]
        symbols = [inputs.symbol(value) if is_used[count + i] else unused for i, value in enumerate(self.symbols)]
        return inputs.renumbered(self.map, tuple(dims), tuple(symbols))


# A program has few distinct maps, and each pass asks about them again.


@lru_cache(maxsize=4096)
def _simplified(affine_map: AffineMap) -> AffineMap:
    return AffineMap(affine_map.num_dims, affine_map.num_symbols, map(simplify, affine_map.results))


@lru_cache(maxsize=4096)
def _is_simplest(affine_map: AffineMap) -> bool:
    """Whichever induction variables its dimensions are."""
    is_plain = not affine_map.num_symbols and not any(map(divides, affine_map.results))
    return is_plain and all(_used_inputs(affine_map)) and _simplified(affine_map) == affine_map


@lru_cache(maxsize=4096)
def _used_inputs(affine_map: AffineMap) -> tuple[bool, ...]:
    used = {part for result in affine_map.results for part in result.walk()}
    inputs = (*map(AffineDim, range(affine_map.num_dims)), *map(AffineSymbol, range(affine_map.num_symbols)))
    return tuple(each in used for each in inputs)


@lru_cache(maxsize=4096)
def _substituted(old: AffineMap, dims: _Exprs, symbols: _Exprs, num_dims: int, num_symbols: int) -> AffineMap:
    return AffineMap(num_dims, num_symbols, [result.replace(dims, symbols) for result in old.results])


class _Inputs:
    """Numbers the dimensions and symbols of a new map, in the order that they are met."""

    def __init__(self) -> None:
        self.dims: dict[Value, AffineExpr] = {}
        self.symbols: dict[Value, AffineExpr] = {}

    def dim(self, value: Value) -> AffineExpr:
        return self.dims.setdefault(value, AffineDim(len(self.dims)))

    def symbol(self, value: Value) -> AffineExpr:
        return self.symbols.setdefault(value, AffineSymbol(len(self.symbols)))

    def applied(self, results: Iterable[AffineExpr]) -> AppliedMap:
        return AppliedMap(AffineMap(len(self.dims), len(self.symbols), results), (*self.dims, *self.symbols))

    def renumbered(self, old: AffineMap, dims: _Exprs, symbols: _Exprs) -> AppliedMap:
        """`old` over these inputs, where `dims` and `symbols` stand for its own."""
        new = _substituted(old, dims, symbols, len(self.dims), len(self.symbols))
        return AppliedMap(new, (*self.dims, *self.symbols))


@lru_cache(maxsize=4096)
def is_affine_expr(expr: AffineExpr) -> bool:
    """Whether it multiplies and divides by nothing but symbols and numbers."""
    binaries = (part for part in expr.walk() if isinstance(part, AffineBinary))
    return all(part.kind is AffineKind.ADD or part.rhs.is_symbolic for part in binaries)


def subscripts(access: Access) -> AppliedMap:
    return AppliedMap(access.map, access.indices)


def lower_bound(loop: affine.AffineForOp) -> AppliedMap:
    return AppliedMap(loop.lower_bound_map, loop.lower_bound_operands)


def upper_bound(loop: affine.AffineForOp) -> AppliedMap:
    return AppliedMap(loop.upper_bound_map, loop.upper_bound_operands)


def constant_range(loop: affine.AffineForOp) -> range | None:
    """The values of the induction variable, if both bounds are numbers."""
    lower, upper = loop.lower_bound_map.constant_value, loop.upper_bound_map.constant_value
    return None if lower is None or upper is None else range(lower, upper, loop.step)


def constant_trip_count(loop: affine.AffineForOp) -> int | None:
    """How often the body runs, if the bounds are numbers or lie a fixed distance apart."""
    if (steps := constant_range(loop)) is not None:
        return max(0, ceil_div(steps.stop - steps.start, steps.step))
    bounds = AppliedMap.joined([lower_bound(loop), upper_bound(loop)])
    count = len(loop.lower_bound_map.results)
    lowers, uppers = bounds.map.results[:count], bounds.map.results[count:]
    spans = bounds.with_results(upper - lower for upper in uppers for lower in lowers).composed().map.results
    lengths = [span.value for span in spans if isinstance(span, AffineConstant)]
    return max(0, ceil_div(min(lengths), loop.step)) if len(lengths) == len(spans) else None


def set_bounds(loop: affine.AffineForOp, lower: AppliedMap, upper: AppliedMap) -> None:
    inits = loop.inits
    loop.set_operands((*lower.operands, *upper.operands, *inits))
    loop.attributes.update(
        lowerBoundMap=AffineMapAttr(lower.map),
        upperBoundMap=AffineMapAttr(upper.map),
        operandSegmentSizes=support.sizes(lower.operands, upper.operands, inits),
    )


def parallel_bounds(loop: affine.AffineParallelOp) -> tuple[list[AppliedMap], list[AppliedMap]]:
    """The lower bound of each loop of the nest, and the upper bound of each."""
    count = loop.lower_bounds_map.num_inputs
    lower = AppliedMap(loop.lower_bounds_map, loop.map_operands[:count])
    upper = AppliedMap(loop.upper_bounds_map, loop.map_operands[count:])
    return _in_groups(lower, group_sizes(loop, "lower")), _in_groups(upper, group_sizes(loop, "upper"))


def group_sizes(loop: affine.AffineParallelOp, side: str) -> list[int]:
    groups = loop.attributes[f"{side}BoundsGroups"]
    assert isinstance(groups, DenseElementsAttr)
    return groups.values


def _in_groups(bounds: AppliedMap, sizes: Iterable[int]) -> list[AppliedMap]:
    results = iter(bounds.map.results)
    return [bounds.with_results(islice(results, size)) for size in sizes]
