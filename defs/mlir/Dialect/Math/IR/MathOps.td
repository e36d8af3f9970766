// The ops of the math dialect, at the path that MLIR gives them.

include "math/Ops.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"
