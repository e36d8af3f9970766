// Our lowerings print what MLIR's do, alone and as steps of MLIR's pipeline.
// REQUIRES: mlir
// RUN: odsc run %s > %t.ours && filecheck %s < %t.ours
// RUN: mlir-opt %s --lower-vector-mask --convert-vector-to-scf --lower-vector-multi-reduction --convert-vector-to-llvm --lower-affine --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts | mlir-runner -e main --entry-point-result=void --shared-libs "$(llvm-config-22 --libdir)"/libmlir_c_runner_utils.so | diff - %t.ours
// RUN: ods-opt %s --convert-vector-to-scf=full-unroll --convert-scf-to-cf --convert-vector-to-llvm --finalize-memref-to-llvm --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts | mlir-runner -e main --entry-point-result=void | diff - %t.ours
// RUN: ods-opt %s --convert-vector-to-scf --vector-unroll | mlir-opt | not grep -E 'vector\.(transfer|mask |contract|multi)'

memref.global "private" @table : memref<3x4xf32> = dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [9.0, 10.0, 11.0, 12.0]]>

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %table = memref.get_global @table : memref<3x4xf32>

  // CHECK: ( ( 7, 11, -1 ), ( 8, 12, -1 ) )
  %turned = vector.transfer_read %table[%c1, %c2], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xf32>, vector<2x3xf32>
  vector.print %turned : vector<2x3xf32>

  // CHECK-NEXT: ( ( 6, 7, -1 ), ( -1, -1, -1 ) )
  %mask = vector.create_mask %c1, %c2 : vector<2x3xi1>
  %masked = vector.mask %mask { vector.transfer_read %table[%c1, %c1], %pad : memref<3x4xf32>, vector<2x3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  vector.print %masked : vector<2x3xf32>

  // CHECK-NEXT: ( ( 120, -17 ), ( 133, -19 ) )
  %zero = arith.constant dense<0.0> : vector<2x2xf32>
  %product = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %turned, %masked, %zero : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32>
  vector.print %product : vector<2x2xf32>

  // CHECK-NEXT: ( 15, 23, 0 )
  %acc = arith.constant dense<[0.0, 0.0, 2.0]> : vector<3xf32>
  %sums = vector.multi_reduction <add>, %turned, %acc [0] : vector<2x3xf32> to vector<3xf32>
  vector.print %sums : vector<3xf32>

  // CHECK-NEXT: ( 7 )
  %one = vector.transfer_read %table[%c1, %c2], %pad : memref<3x4xf32>, vector<f32>
  vector.print %one : vector<f32>

  // CHECK-NEXT: ( ( -1, 12 ), ( 11, 7 ) )
  %parts:6 = vector.to_elements %turned : vector<2x3xf32>
  %again = vector.from_elements %parts#5, %parts#4, %parts#1, %parts#0 : vector<2x2xf32>
  vector.print %again : vector<2x2xf32>

  // CHECK-NEXT: ( ( 2, 1 ), ( 4, 3 ) )
  %words = arith.constant dense<[[258], [772]]> : vector<2x1xi16>
  %bytes = vector.bitcast %words : vector<2x1xi16> to vector<2x2xi8>
  vector.print %bytes : vector<2x2xi8>

  // CHECK-NEXT: ( ( 1, 2, 3, 4 ), ( 5, 6, 7, 8 ), ( 9, 7, 11, 12 ) )
  vector.transfer_write %turned, %table[%c2, %c1], %mask : vector<2x3xf32>, memref<3x4xf32>
  %c0 = arith.constant 0 : index
  %all = vector.transfer_read %table[%c0, %c0], %pad : memref<3x4xf32>, vector<3x4xf32>
  vector.print %all : vector<3x4xf32>
  return
}
