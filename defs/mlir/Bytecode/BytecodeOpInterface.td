// The interface through which C++ encodes an op's properties. A generated class lists them in BYTECODE.

#ifndef MLIR_BYTECODE_BYTECODEOPINTERFACES
#define MLIR_BYTECODE_BYTECODEOPINTERFACES

include "mlir/IR/OpBase.td"

def BytecodeOpInterface : OpInterface<"BytecodeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that encodes its own properties in bytecode.";
}

#endif // MLIR_BYTECODE_BYTECODEOPINTERFACES
