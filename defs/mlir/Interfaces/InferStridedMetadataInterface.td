// Bounds on the layout of memref results.

#ifndef MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE
#define MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE

include "mlir/IR/OpBase.td"

def InferStridedMetadataOpInterface : OpInterface<"InferStridedMetadataOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that can bound the offset, sizes and strides of its results.";
}

#endif // MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE
