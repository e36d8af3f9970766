"""Index values as affine expressions, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import TypeVar

from ods_dialects import affine
from odsc.dialects._utils import builders
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.affine.maps import AppliedMap, lower_bound, set_bounds, upper_bound
from odsc.dialects.affine.scopes import is_induction_variable, is_valid_symbol, scope_of
from odsc.dialects.affine.simplify import divides, simplify, simplify_with_ranges, value_range
from odsc.rounding import ceil_div
from odsgen.ir import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMap,
    AffineSymbol,
    Block,
    InsertionPoint,
    Value,
)
from odsgen.ir.builtin.affine import combine

ExprLike = AffineExpr | int
_Key = TypeVar("_Key")

UNBOUNDED = 2**80
ASSUMED_SIZE = 1000  # what the models take a size to be that is known only at run time


def as_expr(index: ExprLike) -> AffineExpr:
    return AffineConstant(index) if isinstance(index, int) else index


def as_number(index: ExprLike) -> int | None:
    return index.value if isinstance(index, AffineConstant) else index if isinstance(index, int) else None


def variables(exprs: Iterable[AffineExpr]) -> list[AffineExpr]:
    """The dimensions and symbols in `exprs`, in the order met."""
    return list(_variables(*exprs))


@lru_cache(maxsize=4096)
def _variables(*exprs: AffineExpr) -> tuple[AffineExpr, ...]:
    parts = (part for expr in exprs for part in expr.walk())
    return tuple(dict.fromkeys(part for part in parts if isinstance(part, AffineDim | AffineSymbol)))


def substitute(expr: AffineExpr, replacements: Mapping[AffineExpr, AffineExpr]) -> AffineExpr:
    if isinstance(expr, AffineBinary):
        return combine(expr.kind, substitute(expr.lhs, replacements), substitute(expr.rhs, replacements))
    return replacements.get(expr, expr)


@lru_cache(maxsize=4096)
def _replaced(map: AffineMap, *inputs: AffineExpr) -> tuple[tuple[AffineExpr, ...], bool]:
    """The results for these inputs, and whether any divides."""
    results = tuple(result.replace(inputs[: map.num_dims], inputs[map.num_dims :]) for result in map.results)
    return results, any(divides(result) for result in results)


@lru_cache(maxsize=4096)
def _as_map(*indices: ExprLike) -> tuple[AffineMap, tuple[AffineExpr, ...]]:
    """A map with these results, and the variable that each of its inputs stands for."""
    exprs = [as_expr(index) for index in indices]
    used = variables(exprs)
    dims, symbols = [it for it in used if not it.is_symbolic], [it for it in used if it.is_symbolic]
    renumbered: dict[AffineExpr, AffineExpr] = {dim: AffineDim(position) for position, dim in enumerate(dims)}
    renumbered |= {symbol: AffineSymbol(position) for position, symbol in enumerate(symbols)}
    return AffineMap(len(dims), len(symbols), [substitute(expr, renumbered) for expr in exprs]), (*dims, *symbols)


def tile_limits(end: ExprLike, start: AffineExpr, size: int) -> list[ExprLike]:
    """The limits of a loop over one tile, where tiles begin at the multiples of `size` and the last stops at `end`."""
    total = as_number(end)
    if total is not None and (total % size == 0 or total < size):
        return [min(size, total)]
    return [size, end - start]


class Space:
    """Gives each index value one dimension or symbol, so that expressions from different ops can be compared."""

    def __init__(self) -> None:
        self._exprs: dict[Value, AffineExpr] = {}
        self._values: dict[AffineExpr, Value] = {}
        self._assumed: frozenset[AffineExpr] = frozenset()

    def expr(self, value: Value) -> AffineExpr:
        """What `value` stands for, seen through constants and `affine.apply`."""
        if value not in self._exprs:
            if is_induction_variable(value):
                self._exprs[value] = self._numbered(AffineDim, value)
            elif isinstance(op := value.defining_op, affine.AffineApplyOp):
                self._exprs[value] = self.exprs(AppliedMap(op.map, op.operands))[0]
            elif (number := constant_int(value)) is not None:
                self._exprs[value] = AffineConstant(number)
            else:
                self._exprs[value] = self._variable(value)
        return self._exprs[value]

    def _variable(self, value: Value) -> AffineExpr:
        block = value.parent_block
        is_symbol = (
            block is not None and block.first_op is not None and is_valid_symbol(value, scope_of(block.first_op))
        )
        return self._numbered(AffineSymbol if is_symbol else AffineDim, value)

    def _numbered(self, kind: type[AffineDim | AffineSymbol], value: Value) -> AffineExpr:
        variable = kind(len(self._values))
        self._values[variable] = value
        return variable

    def exprs(self, applied: AppliedMap) -> list[AffineExpr]:
        results, divide = _replaced(applied.map, *map(self.expr, applied.operands))
        return [simplify_with_ranges(each, self.range_of) for each in results] if divide else list(results)

    def value_of(self, variable: AffineExpr) -> Value:
        return self._values[variable]

    def inputs(self, exprs: Iterable[AffineExpr]) -> list[Value]:
        return [self._values[variable] for variable in variables(exprs)]

    def range_of(self, variable: AffineExpr) -> range | None:
        """A range that holds every value of `variable`, if it counts a loop."""
        value = self._values.get(variable)
        loop = value.owner.parent_op if value and isinstance(value.owner, Block) and value.index == 0 else None
        if not isinstance(loop, affine.AffineForOp):
            return None
        lower, upper = (
            [number for result in bound.results if (number := as_number(result)) is not None]
            for bound in (loop.lower_bound_map, loop.upper_bound_map)
        )
        step = loop.step if len(lower) == len(loop.lower_bound_map.results) else 1
        return range(max(lower, default=-UNBOUNDED), min(upper, default=UNBOUNDED), step)

    def is_never_negative(self, expr: AffineExpr) -> bool:
        expr = simplify(expr)
        values = value_range(expr, self.range_of)
        return expr in self._assumed or (values is not None and values[0] >= 0)

    @contextmanager
    def assuming(self, never_negative: Iterable[AffineExpr]) -> Iterator[None]:
        """For code under a test of these."""
        outside, self._assumed = self._assumed, self._assumed.union(map(simplify, never_negative))
        yield
        self._assumed = outside

    def iv(self, loop: affine.AffineForOp) -> AffineExpr:
        return self.expr(builders.induction_variable(loop))

    def bounds(self, loop: affine.AffineForOp) -> tuple[list[AffineExpr], list[AffineExpr]]:
        return self.exprs(lower_bound(loop)), self.exprs(upper_bound(loop))

    def trip_count(self, loop: affine.AffineForOp) -> int:
        """How often the body runs at most, or a guess at it."""
        lowers, uppers = self.bounds(loop)
        spans = [as_number(simplify(upper - lower)) for upper in uppers for lower in lowers]
        return max(0, ceil_div(min((span for span in spans if span is not None), default=ASSUMED_SIZE), loop.step))

    def applied(self, indices: Iterable[ExprLike]) -> AppliedMap:
        """A map with these results, over just the values that they use."""
        map, inputs = _as_map(*indices)
        return AppliedMap(map, [self._values[variable] for variable in inputs])

    # The rest builds ops at the current insertion point.

    def value(self, index: ExprLike) -> Value:
        expr = as_expr(index)
        if isinstance(expr, AffineConstant):
            return builders.index_constant(expr.value)
        if expr in self._values:
            return self._values[expr]
        return affine.AffineApplyOp(*self.applied([expr])).result

    def values(self, indices: Iterable[ExprLike]) -> list[Value]:
        return [self.value(index) for index in indices]

    def computed(self, index: ExprLike) -> AffineExpr:
        """Evaluates `index` here and now, so that an inner loop need not."""
        expr = as_expr(index)
        return self._variable(self.value(expr)) if isinstance(expr, AffineBinary) else expr

    def least(self, first: ExprLike, second: ExprLike) -> AffineExpr:
        first, second = as_expr(first), as_expr(second)
        if (excess := as_number(simplify(first - second))) is not None:
            return second if excess > 0 else first
        return self._variable(affine.AffineMinOp(*self.applied([first, second])).result)

    def new_loop(
        self, upper: ExprLike | Sequence[ExprLike], *, lower: ExprLike = 0, step: int = 1, inits: Sequence[Value] = ()
    ) -> affine.AffineForOp:
        """A loop up to the least of `upper`."""
        limits = self.applied(upper if isinstance(upper, Sequence) else [upper])
        return builders.affine_for(self.applied([lower]), limits, step, inits)

    @contextmanager
    def loop(self, upper: ExprLike | Sequence[ExprLike], *, lower: ExprLike = 0, step: int = 1) -> Iterator[AffineExpr]:
        """Builds inside a new loop and gives its induction variable. A loop that would run once is left out."""
        limits = [as_number(limit - as_expr(lower)) for limit in (upper if isinstance(upper, Sequence) else [upper])]
        if None not in limits and 0 < min(limit or 0 for limit in limits) <= step:
            yield as_expr(lower)
            return
        loop = self.new_loop(upper, lower=lower, step=step)
        with builders.inside(loop):
            yield self.iv(loop)

    @contextmanager
    def loops(self, uppers: Mapping[_Key, ExprLike | Sequence[ExprLike]]) -> Iterator[dict[_Key, AffineExpr]]:
        """The same for several, the outermost first."""
        with ExitStack() as stack:
            yield {key: stack.enter_context(self.loop(upper)) for key, upper in uppers.items()}

    def recount(self, loop: affine.AffineForOp, old_iv: AffineExpr, limits: Sequence[ExprLike]) -> None:
        """Makes `loop` run from zero to the least of `limits`. Its body computes `old_iv` from the new one."""
        iv = builders.induction_variable(loop)
        users = set(iv.users)
        with InsertionPoint.at_block_begin(loop.region.entry):
            iv.replace_all_uses_with(self.value(old_iv), where=users.__contains__)
        set_bounds(loop, self.applied([0]), self.applied(limits))
