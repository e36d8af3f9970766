// RUN: ods-opt %s --convert-elementwise-to-linalg --linalg-generalize-named-ops --linalg-fuse-elementwise-ops | filecheck %s
// RUN: ods-opt %s --linalg-compile --assume-disjoint-arguments --affine-optimize='target=x86_64-linux-gnu cpu=znver3' | filecheck %s --check-prefix=VECTOR

!t = tensor<16x16xf32>

// CHECK-LABEL: @shared_work
// CHECK: %[[BOTH:.*]]:2 = linalg.generic {{.*}} ins(%arg0, %arg1 :
// CHECK-NOT: linalg.generic
// CHECK: return %[[BOTH]]#0, %[[BOTH]]#1
// VECTOR: arith.divf {{.*}} : vector<
// VECTOR-NOT: affine.for
// VECTOR-COUNT-2: vector.store
func.func @shared_work(%x: !t, %y: !t) -> (!t, !t) {
  %ratio = arith.divf %x, %y : !t
  %sum = arith.addf %ratio, %x : !t
  %product = arith.mulf %ratio, %y : !t
  return %sum, %product : !t, !t
}

// CHECK-LABEL: @needed_in_between
// CHECK: math.exp
// CHECK: "reduction"
// CHECK: linalg.generic
// CHECK: arith.divf
func.func @needed_in_between(%x: !t) -> !t {
  %powers = math.exp %x : !t
  %product = linalg.matmul ins(%powers, %x : !t, !t) outs(%x : !t) -> !t
  %ratio = arith.divf %powers, %product : !t
  return %ratio : !t
}

// CHECK-LABEL: @read_out_of_step
// CHECK-NOT: :2 = linalg.generic
// CHECK: return
func.func @read_out_of_step(%x: !t) -> (!t, !t) {
  %powers = math.exp %x : !t
  %rows = tensor.empty() : !t
  %first = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (15 - i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]
  } ins(%powers : !t) outs(%rows : !t) {
  ^bb0(%element: f32, %unused: f32):
    linalg.yield %element : f32
  } -> !t
  return %powers, %first : !t, !t
}
