"""Generated constructors and accessors, used as a person would use them."""

from pathlib import Path

import pytest

import odsgen
from odsgen.backends import ACTIONS, Options
from odsgen.ir import (
    Block,
    Context,
    DenseArrayAttr,
    Diagnostic,
    InsertionPoint,
    IntegerAttr,
    MissingHook,
    f32,
    i1,
    i32,
    i64,
    implements,
    index,
    parse_type,
    traits,
)
from odsgen.ir.effects import effects_of, is_pure
from odsgen.tablegen import evaluate

HERE = Path(__file__).parent
SHAPES = HERE / "shapes.td"


@pytest.fixture
def shapes():
    """A module of its own for each test, since hooks change its classes."""
    module = type(odsgen)("shapes")
    exec(ACTIONS["gen-op-decls"].run(evaluate(SHAPES), Options()), vars(module))
    with Context() as context:
        context.add_dialect(module.DIALECT)
        yield module


def values(*types):
    return Block([parse_type(type) for type in types]).arguments


@pytest.mark.parametrize("action", ["gen-op-decls", "gen-op-defs", "gen-dialect-decls", "gen-dialect-defs"])
def test_output(golden, action):
    golden(HERE / "golden" / f"shapes.{action}.golden", ACTIONS[action].run(evaluate(SHAPES), Options()))


def test_an_op_stands_for_its_result_and_goes_to_the_insertion_point(shapes):
    block = Block([f32])
    with InsertionPoint(block):
        first = shapes.AddOp(*block.arguments * 2)
        second = shapes.AddOp(first, first.result, exact=True)
    assert list(block) == [first, second]
    assert (second.lhs, second.result.type) == (first.result, f32)
    assert (first.exact, second.exact) == (False, True)


def test_segments_defaults_and_an_inferred_result(shapes):
    buffer, row, column, mask = values("memref<2x2xf32>", "index", "index", "i1")
    plain = shapes.LoadOp(buffer, [row, column])
    assert (plain.indices, plain.mask, plain.stride, plain.cache_hint) == ((row, column), None, 1, None)
    assert plain.value.type is f32

    masked = shapes.LoadOp(buffer, [], mask=mask, stride=IntegerAttr(i64, 4), cache_hint="cold")
    assert (masked.indices, masked.mask, masked.stride, masked.cache_hint) == ((), mask, 4, "cold")
    assert masked.attributes["operandSegmentSizes"] is DenseArrayAttr(i32, [1, 0, 1])


def test_a_result_cannot_be_inferred_from_the_wrong_kind_of_type(shapes):
    with pytest.raises(Diagnostic, match="f32"):
        shapes.LoadOp(*values("f32"), [])


def test_groups_of_one_size(shapes):
    a, b, count, c, d = values("f32", "f32", "i32", "f32", "f32")
    op = shapes.ZipOp([f32, index], [a, b], count, [c, d])
    assert (op.left, op.count, op.right) == ((a, b), count, (c, d))
    assert ([pair.type for pair in op.pairs], op.done.type) == ([f32, index], i1)


def test_a_single_operand_after_a_list(shapes):
    a, b, scale = values("i32", "i32", "i32")
    op = shapes.ClampOp([a, b], scale)
    assert (op.values, op.scale) == ((a, b), scale)


def test_lists_of_lists_and_successors(shapes):
    a, b = values("i32", "f32")
    targets = (Block(), Block(), Block())
    op = shapes.JumpOp([[a, b], [], [b]], targets)
    assert (op.passed, op.sizes, op.targets) == (((a, b), (), (b,)), (2, 0, 1), targets)


def test_regions_start_empty(shapes):
    op = shapes.ChooseOp(*values("index"), num_cases=2)
    assert (op.default, *op.cases) == op.regions
    assert [len(region.blocks) for region in op.regions] == [0, 0, 0]


def test_result_types_come_from_the_caller_or_the_hook(shapes):
    [source] = values("tensor<4xf32>")
    with pytest.raises(MissingHook, match=r"shapes\.SliceOp\.infer_return_types"):
        shapes.SliceOp(source, [], [1])
    assert shapes.SliceOp(source, [], [1], results=[i32]).result.type is i32

    implements(shapes.SliceOp.infer_return_types)(lambda operands, attributes, regions: [operands[0].type])
    assert shapes.SliceOp(source, [], [1]).result.type is source.type


def test_traits_and_effects(shapes):
    buffer, number = values("memref<f32>", "f32")
    assert is_pure(shapes.AddOp(number, number))
    assert effects_of(shapes.LoadOp(buffer, [])) == [("read", buffer)]
    assert effects_of(shapes.YieldOp([])) is None
    assert shapes.ChooseOp.has_trait(traits.Marker("Exotic"))
