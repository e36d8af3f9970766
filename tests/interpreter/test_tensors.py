"""linalg, tensor, bufferization, index and complex, against NumPy."""

import cmath

import numpy as np
import pytest

from odsc.interpreter import Interpreter
from odsgen.ir import Diagnostic, parse_module

ANY, ROW = "tensor<?x?xi32>", "tensor<?xi32>"
X, Y = np.arange(12, dtype=np.int32).reshape(3, 4), np.int32([3, -1])
YIELD_INDEX = "{ ^b(%i: index): %n = arith.index_cast %i : index to i32 tensor.yield %n : i32 }"
TILES = "outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2]"
PACKED = "tensor<?x?x2xi32>"


def run(body, type):
    text = f"""func.func @f(%x: {ANY}, %y: {ROW}, %two: index, %k: i32) -> {type} {{
      {body}
      return %r : {type}
    }}"""
    x, y = X.copy(), Y.copy()
    interpreter = Interpreter(parse_module(text))
    result = interpreter.call("f", x, y, 2, 7)
    assert (x.tolist(), y.tolist(), interpreter.memory.heap_in_use) == (X.tolist(), Y.tolist(), 0)
    return result


def row(number):
    return f"tensor.extract_slice %x[{number}, 0] [1, %two] [1, 1] : {ANY} to {ROW}"


@pytest.mark.parametrize(
    ("body", "type", "expected"),
    [
        (f"%r = tensor.extract_slice %x[%two, 1] [1, %two] [1, 2] : {ANY} to {ROW}", ROW, [9, 11]),
        (
            f"%r = tensor.insert_slice %y into %x[0, 1] [%two, 1] [2, 1] : {ROW} into {ANY}",
            ANY,
            [[0, 3, 2, 3], X[1], [8, -1, 10, 11]],
        ),
        (f"%r = tensor.pad %y low[1] high[%two] {YIELD_INDEX} : {ROW} to {ROW}", ROW, [0, 3, -1, 3, 4]),
        (
            f"%g = tensor.generate %two {YIELD_INDEX} : {ROW}"
            f" %r = tensor.concat dim(0) %g, %y : ({ROW}, {ROW}) -> {ROW}",
            ROW,
            [0, 1, 3, -1],
        ),
        (
            f"%c = tensor.collapse_shape %x [[0, 1]] : {ANY} into {ROW}"
            f" %r = tensor.expand_shape %c [[0, 1]] output_shape [%two, 6] : {ROW} into tensor<?x6xi32>",
            "tensor<?x6xi32>",
            X.reshape(2, 6),
        ),
        (
            "%at = arith.constant dense<[[3], [0]]> : tensor<2x1xindex>"
            f" %g = tensor.gather %x[%at] gather_dims([1]) : ({ANY}, tensor<2x1xindex>) -> tensor<2x?xi32>"
            " %to = arith.constant dense<[[1], [2]]> : tensor<2x1xindex>"
            f" %r = tensor.scatter %g into %x[%to] scatter_dims([1]) unique"
            f" : (tensor<2x?xi32>, {ANY}, tensor<2x1xindex>) -> {ANY}",
            ANY,
            X[:, [0, 3, 0, 3]],
        ),
        (
            f"%s = tensor.splat %k : tensor<4x4xi32>"
            f" %r = linalg.matmul ins(%x, %s : {ANY}, tensor<4x4xi32>) outs(%x : {ANY}) -> {ANY}",
            ANY,
            X @ np.full((4, 4), 7) + X,
        ),
        (
            f"%c = tensor.collapse_shape %x [[0, 1]] : {ANY} into {ROW}"
            f" %r = linalg.conv_1d ins(%c, %y : {ROW}, {ROW}) outs(%y : {ROW}) -> {ROW}",
            ROW,
            [2, 0],
        ),
        (
            f"%r = linalg.map ins(%y : {ROW}) outs(%y : {ROW}) (%a: i32, %b: i32) {{ %i = linalg.index 0 : index"
            " %n = index.casts %i : index to i32 %s = arith.subi %a, %n : i32 linalg.yield %s : i32 }",
            ROW,
            [3, -2],
        ),
        (
            f"%e = tensor.empty(%two) : tensor<4x?x2xi32>"
            f" %r = linalg.pack %x padding_value(%k : i32) {TILES} into %e : {ANY} -> tensor<4x?x2xi32>",
            "tensor<4x?x2xi32>",
            np.vstack([X, [7] * 4]).T.reshape(4, 2, 2),
        ),
        (
            f"%s = tensor.expand_shape %x [[0], [1, 2]] output_shape [3, 2, 2] : {ANY} into {PACKED}"
            f" %e = tensor.empty() : tensor<3x3xi32>"
            f" %r = linalg.unpack %s {TILES} into %e : {PACKED} -> tensor<3x3xi32>",
            "tensor<3x3xi32>",
            X.T[:3],
        ),
        (
            f"%r = scf.forall (%i) in (%two) shared_outs(%o = %x) -> ({ANY}) {{ %s = {row('%i')} "
            f"scf.forall.in_parallel {{ tensor.parallel_insert_slice %s into %o[%i, 2] [1, %two] [1, 1]"
            f" : {ROW} into {ANY} }} }}",
            ANY,
            [[0, 1, 0, 1], [4, 5, 4, 5], X[2]],
        ),
        (
            f"%b = bufferization.to_buffer %y read_only : {ROW} to memref<?xi32>"
            " %c = bufferization.clone %b : memref<?xi32> to memref<?xi32>"
            " linalg.add ins(%b, %c : memref<?xi32>, memref<?xi32>) outs(%c : memref<?xi32>)"
            f" %r = bufferization.to_tensor %c : memref<?xi32> to {ROW} %yes = arith.constant true"
            " bufferization.dealloc (%c, %c : memref<?xi32>, memref<?xi32>) if (%yes, %yes)",
            ROW,
            [6, -2],
        ),
        ("%n = index.constant -7 %r = index.floordivs %n, %two", "index", -4),
        ("%n = index.constant -7 %r = index.cmp ult(%n, %two)", "i1", 0),
    ],
)
def test_results(body, type, expected):
    assert np.asarray(run(body, type)).tolist() == np.asarray(expected).tolist()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (f"%r = tensor.extract %y[%two] : {ROW}", r"accesses \[2\], which is out of bounds for the shape \[2\]"),
        (f"%r = tensor.extract_slice %y[1] [%two] [1] : {ROW} to {ROW}", r"accesses \[2\]"),
        (f"%r = tensor.insert_slice %x into %x[0, 0] [%two, %two] [1, 1] : {ANY} into {ANY}", "source has the shape"),
        (f"%r = tensor.cast %y : {ROW} to tensor<3xi32>", r"gives the shape \[2\], which is not that of"),
        (f"%r = tensor.pad %y low[-1] high[%two] {YIELD_INDEX} : {ROW} to {ROW}", "negative padding"),
        (f"%r = tensor.expand_shape %y [[0, 1]] output_shape [%two, %two] : {ROW} into {ANY}", "splits a dimension"),
        (f"%r = linalg.matmul ins(%x, %x : {ANY}, {ANY}) outs(%x : {ANY}) -> {ANY}", "operand #1 is 3, not 4"),
        (f"%r = linalg.conv_1d ins(%y, %y : {ROW}, {ROW}) outs(%y : {ROW}) -> {ROW}", r"accesses \[2\]"),
        (
            f"%e = tensor.empty(%two, %two) : {PACKED} %r = linalg.pack %x {TILES} into %e : {ANY} -> {PACKED}",
            "disagree",
        ),
        (f"%e = tensor.empty(%two, %two) : {ANY} %r = arith.addi %x, %e : {ANY}", "different shapes"),
        (
            f"%r = scf.forall (%i) in (2) shared_outs(%o = %y) -> ({ROW}) {{ scf.forall.in_parallel {{"
            f" tensor.parallel_insert_slice %y into %o[%i] [%two] [1] : {ROW} into {ROW} }} }}",
            r"'tensor.parallel_insert_slice' op accesses \[2\]",
        ),
    ],
)
def test_an_error_is_at_the_op(body, message):
    with pytest.raises(Diagnostic, match=rf":2:\d+: error: .*{message}"):
        run(body.replace("%r =", "%bad =") + " %r = index.sizeof", "index")


