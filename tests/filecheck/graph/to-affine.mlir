// RUN: ods-opt %s --stablehlo-to-affine --affine-loop-coalescing | filecheck %s

// One nest and no temporary. The first two dimensions merge, and the third cannot.
// CHECK-LABEL: @fuses
// CHECK-SAME: %arg2: memref<2x3x4xf32> {bufferize.result, llvm.noalias, odsc.type = tensor<2x3x4xf32>}
// CHECK-NOT: memref.alloc
// CHECK: affine.for %[[ROW:.*]] = 0 to 6 {
// CHECK-NEXT:   affine.for %[[COLUMN:.*]] = 0 to 4 {
// CHECK-NEXT:     affine.load %{{.*}}[%[[ROW]], %[[COLUMN]]]
// CHECK-NEXT:     affine.load %arg1[%[[COLUMN]]]
// CHECK-NEXT:     arith.addf
// CHECK-NEXT:     math.tanh
// CHECK-NEXT:     arith.mulf
// CHECK-NEXT:     affine.store %{{.*}}, %{{.*}}[%[[ROW]], %[[COLUMN]]]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @fuses(%x: tensor<2x3x4xf32>, %bias: tensor<4xf32>) -> tensor<2x3x4xf32> {
  %0 = stablehlo.broadcast_in_dim %bias, dims = [2] : (tensor<4xf32>) -> tensor<2x3x4xf32>
  %1 = stablehlo.add %x, %0 : tensor<2x3x4xf32>
  %2 = stablehlo.tanh %1 : tensor<2x3x4xf32>
  %3 = stablehlo.multiply %1, %2 : tensor<2x3x4xf32>
  return %3 : tensor<2x3x4xf32>
}

// A product reads each element many times, so the exponentials are stored first.
// CHECK-LABEL: @does_not_recompute
// CHECK: %[[STORED:.*]] = memref.alloc()
// CHECK: math.exp
// CHECK-NOT: math.exp
// CHECK: affine.load %[[STORED]]
// CHECK: arith.addf {{.*}} fastmath<reassoc,contract>
// CHECK: memref.dealloc %[[STORED]]
func.func @does_not_recompute(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = stablehlo.exponential %x : tensor<4x4xf32>
  %1 = stablehlo.dot_general %0, %x, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

// CHECK-LABEL: @running_sum_is_linear
// CHECK: affine.for %[[I:.*]] = 0 to 100 {
// CHECK-NEXT: affine.load %arg0[%[[I]]]
// CHECK: affine.store %{{.*}}, %arg1[%[[I]]]
// CHECK-NOT: affine.for
// CHECK: return
func.func @running_sum_is_linear(%x: tensor<100xi32>) -> tensor<100xi32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0 = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 100>, padding = dense<[[99, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<100xi32>, tensor<i32>) -> tensor<100xi32>
  return %0 : tensor<100xi32>
}

// CHECK-LABEL: @updates_in_place
// CHECK: scf.while
// CHECK-NOT: {{0 to 1000|memref.copy|memref.alloc.*1000}}
// CHECK: return
func.func @updates_in_place(%x: tensor<1000xi32>, %start: tensor<i32>, %end: tensor<i32>) -> tensor<1000xi32> {
  %0:2 = stablehlo.while(%all = %x, %i = %start) : tensor<1000xi32>, tensor<i32> cond {
    %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %old = stablehlo.dynamic_slice %all, %i, sizes = [2] : (tensor<1000xi32>, tensor<i32>) -> tensor<2xi32>
    %new = stablehlo.negate %old : tensor<2xi32>
    %updated = stablehlo.dynamic_update_slice %all, %new, %i : (tensor<1000xi32>, tensor<2xi32>, tensor<i32>) -> tensor<1000xi32>
    %next = stablehlo.add %i, %i : tensor<i32>
    stablehlo.return %updated, %next : tensor<1000xi32>, tensor<i32>
  }
  return %0#0 : tensor<1000xi32>
}
