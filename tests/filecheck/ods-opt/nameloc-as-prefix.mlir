// REQUIRES: mlir
// RUN: diff <(ods-opt %s --allow-unregistered-dialect --mlir-use-nameloc-as-prefix | tee %t) \
// RUN:   <(mlir-opt %s --allow-unregistered-dialect --mlir-use-nameloc-as-prefix)
// RUN: diff <(ods-opt %s --allow-unregistered-dialect --mlir-use-nameloc-as-prefix --mlir-print-op-generic) \
// RUN:   <(mlir-opt %s --allow-unregistered-dialect --mlir-use-nameloc-as-prefix --mlir-print-op-generic)
// RUN: filecheck %s < %t

// CHECK: func.func @f(%alpha: i32, %_1x_y: i32, %arg1: index, %arg3: index)
// CHECK: %wide, %wide_1 = arith.mului_extended %one_0, %_1x_y
func.func @f(%a: i32 loc("alpha"), %b: i32 loc("1x y"), %n: index loc("arg1"), %m: index) -> i32 {
  %c = arith.constant 1 : i32 loc("one")
  %d = arith.addi %a, %c : i32 loc("one"("f":1:2))
  %e:2 = arith.mului_extended %d, %b : i32 loc("wide")
  %u:2 = "x.y"() : () -> (i32, i32) loc("pair")
  %f = arith.addi %e#0, %e#1 : i32 loc(fused["p", "q"])
  %g = arith.addi %f, %f : i32 loc(callsite("p" at "q"))
  %h = arith.addi %f, %f : i32 loc("")
  %k = arith.addi %f, %f : i32 loc("x1")
  %k2 = arith.addi %f, %f : i32 loc("x1")
  %r = affine.for %i loc("iv") = 0 to 4 iter_args(%z = %f) -> i32 { affine.yield %z : i32 } loc("loop")
  %t = memref.alloc() : memref<4xf32>
  linalg.generic {indexing_maps=[affine_map<(i)->(i)>], iterator_types=["parallel"]} outs(%t: memref<4xf32>) { ^bb0(%o: f32 loc("elem")): linalg.yield %o : f32 }
  cf.br ^x(%g : i32)
^x(%y: i32 loc("why")):
  return %y : i32
}
