// An op's own part in deciding who frees a buffer.

#ifndef BUFFER_DEALLOCATION_OP_INTERFACE
#define BUFFER_DEALLOCATION_OP_INTERFACE

include "mlir/IR/OpBase.td"

def BufferDeallocationOpInterface : OpInterface<"BufferDeallocationOpInterface"> {
  let cppNamespace = "::mlir::bufferization";
  let description = "An op that passes on the ownership of buffers in a way of its own.";
  defvar context = (ins "DeallocationState &":$state, "const DeallocationOptions &":$options);
  let methods = [
    InterfaceMethod<"Updates who owns what, and gives the op to go on from.",
        "FailureOr<Operation *>", "process", context>,
    _OptionalMethod<"Builds a buffer and the flag that says whether it is owned.",
        "std::pair<Value, Value>", "materializeUniqueOwnershipForMemref",
        !con(context, (ins "OpBuilder &":$builder, "Value":$memref))>,
  ];
}

#endif // BUFFER_DEALLOCATION_OP_INTERFACE
