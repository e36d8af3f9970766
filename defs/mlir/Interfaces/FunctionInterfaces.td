// Functions.

#ifndef MLIR_INTERFACES_FUNCTIONINTERFACES_TD_
#define MLIR_INTERFACES_FUNCTIONINTERFACES_TD_

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]> {
  let cppNamespace = "::mlir";
  let description = "A callable symbol with a `function_type`, and a body unless it is external.";
  let methods = [
    _OptionalMethod<"Checks the entry block against the type.", "::llvm::LogicalResult",
        "verifyBody">,
    _OptionalMethod<"Checks the type.", "::llvm::LogicalResult", "verifyType">,
  ];
  let verify = _cppBody;
}

#endif // MLIR_INTERFACES_FUNCTIONINTERFACES_TD_
