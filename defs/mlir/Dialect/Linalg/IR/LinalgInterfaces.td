// Structured ops, and the kinds of them that have a verifier of their own.

#ifndef LINALG_IR_LINALGINTERFACES
#define LINALG_IR_LINALGINTERFACES

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"

let cppNamespace = "::mlir::linalg" in {

def LinalgStructuredInterface
    : OpInterface<"LinalgOp", [DestinationStyleOpInterface, IndexingMapOpInterface]> {
  let description = "A perfect loop nest, whose body gets one element of each operand.";
  let methods = [
    _OptionalMethod<"Which loops are parallel and which reduce.",
        "::llvm::SmallVector<utils::IteratorType>", "getIteratorTypesArray">,
    InterfaceMethod<"Whether the body reads an induction variable.", "bool", "hasIndexSemantics">,
  ];
  let verify = _cppBody;
  let verifyWithRegions = 1;
}

def LinalgContractionOpInterface : OpInterface<"ContractionOpInterface"> {
  let description = "A structured op that sums products of its two inputs.";
  let verify = _cppBody;
  let verifyWithRegions = 1;
}

def LinalgConvolutionOpInterface : OpInterface<"ConvolutionOpInterface"> {
  let description = "A structured op that slides its second input, a window, over its first.";
  let verify = _cppBody;
}

def LinalgFillOpInterface : OpInterface<"FillOpInterface"> {
  let description = "A structured op that writes one scalar everywhere.";
  let verify = _cppBody;
}

def AggregatedOpInterface : OpInterface<"AggregatedOpInterface"> {
  let description = "An op that stands for several simpler ones.";
  let methods = [
    _OptionalMethod<"Builds those ops, and gives the values that replace the results.",
        "FailureOr<SmallVector<Value>>", "decomposeOperation", (ins "OpBuilder &":$b)>,
  ];
}

}

#endif // LINALG_IR_LINALGINTERFACES
