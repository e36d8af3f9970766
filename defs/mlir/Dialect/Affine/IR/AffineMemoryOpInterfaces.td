// Ops that reach a buffer through an affine map.

#ifndef AFFINEMEMORYOPINTERFACES
#define AFFINEMEMORYOPINTERFACES

include "mlir/IR/OpBase.td"

defvar _affineAccessMethods = [
  _OptionalMethod<"The buffer.", "::mlir::Value", "getMemRef">,
  _OptionalMethod<"The buffer's type.", "::mlir::MemRefType", "getMemRefType">,
  _OptionalMethod<"The inputs of the map.", "::mlir::Operation::operand_range", "getMapOperands">,
  _OptionalMethod<"The map that gives the subscripts.", "::mlir::AffineMap", "getAffineMap">,
];

let cppNamespace = "::mlir::affine" in {

def AffineReadOpInterface : OpInterface<"AffineReadOpInterface"> {
  let description = "An op that loads through an affine map.";
  let methods = _affineAccessMethods # [_OptionalMethod<"What is loaded.", "::mlir::Value", "getValue">];
}

def AffineWriteOpInterface : OpInterface<"AffineWriteOpInterface"> {
  let description = "An op that stores through an affine map.";
  let methods = _affineAccessMethods # [_OptionalMethod<"What is stored.", "::mlir::Value", "getValueToStore">];
}

def AffineMapAccessInterface : OpInterface<"AffineMapAccessInterface"> {
  let description = "An op that has an affine map for each buffer that it takes.";
  let methods = [
    _OptionalMethod<"The attribute that holds one buffer's map.", "::mlir::NamedAttribute",
        "getAffineMapAttrForMemRef", (ins "::mlir::Value":$memref)>,
  ];
}

}

#endif // AFFINEMEMORYOPINTERFACES
