// Interfaces that let a dialect's type stand where a builtin one does.

#ifndef MLIR_IR_BUILTINTYPEINTERFACES_TD_
#define MLIR_IR_BUILTINTYPEINTERFACES_TD_

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

let description = "A type that a vector may hold." in
def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;

let description = "A type that a memref may hold." in
def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;

let description = "A pointer into some memory space." in
def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface">;

def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]> {
  let description = "A floating-point format.";
  let methods = [
    InterfaceMethod<"Its exponent range and precision.", "const ::llvm::fltSemantics &",
        "getFloatSemantics">,
  ];
}

def ShapedTypeInterface : TypeInterface<"ShapedType"> {
  let description = "Elements of one type, laid out along dimensions.";
  let methods = [
    InterfaceMethod<"The type of one element.", "::mlir::Type", "getElementType">,
    InterfaceMethod<"Whether the number of dimensions is known.", "bool", "hasRank">,
    InterfaceMethod<"The size of each dimension.", "::llvm::ArrayRef<int64_t>", "getShape">,
  ];
}

}

#endif // MLIR_IR_BUILTINTYPEINTERFACES_TD_