def test_softmax():
    type = "tensor<2x3xf32>"
    text = f"""func.func @f(%x: {type}) -> {type} {{
      %r = linalg.softmax dimension(1) ins(%x : {type}) outs(%x : {type}) -> {type}
      return %r : {type}
    }}"""
    found = Interpreter(parse_module(text)).call("f", np.float32([[1000, 1000, -np.inf], np.log([1, 2, 5])]))
    np.testing.assert_allclose(found, [[0.5, 0.5, 0], [0.125, 0.25, 0.625]], rtol=1e-6)


@pytest.mark.parametrize(
    ("op", "type", "expected"),
    [
        ("complex.mul %z, %c : !c", "!c", (3 + 4j) * (0.5 - 2j)),
        ("complex.div %z, %c : !c", "!c", (3 + 4j) / (0.5 - 2j)),
        ("complex.sign %z : !c", "!c", 0.6 + 0.8j),
        ("complex.log1p %c : !c", "!c", cmath.log(1.5 - 2j)),
        ("complex.abs %z : !c", "f32", 5),
        ("complex.neq %z, %c : !c", "i1", 1),
        ("complex.bitcast %c : !c to i64", "i64", int(np.complex64(0.5 - 2j).view(np.int64))),
    ],
)
def test_complex_numbers(op, type, expected):
    text = f"""!c = complex<f32>
    func.func @f(%z: !c) -> {type} {{
      %c = complex.constant [0.5 : f32, -2.0 : f32] : !c
      %r = {op}
      return %r : {type}
    }}"""
    found = Interpreter(parse_module(text)).call("f", 3 + 4j)
    assert found == (expected if type == "i64" else pytest.approx(expected, rel=1e-6))
