// How control and values pass between blocks, and between regions.

#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let description = "A terminator that passes operands to its successors.";
  let methods = [
    InterfaceMethod<"The operands for one successor.", "::mlir::SuccessorOperands",
        "getSuccessorOperands", (ins "unsigned":$index)>,
    _OptionalMethod<"The block taken, given these constants.", "::mlir::Block *",
        "getSuccessorForOperands", (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands)>,
    _OptionalMethod<"Whether a value of one type may flow to the other.", "bool",
        "areTypesCompatible", (ins "::mlir::Type":$lhs, "::mlir::Type":$rhs)>,
  ];
  let verify = _cppBody;
}

def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let description = "An op that decides which of its regions run, and in what order.";
  let methods = [
    InterfaceMethod<"Adds where control may go from this op, or from a terminator in it.", "void",
        "getSuccessorRegions",
        (ins "::mlir::RegionBranchPoint":$point, "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions)>,
    _OptionalMethod<"The operands passed on entry.", "::mlir::OperandRange",
        "getEntrySuccessorOperands", (ins "::mlir::RegionSuccessor":$successor)>,
    _OptionalMethod<"Where control may go first, given these constants.", "void",
        "getEntrySuccessorRegions",
        (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands,
             "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions)>,
    _OptionalMethod<"How often each region may run.", "void", "getRegionInvocationBounds",
        (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands,
             "::llvm::SmallVectorImpl<::mlir::InvocationBounds> &":$invocationBounds)>,
    _OptionalMethod<"Whether a value of one type may flow to the other.", "bool",
        "areTypesCompatible", (ins "::mlir::Type":$lhs, "::mlir::Type":$rhs)>,
  ];
  let verify = _cppBody;
  let verifyWithRegions = 1;
}

def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface"> {
  let description = "A terminator that hands control back to the op around it.";
  let methods = [
    _OptionalMethod<"The operands passed to a successor.", "::mlir::MutableOperandRange",
        "getMutableSuccessorOperands", (ins "::mlir::RegionSuccessor":$point)>,
    _OptionalMethod<"Where control may go next, given these constants.", "void",
        "getSuccessorRegions",
        (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands,
             "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions)>,
  ];
  let verify = _cppBody;
}

let description = "An op that picks one of two values by a condition." in
def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface">;

def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface"> {
  let description = "A branch that knows how likely each successor is.";
  let verify = _cppBody;
}

def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface"> {
  let description = "An op that knows how likely each of its regions is.";
  let verify = _cppBody;
}

}

// A terminator that gives all of its operands to the op around it.
def ReturnLike : TraitList<[DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>,
                            NativeOpTrait<"ReturnLike">]>;

#endif // MLIR_INTERFACES_CONTROLFLOWINTERFACES
