// Attributes that are computed, not stored.

#ifndef MLIR_DERIVEDATTRIBUTEOPINTERFACE
#define MLIR_DERIVEDATTRIBUTEOPINTERFACE

include "mlir/IR/OpBase.td"

def DerivedAttributeOpInterface : OpInterface<"DerivedAttributeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with a DerivedAttr among its arguments.";
}

#endif // MLIR_DERIVEDATTRIBUTEOPINTERFACE
