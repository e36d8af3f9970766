// The enums in the options of bufferization passes.

#ifndef BUFFERIZATION_ENUMS
#define BUFFERIZATION_ENUMS

include "mlir/IR/EnumAttr.td"

let cppNamespace = "::mlir::bufferization" in
def LayoutMapOption : I32EnumAttr<"LayoutMapOption", "option for map layout",
    [I32EnumAttrCase<"InferLayoutMap", 0>, I32EnumAttrCase<"IdentityLayoutMap", 1>,
     I32EnumAttrCase<"FullyDynamicLayoutMap", 2>]>;

#endif // BUFFERIZATION_ENUMS
