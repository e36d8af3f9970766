"""Nests on which a careless fast path would fail."""

import numpy as np
import pytest

import odsc
from odsc.passes import PassManager
from odsgen.ir import parse_module


def test_two_empty_loops_do_not_multiply_into_a_full_one():
    program = odsc.compile("""
        func.func @main(%x: memref<?x?xf32>, %w: memref<3x3x8xf32>, %y: memref<4x4x8xf32>, %n: index) {
          affine.for %i = 0 to affine_map<()[n] -> (n - 2)>()[%n] {
            affine.for %j = 0 to affine_map<()[n] -> (n - 2)>()[%n] {
              affine.for %f = 0 to 8 { affine.for %u = 0 to 3 { affine.for %v = 0 to 3 {
                %pixel = affine.load %x[%i + %u, %j + %v] : memref<?x?xf32>
                %weight = affine.load %w[%u, %v, %f] : memref<3x3x8xf32>
                %old = affine.load %y[%i, %j, %f] : memref<4x4x8xf32>
                %new = math.fma %pixel, %weight, %old : f32
                affine.store %new, %y[%i, %j, %f] : memref<4x4x8xf32>
          } } } } }
          return
        }""")
    for size, expected in ((0, 0), (1, 0), (6, 9)):
        result = np.zeros((4, 4, 8), np.float32)
        program.main(np.ones((6, 6), np.float32), np.ones((3, 3, 8), np.float32), result, size)
        assert (result == expected).all()


def test_lanes_past_the_edge_do_not_divide_by_zero():
    program = odsc.compile("""
        func.func @main(%a: memref<8x8xi32>, %b: memref<8x11xi32>, %c: memref<8x11xi32>) {
          affine.for %i = 0 to 8 { affine.for %j = 0 to 11 { affine.for %k = 0 to 8 {
            %x = affine.load %a[%i, %k] : memref<8x8xi32>
            %y = affine.load %b[%k, %j] : memref<8x11xi32>
            %old = affine.load %c[%i, %j] : memref<8x11xi32>
            %quotient = arith.divsi %x, %y : i32
            %new = arith.addi %old, %quotient : i32
            affine.store %new, %c[%i, %j] : memref<8x11xi32>
          } } }
          return
        }""")
    result = np.zeros((8, 11), np.int32)
    program.main(np.full((8, 8), 7, np.int32), np.full((8, 11), 2, np.int32), result)
    assert (result == 24).all()


def test_overlapping_arguments_give_the_untransformed_result():
    program = odsc.compile("""
        func.func @main(%a: memref<9x9xi64>, %b: memref<9x9xi64>, %c: memref<9x9xi64>) {
          affine.for %i = 0 to 9 { affine.for %j = 0 to 9 { affine.for %k = 0 to 9 {
            %x = affine.load %a[%i, %k] : memref<9x9xi64>
            %y = affine.load %b[%k, %j] : memref<9x9xi64>
            %old = affine.load %c[%i, %j] : memref<9x9xi64>
            %least = arith.minsi %x, %y : i64
            %new = arith.addi %old, %least : i64
            affine.store %new, %c[%i, %j] : memref<9x9xi64>
          } } }
          return
        }""")
    shared, other = np.random.default_rng(0).integers(0, 50, (2, 9, 9))
    expected = shared.copy()
    for i, j, k in np.ndindex(9, 9, 9):
        expected[i, j] += min(expected[i, k], other[k, j])
    program.main(shared, other, shared)
    np.testing.assert_array_equal(shared, expected)


def test_a_view_made_in_the_loop_is_other_memory_each_time():
    rows = "memref<2x512xf32, strided<[512, 1], offset: ?>>"
    text = f"""
        func.func @main(%a: memref<1001x512xf32>, %one: f32) {{
          affine.for %i = 0 to 1000 {{
            %two_rows = memref.subview %a[%i, 0] [2, 512] [1, 1] : memref<1001x512xf32> to {rows}
            affine.for %j = 0 to 512 {{
              %x = affine.load %two_rows[0, %j] : {rows}
              %y = arith.addf %x, %one : f32
              affine.store %y, %two_rows[1, %j] : {rows}
          }} }}
          return
        }}"""
    module = parse_module(text)
    PassManager.parse("builtin.module(affine-parallelize{threads=2})").run(module)
    assert "affine.parallel" not in str(module)
    grid = np.zeros((1001, 512), np.float32)
    odsc.compile(text, threads=2).main(grid, 1)
    assert (np.arange(1001) == grid.T).all()


