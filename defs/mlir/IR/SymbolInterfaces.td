// Symbols: ops that others refer to by `@name`.

#ifndef MLIR_IR_SYMBOLINTERFACES
#define MLIR_IR_SYMBOLINTERFACES

include "mlir/IR/OpBase.td"

// The op's one block is a scope in which each name is defined once.
def SymbolTable : NativeOpTrait<"SymbolTable">;

let cppNamespace = "::mlir" in {

def Symbol : OpInterface<"SymbolOpInterface"> {
  let description = "An op named by `sym_name`, and public unless `sym_visibility` says otherwise.";
  let methods = [
    InterfaceMethod<"Whether the name may be left out.", "bool", "isOptionalSymbol", (ins), "",
        "return false;">,
    InterfaceMethod<"Whether it is defined elsewhere.", "bool", "isDeclaration", (ins), "",
        "return false;">,
    _OptionalMethod<"Whether it may be erased once unused.", "bool", "canDiscardOnUseEmpty">,
  ];
  let verify = _cppBody;
}

def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface"> {
  let description = "An op that refers to symbols.";
  let methods = [
    InterfaceMethod<"Checks what the references point to.", "::llvm::LogicalResult",
        "verifySymbolUses", (ins "::mlir::SymbolTableCollection &":$symbolTable)>,
  ];
}

def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface"> {
  let description = "An attribute that refers to symbols.";
}

}

#endif // MLIR_IR_SYMBOLINTERFACES
