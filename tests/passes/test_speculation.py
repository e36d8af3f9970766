"""No pass moves an op that can trap to where it would not have run."""

import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen.ir import Diagnostic, parse_module, to_text

# Each gives `%each`, and traps where `%parts` is zero. The number is its value for 14 and 4.
TRAPS = {
    "%each = affine.apply affine_map<()[t, p] -> (t floordiv p)>()[%total, %parts]": 3,
    "%each = affine.min affine_map<()[t, p] -> (t mod p, 9)>()[%total, %parts]": 2,
    "%each = affine.max affine_map<()[t, p] -> (1 + t ceildiv p, 0)>()[%total, %parts]": 5,
    "%each, %rest = affine.delinearize_index %total into (%parts) : index, index": 3,
    "%each = arith.remui %total, %parts : index": 2,
    """%base = arith.index_cast %parts : index to i32
       %minus_one = arith.constant -1 : i32
       %inverse = math.ipowi %base, %minus_one : i32
       %each = arith.index_cast %inverse : i32 to index""": 0,
    """%each = affine.for %j = 0 to affine_map<()[t, p] -> (t floordiv p)>()[%total, %parts]
           iter_args(%last = %zero) -> index { affine.yield %j : index }""": 2,
    """%each = affine.if affine_set<()[t, p] : (t mod p == 0)>()[%total, %parts] -> index {
         affine.yield %zero : index } else { affine.yield %total : index }""": 14,
    """%term = arith.index_cast %total : index to i32
       %all = affine.parallel (%j) = (0) to (symbol(%total) floordiv symbol(%parts)) reduce ("addi") -> i32 {
         affine.yield %term : i32 }
       %each = arith.index_cast %all : i32 to index""": 42,
}


def optimized(text, passes):
    module = parse_module(text)
    PassManager.parse(passes).run(module)
    return module


def summed(body):
    return f"""func.func @main(%total: index, %parts: index) -> index {{
      %zero = arith.constant 0 : index
      %sum = affine.for %i = 0 to %parts iter_args(%so_far = %zero) -> index {{
        {body}
        %next = arith.addi %so_far, %each : index
        affine.yield %next : index
      }}
      return %sum : index
    }}"""


@pytest.mark.parametrize("body", TRAPS, ids=range(len(TRAPS)))
def test_an_empty_loop_does_not_trap(body):
    module = optimized(summed(body), "builtin.module(loop-invariant-code-motion,canonicalize,affine-optimize)")
    for run in (odsc.compile(to_text(module)).main, lambda *numbers: Interpreter(module).call("main", *numbers)):
        assert (run(14, 4), run(14, 0)) == (4 * TRAPS[body], 0)


@pytest.mark.parametrize("body", TRAPS, ids=range(len(TRAPS)))
def test_a_divisor_that_turns_out_to_be_a_constant_zero(body):
    caller = """func.func @with_no_parts(%total: index) -> index {
      %zero = arith.constant 0 : index
      %sum = call @main(%total, %zero) : (index, index) -> index
      return %sum : index
    }"""
    assert odsc.compile(summed(body) + caller).with_no_parts(14) == 0


def test_a_division_by_a_positive_constant_is_hoisted():
    text = summed("%each = affine.apply affine_map<()[t] -> (t floordiv 3)>()[%total]")
    printed = to_text(optimized(text, "builtin.module(loop-invariant-code-motion)"))
    assert printed.index("affine.apply") < printed.index("affine.for")


def test_a_cast_is_not_checked_before_its_guard():
    module = optimized(
        """func.func @main(%m: memref<?xf32>, %count: index) {
          affine.for %i = 0 to %count {
            %four = memref.cast %m : memref<?xf32> to memref<4xf32>
            %x = affine.load %four[3] : memref<4xf32>
            affine.store %x, %four[%i] : memref<4xf32>
          }
          return
        }""",
        "builtin.module(loop-invariant-code-motion)",
    )
    Interpreter(module).call("main", np.zeros(2, np.float32), 0)
    with pytest.raises(Diagnostic, match="casts a memref with the shape"):
        Interpreter(module).call("main", np.zeros(2, np.float32), 1)


def test_an_inner_bound_is_not_computed_before_its_loop():
    fill = odsc.compile("""func.func @main(%m: memref<4x8xf32>, %total: index, %parts: index) {
      %one = arith.constant 1.0 : f32
      affine.for %i = 0 to %parts {
        affine.for %j = 0 to affine_map<()[t, p] -> (t floordiv p)>()[%total, %parts] {
          affine.store %one, %m[%j, %i] : memref<4x8xf32>
      } }
      return
    }""").main
    for parts, count in ((0, 0), (4, 12)):
        fill(m := np.zeros((4, 8), np.float32), 14, parts)
        assert m.sum() == count


def test_lanes_past_the_edge_do_not_invert_zero():
    module = optimized(
        """func.func @main(%a: memref<4x4xi32>, %b: memref<4x5xi32>, %c: memref<4x5xi32>) {
          affine.for %i = 0 to 4 { affine.for %j = 0 to 5 { affine.for %k = 0 to 4 {
            %x = affine.load %a[%i, %k] : memref<4x4xi32>
            %y = affine.load %b[%k, %j] : memref<4x5xi32>
            %old = affine.load %c[%i, %j] : memref<4x5xi32>
            %power = math.ipowi %y, %x : i32
            %new = arith.addi %old, %power : i32
            affine.store %new, %c[%i, %j] : memref<4x5xi32>
          } } }
          return
        }""",
        "builtin.module(assume-disjoint-arguments,affine-optimize)",
    )
    result = np.zeros((4, 5), np.int32)
    Interpreter(module).call("main", np.full((4, 4), -1, np.int32), np.ones((4, 5), np.int32), result)
    assert (result == 4).all()
