// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

// CHECK-LABEL: @constants
// CHECK-DAG: %[[SPLAT:.*]] = arith.constant dense<7> : vector<2x[4]xi32>
// CHECK-DAG: %[[ROW:.*]] = arith.constant dense<[3, 4]> : vector<2xi32>
// CHECK-DAG: %[[SET:.*]] = arith.constant dense<{{\[}}[1, 7], [3, 4]]> : vector<2x2xi32>
// CHECK-DAG: %[[FLAT:.*]] = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
// CHECK-DAG: %[[COLUMN:.*]] = arith.constant dense<{{\[}}[2], [4]]> : vector<2x1xi32>
// CHECK-DAG: %[[PICKED:.*]] = arith.constant dense<[4, 3, 4]> : vector<3xi32>
// CHECK-DAG: %[[PAIR:.*]] = arith.constant dense<[7, 8]> : vector<2xi32>
// CHECK: return %[[SPLAT]], %[[ROW]], %[[SET]], %[[FLAT]], %[[COLUMN]], %[[PICKED]], %[[PAIR]]
func.func @constants() -> (vector<2x[4]xi32>, vector<2xi32>, vector<2x2xi32>, vector<4xi32>, vector<2x1xi32>, vector<3xi32>, vector<2xi32>) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : i32
  %c8 = arith.constant 8 : i32
  %m = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %0 = vector.broadcast %c7 : i32 to vector<2x[4]xi32>
  %1 = vector.extract %m[%c1] : vector<2xi32> from vector<2x2xi32>
  %2 = vector.insert %c7, %m[0, %c1] : i32 into vector<2x2xi32>
  %3 = vector.shape_cast %m : vector<2x2xi32> to vector<4xi32>
  %4 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x2xi32> to vector<2x1xi32>
  %5 = vector.shuffle %3, %1 [3, 4, 5] : vector<4xi32>, vector<2xi32>
  %6 = vector.from_elements %c7, %c8 : vector<2xi32>
  return %0, %1, %2, %3, %4, %5, %6 : vector<2x[4]xi32>, vector<2xi32>, vector<2x2xi32>, vector<4xi32>, vector<2x1xi32>, vector<3xi32>, vector<2xi32>
}

// -----

// CHECK-LABEL: @nothing_changes
// CHECK-NEXT: return %arg0 :
func.func @nothing_changes(%m: vector<2x3xf32>, %other: vector<2x3xf32>) -> vector<2x3xf32> {
  %0 = vector.broadcast %m : vector<2x3xf32> to vector<2x3xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %2 = vector.transpose %1, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %3 = vector.shape_cast %2 : vector<2x3xf32> to vector<6xf32>
  %4 = vector.shape_cast %3 : vector<6xf32> to vector<2x3xf32>
  %5 = vector.bitcast %4 : vector<2x3xf32> to vector<2x6xi16>
  %6 = vector.bitcast %5 : vector<2x6xi16> to vector<2x3xf32>
  %7 = vector.shuffle %other, %6 [2, 3] : vector<2x3xf32>, vector<2x3xf32>
  %8 = vector.extract_strided_slice %7 {offsets = [0], sizes = [2], strides = [1]} : vector<2x3xf32> to vector<2x3xf32>
  %9 = vector.insert_strided_slice %8, %other {offsets = [0, 0], strides = [1, 1]} : vector<2x3xf32> into vector<2x3xf32>
  %10:6 = vector.to_elements %9 : vector<2x3xf32>
  %11 = vector.from_elements %10#0, %10#1, %10#2, %10#3, %10#4, %10#5 : vector<2x3xf32>
  return %11 : vector<2x3xf32>
}

// -----

