// RUN: ods-opt %s --canonicalize='max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence top-down=false' \
// RUN:   | filecheck %s --check-prefixes=MERGED,PRUNED
// RUN: ods-opt %s --canonicalize=disable-patterns=add_to_sum | filecheck %s --check-prefixes=APART,PRUNED
// RUN: ods-opt %s --canonicalize=enable-patterns=multiply_product,add_to_sum | filecheck %s --check-prefix=MERGED
// RUN: ods-opt %s --canonicalize=enable-patterns=multiply_product | filecheck %s --check-prefix=APART
// RUN: ods-opt %s --canonicalize=region-simplify=disabled | filecheck %s --check-prefixes=MERGED,KEPT
// RUN: ods-opt %s --canonicalize=region-simplify=aggressive 2>&1 | filecheck %s --check-prefix=AGGRESSIVE
// RUN: not ods-opt %s --canonicalize='max-iterations=1 max-num-rewrites=1 test-convergence' 2>&1 \
// RUN:   | filecheck %s --check-prefix=STOPPED
// RUN: ods-opt %s --inline='inlining-threshold=100 op-pipelines=func.func(cse)' | filecheck %s --check-prefixes=APART,SMALL

// AGGRESSIVE: warning: {{.*}} equal blocks are not merged
// STOPPED: error: canonicalization did not converge

// MERGED: arith.addi %arg0, %c3_i32
// APART: arith.addi %arg0, %c1_i32
func.func @large(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.addi %x, %one : i32
  %1 = arith.addi %0, %one : i32
  %2 = arith.addi %1, %one : i32
  return %2 : i32
}

// PRUNED-NOT: no predecessors
// KEPT: no predecessors
func.func @small(%x: i32) -> i32 {
  return %x : i32
^unreachable:
  return %x : i32
}

// SMALL-LABEL: @caller
// SMALL-NEXT: call @large
// SMALL-NOT: call
func.func @caller(%x: i32) -> i32 {
  %0 = call @large(%x) : (i32) -> i32
  %1 = call @small(%0) : (i32) -> i32
  return %1 : i32
}
