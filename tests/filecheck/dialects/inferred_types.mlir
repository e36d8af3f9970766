// RUN: ods-opt %s --verify-diagnostics

// SameOperandsAndResultType alone would let a dynamic size stand for a static one.
func.func @f(%m: memref<4xi32>) {
  // expected-error @below {{inferred type(s) 'memref<4xi32>' are incompatible with return type(s) of operation 'memref<?xi32>'}}
  %0 = "memref.assume_alignment"(%m) <{alignment = 4 : i32}> : (memref<4xi32>) -> memref<?xi32>
  return
}
