// Following a buffer through the ops that pass it on.

#ifndef BUFFER_VIEW_FLOW_OP_INTERFACE
#define BUFFER_VIEW_FLOW_OP_INTERFACE

include "mlir/IR/OpBase.td"

def BufferViewFlowOpInterface : OpInterface<"BufferViewFlowOpInterface"> {
  let cppNamespace = "::mlir::bufferization";
  let description = "An op whose results or block arguments may be its operands, or views of them.";
  let methods = [
    InterfaceMethod<"Reports each such pair.", "void", "populateDependencies",
        (ins "::mlir::bufferization::RegisterDependenciesFn":$registerDependenciesFn)>,
    _OptionalMethod<"Whether the trail may end at this value.", "bool", "mayBeTerminalBuffer",
        (ins "Value":$value)>,
  ];
}

#endif // BUFFER_VIEW_FLOW_OP_INTERFACE
