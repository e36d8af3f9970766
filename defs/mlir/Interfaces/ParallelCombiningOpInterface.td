// How the iterations of a parallel loop contribute to its results.

#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def InParallelOpInterface : OpInterface<"InParallelOpInterface"> {
  let description = "The terminator that holds the contributions.";
  let verify = _cppBody;
}

def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface"> {
  let description = "One contribution.";
  let methods = [
    InterfaceMethod<"The shared values that it updates.", "::mlir::MutableOperandRange",
        "getUpdatedDestinations">,
    InterfaceMethod<"The loop.", "::mlir::Operation *", "getIteratingParent">,
  ];
}

}

#endif // MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
