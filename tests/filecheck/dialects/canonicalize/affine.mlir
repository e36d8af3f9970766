// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func private @use(index)
func.func @affine(%m: memref<?x?xf32>, %n: index) {
  %c8 = arith.constant 8 : index
  %c0 = arith.constant 0 : index
  affine.for %i = %c0 to %c8 {
    affine.for %j = 0 to affine_map<(d0, d1) -> (d0 + d1)>(%n, %c8) step 4 {
      %a = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1)>(%j, %i)
      %b = affine.apply affine_map<(d0)[s0] -> (d0 + s0 + 1)>(%a)[%n]
      %v = affine.load %m[%b, %i floordiv 8 + %i mod 8] : memref<?x?xf32>
      affine.store %v, %m[%a - %i, %c8] : memref<?x?xf32>
      %lo = affine.min affine_map<(d0) -> (d0, 4, d0)>(%a)
      %lo2 = affine.min affine_map<(d0, d1) -> (d0, d1 + 2)>(%lo, %n)
      func.call @use(%lo2) : (index) -> ()
      affine.if affine_set<(d0, d1) : (d0 - d1 >= 0)>(%b, %c8) {
        func.call @use(%b) : (index) -> ()
      } else {
      }
    }
  }
  affine.parallel (%i) = (%c0) to (%n + %c8) {
    func.call @use(%i) : (index) -> ()
  }
  %d:2 = affine.delinearize_index %n into (%c8, %c8) : index, index
  %l = affine.linearize_index [%d#0, %d#1] by (8, 8) : index
  func.call @use(%l) : (index) -> ()
  %e:2 = affine.delinearize_index %c8 into (3) : index, index
  func.call @use(%e#1) : (index) -> ()
  %k = affine.max affine_map<(d0) -> (d0 * 2, 3)>(%c8)
  func.call @use(%k) : (index) -> ()
  return
}
// CHECK-LABEL: @affine(
// CHECK-NEXT:   %c16 = arith.constant 16 : index
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   affine.for %arg2 = 0 to 8 {
// CHECK-NEXT:     affine.for %arg3 = 0 to affine_map<()[s0] -> (s0 + 8)>()[%arg1] step 4 {
// CHECK-NEXT:       %0 = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 + s0 + 1)>(%arg3, %arg2)[%arg1]
// CHECK-NEXT:       %1 = affine.load %arg0[%arg2 + %arg3 * 2 + symbol(%arg1) + 1, %arg2] : memref<?x?xf32>
// CHECK-NEXT:       affine.store %1, %arg0[%arg3 * 2, 8] : memref<?x?xf32>
// CHECK-NEXT:       %2 = affine.min affine_map<(d0, d1)[s0] -> (4, s0 + 2, d0 * 2 + d1)>(%arg3, %arg2)[%arg1]
// CHECK-NEXT:       func.call @use(%2) : (index) -> ()
// CHECK-NEXT:       affine.if affine_set<(d0, d1)[s0] : (d0 * 2 + d1 + s0 - 7 >= 0)>(%arg3, %arg2)[%arg1] {
// CHECK-NEXT:         func.call @use(%0) : (index) -> ()
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   affine.parallel (%arg2) = (0) to (symbol(%arg1) + 8) {
// CHECK-NEXT:     func.call @use(%arg2) : (index) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   call @use(%arg1) : (index) -> ()
// CHECK-NEXT:   call @use(%c2) : (index) -> ()
// CHECK-NEXT:   call @use(%c16) : (index) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
