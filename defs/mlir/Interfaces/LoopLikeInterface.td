// Loops.

#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE
#define MLIR_INTERFACES_LOOPLIKEINTERFACE

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that runs its regions repeatedly.";
  let methods = [
    InterfaceMethod<"The regions that repeat.", "::llvm::SmallVector<::mlir::Region *>",
        "getLoopRegions">,
    _OptionalMethod<"The induction variables.", "::std::optional<::llvm::SmallVector<::mlir::Value>>",
        "getLoopInductionVars">,
    _OptionalMethod<"Where each induction variable starts.",
        "::std::optional<::llvm::SmallVector<::mlir::OpFoldResult>>", "getLoopLowerBounds">,
    _OptionalMethod<"Where each induction variable stops.",
        "::std::optional<::llvm::SmallVector<::mlir::OpFoldResult>>", "getLoopUpperBounds">,
    _OptionalMethod<"What each induction variable adds.",
        "::std::optional<::llvm::SmallVector<::mlir::OpFoldResult>>", "getLoopSteps">,
    _OptionalMethod<"The number of iterations, if constant.", "::std::optional<::llvm::APInt>",
        "getStaticTripCount">,
    _OptionalMethod<"The carried values, before the loop.",
        "::llvm::MutableArrayRef<::mlir::OpOperand>", "getInitsMutable">,
    _OptionalMethod<"The carried values, as an iteration starts.",
        "::mlir::Block::BlockArgListType", "getRegionIterArgs">,
    _OptionalMethod<"The carried values, as an iteration ends.",
        "::std::optional<::llvm::MutableArrayRef<::mlir::OpOperand>>", "getYieldedValuesMutable">,
    _OptionalMethod<"The carried values, after the loop.", "::std::optional<::mlir::ResultRange>",
        "getLoopResults">,
    _OptionalMethod<"Replaces a loop that runs once by its body.", "::llvm::LogicalResult",
        "promoteIfSingleIteration", (ins "::mlir::RewriterBase &":$rewriter)>,
    _OptionalMethod<"Rebuilds the loop to carry more values.",
        "::llvm::FailureOr<::mlir::LoopLikeOpInterface>", "replaceWithAdditionalYields",
        (ins "::mlir::RewriterBase &":$rewriter, "::mlir::ValueRange":$newInitOperands,
             "bool":$replaceInitOperandUsesInLoop,
             "const ::mlir::NewYieldValuesFn &":$newYieldValuesFn)>,
  ];
  let verify = _cppBody;
  let verifyWithRegions = 1;
}

// Iterations may run at the same time.
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif // MLIR_INTERFACES_LOOPLIKEINTERFACE
