// Ops such as `vector.mask`.

#ifndef MLIR_DIALECT_VECTOR_INTERFACES_MASKINGOPINTERFACE_TD
#define MLIR_DIALECT_VECTOR_INTERFACES_MASKINGOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def MaskingOpInterface : OpInterface<"MaskingOpInterface"> {
  let cppNamespace = "::mlir::vector";
  let description = "An op that switches off lanes of the op in its region.";
  let methods = [
    InterfaceMethod<"The lanes that are on.", "mlir::Value", "getMask">,
    InterfaceMethod<"The op in the region.", "Operation *", "getMaskableOp">,
    InterfaceMethod<"Whether a value fills the lanes that are off.", "bool", "hasPassthru">,
    InterfaceMethod<"That value.", "mlir::Value", "getPassthru">,
  ];
}

#endif // MLIR_DIALECT_VECTOR_INTERFACES_MASKINGOPINTERFACE_TD
