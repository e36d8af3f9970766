// Hints to the printer: names and aliases.

#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/OpBase.td"

defvar _getAlias = _OptionalMethod<"Writes a short name to print in its place.",
    "::mlir::OpAsmAliasResult", "getAlias", (ins "::llvm::raw_ostream &":$os)>;

let cppNamespace = "::mlir" in {

def OpAsmOpInterface : OpInterface<"OpAsmOpInterface"> {
  let description = "An op with a say in the names that are printed for it and inside it.";
  let methods = [
    _OptionalMethod<"Suggests names for the results.", "void", "getAsmResultNames",
        (ins "::mlir::OpAsmSetValueNameFn":$setNameFn)>,
    _OptionalMethod<"Suggests names for a region's entry arguments.", "void",
        "getAsmBlockArgumentNames",
        (ins "::mlir::Region &":$region, "::mlir::OpAsmSetValueNameFn":$setNameFn)>,
    _OptionalMethod<"Suggests names for the blocks.", "void", "getAsmBlockNames",
        (ins "::mlir::OpAsmSetBlockNameFn":$setNameFn)>,
    StaticInterfaceMethod<"The dialect whose prefix may be left out in the op's regions.",
        "::llvm::StringRef", "getDefaultDialect", (ins), "", [{return "";}]>,
  ];
}

def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface"> {
  let description = "A type with an alias, or a name for its values.";
  let methods = [
    _OptionalMethod<"Suggests a name for a value of this type.", "void", "getAsmName",
        (ins "::mlir::OpAsmSetNameFn":$setNameFn)>,
    _getAlias,
  ];
}

def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface"> {
  let description = "An attribute with an alias.";
  let methods = [_getAlias];
}

}

// The key of an entry in the file's `{-# ... #-}` section.
class ResourceHandleParameter<string handleType, string desc = "">
    : AttrOrTypeParameter<handleType, desc> {
  let parser = "$_parser.parseResourceHandle<" # handleType # ">()";
  let printer = "$_printer.printResourceHandle($_self)";
}

#endif // MLIR_IR_OPASMINTERFACE_TD
