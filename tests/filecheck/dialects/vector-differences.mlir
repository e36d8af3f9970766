// Where MLIR 22 changes a value, loses an attribute, or prints what it cannot read.
// RUN: ods-opt %s | ods-opt --cse --canonicalize | filecheck %s

// CHECK-LABEL: @sum_with_and_without_a_mask
// CHECK-NEXT: vector.reduction
// CHECK-NEXT: vector.mask %arg0 { vector.reduction
func.func @sum_with_and_without_a_mask(%m: vector<4xi1>, %v: vector<4xf32>) -> (f32, f32) {
  %0 = vector.reduction <add>, %v : vector<4xf32> into f32
  %1 = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @masked_read_after_write
// CHECK: vector.mask %arg0 { vector.transfer_read
func.func @masked_read_after_write(%m: vector<4xi1>, %v: vector<4xf32>, %t: tensor<?xf32>, %i: index, %x: f32) -> vector<4xf32> {
  %0 = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %1 = vector.mask %m { vector.transfer_read %0[%i], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %1 : vector<4xf32>
}

// CHECK-LABEL: @accumulator_of_no_reduction
// CHECK-NEXT: arith.addf %arg1, %arg0
func.func @accumulator_of_no_reduction(%v: vector<4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.multi_reduction <add>, %v, %acc [] : vector<4xf32> to vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @scalable_read
// CHECK: vector.transfer_read
// CHECK-NOT: in_bounds
func.func @scalable_read(%b: memref<4xf32>, %x: f32) -> vector<[4]xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %b[%c0], %x : memref<4xf32>, vector<[4]xf32>
  return %0 : vector<[4]xf32>
}

// CHECK-LABEL: @attributes
// CHECK-NEXT: vector.outerproduct %arg0, %arg1 {note} :
// CHECK-NEXT: vector.outerproduct %arg0, %arg1, %0 {kind = #vector.kind<minnumf>} :
func.func @attributes(%v: vector<4xf32>, %x: f32) -> vector<4xf32> {
  %0 = vector.outerproduct %v, %x {note} : vector<4xf32>, f32
  %1 = vector.outerproduct %v, %x, %0 {kind = #vector.kind<minnumf>} : vector<4xf32>, f32
  return %1 : vector<4xf32>
}

// CHECK-LABEL: @two_results
// CHECK-NEXT: return %arg1, %arg1
func.func @two_results(%m: vector<4xi1>, %x: f32) -> (f32, f32) {
  %0:2 = vector.mask %m { vector.yield %x, %x : f32, f32 } : vector<4xi1> -> (f32, f32)
  return %0#0, %0#1 : f32, f32
}
