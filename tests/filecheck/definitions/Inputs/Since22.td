include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/SymbolInterfaces.td"

def Oven : Dialect {
  let name = "oven";
  let useDefaultAttributePrinterParser = 1;
  let useStrictPropertiesInAssemblyFormat = 1;
}

def Heat : I32Enum<"Heat", "heat", [I32EnumCase<"low", 0>, I32EnumCase<"high", 1, "very high">]>;
def HeatAttr : EnumAttr<Oven, Heat, "heat"> { let assemblyFormat = "`<` $value `>`"; }
def Parts : I32BitEnum<"Parts", "parts", [I32BitEnumCaseBit<"top", 0>, I32BitEnumCaseBit<"fan", 1>]> {
  let separator = ", ";
}
def PartsAttr : EnumAttr<Oven, Parts, "parts"> { let assemblyFormat = "`<` $value `>`"; }
def Shelf : I32EnumAttr<"Shelf", "shelf", [I32EnumAttrCase<"upper", 0>, I32EnumAttrCase<"lower", 1>]>;

def Oven_SetOp : Op<Oven, "set"> {
  let arguments = (ins HeatAttr:$heat, OptionalAttr<PartsAttr>:$parts, Shelf:$shelf);
  let assemblyFormat = "enum($heat) (enum($parts)^)? `on` enum($shelf) attr-dict";
}

def Oven_BakeOp : Op<Oven, "bake"> {
  let arguments = (ins Variadic<I32>:$trays, UnitAttr:$steam, OptionalAttr<I32Attr>:$minutes);
  let assemblyFormat = "oilist<`,`>(`trays` $trays | `steam` $steam | `minutes` `=` $minutes) attr-dict";
}

def Oven_TuneOp : Op<Oven, "tune"> {
  let arguments = (ins I32Attr:$level, OptionalAttr<HeatAttr>:$heat, UnitAttr:$quiet, DefaultValuedProp<I64Prop, "0">:$delay);
  let assemblyFormat = "prop-dict attr-dict";
  let hasCustomPropertiesPrinter = 1;
}

def Oven_RunOp : Op<Oven, "run", [NoTerminator, SingleBlock, TokenProducerTrait]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
def Oven_PeekOp : Op<Oven, "peek", [HasAncestor<"RunOp">]> { let assemblyFormat = "attr-dict"; }
def Oven_WaitOp : Op<Oven, "wait", [AncestorOneOf<["RunOp", "SetOp"]>]> { let assemblyFormat = "attr-dict"; }

def Oven_OpenOp : Op<Oven, "open"> {
  let results = (outs Token:$door);
  let assemblyFormat = "attr-dict";
}
def Oven_CloseOp : Op<Oven, "close"> {
  let arguments = (ins Variadic<Token>:$doors);
  let assemblyFormat = "$doors attr-dict";
}

def Oven_RecipeOp : Op<Oven, "recipe", [Symbol, SymbolName, SymbolVisibility]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let assemblyFormat = "$sym_name attr-dict";
}
