// The hand-written syntax of pdl and pdl_interp.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

// MLIR infers results only for the ops of a dialect that it has loaded.
arith.constant 0 : i8

pdl.pattern @swap : benefit(2) {
  %type = type
  %types = types : [i1, f32]
  %left = operand : %type
  %rest = operands
  %value = attribute
  %op = operation "toy.pair"(%left, %rest : !pdl.value, !pdl.range<value>) {"a b" = %value, "c" = %value} -> (%type, %types : !pdl.type, !pdl.range<type>)
  %all = results of %op
  %second = results 1 of %op -> !pdl.range<value>
  %user = operation(%all, %second : !pdl.range<value>, !pdl.range<value>)
  rewrite %user {
    %joined = range %left, %rest : !pdl.value, !pdl.range<value>
    %empty = range : !pdl.range<type>
    replace %op with (%joined : !pdl.range<value>)
  }
}

pdl_interp.func @matcher(%root: !pdl.operation) attributes {note} {
  %results = pdl_interp.get_results of %root : !pdl.range<value>
  %result = pdl_interp.get_result 0 of %root
  %types = pdl_interp.get_value_type of %results : !pdl.range<type>
  %type = pdl_interp.get_value_type of %result : !pdl.type
  %value = pdl_interp.create_attribute 1 : i8
  %joined = pdl_interp.create_range %type, %types : !pdl.type, !pdl.range<type>
  %empty = pdl_interp.create_range : !pdl.range<value>
  %bare = pdl_interp.create_operation "toy.bare"
  %inferred = pdl_interp.create_operation "arith.addi"(%result : !pdl.value) {"k" = %value} -> <inferred>
  %typed = pdl_interp.create_operation "toy.typed" -> (%type, %joined : !pdl.type, !pdl.range<type>)
  %users = pdl_interp.get_users of %result : !pdl.value
  pdl_interp.foreach %user : !pdl.operation in %users {
    pdl_interp.continue
  } {note} -> ^done
^done:
  pdl_interp.finalize
}
