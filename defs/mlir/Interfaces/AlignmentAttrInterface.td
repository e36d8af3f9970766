// Aligned accesses.

#ifndef MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD
#define MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD

include "mlir/IR/OpBase.td"

def AlignmentAttrOpInterface : OpInterface<"AlignmentAttrOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with an optional `alignment`, in bytes.";
}

#endif // MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD
