// Ops that read or write part of a tensor.

#ifndef SUBSET_OP_INTERFACE
#define SUBSET_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def SubsetOpInterface : OpInterface<"SubsetOpInterface"> {
  let description = "An op on part of a tensor.";
  let methods = [
    _OptionalMethod<"Whether the other op has the same part.", "bool", "operatesOnEquivalentSubset",
        (ins "::mlir::SubsetOpInterface":$candidate,
             "::llvm::function_ref<bool(::mlir::Value, ::mlir::Value)>":$equivalenceFn)>,
    _OptionalMethod<"Whether the two parts never overlap.", "bool", "operatesOnDisjointSubset",
        (ins "::mlir::SubsetOpInterface":$candidate,
             "::llvm::function_ref<bool(::mlir::Value, ::mlir::Value)>":$equivalenceFn)>,
  ];
  let verify = _cppBody;
}

def SubsetExtractionOpInterface : OpInterface<"SubsetExtractionOpInterface", [SubsetOpInterface]> {
  let description = "An op that reads the part.";
  let verify = _cppBody;
}

def SubsetInsertionOpInterface : OpInterface<"SubsetInsertionOpInterface", [SubsetOpInterface]> {
  let description = "An op that writes the part.";
  let methods = [
    InterfaceMethod<"What is written.", "::mlir::OpOperand &", "getSourceOperand">,
    _OptionalMethod<"Whether a value is that part of the destination.", "bool",
        "isEquivalentSubset",
        (ins "::mlir::Value":$candidate,
             "::llvm::function_ref<bool(::mlir::Value, ::mlir::Value)>":$equivalenceFn)>,
    InterfaceMethod<"Builds the matching read.", "::mlir::Value", "buildSubsetExtraction",
        (ins "::mlir::OpBuilder &":$builder, "::mlir::Location":$loc)>,
    InterfaceMethod<"The values that the read needs.", "::llvm::SmallVector<::mlir::Value>",
        "getValuesNeededToBuildSubsetExtraction">,
  ];
}

}

#endif // SUBSET_OP_INTERFACE
