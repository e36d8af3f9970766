// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func @buffers(%n: index, %x: f32, %in: memref<8x8xf32>) -> (index, index, f32, memref<?x?xf32>, memref<?x?xf32, strided<[?, ?], offset: ?>>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc(%c4, %n) {alignment = 64} : memref<?x?xf32>
  %0 = memref.dim %a, %c0 : memref<?x?xf32>
  %1 = memref.dim %a, %c1 : memref<?x?xf32>
  %2 = memref.load %a[%c0, %c0] : memref<?x?xf32>
  %dead = memref.alloc() : memref<4xf32>
  memref.store %x, %dead[%c0] : memref<4xf32>
  memref.dealloc %dead : memref<4xf32>
  memref.copy %in, %in : memref<8x8xf32> to memref<8x8xf32>
  %d = memref.cast %in : memref<8x8xf32> to memref<?x?xf32>
  %s = memref.subview %d[%c1, %n] [%c4, %c4] [%c1, %c1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %m:6 = memref.extract_strided_metadata %d : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  return %0, %1, %2, %a, %s, %m#4 : index, index, f32, memref<?x?xf32>, memref<?x?xf32, strided<[?, ?], offset: ?>>, index
}
// CHECK-LABEL: @buffers(
// CHECK-NEXT:   %c8 = arith.constant 8 : index
// CHECK-NEXT:   %c4 = arith.constant 4 : index
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<4x?xf32>
// CHECK-NEXT:   %cast = memref.cast %alloc : memref<4x?xf32> to memref<?x?xf32>
// CHECK-NEXT:   %0 = memref.load %alloc[%c0, %c0] : memref<4x?xf32>
// CHECK-NEXT:   %subview = memref.subview %arg2[1, %arg0] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1], offset: ?>>
// CHECK-NEXT:   %cast_0 = memref.cast %subview : memref<4x4xf32, strided<[8, 1], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
// CHECK-NEXT:   return %c4, %arg0, %0, %cast, %cast_0, %c8 : index, index, f32, memref<?x?xf32>, memref<?x?xf32, strided<[?, ?], offset: ?>>, index
// CHECK-NEXT: }

// -----

func.func @views(%in: memref<2x3x4xf32>, %bytes: memref<64xi8>, %n: index) -> (memref<2x3x4xf32>, memref<24xf32>, memref<2x3x4xf32>, memref<?xf32>, memref<?xf32, strided<[?], offset: ?>>, memref<?x?xf32>) {
  %c = memref.collapse_shape %in [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %0 = memref.expand_shape %c [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %1 = memref.collapse_shape %c [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %2 = memref.subview %in[0, 0, 0] [2, 3, 4] [1, 1, 1] : memref<2x3x4xf32> to memref<2x3x4xf32>
  %c4 = arith.constant 4 : index
  %3 = memref.view %bytes[%n][%c4] : memref<64xi8> to memref<?xf32>
  %4 = memref.reinterpret_cast %in to offset: [%n], sizes: [%c4], strides: [%c4] : memref<2x3x4xf32> to memref<?xf32, strided<[?], offset: ?>>
  %d = memref.cast %in : memref<2x3x4xf32> to memref<?x?x?xf32>
  %5 = memref.collapse_shape %d [[0, 1], [2]] : memref<?x?x?xf32> into memref<?x?xf32>
  return %0, %1, %2, %3, %4, %5 : memref<2x3x4xf32>, memref<24xf32>, memref<2x3x4xf32>, memref<?xf32>, memref<?xf32, strided<[?], offset: ?>>, memref<?x?xf32>
}
// CHECK-LABEL: @views(
// CHECK-NEXT{LITERAL}:   %collapse_shape = memref.collapse_shape %arg0 [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT:   %view = memref.view %arg1[%arg2][] : memref<64xi8> to memref<4xf32>
// CHECK-NEXT:   %cast = memref.cast %view : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%arg2], sizes: [4], strides: [4] : memref<2x3x4xf32> to memref<4xf32, strided<[4], offset: ?>>
// CHECK-NEXT:   %cast_0 = memref.cast %reinterpret_cast : memref<4xf32, strided<[4], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
// CHECK-NEXT{LITERAL}:   %collapse_shape_1 = memref.collapse_shape %arg0 [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
// CHECK-NEXT:   %cast_2 = memref.cast %collapse_shape_1 : memref<6x4xf32> to memref<?x?xf32>
// CHECK-NEXT:   return %arg0, %collapse_shape, %arg0, %cast, %cast_0, %cast_2 : memref<2x3x4xf32>, memref<24xf32>, memref<2x3x4xf32>, memref<?xf32>, memref<?xf32, strided<[?], offset: ?>>, memref<?x?xf32>
// CHECK-NEXT: }

// -----

func.func private @use(memref<4xf32>)
func.func @scopes(%m: memref<4xf32>, %x: f32, %i: index) {
  memref.alloca_scope {
    memref.store %x, %m[%i] : memref<4xf32>
  }
  memref.alloca_scope {
    %a = memref.alloca() : memref<4xf32>
    func.call @use(%a) : (memref<4xf32>) -> ()
  }
  memref.alloca_scope {
    %a = memref.alloca() : memref<4xf32>
    func.call @use(%a) : (memref<4xf32>) -> ()
  }
  return
}
// CHECK-LABEL: @scopes(
// CHECK-NEXT:   memref.store %arg1, %arg0[%arg2] : memref<4xf32>
// CHECK-NEXT:   memref.alloca_scope  {
// CHECK-NEXT:     %alloca_0 = memref.alloca() : memref<4xf32>
// CHECK-NEXT:     func.call @use(%alloca_0) : (memref<4xf32>) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   %alloca = memref.alloca() : memref<4xf32>
// CHECK-NEXT:   call @use(%alloca) : (memref<4xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
