// RUN: echo '"old.a-b"() {n = 1 : i32} : () -> ()' | ods-opt --defs %s 2>&1 | filecheck %s

include "mlir/IR/OpBase.td"

def Old : Dialect {
  let name = "old";
  let usePropertiesForAttributes = 0;
}

// CHECK: generic_only.td:12:5: warning: 'old.a-b' is not a bare identifier, so the op has only its generic form
// CHECK: "old.a-b"() {n = 1 : i32} : () -> ()
def DashedOp : Op<Old, "a-b"> {
  let arguments = (ins I32Attr:$n);
  let assemblyFormat = "$n attr-dict";
}
