// RUN: not ods-opt %s --defs %S/Inputs/text/Loom.td --split-input-file 2>&1 | filecheck %s

// CHECK: error: undefined symbol alias id 'cell'
func.func private @f(!loom.cloth<!cell>)

// -----

// CHECK: error: the hook `loom.ClothType.parse` is not implemented
// CHECK: note: a body with `distinct` in it cannot be kept as text
#id = distinct[4]<>
func.func private @f(!loom.cloth<#id>)

// -----

// CHECK: error: {{.*}}expected 'tight' (the hook `loom.KnotAttr.parse` is not implemented
loom.tie <2> left tight

// -----

// CHECK: error: unknown attribute `knto` in dialect `loom`; did you mean 'knot'?
module attributes {loom.a = #loom.knto<1>} {}

// -----

// CHECK: error: unknown type `list` in dialect `arith`
// CHECK: note: if C++ parses it, write `let useDefaultTypePrinterParser = 0;`
func.func private @f(!arith.list)

// -----

// CHECK: error: 'loom.spin' op result #0 must be
%0 = "loom.spin"() : () -> !loom.cloth<1>

// -----

// CHECK: error: 'loom.dye' op attribute 'dye' failed to satisfy constraint
// CHECK: note: {{.*}}attach_interface(cls, "loom::Dye")
"loom.dye"() <{dye = "woad"}> : () -> ()

// -----

// CHECK: error: use of value '%a' expects different type than prior uses
// CHECK: note: they are compared as text, because the hook `loom.ClothType.parse` is not implemented
func.func @f(%a: !loom.cloth<1>) -> !loom.cloth<1 : i64> {
  return %a : !loom.cloth<1 : i64>
}