// CHECK-LABEL: @lanes
// CHECK-DAG: %[[POISON:.*]] = ub.poison : f32
// CHECK-DAG: %[[OLD:.*]] = vector.extract %arg0[0, 2] : f32
// CHECK-DAG: %[[NEW:.*]] = vector.extract %arg1[2] : f32
// CHECK-DAG: %[[SPREAD:.*]] = vector.extract %arg1[1] : f32
// CHECK: return %[[OLD]], %[[NEW]], %[[SPREAD]], %arg2, %[[POISON]]
func.func @lanes(%m: vector<2x3xf32>, %v: vector<3xf32>, %x: f32, %y: f32) -> (f32, f32, f32, f32, f32) {
  %set = vector.insert %v, %m[1] : vector<3xf32> into vector<2x3xf32>
  %row = vector.extract %set[0] : vector<3xf32> from vector<2x3xf32>
  %0 = vector.extract %row[2] : f32 from vector<3xf32>
  %1 = vector.extract %set[1, 2] : f32 from vector<2x3xf32>
  %rows = vector.broadcast %v : vector<3xf32> to vector<2x3xf32>
  %2 = vector.extract %rows[0, 1] : f32 from vector<2x3xf32>
  %pair = vector.from_elements %y, %x : vector<2xf32>
  %3 = vector.extract %pair[1] : f32 from vector<2xf32>
  %4 = vector.extract %v[-1] : f32 from vector<3xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// -----

// CHECK-LABEL: @one_scalar
// CHECK-NEXT: %[[ALL:.*]] = vector.broadcast %arg0 : f32 to vector<6xf32>
// CHECK-NEXT: return %[[ALL]]
func.func @one_scalar(%x: f32) -> vector<6xf32> {
  %0 = vector.from_elements %x, %x : vector<2xf32>
  %1 = vector.broadcast %0 : vector<2xf32> to vector<3x2xf32>
  %2 = vector.transpose %1, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %3 = vector.shape_cast %2 : vector<2x3xf32> to vector<6xf32>
  return %3 : vector<6xf32>
}

// -----

// CHECK-LABEL: @masks
// CHECK-DAG: %[[NONE:.*]] = arith.constant dense<false> : vector<2x[4]xi1>
// CHECK-DAG: %[[SOME:.*]] = vector.constant_mask [2, 3] : vector<2x4xi1>
// CHECK-DAG: %[[UNKNOWN:.*]] = vector.create_mask %{{.*}} : vector<[4]xi1>
// CHECK: return %[[SOME]], %[[NONE]], %[[UNKNOWN]]
func.func @masks() -> (vector<2x4xi1>, vector<2x[4]xi1>, vector<[4]xi1>) {
  %below = arith.constant -1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %0 = vector.create_mask %c9, %c3 : vector<2x4xi1>
  %1 = vector.create_mask %c3, %below : vector<2x[4]xi1>
  %2 = vector.create_mask %c9 : vector<[4]xi1>
  return %0, %1, %2 : vector<2x4xi1>, vector<2x[4]xi1>, vector<[4]xi1>
}

// -----

// CHECK-LABEL: @uniform_masks
// CHECK-NEXT: %[[LOADED:.*]] = vector.load %arg0[%arg1] : memref<8xf32>
// CHECK-NEXT: vector.store %arg2, %arg0[%arg1] : memref<8xf32>
// CHECK-NEXT: %[[SUM:.*]] = vector.reduction <add>, %arg2
// CHECK-NEXT: %[[CHOSEN:.*]] = arith.select %arg4, %[[LOADED]], %arg2
// CHECK-NEXT: return %[[CHOSEN]], %arg2, %[[SUM]]
func.func @uniform_masks(%static: memref<8xf32>, %i: index, %v: vector<4xf32>, %d: vector<4xi32>, %m: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>, f32) {
  %b = memref.cast %static : memref<8xf32> to memref<?xf32>
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  %0 = vector.maskedload %b[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.gather %b[%i][%d], %none, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %2 = vector.expandload %b[%i], %none, %1 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %b[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %b[%i][%d], %none, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %3 = vector.mask %all { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %4 = vector.mask %m { vector.yield %0 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %5 = vector.mask %m, %v { vector.yield %4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %5, %2, %3 : vector<4xf32>, vector<4xf32>, f32
}

// -----

// CHECK-LABEL: @in_bounds
// CHECK: vector.transfer_read %arg0[{{.*}} {in_bounds = [true, false]} : memref<4x8xf32>
// CHECK: vector.transfer_write {{.*}} {in_bounds = [true, true]} : vector<2x4xf32>, memref<4x8xf32>
func.func @in_bounds(%static: memref<4x8xf32>, %x: f32) {
  %b = memref.cast %static : memref<4x8xf32> to memref<?x?xf32>
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %0 = vector.transfer_read %b[%c2, %c5], %x : memref<?x?xf32>, vector<2x4xf32>
  %unused = vector.transfer_read %b[%c5, %c5], %x : memref<?x?xf32>, vector<2x4xf32>
  vector.transfer_write %0, %b[%c2, %c2] : vector<2x4xf32>, memref<?x?xf32>
  return
}

// -----

// CHECK-LABEL: @tensors
// CHECK-NEXT: %[[LAST:.*]] = vector.transfer_write %arg3, %arg0[%arg1]
// CHECK-NEXT: return %[[LAST]], %arg3, %arg0
func.func @tensors(%t: tensor<?xf32>, %i: index, %v: vector<4xf32>, %w: vector<4xf32>, %x: f32) -> (tensor<?xf32>, vector<4xf32>, tensor<?xf32>) {
  %0 = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_write %w, %0[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = vector.transfer_read %1[%i], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %3 = vector.transfer_read %t[%i], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %4 = vector.transfer_write %3, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  return %1, %2, %4 : tensor<?xf32>, vector<4xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @reductions
// CHECK-NEXT: %[[LANE:.*]] = vector.extract %arg0[0] : f32
// CHECK-NEXT: arith.mulf %[[LANE]], %arg1 fastmath<nnan> : f32
// CHECK-NEXT: %[[FLAT:.*]] = vector.shape_cast %arg2 : vector<1x4xi32> to vector<4xi32>
// CHECK-NEXT: %[[MAX:.*]] = arith.maxsi %arg3, %[[FLAT]]
// CHECK-NEXT: return %{{.*}}, %[[MAX]], %arg3
func.func @reductions(%v: vector<1xf32>, %x: f32, %m: vector<1x4xi32>, %n: vector<4xi32>) -> (f32, vector<4xi32>, vector<4xi32>) {
  %zero = arith.constant dense<0> : vector<4xi32>
  %0 = vector.reduction <mul>, %v, %x fastmath<nnan> : vector<1xf32> into f32
  %1 = vector.multi_reduction <maxsi>, %m, %n [0] : vector<1x4xi32> to vector<4xi32>
  %2 = vector.multi_reduction <add>, %n, %zero [] : vector<4xi32> to vector<4xi32>
  return %0, %1, %2 : f32, vector<4xi32>, vector<4xi32>
}
