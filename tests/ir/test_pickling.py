import copy
import pickle
import subprocess
import sys

import pytest

from odsgen import ir

TEXT = """
func.func @f(%a: i32 loc("a"), %p: !llvm.ptr<3>) -> i32 attributes {x = distinct[0]<1>, y = distinct[0]<1>} {
  cf.br ^second
^first(%b: i32):
  %sum = arith.addi %b, %later overflow<nsw> : i32 loc(fused["x":1:2, "y"])
  return %sum : i32
^second:
  %later, %other = "ext.op"(%a) <{p = affine_map<(d0) -> (d0 + 1)>}> ({}, {
    "ext.use"(%a) {d = dense<[1.5, -0.0]> : tensor<2xf32>, r = dense_resource<r> : tensor<1xi8>} : (i32) -> ()
  }) : (i32) -> (i32, !ext.type<1>)
  cf.br ^first(%later : i32)
}
{-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}
"""
COPIERS = [copy.deepcopy, lambda what: pickle.loads(pickle.dumps(what))]


@pytest.fixture
def module():
    with ir.Context(allow_unregistered=True):
        yield ir.parse_module(TEXT)


@pytest.mark.parametrize("copier", [*COPIERS, copy.copy])
def test_a_module_is_copied_whole(module, copier):
    clone = copier(module)
    assert ir.to_text(clone, debuginfo=True) == ir.to_text(module, debuginfo=True)
    assert set(clone.walk()).isdisjoint(module.walk())
    blocks = clone.regions[0].entry.first_op.regions[0].blocks
    assert (blocks[0].arguments[0].use_count, list(blocks[1].users)) == (2, [blocks[2].terminator])


@pytest.mark.parametrize("copier", [*COPIERS, copy.copy])
def test_values_keep_their_names(copier):
    with ir.Context(allow_unregistered=True, keep_value_names=True):
        assert "%sum = arith.addi %b, %later" in str(copier(ir.parse_module(TEXT)))


@pytest.mark.parametrize("copier", COPIERS)
def test_parts_that_are_copied_together_stay_together(module, copier):
    add = list(module.walk())[3]
    clone, op, value = copier((module, add, add.operands[1]))
    assert op is list(clone.walk())[3] is not add
    assert value is op.operands[1]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_block_that_is_in_no_region_is_copied(copier):
    assert [argument.type for argument in copier(ir.Block([ir.i1, ir.f32])).arguments] == [ir.i1, ir.f32]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_long_chain_does_not_recurse(copier):
    chain = "".join(f"%v{n + 1} = arith.negf %v{n} : f32\n" for n in range(5000))
    module = ir.parse_module(f"func.func @f(%v0: f32) {{ {chain} return }}")
    assert str(copier(module)) == str(module)


@pytest.mark.parametrize("text", ["true", "-0.0 : f16", "memref<?xf32, strided<[?]>, 1>", "#arith.fastmath<nnan>"])
def test_an_attribute_comes_back_as_itself(text):
    assert pickle.loads(pickle.dumps(ir.parse_attribute(text))) is ir.parse_attribute(text)


def test_another_process_reads_a_pickle(module):
    script = "import pickle, sys; from odsgen.ir import *\nwith Context(allow_unregistered=True): "
    script += "print(pickle.load(sys.stdin.buffer), end='')"
    assert subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(module)).decode() == str(module)
