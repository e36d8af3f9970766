// The enums of the gpu dialect's ops, and the classes that the ops share.

#ifndef ODSC_GPU_BASE_TD
#define ODSC_GPU_BASE_TD

include "mlir/Dialect/GPU/IR/GPUBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class GPU_Op<string mnemonic, string purpose, list<Trait> traits = []> : Op<GPU_Dialect, mnemonic, traits> {
  let summary = purpose;
}

// An op that the device may run while the host goes on. This class adds the tokens, and their syntax.
class GPU_AsyncOp<string mnemonic, string purpose, dag inputs, dag outputs, string format, list<Trait> traits = []>
    : GPU_Op<mnemonic, purpose, [GPU_AsyncOpInterface] # traits> {
  let arguments = !con((ins Variadic<GPU_AsyncToken>:$asyncDependencies), inputs);
  let results = !con(outputs, (outs Optional<GPU_AsyncToken>:$asyncToken));
  let assemblyFormat = "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) " # format;
}

// The cases count from 0, and are written as they are named.
class GPU_Enum<string name, string summary, list<string> names> : GPU_I32Enum<name, summary,
    !foreach(n, !range(names), I32EnumAttrCase<names[n], n>)>;
class GPU_LowercaseEnum<string name, string summary, list<string> names> : GPU_I32Enum<name, summary,
    !foreach(n, !range(names), I32EnumAttrCase<names[n], n, !tolower(names[n])>)>;

def GPU_Dimension : GPU_Enum<"Dimension", "a dimension, either 'x', 'y', or 'z'", ["x", "y", "z"]>;
def GPU_DimensionAttr : EnumAttr<GPU_Dialect, GPU_Dimension, "dim">;

def GPU_AllReduceOperation : GPU_LowercaseEnum<"AllReduceOperation",
    "built-in reduction operations supported by gpu.allreduce.",
    ["ADD", "MUL", "MINUI", "MINSI", "MINNUMF", "MAXUI", "MAXSI", "MAXNUMF", "AND", "OR", "XOR", "MINIMUMF",
     "MAXIMUMF"]>;
def GPU_AllReduceOperationAttr : EnumAttr<GPU_Dialect, GPU_AllReduceOperation, "all_reduce_op">;

def GPU_ShuffleMode : GPU_I32Enum<"ShuffleMode", "Indexing modes supported by gpu.shuffle.",
    [I32EnumAttrCase<"XOR", 0, "xor">, I32EnumAttrCase<"UP", 2, "up">, I32EnumAttrCase<"DOWN", 1, "down">,
     I32EnumAttrCase<"IDX", 3, "idx">]>;
def GPU_ShuffleModeAttr : EnumAttr<GPU_Dialect, GPU_ShuffleMode, "shuffle_mode">;

def GPU_BroadcastType : GPU_Enum<"BroadcastType", "a lane to broadcast from", ["first_active_lane", "specific_lane"]>;
def GPU_BroadcastTypeAttr : EnumAttr<GPU_Dialect, GPU_BroadcastType, "broadcast">;

def MMAElementWise : GPU_LowercaseEnum<"MMAElementwiseOp", "elementwise operation to apply to mma matrix",
    ["ADDF", "MULF", "SUBF", "MAXF", "MINF", "DIVF", "ADDI", "MULI", "SUBI", "DIVS", "DIVU", "NEGATEF", "NEGATES",
     "EXTF"]>;
def MMAElementWiseAttr : EnumAttr<GPU_Dialect, MMAElementWise, "mma_element_wise">;

def GPU_Prune2To4SpMatFlag : GPU_Enum<"Prune2To4SpMatFlag", "pruning strategy for 2:4 sparse matrix",
    ["NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK"]>;
def GPU_Prune2To4SpMatFlagAttr : EnumAttr<GPU_Dialect, GPU_Prune2To4SpMatFlag, "prune_2to4_spmat_flag"> {
  let defaultValue = "Prune2To4SpMatFlag::PRUNE_AND_CHECK";
}

def GPU_TransposeMode : GPU_Enum<"TransposeMode", "transpose mode of sparse matrix supported by sparse tensor ops",
    ["NON_TRANSPOSE", "TRANSPOSE", "CONJUGATE_TRANSPOSE"]>;
def GPU_TransposeModeAttr : EnumAttr<GPU_Dialect, GPU_TransposeMode, "mat_transpose_mode"> {
  let defaultValue = "TransposeMode::NON_TRANSPOSE";
}

def GPU_SpGEMMWorkEstimationOrComputeKind : GPU_Enum<"SpGEMMWorkEstimationOrComputeKind",
    "choose whether spgemm_work_estimation_or_compute does work estimation or compute",
    ["WORK_ESTIMATION", "COMPUTE"]>;
def GPU_SpGEMMWorkEstimationOrComputeKindAttr
    : EnumAttr<GPU_Dialect, GPU_SpGEMMWorkEstimationOrComputeKind, "spgemm_work_estimation_or_compute_kind">;

def AnyIntegerOrFloat : AnyTypeOf<[AnySignlessInteger, AnyFloat], "Integer or Float">;
def AnyIntegerOrFloatOr1DVector : AnyTypeOf<[AnyIntegerOrFloat, FixedVectorOfRankAndType<[1], [AnyIntegerOrFloat]>]>;

#endif // ODSC_GPU_BASE_TD
