"""odsc.compile on tensors, against NumPy."""

import subprocess
import sys

import numpy as np
import pytest

import odsc
from odsgen.ir import Diagnostic

ANY, ROW = "tensor<?x?xf32>", "tensor<?xf32>"


def numbers(*shape):
    return np.random.default_rng(sum(shape)).integers(-8, 8, shape).astype(np.float32) / 4


def main(arguments, results, body):
    return odsc.compile(f"func.func @main({arguments}) -> ({results}) {{\n{body}\n}}").main


def test_a_product_of_any_size_leaves_its_arguments_alone():
    product = main(
        f"%a: {ANY}, %b: {ANY}, %c: {ANY}",
        ANY,
        f"%0 = linalg.matmul ins(%a, %b : {ANY}, {ANY}) outs(%c : {ANY}) -> {ANY}\nreturn %0 : {ANY}",
    )
    for rows, depth, columns in [(1, 1, 1), (37, 50, 19), (4, 0, 3), (0, 5, 2)]:
        a, b, c = numbers(rows, depth), numbers(depth, columns), numbers(rows, columns)
        c.flags.writeable = False
        np.testing.assert_array_equal(product(a, b, c), a @ b + c)
    with pytest.raises(Diagnostic, match=r":2:6: error: 'linalg.matmul' op has sizes that disagree"):
        product(numbers(3, 4), numbers(5, 2), numbers(3, 2))


def test_softmax():
    softmax = main(
        f"%x: {ANY}",
        ANY,
        f"%0 = linalg.softmax dimension(0) ins(%x : {ANY}) outs(%x : {ANY}) -> {ANY}\nreturn %0 : {ANY}",
    )
    x = numbers(70, 9) * 100
    powers = np.exp(x - x.max(0))
    np.testing.assert_allclose(softmax(x), powers / powers.sum(0), rtol=1e-5, atol=1e-30)


def test_pack_pads_and_unpack_undoes_it():
    packed, how = "tensor<3x2x4x3xf32>", "outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 3]"
    both = main(
        "%x: tensor<5x9xf32>, %pad: f32",
        f"{packed}, tensor<5x9xf32>",
        f"""%e = tensor.empty() : {packed}
        %p = linalg.pack %x padding_value(%pad : f32) {how} into %e : tensor<5x9xf32> -> {packed}
        %n = arith.negf %p : {packed}
        %u = linalg.unpack %n {how} into %x : {packed} -> tensor<5x9xf32>
        return %p, %u : {packed}, tensor<5x9xf32>""",
    )
    x = numbers(5, 9)
    tiles, back = both(x, 7)
    np.testing.assert_array_equal(
        tiles, np.pad(x, [(0, 1), (0, 3)], constant_values=7).reshape(2, 3, 3, 4).transpose(2, 0, 3, 1)
    )
    np.testing.assert_array_equal(back, -x)


def test_gather_and_scatter():
    rows = "tensor<2x4xf32>"
    moved = main(
        "%x: tensor<5x4xf32>, %from: tensor<2x1xi32>, %to: tensor<2x1xindex>",
        "tensor<5x4xf32>",
        f"""%g = tensor.gather %x[%from] gather_dims([0]) : (tensor<5x4xf32>, tensor<2x1xi32>) -> {rows}
        %s = tensor.scatter %g into %x[%to] scatter_dims([0]) unique
            : ({rows}, tensor<5x4xf32>, tensor<2x1xindex>) -> tensor<5x4xf32>
        return %s : tensor<5x4xf32>""",
    )
    x = numbers(5, 4)
    np.testing.assert_array_equal(moved(x, np.int32([[4], [0]]), np.int64([[0], [2]])), x[[4, 1, 0, 3, 4]])


def test_a_loop_may_swap_and_grow_its_tensors():
    grown = main(
        f"%a: {ROW}, %b: {ROW}, %n: index",
        f"{ROW}, index, {ROW}",
        f"""%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %x, %y = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a, %q = %b) -> ({ROW}, {ROW}) {{
          %both = tensor.concat dim(0) %p, %q : ({ROW}, {ROW}) -> {ROW}
          scf.yield %q, %both : {ROW}, {ROW}
        }}
        return %x, %n, %y : {ROW}, index, {ROW}""",
    )
    for steps in (0, 1, 6):
        p, q = a, b = numbers(2), numbers(3)
        for _ in range(steps):
            p, q = q, np.concatenate([p, q])
        x, count, y = grown(a, b, steps)
        assert (x.tolist(), count, y.tolist()) == (p.tolist(), steps, q.tolist())
        assert not np.shares_memory(x, a)


def test_a_recursive_function_takes_tensors():
    doubled = main(
        f"%x: {ROW}, %n: i32",
        ROW,
        f"""%zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %done = arith.cmpi eq, %n, %zero : i32
        cf.cond_br %done, ^end(%x : {ROW}), ^more
        ^more:
        %twice = arith.addf %x, %x : {ROW}
        %less = arith.subi %n, %one : i32
        %r = func.call @main(%twice, %less) : ({ROW}, i32) -> {ROW}
        cf.br ^end(%r : {ROW})
        ^end(%y: {ROW}):
        return %y : {ROW}""",
    )
    np.testing.assert_array_equal(doubled(numbers(5), 3), numbers(5) * 8)


@pytest.mark.parametrize(
    ("op", "message"),
    [
        (f"tensor.extract_slice %x[%n] [%n] [1] : {ROW} to {ROW}", "'tensor.extract_slice' op leaves dimension 0"),
        (f"tensor.insert_slice %y into %x[0] [%n] [1] : {ROW} into {ROW}", "wrong size in dimension 0 of its source"),
        (f"arith.addf %x, %y : {ROW}", "has sizes that disagree"),
        (f"linalg.conv_1d ins(%x, %y : {ROW}, {ROW}) outs(%x : {ROW}) -> {ROW}", "reaches outside dimension 0"),
        (f"tensor.pad %x low[-1] high[%n] {{ ^b(%i: index): tensor.yield %f : f32 }} : {ROW} to {ROW}", "negative"),
    ],
)
def test_sizes_that_disagree_are_an_error(op, message):
    function = main(f"%x: {ROW}, %y: {ROW}, %n: index, %f: f32", ROW, f"%0 = {op}\nreturn %0 : {ROW}")
    with pytest.raises(Diagnostic, match=message):
        function(numbers(5), numbers(2), 3, 0)


def test_a_product_into_an_empty_tensor_starts_from_zero():
    square = "tensor<8x8xf32>"
    body = f"""%empty = tensor.empty() : {square}
        %0 = linalg.matmul ins(%a, %a : {square}, {square}) outs(%empty : {square}) -> {square}
        return %0 : {square}"""
    function, ones = main(f"%a: {square}", square, body), np.ones((8, 8), np.float32)
    for _ in range(3):  # a later result gets the memory of an earlier one
        np.testing.assert_array_equal(function(ones), ones * 8)


def test_compiling_linalg_does_not_import_stablehlo():
    program = f"""func.func @main(%a: {ANY}, %c: {ANY}) -> {ANY} {{
      %0 = linalg.matmul ins(%a, %a : {ANY}, {ANY}) outs(%c : {ANY}) -> {ANY}
      return %0 : {ANY}
    }}"""
    script = "import sys, odsc; odsc.compile(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, program], text=True).split()
    assert "ods_dialects.linalg" in loaded
    assert [name for name in loaded if "stablehlo" in name] == []
