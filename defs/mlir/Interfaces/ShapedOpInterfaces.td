// Queries about a shaped value.

#ifndef MLIR_INTERFACES_SHAPEDOPINTERFACES
#define MLIR_INTERFACES_SHAPEDOPINTERFACES

include "mlir/IR/OpBase.td"

def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that gives the size of one dimension.";
  let verify = _cppBody;
}

#endif // MLIR_INTERFACES_SHAPEDOPINTERFACES
