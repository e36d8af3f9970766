// The ops of the arith dialect, at the path that MLIR gives them and by its names.

#ifndef ODSC_ARITH_OPS_AT_MLIR_PATH
#define ODSC_ARITH_OPS_AT_MLIR_PATH

include "arith/Ops.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"

defvar SelectOp = Arith_SelectOp;

#endif // ODSC_ARITH_OPS_AT_MLIR_PATH
