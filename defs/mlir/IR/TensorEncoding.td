// Attributes that serve as a tensor's encoding.

#ifndef MLIR_IR_TENSORINTERFACES
#define MLIR_IR_TENSORINTERFACES

include "mlir/IR/OpBase.td"

def VerifiableTensorEncoding : AttrInterface<"VerifiableTensorEncoding"> {
  let cppNamespace = "::mlir";
  let description = "An encoding that suits only some shapes and element types.";
}

#endif // MLIR_IR_TENSORINTERFACES
