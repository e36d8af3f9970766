"""However a sum is laid out, its blocks take in each term once. Tiny blocks give small nests several levels."""

import copy

import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsgen.ir import parse_module
from tests.loops.random_nests import Program


def sum_nest(seed):
    """One or two sums, into elements that several iterations of the other loops may share."""
    program = Program(seed)
    program.element, program.is_float, choose = "f32", True, program.random
    ivs = [program.open_loop(size) for size in program.sizes(choose.randint(1, 4))]
    kept, out = choose.sample(ivs, choose.randrange(len(ivs))), None
    for _ in range(choose.randint(1, 2)):
        axes = [dict.fromkeys(kept, 1)] if choose.random() < 0.3 else [{iv: 1} for iv in kept]
        if out is None or len(program.shapes[out]) != len(axes) or choose.random() < 0.5:
            out = program.buffer(len(axes))
        total = program.access(out, [(choose.randint(0, 1), axis) for axis in axes])
        term = program.load(program.access(program.buffer(len(ivs)), [(0, {iv: 1}) for iv in ivs]))
        program.store(program.compute("addf", program.load(total), term, "fastmath<reassoc>"), total)
    program.close_loops(len(ivs))
    return program.text(), program.arguments(whole_numbers=True)


@pytest.mark.parametrize("seed", range(40))
def test_random_sum(seed, monkeypatch):
    monkeypatch.setattr("odsc.passes.loops.long_sums._CHAIN", 2 + seed % 3)
    monkeypatch.setattr("odsc.passes.loops.long_sums._LANES", 2)
    monkeypatch.setattr("odsc.passes.loops.parallel.LEAST_SHARED_WORK", 1)
    text, arguments = sum_nest(seed)
    expected = copy.deepcopy(arguments)
    Interpreter(parse_module(text)).call("main", *expected)
    odsc.compile(text, threads=1 + seed % 2).main(*arguments)
    for got, wanted in zip(arguments, expected, strict=True):
        np.testing.assert_array_equal(got, wanted, err_msg=text)


def test_a_sum_without_reassoc_keeps_its_order():
    add_up = odsc.compile("""func.func @main(%x: memref<20000xf32>, %sum: memref<f32>) {
      affine.for %i = 0 to 20000 {
        %term = affine.load %x[%i] : memref<20000xf32>
        %old = affine.load %sum[] : memref<f32>
        %new = arith.addf %old, %term : f32
        affine.store %new, %sum[] : memref<f32>
      }
      return
    }""").main
    add_up(x := np.full(20000, 0.7, np.float32), total := np.zeros((), np.float32))
    assert total == x.cumsum()[-1]
