// RUN: odsgen --check-formats %s 2>&1 | filecheck %s

include "mlir/IR/OpBase.td"

def Post : Dialect { let name = "post"; }

// CHECK: could not instantiate 'post.send': it needs `{{.*}}getOperationName`
def SendOp : Op<Post, "send"> {
  let arguments = (ins DefaultValuedAttr<StrAttr, "::mlir::other::CopyOp::getOperationName()">:$how);
  let assemblyFormat = "(`by` $how^)? attr-dict";
}
