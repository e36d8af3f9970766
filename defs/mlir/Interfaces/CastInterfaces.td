// Casts.

#ifndef MLIR_INTERFACES_CASTINTERFACES
#define MLIR_INTERFACES_CASTINTERFACES

include "mlir/IR/OpBase.td"

def CastOpInterface : OpInterface<"CastOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that changes only types, and folds away when it changes none.";
  let methods = [
    StaticInterfaceMethod<"Whether the op can cast between these types.", "bool",
        "areCastCompatible", (ins "::mlir::TypeRange":$inputs, "::mlir::TypeRange":$outputs)>,
  ];
  let verify = _cppBody;
}

#endif // MLIR_INTERFACES_CASTINTERFACES
