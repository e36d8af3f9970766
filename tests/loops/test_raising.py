"""scf loops give the same results raised as the interpreter gives for them as they are."""

import numpy as np
import pytest

import odsc
from odsc.passes import PassManager, order
from odsc.passes.lowering.functions import THREADS
from odsc.passes.target_pass import run_for_target
from odsc.target import Target
from odsgen.ir import parse_module, to_text
from tests.loops.random_nests import contraction_nest, general_nest
from tests.loops.random_scf import arithmetic_nest
from tests.loops.test_random_nests import TARGETS, check


def after(passes, text):
    module = parse_module(text)
    PassManager.parse(f"builtin.module({passes})").run(module)
    return to_text(module)


@pytest.fixture
def small_tiles(monkeypatch):
    monkeypatch.setattr("odsc.passes.raising.tiles.LEAST_ITERATIONS", 1)


@pytest.mark.parametrize("seed", range(80))
def test_any_arithmetic(seed, small_tiles):
    check(*arithmetic_nest(seed), "raise-scf-to-affine")


@pytest.mark.parametrize("seed", range(200, 230))
def test_lowered_nests_are_raised_whole(seed, small_tiles):
    text, arguments = (general_nest if seed % 2 else contraction_nest)(seed)
    lowered = after("affine-loop-tile{tile-size=4}, lower-affine" if seed % 3 == 0 else "lower-affine", text)
    raised = after("raise-scf-to-affine", lowered)
    assert "scf." not in raised
    assert "memref.load" not in raised
    check(lowered, arguments, f"raise-scf-to-affine, assume-disjoint-arguments, affine-optimize{{{TARGETS[seed % 4]}}}")


def test_an_empty_loop_between_extreme_bounds():
    program = odsc.compile("""
    func.func @main(%out: memref<2xi64>, %from: index, %to: index) {
      %c1 = arith.constant 1 : index
      %one = arith.constant 1 : i64
      scf.for %i = %from to %to step %c1 { memref.store %one, %out[%c1] : memref<2xi64> }
      return
    }""")
    out = np.zeros(2, np.int64)
    program.main(out, 2**63 - 1, 1 - 2**63)
    assert out.tolist() == [0, 0]
    program.main(out, -2, -1)
    assert out.tolist() == [0, 1]


MATRIX, TILE = "memref<?x?xf32>", "memref<?x?xf32, strided<[?, 1], offset: ?>>"
SIZES = f"""
  %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c32 = arith.constant 32 : index
  %m = memref.dim %a, %c0 : {MATRIX}  %k = memref.dim %a, %c1 : {MATRIX}  %n = memref.dim %b, %c1 : {MATRIX}"""
TILE_BODY = f"""
  %rows = affine.min affine_map<(i)[m] -> (m - i, 32)>(%i)[%m]
  %left = memref.subview %a[%i, 0] [%rows, %k] [1, 1] : {MATRIX} to {TILE}
  %out = memref.subview %c[%i, 0] [%rows, %n] [1, 1] : {MATRIX} to {TILE}
  linalg.matmul ins(%left, %b : {TILE}, {MATRIX}) outs(%out : {TILE})"""
WHOLE = f"linalg.matmul ins(%a, %b : {MATRIX}, {MATRIX}) outs(%c : {MATRIX})"
PRODUCTS = {
    "loops": (WHOLE, "convert-linalg-to-loops"),
    "parallel": (WHOLE, "convert-linalg-to-parallel-loops"),
    "tiled": (f"scf.for %i = %c0 to %m step %c32 {{ {TILE_BODY} }}", "convert-linalg-to-loops"),
    "tiled linalg": (f"scf.for %i = %c0 to %m step %c32 {{ {TILE_BODY} }}", "cse"),
    "forall": (f"scf.forall (%i) = (0) to (%m) step (32) {{ {TILE_BODY} }}", "convert-linalg-to-parallel-loops"),
}


def check_contraction(text, threads, capsys):
    a, b, c = (np.random.default_rng(0).integers(-3, 4, shape).astype("f") for shape in ((70, 19), (19, 35), (70, 35)))
    expected = c + a @ b
    result = odsc.compile(text, threads=threads, explain=True).main(a, b, c)
    np.testing.assert_array_equal(c if result is None else result, expected)
    assert "remark: contraction of" in capsys.readouterr().err


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", PRODUCTS)
def test_a_product_is_tuned(name, threads, capsys):
    body, lowering = PRODUCTS[name]
    text = f"func.func @main(%a: {MATRIX}, %b: {MATRIX}, %c: {MATRIX}) {{ {SIZES} {body} return }}"
    check_contraction(after(lowering, text), threads, capsys)


def test_a_product_on_tensors_is_tuned(capsys):
    tensor = "tensor<?x?xf32>"
    text = f"""
    func.func @main(%a: {tensor}, %b: {tensor}, %c: {tensor}) -> {tensor} {{
      {SIZES.replace("memref", "tensor")}
      %result = scf.for %i = %c0 to %m step %c1 iter_args(%outer = %c) -> {tensor} {{
        %row = scf.for %j = %c0 to %n step %c1 iter_args(%inner = %outer) -> {tensor} {{
          %start = tensor.extract %inner[%i, %j] : {tensor}
          %sum = scf.for %p = %c0 to %k step %c1 iter_args(%partial = %start) -> f32 {{
            %x = tensor.extract %a[%i, %p] : {tensor}
            %y = tensor.extract %b[%p, %j] : {tensor}
            %product = arith.mulf %x, %y : f32
            %next = arith.addf %partial, %product : f32
            scf.yield %next : f32
          }}
          %updated = tensor.insert %sum into %inner[%i, %j] : {tensor}
          scf.yield %updated : {tensor}
        }}
        scf.yield %row : {tensor}
      }}
      return %result : {tensor}
    }}"""
    check_contraction(text, 1, capsys)


@pytest.mark.parametrize("shape", ["?", "30000", "?x4", "?x?", "600x600"])
def test_a_parallel_loop_keeps_its_threads(shape):
    type = f"memref<{shape}xf32>"
    text = f"func.func @main(%a: {type}, %b: {type}) {{ linalg.exp ins(%a : {type}) outs(%b : {type}) return }}"
    flags = order.to_scf(2, optimize=True, check_overlap=False)
    module = parse_module(after("convert-linalg-to-parallel-loops", text))
    run_for_target(module, flags, Target.named(None, None), explain=False)
    assert any(THREADS in op.attributes for op in module.walk())
