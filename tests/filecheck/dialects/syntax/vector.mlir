// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @making(%arg0: f32, %arg1: index, %arg2: vector<f32>, %arg3: vector<1x4xf32>, %arg4: vector<[4]xf32>) {
    %0 = vector.broadcast %arg0 : f32 to vector<2x[4]xf32>
    %1 = vector.broadcast %arg3 : vector<1x4xf32> to vector<2x3x4xf32>
    %2 = vector.broadcast %arg2 {a} : vector<f32> to vector<4xf32>
    %3 = vector.broadcast %arg4 : vector<[4]xf32> to vector<2x[4]xf32>
    %4 = vector.from_elements %arg0, %arg0, %arg0, %arg0 : vector<2x2xf32>
    %5:4 = vector.to_elements %arg3 : vector<1x4xf32>
    %6 = vector.to_elements %arg2 : vector<f32>
    %7 = vector.step : vector<[4]xindex>
    %vscale = vector.vscale
    %8 = vector.create_mask %arg1, %arg1 : vector<2x[4]xi1>
    %9 = vector.create_mask %arg1 : vector<i1>
    %10 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
    %11 = vector.constant_mask [1] : vector<i1>
    vector.print %arg3 : vector<1x4xf32>
    vector.print %arg0 : f32 punctuation <comma>
    vector.print str "done"
    vector.print punctuation <open>
    return
  }
  func.func @moving(%arg0: f32, %arg1: index, %arg2: vector<f32>, %arg3: vector<4xf32>, %arg4: vector<3x4xf32>, %arg5: vector<[8]xf32>, %arg6: vector<2x[8]xf32>) {
    %0 = vector.extract %arg4[1, %arg1] : f32 from vector<3x4xf32>
    %1 = vector.extract %arg4[-1] : vector<4xf32> from vector<3x4xf32>
    %2 = vector.extract %arg2[] : f32 from vector<f32>
    %3 = vector.insert %arg0, %arg4 [%arg1, 3] : f32 into vector<3x4xf32>
    %4 = vector.insert %arg3, %arg4 [2] : vector<4xf32> into vector<3x4xf32>
    %5 = vector.insert %arg0, %arg2 [] : f32 into vector<f32>
    %6 = vector.extract_strided_slice %arg4 {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xf32> to vector<2x4xf32>
    %7 = vector.extract_strided_slice %arg6 {offsets = [1, 0], sizes = [1, 8], strides = [1, 1]} : vector<2x[8]xf32> to vector<1x[8]xf32>
    %8 = vector.insert_strided_slice %arg3, %arg4 {offsets = [2, 0], strides = [1]} : vector<4xf32> into vector<3x4xf32>
    %9 = vector.insert_strided_slice %arg5, %arg6 {offsets = [1, 0], strides = [1]} : vector<[8]xf32> into vector<2x[8]xf32>
    %10 = vector.shuffle %arg4, %arg4 [5, -1] : vector<3x4xf32>, vector<3x4xf32>
    %11 = vector.shuffle %arg2, %arg2 [1, 0, 1] : vector<f32>, vector<f32>
    %12 = vector.transpose %arg6, [1, 0] : vector<2x[8]xf32> to vector<[8]x2xf32>
    %13 = vector.shape_cast %arg6 : vector<2x[8]xf32> to vector<[16]xf32>
    %14 = vector.bitcast %arg4 : vector<3x4xf32> to vector<3x2xindex>
    %15 = vector.bitcast %arg2 : vector<f32> to vector<i32>
    %16 = vector.interleave %arg6, %arg6 : vector<2x[8]xf32> -> vector<2x[16]xf32>
    %17 = vector.interleave %arg2, %arg2 : vector<f32> -> vector<2xf32>
    %res1, %res2 = vector.deinterleave %arg6 : vector<2x[8]xf32> -> vector<2x[4]xf32>
    %18 = vector.scalable.extract %arg5[4] : vector<4xf32> from vector<[8]xf32>
    %19 = vector.scalable.insert %arg3, %arg5[8] : vector<4xf32> into vector<[8]xf32>
    return
  }
  func.func @arithmetic(%arg0: f32, %arg1: vector<3xf32>, %arg2: vector<4xf32>, %arg3: vector<3x4xf32>, %arg4: vector<4xi32>, %arg5: vector<[4]xf32>, %arg6: i32) {
    %0 = vector.fma %arg3, %arg3, %arg3 : vector<3x4xf32>
    %1 = vector.reduction <add>, %arg2, %arg0 fastmath<reassoc> : vector<4xf32> into f32
    %2 = vector.reduction <xor>, %arg4 : vector<4xi32> into i32
    %3 = vector.multi_reduction <maximumf>, %arg3, %arg1 [1] : vector<3x4xf32> to vector<3xf32>
    %4 = vector.multi_reduction <mul>, %arg3, %arg0 [0, 1] : vector<3x4xf32> to f32
    %dest, %accumulated_value = vector.scan <add>, %arg3, %arg2 {inclusive = true, reduction_dim = 0 : i64} : vector<3x4xf32>, vector<4xf32>
    %5 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg3, %arg2, %arg1 {a} : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
    %6 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %arg4, %arg4, %arg6 : vector<4xi32>, vector<4xi32> into i32
    %7 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg3, %arg3, %arg1 : vector<3x4xf32>, vector<3x4xf32> into vector<3xf32>
    %8 = vector.outerproduct %arg1, %arg2, %arg3 {kind = #vector.kind<add>} : vector<3xf32>, vector<4xf32>
    %9 = vector.outerproduct %arg1, %arg5 : vector<3xf32>, vector<[4]xf32>
    %10 = vector.outerproduct %arg1, %arg0, %arg1 {kind = #vector.kind<add>} : vector<3xf32>, f32
    return
  }
  func.func @memory(%arg0: index, %arg1: memref<?x8xf32>, %arg2: memref<2xvector<4xf32>>, %arg3: tensor<?x8xf32>, %arg4: vector<4xf32>, %arg5: vector<4xi1>, %arg6: vector<4xi32>, %arg7: memref<2x3x4xf32>) {
    %0 = vector.load %arg1[%arg0, %arg0] {alignment = 16 : i64, nontemporal = true} : memref<?x8xf32>, vector<2x4xf32>
    %1 = vector.load %arg2[%arg0] : memref<2xvector<4xf32>>, vector<4xf32>
    vector.store %arg4, %arg1[%arg0, %arg0] : memref<?x8xf32>, vector<4xf32>
    vector.store %arg4, %arg2[%arg0] : memref<2xvector<4xf32>>, vector<4xf32>
    %2 = vector.maskedload %arg1[%arg0, %arg0], %arg5, %arg4 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %arg1[%arg0, %arg0], %arg5, %arg4 {alignment = 8 : i64} : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
    %3 = vector.expandload %arg1[%arg0, %arg0], %arg5, %arg4 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg1[%arg0, %arg0], %arg5, %arg4 : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
    %4 = vector.gather %arg3[%arg0, %arg0] [%arg6], %arg5, %arg4 : tensor<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.scatter %arg1[%arg0, %arg0] [%arg6], %arg5, %arg4 : memref<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
    %5 = vector.scatter %arg3[%arg0, %arg0] [%arg6], %arg5, %arg4 : tensor<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x8xf32>
    %6 = vector.type_cast %arg7 : memref<2x3x4xf32> to memref<2xvector<3x4xf32>>
    return
  }
  func.func @transfers(%arg0: f32, %arg1: index, %arg2: memref<?x8xf32>, %arg3: memref<?xvector<4xf32>>, %arg4: tensor<?x8xf32>, %arg5: tensor<f32>, %arg6: vector<4xf32>, %arg7: vector<3x[4]xf32>, %arg8: vector<4xi1>, %arg9: vector<[4]x3xi1>) {
    %0 = vector.transfer_read %arg2[%arg1, %arg1], %arg0 : memref<?x8xf32>, vector<4xf32>
    %1 = vector.transfer_read %arg4[%arg1, %arg1], %arg0, %arg8 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : tensor<?x8xf32>, vector<3x4xf32>
    %2 = vector.transfer_read %arg3[%arg1], %arg6 : memref<?xvector<4xf32>>, vector<2x4xf32>
    %3 = vector.transfer_read %arg5[], %arg0 : tensor<f32>, vector<f32>
    vector.transfer_write %arg6, %arg2[%arg1, %arg1], %arg8 {a, in_bounds = [true]} : vector<4xf32>, memref<?x8xf32>
    vector.transfer_write %arg6, %arg3[%arg1] : vector<4xf32>, memref<?xvector<4xf32>>
    %4 = vector.transfer_write %arg7, %arg4[%arg1, %arg1], %arg9 {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : vector<3x[4]xf32>, tensor<?x8xf32>
    return
  }
  func.func @masking(%arg0: f32, %arg1: index, %arg2: memref<?xf32>, %arg3: vector<3xf32>, %arg4: vector<4xf32>, %arg5: vector<3x4xf32>, %arg6: vector<4xi1>, %arg7: vector<3x4xi1>, %arg8: vector<4xi32>) {
    %0 = vector.mask %arg6, %arg4 { vector.transfer_read %arg2[%arg1], %arg0 : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    vector.mask %arg6 { vector.transfer_write %arg4, %arg2[%arg1] : vector<4xf32>, memref<?xf32> } {a} : vector<4xi1>
    %1 = vector.mask %arg6 { vector.reduction <add>, %arg4 : vector<4xf32> into f32 } : vector<4xi1> -> f32
    %2 = vector.mask %arg7 { vector.multi_reduction <add>, %arg5, %arg4 [0] : vector<3x4xf32> to vector<4xf32> } : vector<3x4xi1> -> vector<4xf32>
    %3 = vector.mask %arg7 { vector.outerproduct %arg3, %arg4 : vector<3xf32>, vector<4xf32> } : vector<3x4xi1> -> vector<3x4xf32>
    %4 = vector.mask %arg7 { vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg4, %arg5, %arg3 : vector<4xf32>, vector<3x4xf32> into vector<3xf32> } : vector<3x4xi1> -> vector<3xf32>
    %5 = vector.mask %arg6 { vector.gather %arg2[%arg1] [%arg8], %arg6, %arg4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %6 = vector.mask %arg6, %arg4 { vector.yield %arg4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    vector.mask %arg6 { vector.yield } : vector<4xi1>
    return
  }
}
