// Each expansion removes what MLIR's removes, and the program prints the same after ours, after MLIR's, and without.
// REQUIRES: mlir
// RUN: odsc run %s > %t.plain && filecheck %s --match-full-lines < %t.plain
// RUN: ods-opt %s --arith-expand=include-bf16 --memref-expand --expand-strided-metadata --convert-math-to-funcs=convert-ctlz --convert-math-to-libm -o %t.ours
// RUN: not grep -E 'arith\.(ceil|floor|max|min)|bf16 to f32|f32 to bf16|math\.|memref\.(subview|[a-z]*_?(re)?shape)' %t.ours
// RUN: odsc run %t.ours | diff - %t.plain
// RUN: mlir-opt %t.ours --convert-vector-to-scf --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts | mlir-runner --entry-point-result=void --shared-libs "$(llvm-config-22 --libdir)"/libmlir_c_runner_utils.so | diff - %t.plain
// RUN: mlir-opt %s --arith-expand=include-bf16 --memref-expand --expand-strided-metadata --convert-math-to-funcs=convert-ctlz --convert-math-to-libm | odsc run - | diff - %t.plain

func.func private @integers(%a: vector<6xi32>, %b: vector<6xi32>) {
  // CHECK: ( 3, -4, -4, 3, 0, -1073741824 )
  %floor = arith.floordivsi %a, %b : vector<6xi32>
  vector.print %floor : vector<6xi32>
  // CHECK-NEXT: ( 4, -3, -3, 4, 0, -1073741824 )
  %ceil = arith.ceildivsi %a, %b : vector<6xi32>
  vector.print %ceil : vector<6xi32>
  // CHECK-NEXT: ( 4, 2147483645, 1, 1, 0, 1073741824 )
  %unsigned = arith.ceildivui %a, %b : vector<6xi32>
  vector.print %unsigned : vector<6xi32>
  // CHECK-NEXT: ( 7, 2, 7, -2, 0, 2 )
  %maxs = arith.maxsi %a, %b : vector<6xi32>
  vector.print %maxs : vector<6xi32>
  // CHECK-NEXT: ( 2, 2, 7, -7, 0, 2 )
  %minu = arith.minui %a, %b : vector<6xi32>
  vector.print %minu : vector<6xi32>
  // CHECK-NEXT: ( 29, 0, 29, 0, 32, 0 )
  %zeros = math.ctlz %a : vector<6xi32>
  vector.print %zeros : vector<6xi32>
  // CHECK-NEXT: ( 128, 0, -128, 0, 1, 0 )
  %power = math.ipowi %b, %a : vector<6xi32>
  vector.print %power : vector<6xi32>
  // CHECK-NEXT: ( 128, 0.0078125, -128, -0.0078125, 1, 0 )
  %base = arith.sitofp %b : vector<6xi32> to vector<6xf32>
  %real = math.fpowi %base, %a : vector<6xf32>, vector<6xi32>
  vector.print %real : vector<6xf32>
  return
}

func.func private @floats(%x: vector<4xf32>, %y: vector<4xf32>, %half: f16) {
  // CHECK-NEXT: ( 2, 1.00391, nan, nan )
  %maximum = arith.maximumf %x, %y : vector<4xf32>
  vector.print %maximum : vector<4xf32>
  // CHECK-NEXT: ( 1.01172, -3, 4, 5 )
  %minnum = arith.minnumf %x, %y : vector<4xf32>
  vector.print %minnum : vector<4xf32>
  // CHECK-NEXT: ( 1.01562, 1, 4, nan )
  %short = arith.truncf %x : vector<4xf32> to vector<4xbf16>
  %long = arith.extf %short : vector<4xbf16> to vector<4xf32>
  vector.print %long : vector<4xf32>
  // CHECK-NEXT: ( 1.02357, 0.988372, nan, nan )
  %power = math.powf %x, %y : vector<4xf32>
  vector.print %power : vector<4xf32>
  // CHECK-NEXT: 2
  %size = math.absf %half : f16
  %root = math.cbrt %size : f16
  %wide = arith.extf %root : f16 to f32
  vector.print %wide : f32
  return
}

memref.global "private" constant @numbers : memref<24xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]>
memref.global "private" constant @shape : memref<2xi32> = dense<[4, 6]>

func.func private @views(%one: index, %two: index) {
  %numbers = memref.get_global @numbers : memref<24xi32>
  %shape = memref.get_global @shape : memref<2xi32>
  %grid = memref.reshape %numbers(%shape) : (memref<24xi32>, memref<2xi32>) -> memref<?x?xi32>
  %part = memref.subview %grid[%one, %two] [%two, 4] [%two, 1] : memref<?x?xi32> to memref<?x4xi32, strided<[?, 1], offset: ?>>
  %split = memref.expand_shape %part [[0], [1, 2]] output_shape [%two, 2, 2] : memref<?x4xi32, strided<[?, 1], offset: ?>> into memref<?x2x2xi32, strided<[?, 2, 1], offset: ?>>
  // CHECK-NEXT: 23
  %last = memref.load %split[%one, %one, %one] : memref<?x2x2xi32, strided<[?, 2, 1], offset: ?>>
  vector.print %last : i32
  %joined = memref.collapse_shape %split [[0], [1, 2]] : memref<?x2x2xi32, strided<[?, 2, 1], offset: ?>> into memref<?x4xi32, strided<[?, 1], offset: ?>>
  %column = memref.subview %joined[0, %two] [%two, 1] [1, 1] : memref<?x4xi32, strided<[?, 1], offset: ?>> to memref<?xi32, strided<[?], offset: ?>>
  // CHECK-NEXT: ( 10, 2, 12 )
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column : memref<?xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  %layout = vector.from_elements %offset, %size, %stride : vector<3xindex>
  vector.print %layout : vector<3xindex>
  // CHECK-NEXT: 0
  %here = memref.extract_aligned_pointer_as_index %column : memref<?xi32, strided<[?], offset: ?>> -> index
  %there = memref.extract_aligned_pointer_as_index %base : memref<i32> -> index
  %distance = arith.subi %here, %there : index
  vector.print %distance : index
  return
}

func.func @main() {
  %a = arith.constant dense<[7, -7, 7, -7, 0, -2147483648]> : vector<6xi32>
  %b = arith.constant dense<[2, 2, -2, -2, -5, 2]> : vector<6xi32>
  call @integers(%a, %b) : (vector<6xi32>, vector<6xi32>) -> ()
  %x = arith.constant dense<[1.01171875, 1.00390625, 4.0, 0x7FC00000]> : vector<4xf32>
  %y = arith.constant dense<[2.0, -3.0, 0x7FC00000, 5.0]> : vector<4xf32>
  %half = arith.constant -8.0 : f16
  call @floats(%x, %y, %half) : (vector<4xf32>, vector<4xf32>, f16) -> ()
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  call @views(%one, %two) : (index, index) -> ()
  return
}
