include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

// It has its own parser for types, and the default one for attributes.
def Loom_Dialect : Dialect { let name = "loom"; let useDefaultAttributePrinterParser = 1; }

def Loom_Cloth : TypeDef<Loom_Dialect, "Cloth"> {
  let mnemonic = "cloth";
  let parameters = (ins "::mlir::Attribute":$weave);
  let hasCustomAssemblyFormat = 1;
}
def Loom_Thread : TypeDef<Loom_Dialect, "Thread"> { let typeName = "loom.ply1"; let parameters = (ins "int":$ply); }

def Loom_Dye : AttrInterface<"Dye"> { let cppNamespace = "::loom"; }
def Loom_Knot : AttrDef<Loom_Dialect, "Knot", [Loom_Dye]> {
  let mnemonic = "knot";
  let parameters = (ins "int":$turns);
  let hasCustomAssemblyFormat = 1;
}
def Loom_Tied : AttrDef<Loom_Dialect, "Tied"> {
  let mnemonic = "tied";
  let parameters = (ins Loom_Knot:$knot, "int":$count);
  let assemblyFormat = "$knot `*` $count";
}
def Loom_Sized : AttrDef<Loom_Dialect, "Sized"> {
  let mnemonic = "sized";
  let parameters = (ins "int":$size, "::mlir::Type":$type);
  let assemblyFormat = "`<` $size `>` `:` $type";
}
def Loom_Typed : AttrDef<Loom_Dialect, "Typed", [TypedAttrInterface]> {
  let mnemonic = "typed";
  let parameters = (ins "int":$size, "::mlir::Type":$type);
  let assemblyFormat = "`<` $size `>` `:` $type";
}
def Loom_Rug : TypeDef<Loom_Dialect, "Rug"> {
  let mnemonic = "rug";
  let parameters = (ins Loom_Knot:$knot);
  let assemblyFormat = "`<` $knot `>`";
}

def Loom_SpinOp : Op<Loom_Dialect, "spin", [PredOpTrait<"it spins a thread", TypeIsPred<"thread", Loom_Thread>>]> {
  let results = (outs Loom_Thread:$thread);
}
def Loom_TieOp : Op<Loom_Dialect, "tie"> {
  let arguments = (ins Loom_Knot:$knot);
  let assemblyFormat = "$knot `tight` attr-dict";
}
def Loom_DyeOp : Op<Loom_Dialect, "dye"> { let arguments = (ins Loom_Dye:$dye); }
