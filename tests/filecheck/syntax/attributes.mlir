// RUN: ods-opt --allow-unregistered-dialect --split-input-file --mlir-print-local-scope %s | filecheck %s

// CHECK: {a = 1 : i64, b = -1 : i8, c = 255 : ui8, d = true, e = 16 : index, f = [1, 1 : i32, 2.000000e+00]}
"test.integers"() {f = [1, 1 : i32, 2.0], a = 1, b = 255 : i8, c = 255 : ui8, d = 1 : i1, e = 0x10 : index} : () -> ()

// -----

// CHECK: {a = 1.000000e-01 : f32, b = 3.14159274 : f32, c = 0x4996B438 : f32, d = 0x7FC00001 : f32, e = -0.000000e+00 : f64}
"test.floats"() {a = 0.1 : f32, b = 3.14159265 : f32, c = 1234567.0 : f32, d = 0x7fc00001 : f32, e = -0.0} : () -> ()

// -----

// CHECK: {a = 5.877470e-39 : f8E8M0FNU, b = 0.000000e+00 : f8E4M3FNUZ, c = 0x7F : f8E4M3FN, d = 6.000000e+00 : f4E2M1FN}
"test.nearest"() {a = -0.0 : f8E8M0FNU, b = -0.0 : f8E4M3FNUZ, c = 1000.0 : f8E4M3FN, d = 1000.0 : f4E2M1FN} : () -> ()

// -----

// mlir-opt prints 1.000000e-01 here, and then reads that as another number.
// CHECK: {a = 0x3FFB999999999999999999999999999A : f128}
"test.wide"() {a = 0x3FFB999999999999999999999999999A : f128} : () -> ()

// -----

// CHECK: {flag, "not bare" = "tab\09 \22quote\22 \\ \C3\A9 \FF" : i32, symbol = @a::@"b c"}
"test.text"() {"not bare" = "tab\t \"quote\" \\ é \ff" : i32, symbol = @"a"::@"b c", "flag" = unit} : () -> ()

// -----

// CHECK: {a = affine_map<(d0, d1)[s0] -> (d0 + d1 + 2, d0 mod 4, -(d1 * s0))>, b = affine_set<(d0) : (-d0 + 4 >= 0, d0 - 1 == 0)>}
"test.affine"() {a = affine_map<(i, j)[n] -> (2 + j + i, i - (i floordiv 4) * 4, -(n * j))>, b = affine_set<(i) : (i <= 4, i == 1)>} : () -> ()

// -----

// The least integer cannot be written as a subtraction.
// CHECK: affine_map<(d0, d1) -> (d0 + d1 * -9223372036854775808, d0 + -9223372036854775808)>
"test.least"() {a = affine_map<(i, j) -> (i + j * -9223372036854775808, i - 9223372036854775807 - 1)>} : () -> ()

// -----

// CHECK: {a = dense<7> : tensor<2x2xi8>, b = dense<{{\[\[}}1, 2], [3, -1]]> : vector<2x2xi4>, c = dense<[true, false, true]> : tensor<3xi1>}
"test.dense"() {a = dense<[[7, 7], [7, 7]]> : tensor<2x2xi8>, b = dense<"0x0102030F"> : vector<2x2xi4>, c = dense<"0x05"> : tensor<3xi1>} : () -> ()

// -----

// CHECK: {a = dense<(1.000000e+00,-2.000000e+00)> : tensor<complex<f16>>, b = dense<["x", "y"]> : tensor<2x!ext.s>, c = dense<> : tensor<2x0xf32>}
"test.dense"() {a = dense<(1.0, -2.0)> : tensor<complex<f16>>, b = dense<["x", "y"]> : tensor<2x!ext.s>, c = dense<[[], []]> : tensor<2x0xf32>} : () -> ()

// -----

// CHECK: {a = sparse<{{\[\[}}0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, b = sparse<> : tensor<2xf32>, c = array<f32: 1.500000e+00>, d = array<i1>}
"test.sparse"() {a = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, b = sparse<> : tensor<2xf32>, c = array<f32: 1.5>, d = array<i1>} : () -> ()

// -----

// CHECK: {a = [distinct[0]<1 : i64>, distinct[1]<>, distinct[0]<1 : i64>], b = #ext.thing<{1}> : i32}
"test.others"() {a = [distinct[7]<1>, distinct[3]<>, distinct[7]<1>], b = #ext.thing<{1}> : i32} : () -> ()
