// RUN: ods-opt %s --convert-linalg-to-loops | filecheck %s --check-prefix=SCF
// RUN: ods-opt %s --convert-linalg-to-parallel-loops | filecheck %s --check-prefix=PARALLEL
// RUN: ods-opt %s --linalg-reassociate-contractions --convert-linalg-to-affine-loops | filecheck %s

// SCF-COUNT-3: scf.for
// SCF: arith.mulf %{{.*}}, %{{[0-9]+}} : f32
// PARALLEL: scf.parallel (%{{.*}}, %{{.*}}) =
// PARALLEL: scf.for
// CHECK: affine.for %[[I:.*]] = 0 to %dim
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 5
// CHECK-NEXT: affine.for %[[K:.*]] = 0 to 3
// CHECK-NEXT: affine.load %arg0[%[[I]], %[[K]]]
// CHECK: arith.mulf {{.*}} fastmath<reassoc,contract>
// CHECK: affine.store %{{.*}}, %arg2[%[[I]], %[[J]]]
func.func @product(%a: memref<?x3xf32>, %b: memref<3x5xf32>, %c: memref<?x5xf32>) {
  linalg.matmul ins(%a, %b : memref<?x3xf32>, memref<3x5xf32>) outs(%c : memref<?x5xf32>)
  return
}
