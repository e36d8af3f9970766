// The types on the two sides of bufferization. Builtin tensors and memrefs are among them.

#ifndef BUFFERIZATION_TYPE_INTERFACES
#define BUFFERIZATION_TYPE_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization" in {

def Bufferization_BufferLikeTypeInterface : TypeInterface<"BufferLikeType"> {
  let description = "A type that refers to memory.";
}

def Bufferization_TensorLikeTypeInterface : TypeInterface<"TensorLikeType"> {
  let description = "A type whose values a buffer can hold.";
  defvar onError = (ins "::llvm::function_ref<::mlir::InFlightDiagnostic()>":$emitError);
  let methods = [
    InterfaceMethod<"The buffer to hold it in.",
        "::mlir::FailureOr<::mlir::bufferization::BufferLikeType>", "getBufferType",
        !con((ins "const ::mlir::bufferization::BufferizationOptions &":$options), onError)>,
    InterfaceMethod<"Fails if this buffer cannot hold it.", "::mlir::LogicalResult",
        "verifyCompatibleBufferType",
        !con((ins "::mlir::bufferization::BufferLikeType":$bufferType), onError)>,
  ];
}

}

#endif // BUFFERIZATION_TYPE_INTERFACES
