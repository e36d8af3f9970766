// Checks that have to wait until the program runs.

#ifndef MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE
#define MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE

include "mlir/IR/OpBase.td"

def RuntimeVerifiableOpInterface : OpInterface<"RuntimeVerifiableOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that can build assertions about its operands.";
}

#endif // MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE
