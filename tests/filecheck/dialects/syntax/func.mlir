// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func private @ext(i32 {a.b}, f32) -> (i32 {a.c = 1 : i64})
  func.func @ops(%arg0: f32, %arg1: i32) attributes {no_inline, x} {
    %f = constant @ext : (i32, f32) -> i32
    %0 = call @ext(%arg1, %arg0) {no_inline} : (i32, f32) -> i32
    %1 = call_indirect %f(%0, %arg0) : (i32, f32) -> i32
    return
  }
}
