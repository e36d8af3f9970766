// RUN: ods-opt %s --stablehlo-legalize-to-linalg --mlir-print-local-scope | filecheck %s
// RUN: ods-opt %s --stablehlo-legalize-to-linalg --linalg-fuse-elementwise-ops | filecheck %s --check-prefix=FUSED

// CHECK-LABEL: @cells
// CHECK-SAME: %arg0: tensor<4xi8> {llvm.readonly, odsc.type = tensor<1x4xi1>}
// CHECK-SAME: %arg1: tensor<4xi16> {llvm.readonly, odsc.type = tensor<4x1xui16>}
// CHECK-SAME: %arg2: tensor<4x2xf32> {llvm.readonly, odsc.type = tensor<4xcomplex<f32>>}
// CHECK-SAME: -> (tensor<4xi8> {odsc.type = tensor<2x2xi1>})
// CHECK: return %arg0
func.func @cells(%b: tensor<1x4xi1>, %u: tensor<4x1xui16>, %z: tensor<4xcomplex<f32>>) -> tensor<2x2xi1> {
  %0 = stablehlo.reshape %b : (tensor<1x4xi1>) -> tensor<2x2xi1>
  return %0 : tensor<2x2xi1>
}

// CHECK-LABEL: @views
// CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>
// CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 * 2 + 1, d1)>
// FUSED-LABEL: @views
// FUSED-COUNT-1: linalg.generic
// FUSED-NOT: linalg.generic
func.func @views(%x: tensor<3x8xf32>) -> tensor<4x3xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<3x8xf32>) -> tensor<8x3xf32>
  %1 = stablehlo.slice %0 [1:8:2, 0:3] : (tensor<8x3xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// A loop carries one element as a scalar, and does not carry what it leaves alone.
// CHECK-LABEL: @scalars
// CHECK: scf.while (%{{.*}} = %{{.*}}) : (i32) -> i32
// CHECK-NOT: linalg.generic
// CHECK: scf.yield
// FUSED-LABEL: @scalars
func.func @scalars(%start: tensor<i32>, %x: tensor<8xi32>) -> tensor<i32> {
  %0:2 = stablehlo.while(%i = %start, %all = %x) : tensor<i32>, tensor<8xi32> cond {
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %more = stablehlo.compare GT, %i, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %one = stablehlo.dynamic_slice %all, %i, sizes = [1] : (tensor<8xi32>, tensor<i32>) -> tensor<1xi32>
    %next = stablehlo.reshape %one : (tensor<1xi32>) -> tensor<i32>
    stablehlo.return %next, %all : tensor<i32>, tensor<8xi32>
  }
  return %0#0 : tensor<i32>
}

// A boolean that is not stored is never widened to a byte.
// FUSED-LABEL: @mask
// FUSED: %[[LESS:.*]] = arith.cmpf
// FUSED-NEXT: arith.select %[[LESS]]
func.func @mask(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %1 = stablehlo.select %0, %x, %y : tensor<8xi1>, tensor<8xf32>
  return %1 : tensor<8xf32>
}

// The windows are unrolled, and share no element, so each computes its own exponentials.
// FUSED-LABEL: @pooling
// FUSED: linalg.generic {{.*}} iterator_types = ["parallel"]
// FUSED-NEXT: ^bb0
// FUSED-COUNT-2: math.exp
// FUSED-NOT: linalg.generic
func.func @pooling(%x: tensor<8xf32>, %low: tensor<f32>) -> tensor<4xf32> {
  %0 = stablehlo.exponential %x : tensor<8xf32>
  %1 = "stablehlo.reduce_window"(%0, %low) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %most = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %most : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// These overlap, so the exponentials are stored.
// FUSED-LABEL: @overlapping
// FUSED: math.exp
// FUSED-NEXT: linalg.yield
// FUSED-NOT: math.exp
func.func @overlapping(%x: tensor<8xf32>) -> tensor<7xf32> {
  %0 = stablehlo.exponential %x : tensor<8xf32>
  %1 = stablehlo.slice %0 [0:7] : (tensor<8xf32>) -> tensor<7xf32>
  %2 = stablehlo.slice %0 [1:8] : (tensor<8xf32>) -> tensor<7xf32>
  %3 = stablehlo.subtract %2, %1 : tensor<7xf32>
  return %3 : tensor<7xf32>
}
