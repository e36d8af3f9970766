"""Nests on which a careless fast path would fail."""

import numpy as np

import odsc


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
