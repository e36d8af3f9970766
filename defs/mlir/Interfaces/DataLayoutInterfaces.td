// Sizes and alignments of types, and descriptions of the target.

#ifndef MLIR_DATALAYOUTINTERFACES
#define MLIR_DATALAYOUTINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

let description = "An attribute in which a key can be looked up." in
def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface">;

let description = "One key with its value." in
def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface">;

let description = "The entries that make a data layout." in
def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]>;

let description = "The entries that describe one device." in
def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]>;

let description = "The devices of a system, by name." in
def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]>;

def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface"> {
  let description = "An op that sets the data layout for everything inside it.";
  let verify = _cppBody;
  let dependentTraits = [IsolatedFromAbove];
}

def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface"> {
  let description = "A type whose size and alignment depend on the data layout.";
  let methods = [
    _OptionalMethod<"Its size in bytes.", "::llvm::TypeSize", "getTypeSize",
        (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params)>,
    _OptionalMethod<"Its best alignment, in bytes.", "uint64_t", "getPreferredAlignment",
        (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params)>,
    _OptionalMethod<"The width of an index into it.", "std::optional<uint64_t>", "getIndexBitwidth",
        (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params)>,
    _OptionalMethod<"Whether an inner layout may override an outer one.", "bool", "areCompatible",
        (ins "::mlir::DataLayoutEntryListRef":$oldLayout,
             "::mlir::DataLayoutEntryListRef":$newLayout,
             "::mlir::DataLayoutSpecInterface":$newSpec,
             "const ::mlir::DataLayoutIdentifiedEntryMap &":$identified)>,
    _OptionalMethod<"Checks the entries about this type.", "::llvm::LogicalResult", "verifyEntries",
        (ins "::mlir::DataLayoutEntryListRef":$entries, "::mlir::Location":$loc)>,
  ];
}

}

#endif // MLIR_DATALAYOUTINTERFACES
