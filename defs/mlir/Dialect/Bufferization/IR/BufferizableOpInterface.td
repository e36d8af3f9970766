// What bufferization asks of an op on tensors.

#ifndef BUFFERIZABLE_OP_INTERFACE
#define BUFFERIZABLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

def BufferizableOpInterface : OpInterface<"BufferizableOpInterface"> {
  let cppNamespace = "::mlir::bufferization";
  let description = "An op on tensors that can say how it would use buffers, and become ops on them.";

  defvar analysis = "const ::mlir::bufferization::AnalysisState &";
  defvar settings = "const ::mlir::bufferization::BufferizationOptions &";
  defvar progress = "const ::mlir::bufferization::BufferizationState &";
  defvar status = "::llvm::LogicalResult";
  defvar anOperand = (ins "::mlir::OpOperand &":$opOperand, analysis:$state);
  defvar aValue = (ins "::mlir::Value":$value, analysis:$state);
  defvar aRegion = (ins "unsigned":$index);

  let methods = [
    _OptionalMethod<"Whether the value gets a new buffer.", "bool", "bufferizesToAllocation",
        (ins "::mlir::Value":$value)>,
    _OptionalMethod<"Whether it reads the operand.", "bool", "bufferizesToMemoryRead", anOperand>,
    _OptionalMethod<"Whether it writes the operand.", "bool", "bufferizesToMemoryWrite", anOperand>,
    _OptionalMethod<"Whether it visits these operands in step.", "bool",
        "bufferizesToElementwiseAccess",
        (ins analysis:$state, "::llvm::ArrayRef<::mlir::OpOperand *>":$opOperands)>,
    _OptionalMethod<"Whether it writes the result.", "bool", "resultBufferizesToMemoryWrite",
        (ins "::mlir::OpResult":$opResult, analysis:$state)>,
    _OptionalMethod<"Whether no copy will do.", "bool", "mustBufferizeInPlace", anOperand>,
    _OptionalMethod<"What may share the operand's buffer.",
        "::mlir::bufferization::AliasingValueList", "getAliasingValues", anOperand>,
    _OptionalMethod<"The operands that may share the value's buffer.",
        "::mlir::bufferization::AliasingOpOperandList", "getAliasingOpOperands", aValue>,
    _OptionalMethod<"Builds the copies that the analysis asked for.", status, "resolveConflicts",
        (ins "::mlir::RewriterBase &":$rewriter, analysis:$analysisState,
             progress:$bufferizationState)>,
    _OptionalMethod<"Replaces the op with ops on buffers.", status, "bufferize",
        (ins "::mlir::RewriterBase &":$rewriter, settings:$options,
             "::mlir::bufferization::BufferizationState &":$state)>,
    _OptionalMethod<"Whether the value's buffer may be overwritten.", "bool", "isWritable", aValue>,
    _OptionalMethod<"Whether this write cannot disturb this read.", "bool", "isNotConflicting",
        (ins "::mlir::OpOperand *":$uRead, "::mlir::OpOperand *":$uWrite, analysis:$state)>,
    _OptionalMethod<"Checks what the analysis decided.", status, "verifyAnalysis",
        (ins analysis:$state)>,
    _OptionalMethod<"The type of the value's buffer.",
        "::mlir::FailureOr<::mlir::bufferization::BufferLikeType>", "getBufferType",
        (ins "::mlir::Value":$value, settings:$options, progress:$state,
             "::llvm::SmallVector<::mlir::Value> &":$invocationStack)>,
    _OptionalMethod<"Whether a region may run again.", "bool", "isRepetitiveRegion", aRegion>,
    _OptionalMethod<"Whether a region's runs may overlap.", "bool", "isParallelRegion", aRegion>,
    _OptionalMethod<"Whether it has any tensor left.", "bool", "hasTensorSemantics", (ins)>,
    _OptionalStaticMethod<"Whether its regions may have several blocks.", "bool",
        "supportsUnstructuredControlFlow", (ins)>,
  ];
}

#endif // BUFFERIZABLE_OP_INTERFACE
