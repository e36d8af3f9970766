// Bounds on integer results.

#ifndef MLIR_INTERFACES_INFERINTRANGEINTERFACE
#define MLIR_INTERFACES_INFERINTRANGEINTERFACE

include "mlir/IR/OpBase.td"

def InferIntRangeInterface : OpInterface<"InferIntRangeInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that can bound its results, given bounds on its operands.";
  let methods = [
    _OptionalMethod<"For when every operand has a range.", "void", "inferResultRanges",
        (ins "::llvm::ArrayRef<::mlir::ConstantIntRanges>":$argRanges,
             "::mlir::SetIntRangeFn":$setResultRanges)>,
    _OptionalMethod<"For when some have none yet.", "void", "inferResultRangesFromOptional",
        (ins "::llvm::ArrayRef<::mlir::IntegerValueRange>":$argRanges,
             "::mlir::SetIntLatticeFn":$setResultRanges)>,
  ];
}

#endif // MLIR_INTERFACES_INFERINTRANGEINTERFACE
