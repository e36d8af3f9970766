// Symbolic bounds on indices and sizes.

#ifndef VALUEBOUNDSOPINTERFACE
#define VALUEBOUNDSOPINTERFACE

include "mlir/IR/OpBase.td"

def ValueBoundsOpInterface : OpInterface<"ValueBoundsOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that can relate its results to its operands by affine inequalities.";
}

#endif // VALUEBOUNDSOPINTERFACE
