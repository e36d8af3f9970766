// The hand-written syntax of the transform dialect and its extensions.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

!op = !transform.any_op
!size = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @declared(!op {transform.readonly}) -> !op

  transform.named_sequence @is_product(%op: !op {transform.readonly}) -> !op {
    %0:2 = transform.match.structured failures(propagate) %op : (!op) -> (!op, !size) {
    ^bb0(%it: !op):
      transform.match.structured.dim %it[0, -1] {parallel} : !op
      transform.match.structured.dim %it[except(0, 1)] {reduction} : !op
      %sizes = transform.match.structured.dim %it[all] : (!op) -> !size
      %input = transform.match.structured.input %it[0] : (!op) -> !transform.any_value
      transform.match.structured.init %it[all] {projected_permutation} : !op
      %rank = transform.match.structured.rank %it : (!op) -> !size
      transform.match.structured.yield %it, %sizes : !op, !size
    }
    transform.yield %0#0 : !op
  }

  transform.named_sequence @show(%op: !op {transform.readonly}) -> !op {
    transform.print %op {name = "found"} : !op
    transform.yield %op : !op
  }

  transform.named_sequence @matches(%root: !op {transform.consumed}) {
    %updated, %found = transform.foreach_match in %root @is_product -> @show, @show -> @show : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @sizes(%root: !op {transform.readonly}, %n: !size {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %low, %high, %point = transform.structured.multitile_sizes %0 {dimension = 0, target_size = 3} : (!op) -> !size
    %tiles, %chunks = transform.structured.continuous_tile_sizes %0 {dimension = 1, target_size = 9} : (!op) -> !op
    %1 = transform.structured.split %0 after 7 {dimension = 0} : !op
    %2 = transform.structured.split %1 after %point {dimension = 1, multiway} : !op, !size
    %3, %loops:2 = transform.structured.tile_using_for %2 tile_sizes [%n, 0, [4]] interchange = [1, 0] : (!op, !size) -> (!op, !op, !op)
    %4, %forall = transform.structured.tile_using_forall %3 num_threads [2, %n] (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op, !size) -> (!op, !op)
    %5, %packed = transform.structured.tile_using_forall %4 tile_sizes *(%tiles) : (!op, !op) -> (!op, !op)
    %6, %pad, %copy = transform.structured.pad %5 pad_to_multiple_of [%n, 2] {padding_dimensions = [0, 1]} : (!op, !size) -> (!op, !op, !op)
    transform.structured.vectorize %6 vector_sizes [[8], %n] : !op, !size
    transform.yield
  }

  transform.named_sequence @passes(%root: !op {transform.consumed}, %n: !transform.any_param {transform.readonly}) {
    %0 = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false, depth = %n, list = [1, [%n]]} to %root
        : (!op, !transform.any_param, !transform.any_param) -> !op
    %1 = transform.apply_registered_pass "cse" to %0 : (!op) -> !op
    transform.tune.alternatives<"fixed"> selected_region = 1 { transform.yield }, { transform.yield }
    transform.tune.alternatives<"chosen"> selected_region = %n : !transform.any_param { transform.yield }, { transform.yield }
    transform.alternatives %1 : !op {
    ^bb0(%scope: !op):
      transform.yield
    }
    transform.yield
  }
}

transform.sequence failures(propagate) {
^bb0(%root: !op):
  %loop = cast %root : !op to !transform.op<"scf.for">
  sequence %root : !op failures(suppress) {
  ^bb0(%inner: !op):
  }
  %0 = sequence %root, %loop : (!op, !transform.op<"scf.for">) -> !op failures(propagate) attributes {note} {
  ^bb0(%first: !op, %second: !transform.op<"scf.for">):
    yield %first : !op
  }
}

transform.with_pdl_patterns {
^bb0(%root: !op):
  sequence %root : !op failures(propagate) {
  ^bb0(%inner: !op):
  }
}

// The PDL extension makes a handle of pdl's operation.
transform.sequence failures(propagate) {
^bb0(%root: !pdl.operation):
  %0 = transform.structured.match ops{["func.func"]} in %root : (!pdl.operation) -> !pdl.operation
}
