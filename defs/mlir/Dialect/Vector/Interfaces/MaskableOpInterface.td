// Ops that can stand inside `vector.mask`.

#ifndef MLIR_DIALECT_VECTOR_INTERFACES_MASKABLEOPINTERFACE_TD
#define MLIR_DIALECT_VECTOR_INTERFACES_MASKABLEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def MaskableOpInterface : OpInterface<"MaskableOpInterface"> {
  let cppNamespace = "::mlir::vector";
  let description = "An op whose lanes an enclosing op can switch off.";
  let methods = [
    _OptionalMethod<"Whether a masking op encloses it.", "bool", "isMasked">,
    _OptionalMethod<"That op.", "mlir::vector::MaskingOpInterface", "getMaskingOp">,
    _OptionalMethod<"Whether the lanes that are off can come from another value.", "bool", "supportsPassthru">,
    InterfaceMethod<"The type that its mask must have.", "mlir::Type", "getExpectedMaskType">,
  ];
}

#endif // MLIR_DIALECT_VECTOR_INTERFACES_MASKABLEOPINTERFACE_TD
