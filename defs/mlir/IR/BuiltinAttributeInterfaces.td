// Interfaces that let a dialect's attribute stand where a builtin one does.

#ifndef MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
#define MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def TypedAttrInterface : AttrInterface<"TypedAttr"> {
  let description = "An attribute that a constant op could turn into a value.";
  let methods = [InterfaceMethod<"The type of that value.", "::mlir::Type", "getType">];
}

let description = "A constant of a shaped type." in
def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]>;

let description = "An attribute stored as raw bytes." in
def BlobAttrInterface : AttrInterface<"BlobAttr">;

def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface"> {
  let description = "Maps a memref's indices to positions in memory.";
  let methods = [
    _OptionalMethod<"Checks the layout against a shape.", "::llvm::LogicalResult", "verifyLayout",
        (ins "::llvm::ArrayRef<int64_t>":$shape,
             "::llvm::function_ref<::mlir::InFlightDiagnostic()>":$emitError)>,
    _OptionalMethod<"The layout as strides, if it is one.", "::llvm::LogicalResult",
        "getStridesAndOffset",
        (ins "::llvm::ArrayRef<int64_t>":$shape, "::llvm::SmallVectorImpl<int64_t> &":$strides,
             "int64_t &":$offset)>,
  ];
}

}

#endif // MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
