"""Ops, blocks, values and their uses."""

import random

import pytest

from ods_dialects import arith, func, toy
from odsgen import ir
from odsgen.ir.effects import is_pure, is_trivially_dead
from odsgen.ir.verification.dominance import DominanceInfo


def parse(text):
    with ir.Context(allow_unregistered=True):
        return ir.parse_module(text)


@pytest.mark.parametrize("seed", range(5))
def test_uses_stay_right_through_random_edits(seed):
    choose, block = random.Random(seed), ir.Block([ir.i32] * 2)
    values, ops = list(block.arguments), []
    for _ in range(400):
        action = choose.choice(["add", "add", "set", "replace", "erase"]) if ops else "add"
        op, value = choose.choice(ops or [None]), choose.choice(values[:3] if choose.random() < 0.7 else values)
        if action == "add":
            ops.append(arith.AddIOp(value, choose.choice(values), ip=ir.InsertionPoint(op or block)))
            values.append(ops[-1].result)
        elif action == "set":
            op.set_operand(choose.randrange(2), value)
        elif action == "replace":
            op.result.replace_all_uses_with(value)
        elif not op.result.users:
            ops.remove(op)
            values.remove(op.result)
            op.erase()
    assert set(block) == set(ops)
    assert list(reversed(block)) == list(block)[::-1]
    for value in values:
        expected = [op for op in ops for operand in op.operands if operand is value]
        assert sorted(map(id, value.users)) == sorted(map(id, expected))


def test_an_op_in_use_cannot_be_erased():
    one = arith.ConstantOp(ir.IntegerAttr(ir.i32, 1))
    arith.AddIOp(one, one)
    with pytest.raises(ir.Diagnostic, match=r"cannot be erased while 'arith\.addi' uses its result"):
        one.erase()


def test_clone_keeps_uses_that_come_before_their_definitions():
    module = parse('"x.graph"() ({ %a = "x.a"(%b) <{p}> : (i1) -> i1  %b = "x.b"(%a) : (i1) -> i1 }) : () -> ()')
    graph, mapping = module.regions[0].entry.first_op, {}
    for _ in range(2):  # the second copy starts from the first's mapping
        first, second = graph.clone(mapping).regions[0].entry
        assert (first.operands, second.operands) == (second.results, first.results)
        assert first.properties is ir.parse_attribute("{p}")


def test_walk_skips_what_an_erased_op_held():
    module = parse('"x.a"() ({ "x.b"() : () -> () }) : () -> ()  "x.c"() ({ "x.d"() : () -> () }) : () -> ()')
    seen = []
    for op in module.walk():
        seen.append(op.OPERATION_NAME)
        if op.OPERATION_NAME == "x.a":
            op.erase()
    assert seen == ["builtin.module", "x.a", "x.c", "x.d"]


def test_nothing_recurses_on_a_long_chain():
    function = func.FuncOp("chain", ir.FunctionType([ir.i32], [ir.i32]))
    value = function.body.append(ir.Block([ir.i32])).arguments[0]
    with ir.InsertionPoint(function.body.entry):
        for _ in range(30_000):
            value = arith.AddIOp(value, value).result
        func.ReturnOp([value])
    copy = function.clone()
    ir.verify(copy)
    assert sum(1 for _ in copy.walk()) == 30_002


def test_types_are_interned_and_immutable():
    struct = toy.StructType([ir.UnrankedTensorType(ir.f64)])
    assert struct is ir.parse_type("!toy.struct<tensor<*xf64>>")
    with pytest.raises(AttributeError, match="immutable"):
        struct.element_types = ()


def test_floats_are_interned_by_their_bits():
    class Scale(ir.Attribute):
        __slots__ = ("factors",)

    assert Scale.intern((0.0,)) is not Scale.intern((-0.0,))
    assert Scale.intern((float("nan"),)) is Scale.intern((float("nan"),))


def test_dominance():
    module = parse("""func.func @f(%c: i1) {
        %entry = "x.a"() : () -> i1
        cf.cond_br %c, ^left, ^join
      ^left:
        %left = "x.b"() : () -> i1
        cf.br ^join
      ^join:
        "x.c"() : () -> ()
        return
    }""")
    entry, left, join = (block.first_op for block in module.regions[0].entry.first_op.body)
    info = DominanceInfo()
    assert [info.dominates(entry.result, op) for op in (entry, left, join)] == [False, True, True]
    assert not info.dominates(left.result, join)


def test_effects_of_nested_ops():
    module = parse("""func.func @f(%m: memref<f32>, %c: i1, %x: f32) {
        %pure = arith.addf %x, %x : f32
        %read = memref.load %m[] : memref<f32>
        %fresh = memref.alloc() : memref<f32>
        scf.if %c { %unused = memref.load %m[] : memref<f32> }
        scf.if %c { memref.store %x, %m[] : memref<f32> }
        "x.unknown"() : () -> ()
        return
    }""")
    ops = module.regions[0].entry.first_op.body.entry.operations
    assert [is_trivially_dead(op) for op in ops] == [True, True, True, True, False, False, False]
    assert [is_pure(op) for op in ops[:6]] == [True, False, False, False, False, False]


def test_a_block_knows_each_edge_that_leads_to_it():
    module = ir.parse_module("func.func @f(%c: i1) { cf.cond_br %c, ^end, ^end  ^end: return }")
    entry, end = module.regions[0].entry.first_op.body.blocks
    branch = entry.terminator
    copy = branch.clone()
    assert list(end.users) == [branch, branch]
    entry.append(copy)
    branch.erase()
    assert list(end.users) == [copy, copy]
