// Calls, and the ops that they call.

#ifndef MLIR_INTERFACES_CALLINTERFACES
#define MLIR_INTERFACES_CALLINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

let description = "An op with `arg_attrs` and `res_attrs`: a dictionary for each value." in
def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface">;

def CallOpInterface : OpInterface<"CallOpInterface", [ArgAndResultAttrsOpInterface]> {
  let description = "An op that calls another.";
  let methods = [
    InterfaceMethod<"The symbol or value that is called.", "::mlir::CallInterfaceCallable",
        "getCallableForCallee">,
    InterfaceMethod<"The operands that the callee receives.", "::mlir::Operation::operand_range",
        "getArgOperands">,
  ];
}

def CallableOpInterface : OpInterface<"CallableOpInterface", [ArgAndResultAttrsOpInterface]> {
  let description = "An op that can be called.";
  let methods = [
    InterfaceMethod<"The body, if there is one here.", "::mlir::Region *", "getCallableRegion">,
  ];
}

}

#endif // MLIR_INTERFACES_CALLINTERFACES
