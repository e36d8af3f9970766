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

// expected-error @+1 {{attribute and type have different types}}
%0 = llvm.mlir.constant(1 : i32) : i64

// -----

// expected-error @+1 {{named and packed structures are not supported}}
llvm.func @f(!llvm.struct<"node", (ptr)>)
