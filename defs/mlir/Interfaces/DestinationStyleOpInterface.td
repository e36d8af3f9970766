// Destination-passing style.

#ifndef MLIR_DESTINATIONSTYLEOPINTERFACE
#define MLIR_DESTINATIONSTYLEOPINTERFACE

include "mlir/IR/OpBase.td"

def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that ties each tensor result to an operand, which it overwrites.";
  let methods = [
    InterfaceMethod<"The operands that it writes into.", "::mlir::MutableOperandRange",
        "getDpsInitsMutable">,
  ];
  let verify = _cppBody;
  let verifyWithRegions = 1;
}

#endif // MLIR_DESTINATIONSTYLEOPINTERFACE
