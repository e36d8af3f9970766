"""Forms of StableHLO that JAX seldom writes, with their values worked out by hand."""

import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsgen import ir


@pytest.fixture(params=["native", "interpreted"])
def run(request):
    def call(text, *arguments):
        if request.param == "native":
            return odsc.compile(text).main(*arguments)
        return Interpreter(ir.parse_module(text)).call("main", *arguments)

    return call


def test_if(run):
    text = """func.func @main(%flag: tensor<i1>, %x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
      %0:2 = "stablehlo.if"(%flag) ({
        %negative = stablehlo.negate %x : tensor<2xi32>
        stablehlo.return %negative, %negative : tensor<2xi32>, tensor<2xi32>
      }, {
        %seven = stablehlo.constant dense<7> : tensor<2xi32>
        stablehlo.return %x, %seven : tensor<2xi32>, tensor<2xi32>
      }) : (tensor<i1>) -> (tensor<2xi32>, tensor<2xi32>)
      return %0#0, %0#1 : tensor<2xi32>, tensor<2xi32>
    }"""
    assert np.array(run(text, np.array(True), np.int32([1, 2]))).tolist() == [[-1, -2], [-1, -2]]
    assert np.array(run(text, np.array(False), np.int32([1, 2]))).tolist() == [[1, 2], [7, 7]]


def test_reversed_window(run):
    text = """func.func @main(%x: tensor<1x1x4xi8>, %w: tensor<1x1x2xi8>) -> tensor<1x1x3xi32> {
      %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {reverse = [true]}
        {batch_group_count = 1, feature_group_count = 1} : (tensor<1x1x4xi8>, tensor<1x1x2xi8>) -> tensor<1x1x3xi32>
      return %0 : tensor<1x1x3xi32>
    }"""
    assert run(text, np.int8([[[1, 2, 3, 4]]]), np.int8([[[1, 100]]])).tolist() == [[[102, 203, 304]]]


@pytest.mark.parametrize(
    ("type", "starts"), [("i8", np.int8([[-5, 127], [1, 0]])), ("ui64", np.uint64([[0, 2**63], [1, 0]]))]
)
def test_gather_moves_slices_inside(run, type, starts):
    text = f"""func.func @main(%x: tensor<3x3xi32>, %starts: tensor<2x2x{type}>) -> tensor<2x2xi32> {{
      %0 = "stablehlo.gather"(%x, %starts) <{{slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<
        offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0, 1], index_vector_dim = 0>}}>
        : (tensor<3x3xi32>, tensor<2x2x{type}>) -> tensor<2x2xi32>
      return %0 : tensor<2x2xi32>
    }}"""
    assert run(text, np.arange(9, dtype=np.int32).reshape(3, 3), starts).tolist() == [[1, 6], [2, 7]]


def test_reduction_in_a_wider_type_with_a_value_from_outside(run):
    text = """func.func @main(%x: tensor<12xi8>, %bonus: tensor<i32>) -> tensor<i32> {
      %zero = stablehlo.constant dense<0> : tensor<i8>
      %twice = stablehlo.add %bonus, %bonus : tensor<i32>
      %0 = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<12xi8>, tensor<i8>) -> tensor<i32>
        reducer(%a: tensor<i32>, %b: tensor<i32>) {
          %sum = stablehlo.add %a, %b : tensor<i32>
          %more = stablehlo.add %sum, %twice : tensor<i32>
          stablehlo.return %more : tensor<i32>
        }
      return %0 : tensor<i32>
    }"""
    assert run(text, np.full(12, 100, np.int8), np.array(1, np.int32)) == 1224


def test_empty_tensors(run):
    text = """func.func @main(%a: tensor<2x0xf32>, %b: tensor<0x3xf32>) -> (tensor<2x3xf32>, tensor<0x2xf32>) {
      %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]
        : (tensor<2x0xf32>, tensor<0x3xf32>) -> tensor<2x3xf32>
      %1 = stablehlo.reshape %a : (tensor<2x0xf32>) -> tensor<0x2xf32>
      return %0, %1 : tensor<2x3xf32>, tensor<0x2xf32>
    }"""
    product, empty = run(text, np.ones((2, 0), np.float32), np.ones((0, 3), np.float32))
    assert (product.tolist(), empty.shape) == ([[0, 0, 0]] * 2, (0, 2))


def test_constants_keep_their_bits(run):
    text = """func.func @main(%pick: tensor<2xi1>) -> tensor<2xf32> {
      %nan = stablehlo.constant dense<0xFFC00123> : tensor<2xf32>
      %zeros = stablehlo.constant dense<[0.0, -0.0]> : tensor<2xf32>
      %0 = stablehlo.select %pick, %nan, %zeros : tensor<2xi1>, tensor<2xf32>
      return %0 : tensor<2xf32>
    }"""
    assert run(text, np.array([True, False])).view(np.uint32).tolist() == [0xFFC00123, 0x80000000]


def test_a_chain_longer_than_the_stack(run):
    steps = "\n".join(f"%{n + 1} = stablehlo.add %{n}, %x : tensor<2xi32>" for n in range(1200))
    text = f"""func.func @main(%0: tensor<2xi32>, %x: tensor<2xi32>) -> tensor<2xi32> {{
      {steps}
      return %1200 : tensor<2xi32>
    }}"""
    assert run(text, np.int32([5, 0]), np.int32([1, 2])).tolist() == [1205, 2400]


def test_a_slice_keeps_its_elements_when_the_loop_updates_them(run):
    all, row, index = "tensor<3x2xi32>", "tensor<1x2xi32>", "tensor<i32>"
    text = f"""func.func @main(%x: {all}, %first: {row}, %end: {index}) -> ({all}, {row}) {{
      %zero = stablehlo.constant dense<0> : {index}
      %one = stablehlo.constant dense<1> : {index}
      %0:3 = stablehlo.while(%all = %x, %held = %first, %i = %zero) : {all}, {row}, {index} cond {{
        %more = stablehlo.compare LT, %i, %end : ({index}, {index}) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
      }} do {{
        %old = stablehlo.dynamic_slice %all, %i, %zero, sizes = [1, 2] : ({all}, {index}, {index}) -> {row}
        %new = stablehlo.dynamic_update_slice %all, %held, %i, %zero : ({all}, {row}, {index}, {index}) -> {all}
        %next = stablehlo.add %i, %one : {index}
        stablehlo.return %new, %old, %next : {all}, {row}, {index}
      }}
      return %0#0, %0#1 : {all}, {row}
    }}"""
    shifted, last = run(text, np.int32([[1, 2], [3, 4], [5, 6]]), np.int32([[8, 9]]), np.array(3, np.int32))
    assert (shifted.tolist(), last.tolist()) == ([[8, 9], [1, 2], [3, 4]], [[5, 6]])
