// The ops of the memref dialect, at the path that MLIR gives them and by its names.

#ifndef ODSC_MEM_REF_OPS_AT_MLIR_PATH
#define ODSC_MEM_REF_OPS_AT_MLIR_PATH

include "memref/Ops.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"

defvar AssumeAlignmentOp = MemRef_AssumeAlignmentOp;
defvar AtomicRMWOp = MemRef_AtomicRMWOp;
defvar AtomicYieldOp = MemRef_AtomicYieldOp;
defvar CopyOp = MemRef_CopyOp;
defvar DistinctObjectsOp = MemRef_DistinctObjectsOp;
defvar GenericAtomicRMWOp = MemRef_GenericAtomicRMWOp;
defvar LoadOp = MemRef_LoadOp;
defvar SubViewOp = MemRef_SubViewOp;

#endif // ODSC_MEM_REF_OPS_AT_MLIR_PATH
