// Uses each class of the base files that has fields, and sets each field that --report has to name.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def D : Dialect {
  let name = "d";
  let hasCanonicalizer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let hasOperationInterfaceFallback = 1;
  let isExtensible = 1;
}

//--- Enums

let parameterParser = "parseLevel($_parser)", parameterPrinter = "printLevel($_printer, $_self)" in
def Level : I32EnumAttr<"Level", "", [I32EnumAttrCase<"low", 0>]> { let cppNamespace = "::d"; }
def Flags : I32BitEnum<"Flags", "", [I32BitEnumCaseBit<"on", 0>]> { let cppNamespace = "::d"; }
def FlagsAttr : EnumAttr<D, Flags, "flags">;
def OwnFlags : EnumParameter<Flags> { let parser = "parseFlags($_parser)"; let printer = "printFlags($_self)"; }

//--- Types and attributes

def Modulo : AttrOrTypeParameter<"int64_t", ""> {
  let comparator = "$_lhs % 8 == $_rhs % 8";
  let convertFromStorage = "$_self % 8";
  let cppStorageType = "uint8_t";
  let syntax = "digit";
}

def Ring : TypeDef<D, "Ring"> {
  let mnemonic = "ring";
  let parameters = (ins Modulo:$size, OwnFlags:$flags);
  let assemblyFormat = "`<` $size `,` $flags `>`";
  let skipDefaultBuilders = 1;
  let hasStorageCustomConstructor = 1;
  let genStorageClass = 0;
}
def Nameless : TypeDef<D, "Nameless"> { let typeName = "d.nameless"; let parameters = (ins FlagsAttr:$flags); }
def NamelessAttr : AttrDef<D, "Nameless"> { let attrName = "d.nameless"; }

//--- Constraints

def PlusOne : Attr<I64Attr.predicate, ""> {
  let storageType = "::mlir::IntegerAttr";
  let convertFromStorage = "$_self.getInt() + 1";
  let constBuilderCall = "$_builder.getI64IntegerAttr($0 - 1)";
}

def Spelled : IntProp<"int32_t"> { let parser = "return parseSpelled($_parser, $_storage);"; }
def Printed : IntProp<"int32_t"> { let printer = "printPrinted($_printer, $_storage);"; }

def Packed : IntProp<"int32_t"> {
  let description = "Half of a number.";
  let convertFromStorage = "$_storage * 2";
  let assignToStorage = "$_storage = $_value / 2";
  let convertToAttribute = "return pack($_ctxt, $_storage);";
  let convertFromAttribute = "return unpack($_storage, $_attr);";
  let optionalParser = "return parseOptionalPacked($_parser, $_storage);";
  let readFromMlirBytecode = "readPacked($_reader, $_storage);";
  let writeToMlirBytecode = "writePacked($_writer, $_storage);";
}

def Old : TypeConstraint<CPred<"true">>, Deprecated<"use AnyType">;

//--- Interfaces and effects

def Picky : OpInterface<"Picky"> {
  let methods = [InterfaceMethod<"", "int", "weight", (ins), "", "return 1;">, InterfaceMethod<"", "int", "size">];
  let extraClassOf = "return isPicky($_op);";
  let verify = "return verifyPicky($_op);";
}

def Sounds : EffectOpInterfaceBase<"Sounds", "::d::Sound">;
def Beep : SideEffect<Sounds, "::d::Beep", Resource<"::d::Speaker">, 1, FullEffect>;

//--- Ops

def Group : OpDocGroup { let summary = "a group"; let description = "Some ops."; }

def IgnoredOp : Op<D, "ignored", [DeclareOpInterfaceMethods<Picky, ["height"]>, MemorySpaceCastOpInterface,
                                  OpInterfaceTrait<"Bare">]> {
  let arguments = (ins Arg<Old, "", [Beep]>:$x, OptionalAttr<PlusOne>:$k, ArrayProp<Packed>:$packed, Level:$level,
                       DefaultValuedAttr<UnitAttr, "true">:$on, DefaultValuedProp<UnitProp, "true">:$also);
  let opDocGroup = Group;
  let useCustomPropertiesEncoding = 1;
  DerivedAttr twice = DerivedAttr<"int", "return 2 * getK();">;
}

def PartsOp : Op<D, "parts", [AllTypesMatch<["a", "b"]>, AnyMatchOperatorTrait<["a", "b"], "$_self", "any">,
                              TypesMatchWith<"", "a", "c", "$_self">, MemoryEffects<[MemRead]>,
                              ShapedTypeMatchesElementCountAndTypes<"a", "rest">, FirstAttrDerivedResultType]> {
  let arguments = (ins AnyTensor:$a, AnyTensor:$b, VariadicOfVariadic<I32, "sizes">:$rest, DenseI32ArrayAttr:$sizes,
                       I32ArrayAttr:$list, TypeAttr:$type, DefaultValuedAttr<I32Attr, "1">:$n, FlagsAttr:$flags);
  let results = (outs AnyTensor:$c, Optional<Complex<F32>>:$d);
  let regions = (region SizedRegion<1>:$body);
}

def PropertiesOp : Op<D, "properties"> {
  let arguments = (ins NamedEnumProp<Flags, "a">:$a, NamedEnumPropWithAttrForm<Flags, "b", FlagsAttr>:$b,
                       OptionalProp<I32Prop>:$c, DefaultValuedProp<I32Prop, "1">:$d, Spelled:$e, Printed:$f);
  let assemblyFormat = "$a $b $c $d $e $f attr-dict";
}

def CountOp : Op<D, "count", [Pure, HasParent<"PartsOp">]>, Arguments<(ins I32Attr:$n, I32Prop:$m)>, Results<(outs)>;

//--- Patterns and passes

def : Pat<(CountOp $n, $m), (CountOp ConstantAttr<I32Attr, "1">, ConstantProp<I32Prop, "1">)>;
def : Pat<(CountOp $n, $m), (CountOp (NativeCodeCall<"twice($0)"> $n), $m)>;

def Tidy : Pass<"tidy"> {
  let options = [Option<"depth", "depth", "int", "1", "how deep">];
  let statistics = [Statistic<"count", "count", "how many">];
}
