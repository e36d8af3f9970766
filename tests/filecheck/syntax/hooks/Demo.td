include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"

def Demo_Dialect : Dialect { let name = "demo"; let useDefaultTypePrinterParser = 1; }

def Demo_HandleType : TypeDef<Demo_Dialect, "Handle"> {
  let mnemonic = "handle";
  let parameters = (ins "unsigned":$size);
  let hasCustomAssemblyFormat = 1;
}

def Demo_ScopeOp : Op<Demo_Dialect, "scope", [NoTerminator, SingleBlock,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect", "getAsmResultNames", "getAsmBlockArgumentNames"]>]> {
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def Demo_YieldOp : Op<Demo_Dialect, "yield"> {
  let arguments = (ins Optional<I1>:$value);
  let assemblyFormat = "attr-dict ($value^)?";
}

def Demo_DashedOp : Op<Demo_Dialect, "not-bare"> { let assemblyFormat = "attr-dict"; }
