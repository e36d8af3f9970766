// RUN: ods-opt %s -I %S/Inputs/text --split-input-file --verify-roundtrip 2> %t.err | filecheck %s
// RUN: filecheck %s --check-prefix=WARNING < %t.err

// WARNING: warning: {{.*}}`loom.parse_dialect_type`

// Text that no mnemonic reads may be any of the dialect's classes.
// CHECK: "loom.spin"() : () -> !loom.ply03
%0 = "loom.spin"() : () -> !loom.ply03

// -----

// CHECK: @aliases(!loom.cloth<affine_map<(d0) -> (d0)>, "!cell", tuple<i17>>, !loom.bolt<tuple<i17>>)
#weave = affine_map<(d0) -> (d0)>
!cell = tuple<i17>
func.func private @aliases(!loom.cloth<#weave, "!cell", !cell>, !loom.bolt<!cell>)

// -----

// CHECK: @spaces(%arg0: !loom.cloth<[4,2],3 x f32>) -> !loom.cloth<[4,2],3 x f32>
func.func @spaces(%a: !loom.cloth<[4,2],3 x f32>) -> !loom.cloth<[4, 2], 3xf32> {
  return %a : !loom.cloth< [4 , 2], 3x f32 >
}

// CHECK: @other_tokens(!loom.cloth<a b>, !loom.cloth<ab>, !loom.cloth<"a b">, !loom.cloth<"a  b">)
func.func private @other_tokens(!loom.cloth<a b>, !loom.cloth<ab>, !loom.cloth<"a b">, !loom.cloth<"a  b">)

// -----

// CHECK: loom.tie <2 left> tight {a = #loom<tied <1> * 2>, b = #loom<tied<1> twice * 2>}
loom.tie <2 left> tight {a = #loom<tied<1>*2>, b = #loom<tied<1> twice * 2>}

// CHECK: @twice(!loom.rug<<"1"> left>, !loom.rug<<"1"> left>)
func.func private @twice(!loom.rug<<"1"> left>, !loom.rug<<"1"> left>)

// -----

// A format may read the type after the attribute.
// CHECK: {loom.a = #loom<sized<3> : i32>, loom.b = #loom.sized<3> : tuple<i1>}
module attributes {loom.a = #loom.sized<3>:i32, loom.b = #loom.sized< 3 > : tuple<i1>} {}

// CHECK: {loom.a = #loom<typed<3> : i32> : i32, loom.b = #loom.typed<3> : tuple<i1> : tuple<i1>}
module attributes {loom.a = #loom.typed<3> : i32, loom.b = #loom.typed<3> : tuple<i1>} {}

// -----

// The project's C++ may attach its interface to a builtin attribute.
// CHECK: "loom.dye"() <{dye = "woad"}>
"loom.dye"() <{dye = "woad"}> : () -> ()
