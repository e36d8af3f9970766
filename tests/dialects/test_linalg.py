"""linalg's table of named ops, the view of a structured op, and the builders."""

import subprocess
from pathlib import Path

import pytest

import odsgen
from ods_dialects import arith, func, linalg
from odsc.dialects import builders as core
from odsc.dialects.linalg import builders
from odsc.dialects.linalg.structured import is_structured, structured
from odsgen import ir
from odsgen.ir import DYNAMIC, AffineMap, MemRefType, RankedTensorType, effects, f32, i8, i32
from odsgen.ir.loading.unregistered import unregistered_op_class

EVERY_OP = Path(__file__).parents[1] / "filecheck/dialects/syntax/linalg.mlir"
PARALLEL, REDUCTION = linalg.IteratorType


def mlir_opt(mlir, text, *flags):
    return subprocess.check_output([mlir.tool("mlir-opt"), *flags], input=text, text=True).strip()


def nests(text):
    views = [structured(op) for op in ir.parse_module(text).walk() if is_structured(op)]
    return [(len(view.inputs), len(view.inits), view.indexing_maps, view.iterator_types) for view in views]


def test_every_op_has_the_loops_that_mlir_generalizes_it_to(mlir):
    module = ir.parse_module(EVERY_OP.read_text())
    for op in [op for op in module.walk() if is_structured(op)]:
        unregistered_op_class("test.use")(op.results, ip=ir.InsertionPoint.after(op))  # or the pass would erase it
    flags = ["--allow-unregistered-dialect", "--linalg-generalize-named-ops"]
    with ir.Context(allow_unregistered=True):
        generalized = nests(text := mlir_opt(mlir, str(module), *flags))
    assert "linalg.conv" not in text
    assert nests(EVERY_OP.read_text()) == generalized


def test_every_op_has_mlirs_body(mlir):
    text = EVERY_OP.read_text()
    ir.verify(module := ir.parse_module(text))
    assert ir.to_text(module, generic=True).strip() == mlir_opt(mlir, text, "--mlir-print-op-generic")


def test_bodies_convert_and_compute_as_mlirs_do(mlir):
    numbers = ["i1", "i8", "i64", "f16", "f64", "complex<f16>", "complex<f64>"]
    pairs = [(a, b) for a in numbers for b in numbers if "complex" in b or "complex" not in a] + [("index", "i8")]
    text = "".join(
        f"""func.func @f{number}_{cast}(%a: memref<2x2x{a}>, %b: memref<2x2x{b}>) {{
          linalg.copy {{cast = #linalg.type_fn<{cast}>}} ins(%a : memref<2x2x{a}>) outs(%b : memref<2x2x{b}>)
          linalg.matmul ins(%b, %b : memref<2x2x{b}>, memref<2x2x{b}>) outs(%b : memref<2x2x{b}>)
          return
        }}"""
        for number, (a, b) in enumerate(pairs)
        for cast in ("cast_signed", "cast_unsigned")
    )
    assert ir.to_text(ir.parse_module(text), generic=True).strip() == mlir_opt(mlir, text, "--mlir-print-op-generic")


def test_the_view_of_a_convolution():
    types = [RankedTensorType(shape, f32) for shape in ([DYNAMIC, 9, 4], [3, 4, 8], [1, 4, 8])]
    image, filter, init = ir.Block(types).arguments
    strides = ir.DenseElementsAttr(RankedTensorType([1], ir.i64), [2])
    view = structured(builders.named(linalg.Conv1DNwcWcfOp, [image, filter], [init], strides=strides))
    assert (view.inputs, view.inits) == ((image, filter), (init,))
    assert str(view.indexing_maps[0]) == "(d0, d1, d2, d3, d4) -> (d0, d1 * 2 + d3, d4)"
    assert view.reduction_loops == [3, 4]
    assert view.loop_sources()[3] == (filter, 0)
    assert view.static_loop_ranges() == [DYNAMIC, 4, 8, 3, 4]
    assert [op.OPERATION_NAME for op in view.body] == ["arith.mulf", "arith.addf", "linalg.yield"]


