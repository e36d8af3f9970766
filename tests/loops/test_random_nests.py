"""Whatever the loop passes do to a nest, native code gives what the interpreter gives for the original."""

import copy
import random
from functools import partial

import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen.ir import parse_module, to_text
from tests.loops.random_layers import HAZARDS, layer_nests
from tests.loops.random_nests import contraction_nest, general_nest, row_nests, whole_array_nest

# Tiny caches make small nests take every path that large ones do.
TARGETS = (
    "target=x86_64-linux-gnu cpu=avx2 l1-size=512 l2-size=1024",
    "target=x86_64-linux-gnu cpu=avx512 l1-size=2048 l2-size=4096",
    "target=aarch64-linux-gnu l1-size=256 l2-size=512",
    "target=x86_64-linux-gnu",
)


def check(text, arguments, passes):
    expected = copy.deepcopy(arguments)
    Interpreter(parse_module(text)).call("main", *expected)
    module = parse_module(text)
    PassManager.parse(f"builtin.module({passes})").run(module)
    odsc.compile(to_text(module)).main(*arguments)
    for got, wanted in zip(arguments, expected, strict=True):
        np.testing.assert_array_equal(got, wanted, err_msg=f"{passes}\n{text}")


@pytest.mark.parametrize("seed", range(60))
def test_general_nest(seed):
    first = random.Random(seed).choice(
        ["", "", "affine-loop-fusion, affine-scalrep,", "affine-loop-tile{tile-size=4},"]
    )
    check(*general_nest(seed), f"{first} affine-optimize{{{TARGETS[seed % len(TARGETS)]}}}")


@pytest.mark.parametrize("seed", range(40))
def test_contraction(seed):
    check(*contraction_nest(seed), f"affine-optimize{{{TARGETS[seed % len(TARGETS)]}}}")


@pytest.mark.parametrize("seed", range(16))
def test_a_transposed_right_side_is_packed_by_shuffles(seed):
    choose, target = random.Random(seed), TARGETS[seed % len(TARGETS)]
    element, dtype = choose.choice([("f32", np.float32), ("f64", np.float64)])
    rows, columns, depth = choose.choice([3, 7]), choose.choice([5, 16, 37]), choose.choice([16, 32, 21, 45])
    shapes = [(rows, 2, depth), (columns, 2, depth), (rows, columns)]
    a, b, c = (f"memref<{'x'.join('?' if seed % 3 == 0 else str(size) for size in it)}x{element}>" for it in shapes)
    text = f"""func.func @main(%a: {a} {{llvm.noalias}}, %b: {b} {{llvm.noalias}}, %c: {c} {{llvm.noalias}}) {{
      linalg.contract indexing_maps = [affine_map<(i, j, l, k) -> (i, l, k)>, affine_map<(i, j, l, k) -> (j, l, k)>,
        affine_map<(i, j, l, k) -> (i, j)>] ins(%a, %b : {a}, {b}) outs(%c : {c})
      return
    }}"""
    passes = f"convert-linalg-to-affine-loops, affine-tile-contractions{{{target} depth={choose.choice([16, 24, 64])}}}"
    module = parse_module(text)
    PassManager.parse(f"builtin.module({passes})").run(module)
    assert "vector.shuffle" in to_text(module) or depth == 21  # whose two blocks may be shorter than a vector
    check(text, [np.random.default_rng(seed).integers(-4, 4, shape).astype(dtype) for shape in shapes], passes)


def product(sizes, layouts, elements=("f32",) * 3, attributes=""):
    """A function that multiplies matrices whose axes are the loops in `layouts`, and the shapes of its arguments."""
    shapes = [[sizes[loop] for loop in layout] for layout in layouts]
    a, b, c = (f"memref<{m}x{n}x{element}>" for (m, n), element in zip(shapes, elements, strict=True))
    maps = ", ".join(f"affine_map<(i, j, k) -> ({', '.join(layout)})>" for layout in layouts)
    text = f"""func.func @main(%a: {a} {{llvm.noalias}}, %b: {b} {{llvm.noalias}}, %c: {c} {{llvm.noalias}}) {{
      linalg.contract indexing_maps = [{maps}] {attributes} ins(%a, %b : {a}, {b}) outs(%c : {c})
      return
    }}"""
    return text, shapes


