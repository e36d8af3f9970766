// The builtin attributes, for use as constraints. The runtime implements them.

#ifndef BUILTIN_ATTRIBUTES
#define BUILTIN_ATTRIBUTES

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
}

// Errors quote the summaries, so they are MLIR's to the letter.

//--- Single values

def Builtin_UnitAttr : Builtin_Attr<"Unit", "unit"> {
  let summary = "An Attribute value of `unit` type";
}

def Builtin_IntegerAttr : Builtin_Attr<"Integer", "integer", [TypedAttrInterface]> {
  let summary = "An Attribute containing a integer value";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, APIntParameter<"">:$value);
}

def Builtin_FloatAttr : Builtin_Attr<"Float", "float", [TypedAttrInterface]> {
  let summary = "An Attribute containing a floating-point value";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, APFloatParameter<"">:$value);
}

def Builtin_StringAttr : Builtin_Attr<"String", "string", [TypedAttrInterface]> {
  let summary = "An Attribute containing a string";
  let parameters = (ins StringRefParameter<>:$value, AttributeSelfTypeParameter<"">:$type);
}

def Builtin_SymbolRefAttr : Builtin_Attr<"SymbolRef", "symbol_ref"> {
  let summary = "An Attribute containing a symbolic reference to an Operation";
  let parameters = (ins "StringAttr":$rootReference,
                        ArrayRefParameter<"FlatSymbolRefAttr">:$nestedReferences);
}

def Builtin_TypeAttr : Builtin_Attr<"Type", "type"> {
  let summary = "An Attribute containing a Type";
  let parameters = (ins "Type":$value);
}

def Builtin_OpaqueAttr : Builtin_Attr<"Opaque", "opaque", [TypedAttrInterface]> {
  let summary = "An opaque representation of another Attribute";
  let parameters = (ins "StringAttr":$dialectNamespace, StringRefParameter<>:$attrData,
                        AttributeSelfTypeParameter<"">:$type);
}

//--- Maps, sets and layouts

def Builtin_AffineMapAttr
    : Builtin_Attr<"AffineMap", "affine_map", [MemRefLayoutAttrInterface, OpAsmAttrInterface]> {
  let summary = "An Attribute containing an AffineMap object";
  let parameters = (ins "AffineMap":$value);
}

def Builtin_IntegerSetAttr : Builtin_Attr<"IntegerSet", "integer_set", [OpAsmAttrInterface]> {
  let summary = "An Attribute containing an IntegerSet object";
  let parameters = (ins "IntegerSet":$value);
}

def StridedLayoutAttr : Builtin_Attr<"StridedLayout", "strided_layout", [MemRefLayoutAttrInterface]> {
  let summary = "An Attribute representing a strided layout of a shaped type";
  let parameters = (ins "int64_t":$offset, ArrayRefParameter<"int64_t">:$strides);
}

//--- Collections

def Builtin_ArrayAttr : Builtin_Attr<"Array", "array"> {
  let summary = "A collection of other Attribute values";
  let parameters = (ins ArrayRefParameter<"Attribute">:$value);
}

def Builtin_DictionaryAttr : Builtin_Attr<"Dictionary", "dictionary"> {
  let summary = "An dictionary of named Attribute values";
  let parameters = (ins ArrayRefParameter<"NamedAttribute">:$value);
}

def Builtin_DenseArrayRawDataParameter
    : ArrayRefParameter<"char", "64-bit aligned storage for dense array elements">;

def Builtin_DenseArray : Builtin_Attr<"DenseArray", "dense_array", [BlobAttrInterface]> {
  let summary = "A dense array of integer or floating point elements.";
  let parameters = (ins "Type":$elementType, "int64_t":$size,
                        Builtin_DenseArrayRawDataParameter:$rawData);
}

//--- Elements of a shaped type

class _Builtin_Elements<string name, string attrMnemonic, dag data, list<Trait> traits = []>
    : Builtin_Attr<name # "Elements", attrMnemonic # "_elements",
                   !listconcat([ElementsAttrInterface], traits)> {
  let parameters = !con((ins AttributeSelfTypeParameter<"", "ShapedType">:$type), data);
}

defvar _denseArray = "An Attribute containing a dense multi-dimensional array ";

let cppBaseClassName = "DenseElementsAttr" in {
  let summary = _denseArray # "of integer or floating-point values" in
  def Builtin_DenseIntOrFPElementsAttr
      : _Builtin_Elements<"DenseIntOrFP", "dense_int_or_fp", (ins "ArrayRef<char>":$rawData)>;

  let summary = _denseArray # "of strings" in
  def Builtin_DenseStringElementsAttr
      : _Builtin_Elements<"DenseString", "dense_string", (ins "ArrayRef<StringRef>":$value)>;
}

let summary = _denseArray # "backed by a resource" in
def Builtin_DenseResourceElementsAttr : _Builtin_Elements<"DenseResource", "dense_resource",
    (ins ResourceHandleParameter<"DenseResourceElementsHandle">:$rawHandle), [BlobAttrInterface]>;

let summary = "An opaque representation of a multi-dimensional array" in
def Builtin_SparseElementsAttr : _Builtin_Elements<"Sparse", "sparse",
    (ins "DenseIntElementsAttr":$indices, "DenseElementsAttr":$values)>;

#endif // BUILTIN_ATTRIBUTES
