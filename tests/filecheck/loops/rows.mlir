// RUN: ods-opt %s --linalg-compile --assume-disjoint-arguments --affine-loop-normalize \
// RUN:   --affine-fuse-rows="target=x86_64-linux-gnu cpu=znver3" | filecheck %s

// CHECK-LABEL: func.func @large
// CHECK: call
// CHECK-NOT: call
func.func @large(%x: tensor<12x384x384xf32>) -> tensor<12x384x384xf32> {
  %empty = tensor.empty() : tensor<12x384x384xf32>
  %y = linalg.softmax dimension(2) ins(%x : tensor<12x384x384xf32>) outs(%empty : tensor<12x384x384xf32>) -> tensor<12x384x384xf32>
  return %y : tensor<12x384x384xf32>
}

// Each step needs the whole of the one before.
// CHECK-LABEL: func.func @by_columns
// CHECK-COUNT-4: call
func.func @by_columns(%x: tensor<512x512xf32>) -> tensor<512x512xf32> {
  %empty = tensor.empty() : tensor<512x512xf32>
  %y = linalg.softmax dimension(0) ins(%x : tensor<512x512xf32>) outs(%empty : tensor<512x512xf32>) -> tensor<512x512xf32>
  return %y : tensor<512x512xf32>
}

// Four rows of the input and of the result take half of L1.
// CHECK-LABEL: func.func private @nest_0
// CHECK: affine.for %{{.*}} = 0 to 12 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to 96 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to 4 {
// CHECK-NOT: 0 to 12 {
// CHECK: math.exp {{.*}} fastmath<afn>
// CHECK-NOT: 0 to 12 {
// CHECK: return
