// Each of builtin's encodings, and each part that an op can have. It needs --allow-unregistered-dialect.
"any.numbers"() {
  a = true, b = -1 : i4, c = -128 : si8, d = 255 : ui8, e = -1 : i32, f = -9223372036854775808 : i64,
  g = 18446744073709551615 : ui64, h = -2 : index, i = -1 : i65, j = 0 : i128, k = 36893488147419103232 : i200,
  l = 0 : i0, m = 72057594037927936 : i64, n = 16384 : i16,
  o = -0.0 : f16, p = 1.5 : bf16, q = 0x7FC00001 : f32, r = -2.5 : f64, s = 1.0 : f80, t = -3.0 : f128,
  u = 1.5 : f8E4M3FN, v = 1.0 : f4E2M1FN, w = 2.0 : tf32
} : () -> ()
"any.plain"() {
  a = "", b = "nul\00 \FF é", c = "typed" : i32, d, e = [], f = [1, [unit, {x = i8}]], g = @a, h = @a::@"b c"::@d,
  i = affine_map<(d0)[s0] -> (d0 + s0)>, j = affine_set<(d0) : (d0 >= 0)>, k = strided<[?, 1], offset: 4>,
  l = [distinct[0]<>, distinct[1]<>, distinct[0]<>, distinct[2]<3>], m = #ext.thing<"x">, n = #ext<bare> : i8,
  o = array<i1: true, false>, p = array<i16: -1, 2>, q = array<f32: 0.5>, r = array<i64>
} : () -> ()
"any.elements"() {
  a = dense<[[1, -2], [3, 4]]> : tensor<2x2xi32>, b = dense<1.5> : vector<4xf16>, c = dense<> : tensor<0xf32>,
  d = dense<true> : tensor<20xi1>, e = dense<false> : tensor<3xi1>, f = dense<> : tensor<0xi1>,
  g = dense<[true, false, false, true, true, true, false, false, true]> : tensor<9xi1>, h = dense<[1, -2]> : tensor<2xi3>,
  i = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, j = dense<[1, 2]> : tensor<2xindex>,
  k = dense<["a", "b"]> : tensor<2x!ext.string>, l = dense<"all"> : tensor<3x!ext.string>,
  m = sparse<[[0, 1], [1, 1]], [5, 6]> : tensor<2x2xi8>, n = dense<true> : tensor<i1>, o = dense<[1.0, 2.0]> : tensor<2xtf32>,
  p = dense_resource<weights> : tensor<2xi32>, q = dense_resource<declared> : tensor<2xi32>,
  r = dense_resource<odd> : tensor<3xi8>
} : () -> ()
%types:14 = "any.types"() : () -> (
  none, complex<i8>, tuple<>, tuple<i1, tuple<f80>>, (i32) -> (f32, index), !ext.thing<1>, tensor<*xf128>,
  tensor<?x4xbf16>, tensor<f32, "encoding">, vector<2x[4]xf64>, memref<*xi8>, memref<*xi8, 3>, memref<4x?xf32, "space">,
  memref<2xf32, strided<[2]>>)
"any.properties"() <{a = 1 : i8}> {b} : () -> () loc("name"("file":1:2))
"any.properties"() <[1, 2]> : () -> () loc(callsite("a":1:2 to :9 at "b":3:4 to 5:6))
"nodot"() : () -> () loc(fused["a":1:1, "b"])
"any.graph"() ({
  "any.use"(%later#1, %types#0) : (i8, none) -> () loc(fused<"why">["a":70000:300, "b"])
  "any.nested"() ({ "any.use"(%later#0) : (i1) -> () }, {}) : () -> () loc(unknown)
  %later:2 = "any.define"() : () -> (i1, i8)
}) : () -> ()
func.func @branches(%flag: i1 loc(unknown), %n: index loc("argument"), %x: f32) -> f32 attributes {extra} {
  %zero = arith.constant 0 : index
  %buffer = memref.alloc(%n) {alignment = 16} : memref<?x4xf32>
  %view = memref.subview %buffer[%zero, 0] [1, 2] [1, 1] : memref<?x4xf32> to memref<1x2xf32, strided<[4, 1], offset: ?>>
  %sum = scf.for %i = %zero to %n step %n iter_args(%partial = %x) -> f32 {
    %next = arith.addf %partial, %x fastmath<fast> : f32
    scf.yield %next : f32
  }
  cf.br ^second(%sum : f32)
^first:
  return %carried : f32
^second(%carried: f32):
  cf.cond_br %flag, ^first, ^second(%x : f32)
}
{-#
  dialect_resources: {builtin: {odd: "0x01000000010203", weights: "0x100000000100000002000000"}},
  external_resources: {tool: {blob: "0x08000000ABCD", flag: true, text: "words"}}
#-}
