// The ops of the func dialect, at the path that MLIR gives them and by its names.

#ifndef ODSC_FUNC_OPS_AT_MLIR_PATH
#define ODSC_FUNC_OPS_AT_MLIR_PATH

include "func/Ops.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

defvar CallIndirectOp = Func_CallIndirectOp;
defvar CallOp = Func_CallOp;
defvar ConstantOp = Func_ConstantOp;
defvar FuncOp = Func_FuncOp;
defvar ReturnOp = Func_ReturnOp;

#endif // ODSC_FUNC_OPS_AT_MLIR_PATH
