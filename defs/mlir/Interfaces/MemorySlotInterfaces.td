// Memory that can be turned into SSA values (promoted), or split into its fields (destructured).

#ifndef MLIR_INTERFACES_MEMORYSLOTINTERFACES
#define MLIR_INTERFACES_MEMORYSLOTINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

let description = "An allocation that may be replaced by values." in
def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface">;

let description = "A load or store that promotion can remove." in
def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface">;

def PromotableOpInterface : OpInterface<"PromotableOpInterface"> {
  let description = "Any other user of an address that promotion can remove.";
  let methods = [
    _OptionalMethod<"Whether the op wants the next method called.", "bool",
        "requiresReplacedValues">,
    _OptionalMethod<"Shows it the values that took the place of the stores.", "void",
        "visitReplacedValues",
        (ins "::llvm::ArrayRef<std::pair<::mlir::Operation *, ::mlir::Value>>":$mutatedDefs,
             "::mlir::OpBuilder &":$builder)>,
  ];
}

let description = "An allocation that may be split into one for each field." in
def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface">;

let description = "An access that can be pointed at the split allocations." in
def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface">;

let description = "An access that can show that it stays inside its slot." in
def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface">;

def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface"> {
  let description = "A type made of fields.";
  let methods = [
    InterfaceMethod<"The type of each field, by index.",
        "::std::optional<::llvm::DenseMap<::mlir::Attribute, ::mlir::Type>>",
        "getSubelementIndexMap">,
    InterfaceMethod<"The type of one field.", "::mlir::Type", "getTypeAtIndex",
        (ins "::mlir::Attribute":$index)>,
  ];
}

}

#endif // MLIR_INTERFACES_MEMORYSLOTINTERFACES
