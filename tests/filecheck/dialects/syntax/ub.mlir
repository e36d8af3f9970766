// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops() {
    %0 = ub.poison : vector<4xf32>
    ub.unreachable
  ^bb1:  // no predecessors
    return
  }
}
