"""Simplifying and composing affine maps keeps their values."""

import operator

from hypothesis import given
from hypothesis import strategies as st

from ods_dialects import affine
from odsc.dialects._utils import builders
from odsc.dialects.affine.maps import AppliedMap, constant_trip_count
from odsc.dialects.affine.scopes import is_valid_symbol, scope_of
from odsc.dialects.affine.simplify import simplify, simplify_with_ranges, value_range
from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen.ir import AffineConstant, AffineDim, AffineExpr, AffineMap, AffineSymbol, index, parse_module

d0, d1, s0 = AffineDim(0), AffineDim(1), AffineSymbol(0)
numbers = st.integers(-12, 12)
expressions = st.recursive(
    st.sampled_from([d0, d1]) | numbers.map(AffineConstant),
    lambda inner: (
        st.builds(operator.add, inner, inner)
        | st.builds(operator.mul, inner, numbers)
        | st.builds(
            lambda divide, lhs, rhs: divide(lhs, rhs),
            st.sampled_from([operator.floordiv, operator.mod, AffineExpr.ceildiv]),
            inner,
            st.integers(1, 8),
        )
    ),
    max_leaves=8,
)
ranges = st.builds(
    lambda start, count, step: range(start, start + count * step, step), numbers, *[st.integers(1, 4)] * 2
)


@given(expressions, numbers, numbers)
def test_simplify_keeps_the_value(expr, x, y):
    assert simplify(expr).evaluate((x, y)) == expr.evaluate((x, y))


@given(expressions, ranges, ranges)
def test_ranges_bound_and_keep_the_value(expr, xs, ys):
    range_of = {d0: xs, d1: ys}.get
    least, greatest = value_range(expr, range_of)
    simpler = simplify_with_ranges(expr, range_of)
    for point in ((x, y) for x in xs for y in ys):
        assert least <= expr.evaluate(point) == simpler.evaluate(point) <= greatest


@given(expressions, expressions, numbers, numbers)
def test_composition_keeps_the_value(outer, inner, x, y):
    function = builders.function("f", [index, index])
    a, b = function.body.entry.arguments
    with builders.inside(function):
        middle = affine.AffineApplyOp(AffineMap(2, 0, [inner]), [b, a]).result
    map, operands = AppliedMap(AffineMap(2, 0, [outer]), (middle, a)).composed()
    assert map.evaluate([{a: x, b: y}[operand] for operand in operands]) == (
        outer.evaluate((inner.evaluate((y, x)), x)),
    )


def test_a_remainder_cancels_its_quotient():
    assert simplify((d0 + s0) // 4 * 4 + d1 + (s0 + d0) % 4) is d0 + d1 + s0


def test_bounds_a_fixed_distance_apart_give_a_trip_count():
    function = builders.function("f", [index])
    (n,) = function.body.entry.arguments
    with builders.inside(function):
        assert constant_trip_count(builders.affine_for(n, AppliedMap(AffineMap(1, 0, [d0 + 10]), [n]), 4)) == 3
        assert constant_trip_count(builders.affine_for(0, n)) is None


def test_a_long_chain_of_pure_ops_is_a_symbol():
    chain = "".join(f"%v{i + 1} = arith.addi %v{i}, %v{i} : index\n" for i in range(3000))
    module = parse_module(f"func.func @f(%v0: index) {{ affine.for %i = 0 to 4 {{ {chain} }} return }}")
    *_, last, _, _ = module.walk()
    assert is_valid_symbol(last.result, scope_of(last))


def test_a_chain_that_doubles_at_each_link_is_composed_only_in_part():
    links = [f"%{n + 1} = affine.apply affine_map<(i) -> (i mod {n + 7} + i floordiv 3)>(%{n})" for n in range(40)]
    module = parse_module(f"func.func @f(%0: index) -> index {{ {' '.join(links)} return %40 : index }}")
    expected = Interpreter(module).call("f", 10**9)
    PassManager.parse("builtin.module(canonicalize)").run(module)
    assert 1 < sum(isinstance(op, affine.AffineApplyOp) for op in module.walk()) < 40
    assert Interpreter(module).call("f", 10**9) == expected