def test_a_stored_vector_is_not_taken_for_a_number():
    program = odsc.compile("""
        func.func @main(%a: memref<64xf32>) -> f32 {
          %ones = arith.constant dense<1.0> : vector<4xf32>
          %vectors = memref.alloc() : memref<64xvector<4xf32>>
          affine.for %i = 0 to 64 {
            %x = affine.load %a[%i] : memref<64xf32>
            %square = arith.mulf %x, %x : f32
            affine.store %square, %a[%i] : memref<64xf32>
            affine.store %ones, %vectors[%i] : memref<64xvector<4xf32>>
          }
          %stored = affine.load %vectors[3] : memref<64xvector<4xf32>>
          %lane = vector.extract %stored[1] : f32 from vector<4xf32>
          return %lane : f32
        }""")
    assert program.main(np.ones(64, np.float32)) == 1


def test_a_subscript_from_another_op_is_not_contiguous():
    program = odsc.compile("""
        func.func @main(%a: memref<128xf32>, %b: memref<64xf32>) {
          affine.for %i = 0 to 64 {
            %digits:2 = affine.delinearize_index %i into (8, 8) : index, index
            %x = affine.load %a[%i + %digits#0] : memref<128xf32>
            %square = arith.mulf %x, %x : f32
            %cube = arith.mulf %square, %x : f32
            %y = arith.addf %cube, %x : f32
            affine.store %y, %b[%i] : memref<64xf32>
          }
          return
        }""")
    result, x = np.zeros(64, np.float32), np.arange(64) + np.arange(64) // 8
    program.main(np.arange(128, dtype=np.float32), result)
    np.testing.assert_array_equal(result, x**3 + x)


def test_an_empty_sum_does_not_touch_its_element():
    program = odsc.compile("""
        func.func @main(%a: memref<?xf32>, %sums: memref<?xf32>, %count: index, %which: index) {
          affine.for %i = 0 to %count {
            %x = affine.load %a[%i] : memref<?xf32>
            %old = affine.load %sums[symbol(%which)] : memref<?xf32>
            %new = arith.addf %old, %x : f32
            affine.store %new, %sums[symbol(%which)] : memref<?xf32>
          }
          return
        }""")
    sums = np.zeros(2, np.float32)
    program.main(np.ones(4, np.float32), sums, 0, 1 << 40)
    program.main(np.ones(4, np.float32), sums, 4, 1)
    assert sums.tolist() == [0, 4]


@pytest.mark.parametrize("length", [6, 64, 100])
def test_the_greatest_is_found_in_any_lane(length):
    program = odsc.compile(f"""
        func.func @main(%a: memref<{length}xf32>, %start: f32) -> f32 {{
          %greatest = affine.for %i = 0 to {length} iter_args(%old = %start) -> f32 {{
            %x = affine.load %a[%i] : memref<{length}xf32>
            %new = arith.maxnumf %old, %x fastmath<reassoc> : f32
            affine.yield %new : f32
          }}
          return %greatest : f32
        }}""")
    for row in np.eye(length, dtype=np.float32):
        row[np.roll(row, 1) == 1] = np.nan
        assert program.main(row, np.nan) == 1


