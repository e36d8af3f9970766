// Loop nests described by affine maps.

#ifndef MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE
#define MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE

include "mlir/IR/OpBase.td"

def IndexingMapOpInterface : OpInterface<"IndexingMapOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with a map from its loops to each operand's indices.";
}

#endif // MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE
