// RUN: ods-opt %s --split-input-file --verify-diagnostics

llvm.func @f(%p: !llvm.ptr, %i: i64) {
  // expected-error @+1 {{expected index 1 indexing a struct to be constant}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{position out of bounds: 2}}
  %0 = llvm.extractvalue %s[1, 2] : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @f(%x: f32) {
  // expected-error @+1 {{position out of bounds: 1}}
  %0 = llvm.insertvalue %x, %x[1] : !llvm.struct<(f32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'less' is an incorrect value of the 'predicate' attribute}}
  %0 = llvm.icmp "less" %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) -> i64 {
  // expected-error @+1 {{mismatching result types}}
  llvm.return %i : i32
}

// -----

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{missing var_callee_type attribute for vararg call}}
  %0 = llvm.call @printf(%p) : (!llvm.ptr) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+2 {{operand type mismatch for operand 0: 'i64' != 'i32'}}
  %wide = llvm.mlir.constant(1 : i64) : i64
  llvm.call @f(%wide) : (i64) -> ()
  llvm.return
}

// -----

// expected-error @+1 {{attribute and type have different float semantics}}
%0 = llvm.mlir.constant(1.0 : f32) : f64

// -----

// expected-error @+1 {{expected integer type}}
%0 = llvm.mlir.constant(1 : i32) : f32

// -----

// expected-error @+1 {{type and attribute have a different number of elements: 3 vs. 2}}
%0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>

// -----

// expected-error @+1 {{expected array type of 2 i8 elements for the string constant}}
%0 = llvm.mlir.constant("ab") : !llvm.array<3 x i8>

// -----

// expected-error @+1 {{struct without a body only allowed in a recursive struct}}
llvm.func @f(!llvm.struct<"a">)

// -----

// expected-error @+1 {{identifier already used for an enclosing struct}}
llvm.func @f(!llvm.struct<"a", (struct<"a", (i32)>)>)

// -----

// expected-error @+1 {{identified type already used with a different body}}
llvm.func @f(!llvm.struct<"a", (i32)>, !llvm.struct<"a", packed (i32)>)

// -----

// expected-error @+1 {{redeclaring defined struct as opaque}}
llvm.func @f(!llvm.struct<"a", (i64)>, !llvm.struct<"a", opaque>)

// -----

// expected-error @+1 {{only identified structs can be opaque}}
llvm.func @f(!llvm.struct<opaque>)

// -----

// expected-error @+1 {{type can only be omitted for string globals}}
llvm.mlir.global @g(1 : i32)

// -----

// expected-error @+1 {{expected function with 0 or 1 result}}
llvm.call @f() : () -> (i32, i32)

// -----

// expected-error @+1 {{attribute 'linkage' occurs more than once}}
llvm.func internal @f() attributes {linkage = #llvm.linkage<weak>}

// -----

// expected-error @+1 {{attribute 'memory_effects' failed to satisfy constraint}}
llvm.func @f() attributes {memory_effects = 1}
