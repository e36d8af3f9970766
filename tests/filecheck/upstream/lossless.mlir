// Where MLIR's own syntax drops part of an op, it is kept here, if need be in generic form.
// REQUIRES: mlir
// RUN: ods-opt -I $MLIR_INCLUDE %s --verify-roundtrip | filecheck %s

func.func @f(%a: i32, %op: !transform.any_op) {
  // CHECK: emitc.expression %arg0 noinline
  %0 = emitc.expression %a noinline : (i32) -> i32 {
    %1 = emitc.unary_minus %a : (i32) -> i32
    emitc.yield %1 : i32
  }
  // CHECK: "emitc.include"() <{include = "a.h"}> {note}
  "emitc.include"() <{include = "a.h"}> {note} : () -> ()
  // CHECK: "pdl.results"({{.*}}) : (!pdl.operation) -> !pdl.value
  %2 = builtin.unrealized_conversion_cast to !pdl.operation
  %3 = "pdl.results"(%2) : (!pdl.operation) -> !pdl.value
  // CHECK: "transform.structured.multitile_sizes"
  %4:3 = "transform.structured.multitile_sizes"(%op) <{dimension = 0, target_size = 2}>
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.op<"a.b">)
  return
}
