// The ops of the affine dialect, at the path that MLIR gives them.

include "affine/Ops.td"
include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.td"
