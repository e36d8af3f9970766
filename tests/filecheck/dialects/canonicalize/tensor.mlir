// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func @constants() -> (tensor<2xi32>, tensor<3xi32>, i32, tensor<4xi32>, tensor<2xi32>, complex<f32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i32
  %six = arith.constant 6 : i32
  %grid = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %numbers = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %0 = tensor.from_elements %five, %six : tensor<2xi32>
  %1 = tensor.splat %six : tensor<3xi32>
  %2 = tensor.extract %grid[%c1, %c0] : tensor<2x2xi32>
  %3 = tensor.collapse_shape %grid [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  %4 = tensor.extract_slice %1[1] [2] [1] : tensor<3xi32> to tensor<2xi32>
  %5 = tensor.extract %numbers[%c1] : tensor<2xcomplex<f32>>
  %6 = tensor.rank %grid : tensor<2x2xi32>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<2xi32>, tensor<3xi32>, i32, tensor<4xi32>, tensor<2xi32>, complex<f32>, index
}
// CHECK-LABEL: @constants(
// CHECK-DAG: %[[A:.*]] = arith.constant dense<[5, 6]> : tensor<2xi32>
// CHECK-DAG: %[[B:.*]] = arith.constant dense<6> : tensor<3xi32>
// CHECK-DAG: %[[C:.*]] = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
// CHECK-DAG: %[[D:.*]] = arith.constant dense<6> : tensor<2xi32>
// CHECK-DAG: %[[E:.*]] = complex.constant [3.000000e+00 : f32, 4.000000e+00 : f32]
// CHECK: return %[[A]], %[[B]], %c3_i32, %[[C]], %[[D]], %[[E]], %c2 :

// -----

func.func @sizes(%n: index, %m: index, %t: tensor<?x?xf32>, %x: f32, %shape: tensor<2xi32>) -> (index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%n) : tensor<7x?xf32>
  %0 = tensor.dim %empty, %c0 : tensor<7x?xf32>
  %1 = tensor.dim %empty, %c1 : tensor<7x?xf32>
  %column = tensor.extract_slice %t[0, 0] [%m, 1] [1, 1] : tensor<?x?xf32> to tensor<?x1xf32>
  %2 = tensor.dim %column, %c0 : tensor<?x1xf32>
  %changed = tensor.insert %x into %t[%n, %m] : tensor<?x?xf32>
  %3 = tensor.dim %changed, %c1 : tensor<?x?xf32>
  %any = tensor.cast %empty : tensor<7x?xf32> to tensor<*xf32>
  %4 = tensor.dim %any, %c1 : tensor<*xf32>
  %reshaped = tensor.reshape %column(%shape) : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %5 = tensor.dim %reshaped, %c1 : tensor<?x?xf32>
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}
// CHECK-LABEL: @sizes(
// CHECK: %dim = tensor.dim %arg2, %c1
// CHECK-NEXT: %extracted = tensor.extract %arg4[%c1]
// CHECK-NEXT: %0 = arith.index_cast %extracted
// CHECK-NEXT: return %c7, %arg0, %arg1, %dim, %arg0, %0

// -----

