// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops(%arg0: i1, %arg1: f32, %arg2: i32) {
    cf.assert %arg0, "say \22no\22"
    cf.switch %arg2 : i32, [
      default: ^bb1(%arg1 : f32),
      4294967292: ^bb1(%arg1 : f32),
      5: ^bb2
    ] {a}
  ^bb1(%0: f32):  // 3 preds: ^bb0, ^bb0, ^bb3
    cf.switch %arg2 : i32, [
      default: ^bb2]
  ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb2
    cf.cond_br %arg0 weights([1, 2]), ^bb2, ^bb3
  ^bb3:  // pred: ^bb2
    cf.br ^bb1(%arg1 : f32)
  ^bb4:  // no predecessors
    return
  }
}
