// Views and slices of a buffer.

#ifndef MLIR_INTERFACES_VIEWLIKEINTERFACE
#define MLIR_INTERFACES_VIEWLIKEINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface"> {
  let description = "An op whose result shares memory with an operand.";
  let methods = [
    InterfaceMethod<"The operand whose memory the result shares.", "::mlir::Value", "getViewSource">,
  ];
}

def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface"> {
  let description = "A slice whose offsets, sizes and strides mix constants and operands.";
  let methods = [
    InterfaceMethod<"How many offsets, sizes and strides it must have.", "std::array<unsigned, 3>",
        "getArrayAttrMaxRanks">,
  ];
  let verify = _cppBody;
}

}

// No result aliases another.
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

#endif // MLIR_INTERFACES_VIEWLIKEINTERFACE
