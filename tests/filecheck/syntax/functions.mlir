// RUN: ods-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s | filecheck %s

// MLIR looks for no aliases in the attributes of named arguments.
// CHECK:      #map = affine_map<() -> (2)>
// CHECK:      func.func nested @"a b"(%arg0: i1 {ext.a = affine_map<() -> (1)>}, %arg1: i1) -> (i1 {ext.b = #map}) attributes {ext.c} {
// CHECK:      func.func private @declared(i1, f32 {ext.a}) -> (() -> ())
func.func nested @"a b"(%a: i1 {ext.a = affine_map<() -> (1)>}, %b: i1 {}) -> (i1 {ext.b = affine_map<() -> (2)>}) attributes {ext.c} {
  return %a : i1
}
func.func private @declared(i1 loc("x"), f32 {ext.a}) -> (() -> ())

// -----

// CHECK: affine.load %arg0[%arg1 * 2 + symbol(%arg2), %arg1 floordiv 4 - 1]
func.func @subscripts(%m: memref<8x8xf32>, %i: index, %n: index) {
  %0 = affine.load %m[symbol(%n) + 2 * %i, %i floordiv 4 - 1] : memref<8x8xf32>
  return
}

// -----

// The same text means something else when the op goes on below.
// CHECK:      arith.constant 1 : i64
// CHECK-NEXT: arith.constant 1 : i8
%0 = arith.constant 1
%1 = arith.constant 1
  : i8

// -----

// expected-error @below {{custom op 'func.func' expected SSA identifier}}
func.func private @mixed(%a: i1, i1)

// -----

// expected-error @below {{custom op 'func.func' expected non-empty function body}}
func.func @empty() {}

// -----

// expected-error @below {{'sym_name' is an inferred attribute and should not be specified}}
func.func private @twice() attributes {sym_name = "other"}

// -----

// expected-note @below {{previously referenced here}}
%a = arith.constant 1
// expected-error @below {{region entry argument '%a' is already in use}}
func.func @shadow(%a: i1) { return }

// -----

// CHECK: memref.alloc(%c1) : memref<?xf32>
%size = arith.constant 1 : index
%old_spelling = "memref.alloc"(%size) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> memref<?xf32>