@pytest.mark.parametrize("seed", range(24))
def test_a_right_side_beyond_the_cache_is_prefetched(seed, monkeypatch):
    """In each layout of the operands. The interpreter checks each access, which native code does not."""
    monkeypatch.setattr("odsc.passes.loops.parallel.LEAST_SHARED_WORK", 1)
    choose = random.Random(seed)
    sizes = {"i": choose.choice([3, 8, 13, 75]), "j": choose.choice([16, 37]), "k": choose.choice([37, 48])}
    layouts = [("ik", "ki")[seed % 2], ("kj", "jk")[seed // 2 % 2], "ij"]
    text, shapes = product(sizes, layouts)
    options = f"{TARGETS[seed % 3]} threads={choose.choice([1, 2])}"
    module = parse_module(text)
    PassManager.parse(f"builtin.module(convert-linalg-to-affine-loops, affine-optimize{{{options}}})").run(module)
    assert "memref.prefetch %arg1" in to_text(module)
    x, y, z = (np.random.default_rng(seed).integers(-4, 4, shape).astype(np.float32) for shape in shapes)
    expected = z + np.einsum("{},{}->{}".format(*layouts), x, y)
    for run in [odsc.compile(to_text(module)).main, partial(Interpreter(module).call, "main")][: 1 + (len(z) < 10)]:
        run(x, y, got := z.copy())
        np.testing.assert_array_equal(got, expected)


@pytest.mark.parametrize("seed", range(16))
def test_narrow_integers_take_two_steps_at_once(seed):
    choose = random.Random(seed)
    cast, dtype = choose.choice([("signed", np.int8), ("unsigned", np.uint8), ("signed", np.int16)])
    sizes = {"i": choose.choice([3, 13]), "j": choose.choice([16, 37]), "k": choose.choice([6, 42, 96, 35])}
    layouts = [("ik", "ki")[seed % 2], ("kj", "jk")[seed // 2 % 2], "ij"]
    bits, target = np.iinfo(dtype), TARGETS[seed // 4]
    elements = (f"i{bits.bits}", f"i{bits.bits}", "i32")
    text, shapes = product(sizes, layouts, elements, f"{{cast = #linalg.type_fn<cast_{cast}>}}")
    module = parse_module(text)
    passes = f"convert-linalg-to-affine-loops, affine-tile-contractions{{{target} depth={choose.choice([0, 7, 21])}}}"
    PassManager.parse(f"builtin.module({passes})").run(module)
    assert (f"vector<2xi{bits.bits}>" in to_text(module)) == ("x86" in target and sizes["k"] % 2 == 0)
    x, y, z = (np.random.default_rng(seed).choice([bits.min, bits.max, 0, 3, 100], shape) for shape in shapes)
    odsc.compile(to_text(module)).main(x.astype(dtype), y.astype(dtype), got := z.astype(np.int32))
    np.testing.assert_array_equal(got, (z + np.einsum("{},{}->{}".format(*layouts), x, y)).astype(np.int32))


@pytest.mark.parametrize("seed", range(12))
def test_a_vector_by_a_large_matrix(seed, monkeypatch):
    monkeypatch.setattr("odsc.passes.loops.contraction.LARGE_MATRIX", 1)
    monkeypatch.setattr("odsc.passes.loops.parallel.LEAST_SHARED_WORK", 1)
    choose, layout = random.Random(seed), ("kj", "jk")[seed % 2]
    sizes = {"i": choose.choice([1, 2]), "j": choose.choice([256, 275]), "k": choose.choice([33, 64, 100])}
    text, shapes = product(sizes, ("ik", layout, "ij"))
    module, options = parse_module(text), f"{TARGETS[seed % 3]} threads={1 + seed // 6} explain"
    passes = "linalg-generalize-named-ops, linalg-reassociate-contractions, convert-linalg-to-affine-loops"
    remarks = []
    monkeypatch.setattr("odsc.passes.target_pass.report", remarks.append)
    PassManager.parse(f"builtin.module({passes}, affine-optimize{{{options}}})").run(module)
    assert any(("contraction of", "sums share their loop")[seed % 2] in str(remark) for remark in remarks)
    x, y, z = (np.random.default_rng(seed).integers(-4, 4, shape).astype(np.float32) for shape in shapes)
    odsc.compile(to_text(module)).main(x, y, got := z.copy())
    np.testing.assert_array_equal(got, z + np.einsum(f"ik,{layout}->ij", x, y))


@pytest.mark.parametrize("seed", range(20))
def test_whole_arrays(seed):
    check(*whole_array_nest(seed), f"affine-optimize{{{TARGETS[seed % len(TARGETS)]}}}")


@pytest.mark.parametrize("seed", range(20))
def test_rows(seed, monkeypatch):
    monkeypatch.setattr("odsc.passes.loops.row_fusion.SMALLEST_BLOCK", 1)
    monkeypatch.setattr("odsc.passes.loops.parallel.LEAST_SHARED_WORK", 1)
    check(*row_nests(seed), f"affine-optimize{{threads={1 + seed % 2} {TARGETS[seed % 3]}}}")


@pytest.mark.parametrize("seed", range(100, 120))
def test_threads(seed, monkeypatch):
    monkeypatch.setattr("odsc.passes.loops.parallel.LEAST_SHARED_WORK", 1)
    nest = general_nest if seed % 2 else contraction_nest
    check(*nest(seed), f"affine-optimize{{threads={2 + seed % 3} {TARGETS[0]}}}")


@pytest.fixture
def short_runs(monkeypatch):
    """Small left operands then do without their padded copy, as large ones do."""
    monkeypatch.setattr("odsc.passes.loops.contraction_tiling.SHORTEST_RUN", 2)


@pytest.mark.parametrize("seed", range(40))
def test_layer(seed, monkeypatch, short_runs):
    monkeypatch.setattr("odsc.passes.loops.parallel.LEAST_SHARED_WORK", 1)
    threads, target = random.Random(seed).choice((1, 1, 3)), TARGETS[seed // 2 % 5 % len(TARGETS)]
    check(*layer_nests(seed), f"affine-optimize{{threads={threads} {target}}}")


@pytest.mark.parametrize("seed", [seed for seed in range(60, 92) if seed % 8 in (2, 3, 4)])
def test_window_in_strips(seed, monkeypatch):
    monkeypatch.setattr("odsc.passes.loops.blocking.STRIP", 64)
    machine = TARGETS[seed // 8 % 3].partition(" l1-size")[0]
    check(*layer_nests(seed), f"affine-optimize{{{machine} l1-size=256}}")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("hazard", HAZARDS)
def test_layer_that_must_stay_apart(hazard, seed, short_runs):
    check(*layer_nests(seed, hazard), f"affine-optimize{{{TARGETS[seed]}}}")


@pytest.mark.parametrize("seed", range(40, 56))
def test_tiles_stay_inside_their_memrefs(seed, short_runs):
    """The interpreter checks each access, which native code does not."""
    text, arguments = layer_nests(seed)
    expected, module = copy.deepcopy(arguments), parse_module(text)
    Interpreter(module).call("main", *expected)
    PassManager.parse(f"builtin.module(affine-optimize{{{TARGETS[seed % 3]}}})").run(module)
    Interpreter(module).call("main", *arguments)
    np.testing.assert_array_equal(arguments[-1], expected[-1])
