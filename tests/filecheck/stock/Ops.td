// A dialect that leaves to C++ only what MLIR's libraries give it, and a few things that they do not.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SubsetOpInterface.td"

def Plant_Dialect : Dialect { let name = "plant"; }
class Plant_Op<string name, list<Trait> traits = []> : Op<Plant_Dialect, name, traits>;
class Holder<string name, list<Trait> traits> : Plant_Op<name, traits # [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}

def PipeType : TypeDef<Plant_Dialect, "Pipe", [NativeTypeTrait<"Hollow">]> {
  let mnemonic = "pipe";
  let assemblyFormat = "";
}

def StepOp : Plant_Op<"step"> {
  let arguments = (ins Variadic<I32>:$inputs);
  let results = (outs I32);
  let assemblyFormat = "`(` $inputs `)` attr-dict";
}

def RoutineOp : Holder<"routine", [FunctionOpInterface, OpAsmOpInterface, RegionKindInterface]> {
  let arguments = (ins TypeAttrOf<FunctionType>:$function_type);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    static ::llvm::StringRef getDefaultDialect() { return "plant"; }
    // static StringRef getDefaultDialect() { return "other"; }
    static RegionKind getRegionKind(unsigned index) {
      return ::mlir::RegionKind::Graph;
    }
  }];
}

def StartupOp : Holder<"startup", [FunctionOpInterface, RegionKindInterface]> {
  let arguments = (ins TypeAttrOf<FunctionType>:$function_type);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    bool isOptionalSymbol() { return true; }
    static RegionKind getRegionKind(unsigned) { return RegionKind::SSACFG; }
  }];
}

def CellOp : Holder<"cell", [DeclareOpInterfaceMethods<RegionKindInterface>]> {
  let assemblyFormat = "$body attr-dict";
}

def ValveOp : Plant_Op<"valve", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let results = (outs Optional<I32>:$flow);
  let assemblyFormat = "custom<SymbolVisibility>($sym_visibility) $sym_name attr-dict (`:` type($flow)^)?";
}

def SensorOp : Plant_Op<"sensor", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, StrAttr:$sym_visibility);
  let assemblyFormat = "custom<SymbolVisibility>($sym_visibility) $sym_name attr-dict";
  let extraClassDeclaration = "bool isDeclaration() const { return true; }";
}

def TankOp : Plant_Op<"tank"> {
  let arguments = (ins TypeAttr:$type, OptionalAttr<AnyAttr>:$content);
  let assemblyFormat = "attr-dict custom<TypeOrAttr>($type, $content)";
}

def TileOp : Plant_Op<"tile", [AttrSizedOperandSegments]> {
  let arguments = (ins AnyType:$target, Optional<I32>:$packed, Variadic<I32>:$sizes, DenseI64ArrayAttr:$static_sizes,
                       DenseI64ArrayAttr:$dims, UnitAttr:$inverted, UnitAttr:$all, DenseI64ArrayAttr:$shape);
  let results = (outs Optional<AnyType>:$tiled);
  let assemblyFormat = [{
    $target `by` custom<PackedOrDynamicIndexList>($packed, $sizes, $static_sizes)
    `along` custom<TransformMatchDims>($dims, $inverted, $all) `into` custom<DimensionList>($shape)
    attr-dict `:` custom<SemiFunctionType>(type($target), type($tiled))
  }];
}

def StackOp : Plant_Op<"stack"> {
  let arguments = (ins DenseI64ArrayAttr:$shape);
  let assemblyFormat = "custom<DimensionListInReverse>($shape) attr-dict";
}

class Constant<string name, dag attributes, Type result> : Plant_Op<name, [ConstantLike]> {
  let arguments = attributes;
  let results = (outs result);
  let hasCustomAssemblyFormat = 1;
}
def CountOp : Constant<"count", (ins I64Attr:$value), Index>;
def TableOp : Constant<"table", (ins OptionalAttr<AnyAttr>:$value, OptionalAttr<StrAttr>:$file), AnyTensor>;

class Anything<string name, list<Trait> traits> : Plant_Op<name, traits # [NoTerminator]> {
  let arguments = (ins Variadic<AnyType>, OptionalAttr<DenseI32ArrayAttr>:$region_weights);
  let results = (outs Variadic<AnyType>);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}
def LengthOp : Anything<"length", [ShapedDimOpInterface]>;
def PartOp : Anything<"part", [SubsetOpInterface]>;
def ReadOp : Anything<"read", [SubsetExtractionOpInterface]>;
def JoinOp : Anything<"join", [InParallelOpInterface]>;
def ChooseOp : Anything<"choose", [WeightedRegionBranchOpInterface]>;
def RepeatOp : Anything<"repeat", [
  DeclareOpInterfaceMethods<LoopLikeOpInterface, ["getInitsMutable", "getRegionIterArgs", "getLoopResults"]>]>;
