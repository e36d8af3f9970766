// Ops on vectors.

#ifndef MLIR_INTERFACES_VECTORINTERFACES
#define MLIR_INTERFACES_VECTORINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface"> {
  let description = "An op that can be split into the same op on smaller vectors.";
  let methods = [
    _OptionalMethod<"The shape to split.", "::std::optional<::llvm::SmallVector<int64_t, 4>>",
        "getShapeForUnroll">,
  ];
}

let description = "An op that moves a vector to or from a memref or tensor." in
def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface">;

}

#endif // MLIR_INTERFACES_VECTORINTERFACES
