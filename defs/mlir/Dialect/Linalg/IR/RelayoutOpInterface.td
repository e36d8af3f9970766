// Ops that cut a tensor into tiles, or join them.

#ifndef LINALG_IR_RELAYOUTOPINTERFACE
#define LINALG_IR_RELAYOUTOPINTERFACE

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"

def LinalgRelayoutOpInterface : OpInterface<"RelayoutOpInterface"> {
  let cppNamespace = "::mlir::linalg";
  let description = "An op that moves a tensor's elements into tiles, or out of them.";
}

#endif // LINALG_IR_RELAYOUTOPINTERFACE
