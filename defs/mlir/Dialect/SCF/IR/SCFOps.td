// The ops of the scf dialect, at the path that MLIR gives them and by its names.

#ifndef ODSC_SCFOPS_AT_MLIR_PATH
#define ODSC_SCFOPS_AT_MLIR_PATH

include "scf/Ops.td"
include "mlir/Interfaces/ViewLikeInterface.td"

defvar ConditionOp = SCF_ConditionOp;
defvar ExecuteRegionOp = SCF_ExecuteRegionOp;
defvar ForOp = SCF_ForOp;
defvar ForallOp = SCF_ForallOp;
defvar IfOp = SCF_IfOp;
defvar InParallelOp = SCF_InParallelOp;
defvar IndexSwitchOp = SCF_IndexSwitchOp;
defvar ParallelOp = SCF_ParallelOp;
defvar ReduceOp = SCF_ReduceOp;
defvar ReduceReturnOp = SCF_ReduceReturnOp;
defvar WhileOp = SCF_WhileOp;
defvar YieldOp = SCF_YieldOp;

#endif // ODSC_SCFOPS_AT_MLIR_PATH
