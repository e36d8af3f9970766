"""Programs in which a buffer is easily overwritten, freed too soon, or never freed. Their arguments are read-only."""

import numpy as np
import pytest

from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen.ir import parse_module
from tests.structured.checks import BOUNDARIES, FREE, PIPELINES, Checker


def check(body, *expected):
    """`%a` is [2, 4], in a buffer that may be overwritten. `%n` is 2, and `body` defines `%r` and `%s`."""
    text = f"""!t = tensor<?xi32>
    func.func private @twice(%x: !t) -> !t attributes {{no_inline}} {{
      %y = arith.addi %x, %x : !t
      return %y : !t
    }}
    func.func @main(%x: !t, %n: index, %c0: index, %c1: index, %k: i32) -> (!t, !t) {{
      %a = func.call @twice(%x) : (!t) -> !t
      {body}
      return %r, %s : !t, !t
    }}"""
    checker = Checker(text, [[np.int32([1, 2]), 2, 0, 1, 9]])
    assert [each.tolist() for each in checker.expected[0]] == list(expected)
    for flags in PIPELINES.values():
        checker.check_passes(flags)
    checker.check_compiled()


def test_the_result_of_a_call_is_an_init():
    check(
        """%r = linalg.add ins(%a, %x : !t, !t) outs(%a : !t) -> !t
        %s = tensor.cast %x : !t to !t""",
        [3, 6],
        [1, 2],
    )


def test_what_an_inner_loop_yields_is_read_again_by_the_outer_one():
    check(
        """%b = tensor.cast %a : !t to tensor<2xi32>
        %r, %s = scf.for %i = %c0 to %n step %c1 iter_args(%p = %x, %q = %x) -> (!t, !t) {
          %fixed = tensor.cast %p : !t to tensor<2xi32>
          %last = scf.for %j = %c0 to %n step %c1 iter_args(%o = %fixed) -> (tensor<2xi32>) {
            scf.yield %b : tensor<2xi32>
          }
          %filled = linalg.fill ins(%k : i32) outs(%b : tensor<2xi32>) -> tensor<2xi32>
          %u = tensor.cast %last : tensor<2xi32> to !t
          %v = tensor.cast %filled : tensor<2xi32> to !t
          scf.yield %u, %v : !t, !t
        }""",
        [2, 4],
        [9, 9],
    )


@pytest.mark.parametrize(("trips", "grown"), [("%c0", [2, 4]), ("%c1", [2, 4, 1, 2])])
def test_the_init_of_a_loop_that_resizes_is_filled_later(trips, grown):
    check(
        f"""%r = scf.for %i = %c0 to {trips} step %c1 iter_args(%p = %a) -> (!t) {{
          %more = tensor.concat dim(0) %p, %x : (!t, !t) -> !t
          scf.yield %more : !t
        }}
        %s = linalg.fill ins(%k : i32) outs(%a : !t) -> !t""",
        grown,
        [9, 9],
    )


def test_an_inner_loop_yields_what_the_outer_one_carries():
    check(
        """%r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a) -> (!t) {
          %inner = scf.for %j = %c0 to %i step %c1 iter_args(%q = %x) -> (!t) { scf.yield %p : !t }
          scf.yield %inner : !t
        }
        %s = tensor.cast %a : !t to !t""",
        [1, 2],
        [2, 4],
    )


@pytest.mark.parametrize("stride", ["0", "%c0"])
def test_a_slice_that_repeats_an_element_is_not_written_in_place(stride):
    check(
        f"""%same = tensor.extract_slice %a[1] [%n] [{stride}] : !t to !t
        %r = linalg.add ins(%same, %x : !t, !t) outs(%same : !t) -> !t
        %s = tensor.cast %x : !t to !t""",
        [5, 6],
        [1, 2],
    )


def test_a_tensor_that_was_cast_to_an_unknown_rank_is_copied():
    check(
        """%u = tensor.cast %a : !t to tensor<*xi32>
        %v = tensor.cast %x : !t to tensor<*xi32>
        %yes = arith.cmpi ult, %c0, %n : index
        %chosen = arith.select %yes, %u, %v : tensor<*xi32>
        %r = tensor.cast %chosen : tensor<*xi32> to !t
        %s = tensor.insert %k into %a[%c0] : !t""",
        [2, 4],
        [9, 4],
    )


def test_bufferization_alone_takes_a_choice_between_tensors():
    text = """func.func @main(%x: tensor<?xi32>, %y: tensor<?xi32>, %first: i1) -> tensor<?xi32> {
      %r = arith.select %first, %x, %y : tensor<?xi32>
      return %r : tensor<?xi32>
    }"""
    Checker(text, [[np.int32([1]), np.int32([2, 3]), first] for first in (0, 1)]).check_passes([BOUNDARIES, FREE])


def forall(body):
    return f"""%r, %s = scf.forall (%i) in (%n) shared_outs(%p = %a, %q = %x) -> (!t, !t) {{
      %u = tensor.extract_slice %p[%i] [1] [1] : !t to tensor<1xi32>
      {body}
    }}"""


def insertion(source, dest):
    return f"tensor.parallel_insert_slice {source} into {dest}[%i] [1] [1] : tensor<1xi32> into !t"


def test_a_forall_swaps_its_outputs():
    body = f"""%v = tensor.extract_slice %q[%i] [1] [1] : !t to tensor<1xi32>
    scf.forall.in_parallel {{ {insertion("%u", "%q")} {insertion("%v", "%p")} }}"""
    check(forall(body), [1, 2], [2, 4])


def test_a_forall_keeps_an_output_into_which_it_inserts_nothing():
    body = f"""%v = linalg.fill ins(%k : i32) outs(%u : tensor<1xi32>) -> tensor<1xi32>
    scf.forall.in_parallel {{ {insertion("%v", "%q")} }}"""
    check(forall(body), [2, 4], [9, 9])


def test_a_loop_of_blocks_frees_each_buffer():
    check(
        """cf.br ^head(%x, %c0 : !t, index)
        ^head(%p: !t, %i: index):
        %more = arith.cmpi ult, %i, %n : index
        cf.cond_br %more, ^body, ^end(%p, %p : !t, !t)
        ^body:
        %sum = arith.addi %p, %a : !t
        %next = arith.addi %i, %c1 : index
        cf.br ^head(%sum, %next : !t, index)
        ^end(%r: !t, %s: !t):""",
        [5, 10],
        [5, 10],
    )


def test_a_buffer_that_a_callee_frees_is_not_freed_again():
    module = parse_module("""
    func.func private @take(%m: memref<2xi32>) {
      memref.dealloc %m : memref<2xi32>
      return
    }
    func.func @main() {
      %m = memref.alloc() : memref<2xi32>
      func.call @take(%m) : (memref<2xi32>) -> ()
      return
    }""")
    PassManager.parse("builtin.module(buffer-deallocation-pipeline{report-leaks=false})").run(module)
    interpreter = Interpreter(module)
    interpreter.call("main")
    assert interpreter.memory.heap_in_use == 0
