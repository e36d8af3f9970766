// Part of CommonAttrConstraints.td: attributes that hold many values.

#ifndef MLIR_IR_DETAIL_COLLECTIONATTRS_TD
#define MLIR_IR_DETAIL_COLLECTIONATTRS_TD

//--- Dictionaries and arrays: `{a = 1}`, `[1, 2]`

let valueType = NoneType in {
  class DictionaryAttrBase<Pred condition, string summary>
      : _OpaqueAttr<condition, summary, "DictionaryAttr"> {
    let constBuilderCall = "$_builder.getDictionaryAttr($0)";
  }
  class ArrayAttrBase<Pred condition, string summary>
      : _OpaqueAttr<condition, summary, "ArrayAttr"> {
    let constBuilderCall = "$_builder.getArrayAttr($0)";
  }
}

def DictionaryAttr
    : DictionaryAttrBase<_Isa<"DictionaryAttr">, "dictionary of named attribute values">;
def ArrayAttr : ArrayAttrBase<_Isa<"ArrayAttr">, "array attribute">;

defvar _array = "::llvm::cast<::mlir::ArrayAttr>($_self)";

class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<
          And<[ArrayAttr.predicate,
               Concat<!strconcat("::llvm::all_of(", _array,
                                 ", [&](::mlir::Attribute attr) { return attr && ("),
                      SubstLeaves<"$_self", "attr", element.predicate>, "); })">]>,
          summary> {
  Attr elementAttr = element;
}

// Built from plain values, not from attributes.
class _ArrayOfValues<Attr element, string noun>
    : TypedArrayAttrBase<element, noun # " array attribute"> {
  let constBuilderCall =
      "$_builder.get" # !subst("Attr", "ArrayAttr", !cast<string>(element)) # "($0)";
}

def BoolArrayAttr : _ArrayOfValues<BoolAttr, "1-bit boolean">;
def I32ArrayAttr : _ArrayOfValues<I32Attr, "32-bit integer">;
def I64ArrayAttr : _ArrayOfValues<I64Attr, "64-bit integer">;
def F32ArrayAttr : _ArrayOfValues<F32Attr, "32-bit float">;
def F64ArrayAttr : _ArrayOfValues<F64Attr, "64-bit float">;
def StrArrayAttr : _ArrayOfValues<StrAttr, "string">;
def TypeArrayAttr : _ArrayOfValues<TypeAttr, "type">;
def AffineMapArrayAttr : _ArrayOfValues<AffineMapAttr, "AffineMap">;

let returnType = "::llvm::SmallVector<int64_t, 8>", convertFromStorage = _cppBody in
def I64SmallVectorArrayAttr : _ArrayOfValues<I64Attr, "64-bit integer">;

def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def IndexListArrayAttr
    : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;

let constBuilderCall = ? in {
  def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
  def FlatSymbolRefArrayAttr
      : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
}

//--- Elements: `dense<[1, 2]> : tensor<2xi32>`

class ElementsAttrBase<Pred condition, string summary>
    : _OpaqueAttr<condition, summary, "ElementsAttr">;

class _ElementsAttr<Pred condition, string summary, string storage>
    : ElementsAttrBase<condition, summary> {
  let storageType = "::mlir::" # storage;
  let returnType = "::mlir::" # storage;
}

def ElementsAttr : ElementsAttrBase<_Isa<"ElementsAttr">, "constant vector/tensor attribute">;
def StringElementsAttr : _ElementsAttr<_Isa<"DenseStringElementsAttr">,
                                       "string elements attribute", "DenseElementsAttr">;

class _DenseBuilder<string storage, list<int> dims, string element>
    : StrFunc<"::mlir::" # storage # "::get(::mlir::RankedTensorType::get({" #
              !interleave(dims, ", ") # "}, $_builder." # element # "), ::llvm::ArrayRef($0))">;

defvar _intsType = "::llvm::cast<::mlir::DenseIntElementsAttr>($_self).getType()";

class IntElementsAttrBase<Pred condition, string summary>
    : _ElementsAttr<And<[_Isa<"DenseIntElementsAttr">, condition]>, summary,
                    "DenseIntElementsAttr">;

class IntElementsAttrOf<int width>
    : IntElementsAttrBase<CPred<_intsType # ".getElementType().isInteger(" # width # ")">,
                          width # "-bit integer elements attribute">;

class SignlessIntElementsAttr<int width>
    : IntElementsAttrBase<CPred<_intsType # ".getElementType().isSignlessInteger(" # width # ")">,
                          width # "-bit signless integer elements attribute"> {
  let constBuilderCall = "::llvm::cast<::mlir::DenseIntElementsAttr>(" #
      _DenseBuilder<"DenseElementsAttr", [], "getIntegerType(" # width # ")">.result # ")";
}

class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  defvar shape = !interleave(dims, ", ");
  let predicate = And<[
      SignlessIntElementsAttr<width>.predicate,
      CPred<_intsType # ".getShape() == ::mlir::ArrayRef<int64_t>({" # shape # "})">]>;
  let summary = width # "-bit signless int elements attribute of shape [" # shape # "]";
  let constBuilderCall =
      _DenseBuilder<"DenseIntElementsAttr", dims, "getIntegerType(" # width # ")">.result;
}

class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;

def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "integer elements attribute">;
def IndexElementsAttr : IntElementsAttrBase<CPred<_intsType # ".getElementType().isIndex()">,
                                            "index elements attribute">;
foreach width = [32, 64] in {
  def "AnyI" # width # "ElementsAttr" : IntElementsAttrOf<width>;
  def "I" # width # "ElementsAttr" : SignlessIntElementsAttr<width>;
}

defvar _isFloats = "::llvm::isa<::mlir::DenseFPElementsAttr>($_self)";
defvar _floatsType = "::llvm::cast<::mlir::DenseFPElementsAttr>($_self).getType()";

class FloatElementsAttr<int width>
    : _ElementsAttr<CPred<_isFloats # " && ::llvm::cast<::mlir::DenseElementsAttr>($_self)" #
                          ".getType().getElementType().isF" # width # "()">,
                    width # "-bit float elements attribute", "DenseElementsAttr"> {
  let constBuilderCall = _DenseBuilder<"DenseElementsAttr", [], "getF" # width # "Type()">.result;
}

class RankedFloatElementsAttr<int width, list<int> dims>
    : _ElementsAttr<
          CPred<!interleave([_isFloats, _floatsType # ".getElementType().isF" # width # "()",
                             _floatsType # ".hasRank()",
                             _floatsType # ".getShape() == ::mlir::ArrayRef<int64_t>({" #
                                 !interleave(dims, ", ") # "})"],
                            " && ")>,
          width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]",
          "DenseFPElementsAttr"> {
  let constBuilderCall = "::llvm::cast<::mlir::DenseFPElementsAttr>(" #
      _DenseBuilder<"DenseElementsAttr", dims, "getF" # width # "Type()">.result # ")";
}

class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;

def F64ElementsAttr : FloatElementsAttr<64>;

//--- Dense arrays: `array<i32: 1, 2>`

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : _ElementsAttr<_Isa<denseAttrName>, summaryName # " dense array attribute", denseAttrName> {
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
}

def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;
foreach width = [8, 16, 32, 64] in
  def "DenseI" # width # "ArrayAttr"
      : DenseArrayAttrBase<"DenseI" # width # "ArrayAttr", "int" # width # "_t", "i" # width>;

#endif // MLIR_IR_DETAIL_COLLECTIONATTRS_TD