def test_a_window_of_dynamic_size_between_a_fill_and_an_activation(capsys):
    program = odsc.compile(
        """
        func.func @main(%x: memref<?x?xf32>, %w: memref<3x?xf32>, %y: memref<?x?xf32>, %length: index, %width: index) {
          %one = arith.constant 1.0 : f32
          affine.for %i = 0 to %length { affine.for %c = 0 to %width {
            affine.store %one, %y[%i, %c] : memref<?x?xf32>
          } }
          affine.for %i = 0 to %length { affine.for %c = 0 to %width { affine.for %v = 0 to 3 {
            %pixel = affine.load %x[%i + %v, %c] : memref<?x?xf32>
            %weight = affine.load %w[%v, %c] : memref<3x?xf32>
            %old = affine.load %y[%i, %c] : memref<?x?xf32>
            %new = math.fma %pixel, %weight, %old : f32
            affine.store %new, %y[%i, %c] : memref<?x?xf32>
          } } }
          affine.for %i = 0 to %length { affine.for %c = 0 to %width {
            %sum = affine.load %y[%i, %c] : memref<?x?xf32>
            %negated = arith.negf %sum : f32
            affine.store %negated, %y[%i, %c] : memref<?x?xf32>
          } }
          return
        }""",
        explain=True,
    )
    remarks = capsys.readouterr().err
    assert "window of 3 steps" in remarks
    assert "vectorised" not in remarks  # no other nest is left
    x, w = (np.random.default_rng(0).integers(-3, 4, (rows, 40)).astype(np.float32) for rows in (21, 3))
    for length, width in ((0, 5), (1, 1), (8, 16), (19, 37), (-3, -3)):
        y, expected = np.zeros((2, 19, 40), np.float32)
        part = slice(max(length, 0)), slice(max(width, 0))
        expected[part] = -(1 + sum(x[v : v + 19] * w[v] for v in range(3)))[part]
        program.main(x, w, y, length, width)
        np.testing.assert_array_equal(y, expected)


def test_an_empty_product_still_gets_its_fill():
    program = odsc.compile("""
        func.func @main(%a: memref<8x8xf32>, %c: memref<8x8xf32>, %depth: index) {
          %one = arith.constant 1.0 : f32
          affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {
            affine.store %one, %c[%i, %j] : memref<8x8xf32>
            affine.for %k = 0 to %depth {
              %x = affine.load %a[%i, %k] : memref<8x8xf32>
              %y = affine.load %a[%k, %j] : memref<8x8xf32>
              %old = affine.load %c[%i, %j] : memref<8x8xf32>
              %new = math.fma %x, %y, %old : f32
              affine.store %new, %c[%i, %j] : memref<8x8xf32>
          } } }
          return
        }""")
    for depth in (0, 5):
        result = np.zeros((8, 8), np.float32)
        program.main(np.ones((8, 8), np.float32), result, depth)
        assert (result == 1 + depth).all()


@pytest.mark.parametrize(
    ("target", "index", "dtype"),
    [
        ("x86_64-linux-gnu cpu=avx2", "i64", np.int64),
        ("x86_64-linux-gnu cpu=avx512", "i32", np.int32),
        ("aarch64-linux-gnu", "i32", np.int32),
    ],
)
def test_a_table_is_read_by_one_gather(target, index, dtype):
    module = parse_module(f"""
        func.func @main(%table: memref<3x50xf32>, %at: memref<77x{index}>,
                        %y: memref<77xf32> {{llvm.noalias}}, %row: index) {{
          affine.for %i = 0 to 77 {{
            %found = affine.load %at[%i] : memref<77x{index}>
            %j = arith.index_cast %found : {index} to index
            %x = memref.load %table[%row, %j] : memref<3x50xf32>
            %square = arith.mulf %x, %x : f32
            %cube = arith.mulf %square, %x : f32
            %sum = arith.addf %cube, %square : f32
            affine.store %sum, %y[%i] : memref<77xf32>
          }}
          return
        }}""")
    PassManager.parse(f"builtin.module(affine-vectorize{{target={target}}})").run(module)
    assert "vector.gather" in str(module)
    table, at, y = (
        np.arange(150, dtype=np.float32).reshape(3, 50),
        np.arange(77, dtype=dtype) * 7 % 50,
        np.zeros(77, "f"),
    )
    odsc.compile(str(module)).main(table, at, y, 2)
    np.testing.assert_array_equal(y, table[2, at] ** 3 + table[2, at] ** 2)