def test_builders_give_bodies_and_result_types():
    types = [RankedTensorType([4, 4], i8), RankedTensorType([4, 4], i32), RankedTensorType([4], i32)]
    function = core.function("f", types)
    narrow, matrix, row = function.body.entry.arguments
    with core.inside(function):
        builders.named(linalg.MatmulOp, [narrow, narrow], [matrix], cast_=linalg.TypeFn.cast_unsigned)
        builders.named(linalg.ElementwiseOp, [row, row], [row], kind=linalg.ElementwiseKind.mul)
        builders.transpose(matrix, matrix, [1, 0])
        builders.broadcast(row, matrix, [0])
        builders.map([narrow], matrix, lambda x, _: [arith.ExtUIOp(i32, x)])
        builders.reduce([matrix], [row], [1], lambda x, total: [arith.MaxSIOp(total, x)])
        builders.generic([row], [row], [AffineMap.identity(1)] * 2, [PARALLEL], lambda x, y: [arith.SubIOp(x, y)])
        func.ReturnOp([])
    ir.verify(function)
    *built, _ = function.body.entry
    assert [op.results[0].type for op in built] == [value.type for value in (matrix, row, *[matrix] * 3, row, row)]
    assert [structured(op).body.first_op.OPERATION_NAME for op in built] == [
        *("arith.extui", "arith.muli", "linalg.yield", "linalg.yield", "arith.extui", "arith.maxsi", "arith.subi")
    ]


def test_a_builder_that_fails_leaves_no_op():
    block = ir.Block([MemRefType([4], i32)])
    with ir.InsertionPoint(block), pytest.raises(ir.Diagnostic, match=r"'linalg\.exp' op unsupported non numeric type"):
        builders.named(linalg.ExpOp, block.arguments, block.arguments)
    assert block.first_op is None


def test_an_init_is_read_only_if_the_body_uses_it():
    vector, total = ir.Block([MemRefType([4], f32), MemRefType([], f32)]).arguments
    assert effects.effects_of(builders.named(linalg.DotOp, [vector, vector], [total]))[2:] == [
        ("read", total),
        ("write", total),
    ]
    assert effects.effects_of(builders.broadcast(total, vector, [0])) == [("read", total), ("write", vector)]


SLIDING = """
include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"
include "mlir/Dialect/Linalg/IR/RelayoutOpInterface.td"
def Mine : Dialect { let name = "mine"; }
def SlideOp : Op<Mine, "slide", [AttrSizedOperandSegments, LinalgStructuredInterface, LinalgConvolutionOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$inputs, Variadic<AnyType>:$outputs,
                       AffineMapArrayAttr:$indexing_maps, IteratorTypeArrayAttr:$iterator_types);
  let regions = (region AnyRegion:$region);
}
"""


@pytest.mark.parametrize(
    ("subscripts", "iterators", "message"),
    [
        (("i * 2 + j", "j", "i"), "parallel reduction", None),
        (("i floordiv 2 + j", "j", "i"), "parallel reduction", "unexpected input index map for convolutions"),
        (("i + j", "j + 1", "i"), "parallel reduction", "output/filter indexing maps to be projected permutations"),
        (("i", "j", "i"), "parallel reduction", "unexpected loop dimension for convolution op"),
        (("i + j", "j", "i"), "reduction reduction", "iterators used to access outputs to be parallel"),
        (("i + j", "j", "i"), "parallel parallel", "iterators not used to access outputs to be reduction"),
        (("i", "i", "i"), "parallel", "expected convolved dim to be non-empty"),
    ],
)
def test_the_interfaces_verify_an_op_of_another_dialect(tmp_path, subscripts, iterators, message):
    (tmp_path / "Mine.td").write_text(SLIDING)
    maps = ", ".join(f"affine_map<(i, j) -> ({subscript})>" for subscript in subscripts)
    kinds = ", ".join(f"#linalg.iterator_type<{kind}>" for kind in iterators.split())
    text = f"""func.func @f(%m: memref<?xf32>) {{
      "mine.slide"(%m, %m, %m) <{{indexing_maps = [{maps}], iterator_types = [{kinds}],
                                 operandSegmentSizes = array<i32: 2, 1>}}> ({{
      ^bb0(%x: f32, %y: f32, %z: f32):
        linalg.yield %x : f32
      }}) : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
      return
    }}"""
    with ir.Context():
        odsgen.load(tmp_path / "Mine.td", dialect="mine")
        if message is None:
            assert nests(text)[0][3] == (PARALLEL, REDUCTION)
            ir.verify(ir.parse_module(text))
        else:
            with pytest.raises(ir.Diagnostic, match=message):
                ir.verify(ir.parse_module(text))
