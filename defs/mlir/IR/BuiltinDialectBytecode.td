// How builtin's attributes and types are encoded. Those that are not listed, such as affine maps, go as text.
// odsgen/ir/bytecode/builtin.py takes each apart and builds it again.

#ifndef BUILTIN_BYTECODE
#define BUILTIN_BYTECODE

include "mlir/IR/BytecodeBase.td"

//--- Members

def String : _Primitive<"String", "StringRef", "OwnedString">;

foreach name = ["LocationAttr", "DenseElementsAttr", "DenseIntElementsAttr"] in
  def name : WithType<name, Attribute>;
def Location : WithType<"LocationAttr", Attribute>;
def MemRefLayout : WithType<"MemRefLayoutAttrInterface", Attribute>;
def ShapedType : WithType<"ShapedType", Type>;
defvar FloatType = WithType<"FloatType", Type>;

// A second encoding of a class, for the values that have an optional part.
class _AttributeVariant<string of, dag d> : DialectAttribute<d> { let cType = of; }
class _TypeVariant<string of, dag d> : DialectType<d> { let cType = of; }

//--- Attributes

def UnitAttr : DialectAttribute<(attr)>;
def TypeAttr : DialectAttribute<(attr Type:$value)>;
def DistinctAttr : DialectAttribute<(attr Attribute:$referencedAttr)>;
def IntegerAttr : DialectAttribute<(attr Type:$type, KnownWidthAPInt<"type">:$value)>;
def FloatAttr : DialectAttribute<(attr FloatType:$type, KnownSemanticsAPFloat<"type">:$value)>;

def StringAttr : DialectAttribute<(attr String:$value)>;
def StringAttrWithType : _AttributeVariant<"StringAttr", !con(StringAttr.members, (attr Type:$type))>;

def FlatSymbolRefAttr : DialectAttribute<(attr StringAttr:$rootReference)>;
def SymbolRefAttr
    : DialectAttribute<!con(FlatSymbolRefAttr.members, (attr Array<FlatSymbolRefAttr>:$nestedReferences))>;

def ArrayAttr : DialectAttribute<(attr Array<Attribute>:$value)>;
def NamedAttribute : CompositeBytecode { dag members = (attr StringAttr:$name, Attribute:$value); }
def DictionaryAttr : DialectAttribute<(attr Array<NamedAttribute>:$value)>;
def DenseArrayAttr : DialectAttribute<(attr Type:$elementType, VarInt:$size, Blob:$rawData)>;

class _Elements<dag d> : DialectAttribute<!con((attr ShapedType:$type), d)>;

def DenseIntOrFPElementsAttr : _Elements<(attr Blob:$rawData)>;
def DenseResourceElementsAttr : _Elements<(attr ResourceHandle<"DenseResourceElementsHandle">:$rawHandle)>;
def SparseElementsAttr : _Elements<(attr DenseIntElementsAttr:$indices, DenseElementsAttr:$values)>;
// One string for each element, or one for all. No count precedes them.
def DenseStringElementsAttr : _Elements<(attr
    VarInt:$isSplat, WithParser<"readPotentiallySplatString($_reader, type, isSplat, $_var)", String>:$strings)>;

//--- Locations

def UnknownLoc : DialectAttribute<(attr)>;
def NameLoc : DialectAttribute<(attr StringAttr:$name, Location:$childLoc)>;
def CallSiteLoc : DialectAttribute<(attr Location:$callee, Location:$caller)>;
def FusedLoc : DialectAttribute<(attr Array<Location>:$locations)>;
def FusedLocWithMetadata : _AttributeVariant<"FusedLoc", !con(FusedLoc.members, (attr Attribute:$metadata))>;
// The numbers are the first line and column, then the last column, or the last line and column.
def FileLineColRange : DialectAttribute<(attr StringAttr:$filename, Array<List<VarInt>>:$numbers)>;
def FileLineColLoc : _AttributeVariant<"FileLineColRange", (attr StringAttr:$filename, VarInt:$line, VarInt:$column)>;

def BuiltinDialectAttributes : DialectAttributes<"Builtin"> {
  let elems = [
    ArrayAttr, DictionaryAttr, StringAttr, StringAttrWithType, FlatSymbolRefAttr, SymbolRefAttr, TypeAttr, UnitAttr,
    IntegerAttr, FloatAttr, CallSiteLoc, FileLineColLoc, FusedLoc, FusedLocWithMetadata, NameLoc, UnknownLoc,
    DenseResourceElementsAttr, DenseArrayAttr, DenseIntOrFPElementsAttr, DenseStringElementsAttr, SparseElementsAttr,
    DistinctAttr, FileLineColRange
  ];
}

//--- Types

foreach name = ["Index", "None", "BFloat16", "Float16", "Float32", "Float64", "Float80", "Float128"] in
  def name # Type : DialectType<(type)>;

// Four times the width, plus 1 if signed or 2 if unsigned.
def IntegerType : DialectType<(type VarInt:$widthAndSignedness)>;
def FunctionType : DialectType<(type Array<Type>:$inputs, Array<Type>:$results)>;
def TupleType : DialectType<(type Array<Type>:$types)>;

defvar _unranked = (type Type:$elementType);
defvar _ranked = !con((type Array<SignedVarIntList>:$shape), _unranked);

def ComplexType : DialectType<_unranked>;
def UnrankedTensorType : DialectType<_unranked>;
def UnrankedMemRefType : DialectType<_unranked>;
def RankedTensorType : DialectType<_ranked>;
def VectorType : DialectType<_ranked>;
def MemRefType : DialectType<!con(_ranked, (type MemRefLayout:$layout))>;

def RankedTensorTypeWithEncoding : _TypeVariant<"RankedTensorType", !con((type Attribute:$encoding), _ranked)>;
def VectorTypeWithScalableDims : _TypeVariant<"VectorType", !con((type Array<BoolList>:$scalableDims), _ranked)>;
foreach memref = [MemRefType, UnrankedMemRefType] in
  def memref # WithMemSpace : _TypeVariant<!cast<string>(memref), !con((type Attribute:$memorySpace), memref.members)>;

// LLVM gave these codes after MLIR 22, which knows them only as text. So they are read, and never written.
defvar _laterFloats = ["TF32", "8E5M2", "8E4M3", "8E4M3FN", "8E5M2FNUZ", "8E4M3FNUZ", "8E4M3B11FNUZ", "8E3M4",
                       "4E2M1FN", "6E2M3FN", "6E3M2FN", "8E8M0FNU"];
foreach name = _laterFloats in
  def Float # name # Type : DialectType<(type)>;

def BuiltinDialectTypes : DialectTypes<"Builtin"> {
  let elems = [
    IntegerType, IndexType, FunctionType, BFloat16Type, Float16Type, Float32Type, Float64Type, Float80Type,
    Float128Type, ComplexType, MemRefType, MemRefTypeWithMemSpace, NoneType, RankedTensorType,
    RankedTensorTypeWithEncoding, TupleType, UnrankedMemRefType, UnrankedMemRefTypeWithMemSpace, UnrankedTensorType,
    VectorType, VectorTypeWithScalableDims
  ] # !foreach(name, _laterFloats, !cast<DialectAttrOrType>("Float" # name # "Type"));
}

#endif // BUILTIN_BYTECODE
