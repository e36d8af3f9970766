// The ops of the cf dialect, at the path that MLIR gives them and by its names.

#ifndef ODSC_CONTROL_FLOW_OPS_AT_MLIR_PATH
#define ODSC_CONTROL_FLOW_OPS_AT_MLIR_PATH

include "cf/Ops.td"

defvar AssertOp = CF_AssertOp;
defvar BranchOp = CF_BranchOp;
defvar CondBranchOp = CF_CondBranchOp;
defvar SwitchOp = CF_SwitchOp;

#endif // ODSC_CONTROL_FLOW_OPS_AT_MLIR_PATH
