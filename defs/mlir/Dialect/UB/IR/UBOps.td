// The ops of the ub dialect, at the path that MLIR gives them and by its names.

#ifndef ODSC_UBOPS_AT_MLIR_PATH
#define ODSC_UBOPS_AT_MLIR_PATH

include "ub/Ops.td"

defvar PoisonOp = UB_PoisonOp;
defvar UnreachableOp = UB_UnreachableOp;

#endif // ODSC_UBOPS_AT_MLIR_PATH
