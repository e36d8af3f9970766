// What a parser implies, or a pattern builds, has the location of the op that it comes from.
// RUN: ods-opt %s --canonicalize --mlir-print-op-generic --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s

// CHECK: "cf.switch"{{.*}}case_values = dense<2>{{.*}} loc("switch")
func.func @simplified_switch(%flag: i32) -> i32 {
  cf.switch %flag : i32, [default: ^same, 1: ^same, 2: ^twice] loc("switch")
^same:
  return %flag : i32
^twice:
  %0 = arith.addi %flag, %flag : i32
  return %0 : i32
}

// CHECK:      "stablehlo.add"{{.*}} loc("{{.*}}locations.mlir":17:8)
// CHECK-NEXT: "stablehlo.return"{{.*}} loc("{{.*}}locations.mlir":17:8)
func.func @applied_op(%x: tensor<4xf32>, %zero: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
