// The builtin types, for use as constraints. The runtime implements them.

#ifndef BUILTIN_TYPES
#define BUILTIN_TYPES

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
}

// Containers whose values never change in place.
def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }

//--- Numbers

def Builtin_Index : Builtin_Type<"Index", "index", [VectorElementTypeInterface]> {
  let summary = "Integer-like type with unknown platform-dependent bit width";
}

def Builtin_Integer : Builtin_Type<"Integer", "integer", [VectorElementTypeInterface]> {
  let summary = "Integer type with arbitrary precision up to a fixed limit";
  let parameters = (ins "unsigned":$width, "SignednessSemantics":$signedness);
}

def Builtin_Complex : Builtin_Type<"Complex", "complex"> {
  let summary = "Complex number with a parameterized element type";
  let parameters = (ins "Type":$elementType);
}

class Builtin_FloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_Type<name, mnemonic, [DeclareTypeInterfaceMethods<
          FloatTypeInterface, ["getFloatSemantics"] # declaredInterfaceMethods>]>;
class Builtin_CachedFloatType<string name, string mnemonic,
                              list<string> declaredInterfaceMethods = []>
    : Builtin_FloatType<name, mnemonic, declaredInterfaceMethods>;

foreach width = [16, 32, 64, 80, 128] in
  let summary = width # "-bit floating-point type" in
  def "Builtin_Float" # width : Builtin_CachedFloatType<"Float" # width, "f" # width>;

let summary = "bfloat16 floating-point type" in
def Builtin_BFloat16 : Builtin_CachedFloatType<"BFloat16", "bf16">;
let summary = "TF32 floating-point type" in
def Builtin_FloatTF32 : Builtin_CachedFloatType<"FloatTF32", "tf32">;

foreach row = [["4E2M1FN", "2-bit exponent and 1-bit mantissa"],
               ["6E2M3FN", "2-bit exponent and 3-bit mantissa"],
               ["6E3M2FN", "3-bit exponent and 2-bit mantissa"],
               ["8E3M4", "3 bits exponent and 4 bit mantissa"],
               ["8E4M3", "3 bit mantissa"],
               ["8E4M3FN", "3 bit mantissa"],
               ["8E4M3FNUZ", "3 bit mantissa"],
               ["8E4M3B11FNUZ", "3 bit mantissa"],
               ["8E5M2", "2 bit mantissa"],
               ["8E5M2FNUZ", "2 bit mantissa"],
               ["8E8M0FNU", "8-bit exponent, no mantissa or sign"]] in {
  defvar format = row[0];
  let summary = !substr(format, 0, 1) # "-bit floating point with " # row[1] in
  def "Builtin_Float" # format : Builtin_FloatType<"Float" # format, "f" # format>;
}

//--- Shaped types

def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]> {
  let cppFunctionName = "isValidVectorTypeElementType";
}

def Builtin_Vector : Builtin_Type<"Vector", "vector", [ShapedTypeInterface, ValueSemantics], "Type"> {
  let summary = "Multi-dimensional SIMD vector type";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape,
                        Builtin_VectorTypeElementType:$elementType,
                        ArrayRefParameter<"bool">:$scalableDims);
}

def Builtin_RankedTensor
    : Builtin_Type<"RankedTensor", "tensor", [ShapedTypeInterface, ValueSemantics], "TensorType"> {
  let summary = "Multi-dimensional array with a fixed number of dimensions";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType,
                        "Attribute":$encoding);
}

def Builtin_UnrankedTensor : Builtin_Type<"UnrankedTensor", "unranked_tensor",
                                          [ShapedTypeInterface, ValueSemantics], "TensorType"> {
  let summary = "Multi-dimensional array with unknown dimensions";
  let parameters = (ins "Type":$elementType);
}

def Builtin_MemRef : Builtin_Type<"MemRef", "memref",
                                  [PtrLikeTypeInterface, ShapedTypeInterface], "BaseMemRefType"> {
  let summary = "Shaped reference to a region of memory";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType,
                        "MemRefLayoutAttrInterface":$layout, "Attribute":$memorySpace);
}

def Builtin_UnrankedMemRef
    : Builtin_Type<"UnrankedMemRef", "unranked_memref",
                   [PtrLikeTypeInterface, ShapedTypeInterface], "BaseMemRefType"> {
  let summary = "Shaped reference, with unknown rank, to a region of memory";
  let parameters = (ins "Type":$elementType, "Attribute":$memorySpace);
}

//--- The rest

class Builtin_FunctionLike<string Name, string typeMnemonic> : Builtin_Type<Name, typeMnemonic> {
  let summary = "Map from a list of inputs to a list of results";
  let parameters = (ins "ArrayRef<Type>":$inputs, "ArrayRef<Type>":$results);
}

def Builtin_Function : Builtin_FunctionLike<"Function", "function">;
def Builtin_Graph : Builtin_FunctionLike<"Graph", "graph">;

def Builtin_None : Builtin_Type<"None", "none"> { let summary = "A unit type"; }

def Builtin_Tuple : Builtin_Type<"Tuple", "tuple"> {
  let summary = "Fixed-sized collection of other types";
  let parameters = (ins "ArrayRef<Type>":$types);
}

def Builtin_Opaque : Builtin_Type<"Opaque", "opaque"> {
  let summary = "Type of a non-registered dialect";
  let parameters = (ins "StringAttr":$dialectNamespace, StringRefParameter<>:$typeData);
}

#endif // BUILTIN_TYPES