func.func @elements(%i: index, %j: index, %x: f32, %y: f32, %t: tensor<4xf32>) -> (f32, f32, f32, index, f32) {
  %c1 = arith.constant 1 : index
  %pair = tensor.from_elements %x, %y : tensor<2xf32>
  %0 = tensor.extract %pair[%c1] : tensor<2xf32>
  %changed = tensor.insert %x into %t[%c1] : tensor<4xf32>
  %1 = tensor.extract %changed[%c1] : tensor<4xf32>
  %2 = tensor.extract %changed[%j] : tensor<4xf32>
  %squares = tensor.generate %j {
  ^bb0(%k: index):
    %square = arith.muli %k, %k : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %3 = tensor.extract %squares[%i] : tensor<?xindex>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %4 = tensor.extract %vague[%i] : tensor<?xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, index, f32
}
// CHECK-LABEL: @elements(
// CHECK: %extracted = tensor.extract %inserted[%arg1]
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0
// CHECK-NEXT: %extracted_0 = tensor.extract %arg4[%arg0]
// CHECK-NEXT: return %arg3, %arg2, %extracted, %0, %extracted_0

// -----

func.func @casts(%t: tensor<?x?xf32>, %u: tensor<4x?xi32>) -> (tensor<4x8xf32>, tensor<?x?xf32>, tensor<4x?xui32>) {
  %0 = tensor.cast %t : tensor<?x?xf32> to tensor<4x?xf32>
  %1 = tensor.cast %0 : tensor<4x?xf32> to tensor<4x8xf32>
  %2 = tensor.cast %0 : tensor<4x?xf32> to tensor<?x?xf32>
  %3 = tensor.bitcast %u : tensor<4x?xi32> to tensor<4x?xf32>
  %4 = tensor.bitcast %3 : tensor<4x?xf32> to tensor<4x?xui32>
  return %1, %2, %4 : tensor<4x8xf32>, tensor<?x?xf32>, tensor<4x?xui32>
}
// The cast back keeps the one before it, which asserts a size.
// CHECK-LABEL: @casts(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?x?xf32> to tensor<4x?xf32>
// CHECK-NEXT: tensor.cast %arg0 : tensor<?x?xf32> to tensor<4x8xf32>
// CHECK-NEXT: tensor.cast %cast : tensor<4x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: tensor.bitcast %arg1 : tensor<4x?xi32> to tensor<4x?xui32>

// -----

func.func @static_shapes(%n: index, %x: f32, %t: tensor<4xf32>) -> (tensor<?x?xf32>, tensor<5xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %0 = tensor.empty(%c2, %n) : tensor<?x?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %1 = tensor.cast %empty : tensor<?xf32> to tensor<5xf32>
  %2 = tensor.generate %c2 {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %3 = tensor.pad %vague low[%c2] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %4 = tensor.concat dim(0) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %0, %1, %2, %3, %4 : tensor<?x?xf32>, tensor<5xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: @static_shapes(
// CHECK: tensor.empty(%arg0) : tensor<2x?xf32>
// CHECK: tensor.empty() : tensor<5xf32>
// CHECK: } : tensor<2xf32>
// CHECK: tensor.pad %arg2 low[2] high[1]
// CHECK: } : tensor<4xf32> to tensor<7xf32>
// CHECK: tensor.concat dim(0) %arg2, %arg2 : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>

// -----

func.func @slices(%i: index, %t: tensor<8x8xf32>, %part: tensor<?xf32>) -> (tensor<?xf32>, tensor<8x8xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %vague = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %0 = tensor.extract_slice %vague[%i, %c2] [1, %c2] [1, %c2] : tensor<?x?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %part into %t[%c2, %i] [%c2, 1] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  %2 = tensor.extract_slice %t[0, 0] [1, %c9] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<8x8xf32>, tensor<?xf32>
}
// CHECK-LABEL: @slices(
// CHECK: tensor.extract_slice %arg1[%arg0, 2] [1, 2] [1, 2] : tensor<8x8xf32> to tensor<2xf32>
// CHECK: %[[PART:.*]] = tensor.cast %arg2 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: tensor.insert_slice %[[PART]] into %arg1[2, %arg0] [2, 1] [1, 1]
// CHECK-NEXT: tensor.extract_slice %arg1[0, 0] [1, %c9] [1, 1]

// -----

func.func @idle_slices(%i: index, %t: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>, %u: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>) {
  %0 = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  %1 = tensor.insert_slice %u into %t[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
  %first = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %2 = tensor.extract_slice %first[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %3 = tensor.insert_slice %b into %first[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %part = tensor.extract_slice %t[%i] [2] [3] : tensor<8xf32> to tensor<2xf32>
  %4 = tensor.insert_slice %part into %t[%i] [2] [3] : tensor<2xf32> into tensor<8xf32>
  return %0, %1, %2, %3, %4 : tensor<8xf32>, tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: @idle_slices(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg3 into %arg1[%arg0] [2] [1]
// CHECK-NEXT: return %arg1, %arg4, %arg2, %inserted_slice, %arg1

// -----

func.func @parallel(%n: index, %t: tensor<8xf32>, %part: tensor<?xf32>) -> tensor<8xf32> {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) in (%n) shared_outs(%out = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}
// CHECK-LABEL: @parallel(
// CHECK: %cast = tensor.cast %arg2 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: scf.forall.in_parallel
// CHECK-NEXT: tensor.parallel_insert_slice %cast into %arg4[%arg3] [2] [1]

// -----

func.func @reshapes(%n: index, %t: tensor<?x6xf32>, %s: tensor<2x3x4xf32>, %d: tensor<?x?xf32>, %x: f32) -> (tensor<?x6xf32>, tensor<24xf32>, tensor<?x4xf32>, tensor<?x?xf32>, tensor<2x2xf32>) {
  %split = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %0 = tensor.collapse_shape %split [[0], [1, 2]] : tensor<?x2x3xf32> into tensor<?x6xf32>
  %half = tensor.collapse_shape %s [[0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  %1 = tensor.collapse_shape %half [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %vague = tensor.cast %s : tensor<2x3x4xf32> to tensor<?x3x4xf32>
  %2 = tensor.collapse_shape %vague [[0, 1], [2]] : tensor<?x3x4xf32> into tensor<?x4xf32>
  %flat = tensor.collapse_shape %d [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %3 = tensor.expand_shape %flat [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  %splat = tensor.splat %x : tensor<4xf32>
  %4 = tensor.expand_shape %splat [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %0, %1, %2, %3, %4 : tensor<?x6xf32>, tensor<24xf32>, tensor<?x4xf32>, tensor<?x?xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: @reshapes(
// CHECK-NEXT: tensor.collapse_shape %arg2 {{.*}} : tensor<2x3x4xf32> into tensor<24xf32>
// CHECK-NEXT: tensor.collapse_shape %arg2 {{.*}} : tensor<2x3x4xf32> into tensor<6x4xf32>
// CHECK: tensor.collapse_shape %arg3
// CHECK-NEXT: tensor.expand_shape
// CHECK: return %arg1,

// -----

func.func @idle(%t: tensor<4xf32>, %d: tensor<?x?xf32>, %x: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %2 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %rows = tensor.dim %d, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %d, %c1 : tensor<?x?xf32>
  %shape = tensor.from_elements %rows, %columns : tensor<2xindex>
  %3 = tensor.reshape %d(%shape) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %0, %1, %2, %3 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?x?xf32>
}
// CHECK-LABEL: @idle(
// CHECK-NEXT: %padded = tensor.pad %arg0 nofold
// CHECK: return %arg0, %arg0, %padded, %arg1

// -----

func.func @opposite_reshapes(%n: index, %s: tensor<2x3x4xf32>, %d: tensor<?x12xf32>) -> (tensor<6x4xf32>, tensor<2x3x2x2xf32>, tensor<4x6xf32>, tensor<?x3x4xf32>) {
  %flat = tensor.collapse_shape %s [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %1 = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : tensor<24xf32> into tensor<2x3x2x2xf32>
  %2 = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %line = tensor.collapse_shape %d [[0, 1]] : tensor<?x12xf32> into tensor<?xf32>
  %3 = tensor.expand_shape %line [[0, 1, 2]] output_shape [%n, 3, 4] : tensor<?xf32> into tensor<?x3x4xf32>
  return %0, %1, %2, %3 : tensor<6x4xf32>, tensor<2x3x2x2xf32>, tensor<4x6xf32>, tensor<?x3x4xf32>
}
// CHECK-LABEL: @opposite_reshapes(
// CHECK: tensor.collapse_shape %arg1 {{\[}}[0, 1], [2]] :
// CHECK-NEXT: tensor.expand_shape %arg1 {{\[}}[0], [1], [2, 3]] output_shape [2, 3, 2, 2]
// CHECK-NEXT: tensor.expand_shape %collapsed {{\[}}[0, 1]] output_shape [4, 6]

// -----

func.func @later_casts(%n: index, %t: tensor<?xf32>, %x: f32) -> (tensor<3xf32>, tensor<5xf32>, tensor<1xcomplex<i8>>) {
  %part = tensor.extract_slice %t[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.cast %part : tensor<?xf32> to tensor<3xf32>
  %1 = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<5xf32>
  %z = complex.constant [1 : i8, -2 : i8] : complex<i8>
  %2 = tensor.from_elements %z : tensor<1xcomplex<i8>>
  return %0, %1, %2 : tensor<3xf32>, tensor<5xf32>, tensor<1xcomplex<i8>>
}
// CHECK-LABEL: @later_casts(
// CHECK-NEXT: arith.constant dense<(1,-2)> : tensor<1xcomplex<i8>>
// CHECK-NEXT: tensor.extract_slice %arg1[1] [3] [1]
// CHECK-NEXT: tensor.cast %arg1 : tensor<?xf32> to tensor<5xf32>

// CHECK-LABEL: @opposite_reshapes_of_dynamic_sizes
// CHECK-NEXT: tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
// CHECK-NEXT: tensor.collapse_shape %arg1 {{\[\[}}0], [1], [2, 3]] : tensor<?x4x?x2xf32> into tensor<?x4x?xf32>
// CHECK-NEXT: return
func.func @opposite_reshapes_of_dynamic_sizes(%a: tensor<?x?x?xf32>, %b: tensor<?x4x?x2xf32>, %l: index, %m: index, %n: index) -> (tensor<?x?xf32>, tensor<?x4x?xf32>) {
  %0 = tensor.expand_shape %a [[0], [1, 2], [3]] output_shape [%l, %m, 2, %n] : tensor<?x?x?xf32> into tensor<?x?x2x?xf32>
  %1 = tensor.collapse_shape %0 [[0], [1, 2, 3]] : tensor<?x?x2x?xf32> into tensor<?x?xf32>
  %2 = tensor.collapse_shape %b [[0, 1], [2, 3]] : tensor<?x4x?x2xf32> into tensor<?x?xf32>
  %3 = tensor.expand_shape %2 [[0, 1], [2]] output_shape [%m, 4, %n] : tensor<?x?xf32> into tensor<?x4x?xf32>
  return %1, %3 : tensor<?x?xf32>, tensor<?x4x?xf32>
}
