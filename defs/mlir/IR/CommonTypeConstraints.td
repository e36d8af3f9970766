// Constraints on the types of operands and results.

#ifndef COMMON_TYPE_CONSTRAINTS_TD
#define COMMON_TYPE_CONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // Set when just one type satisfies the constraint, so that formats may leave it out.
  string builderCall = "";
}

class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> {
  code builderCall = !if(!empty(type.builderCall), "", builder);
}

class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

// Any instance of a class in the mlir namespace.
class _TypeClass<string name, string descr> : Type<_Isa<name>, descr, "::mlir::" # name>;

//--- How many values

class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  Type baseType = type;
}

class Variadic<Type type>
    : TypeConstraint<type.predicate, "variadic of " # type.summary, type.cppType> {
  Type baseType = type;
  int minSize = 0;
}

// Groups of values, whose sizes the named attribute holds.
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

//--- Combining constraints

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let description = t.description;
  let builderCall = t.builderCall;
}

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " or "),
               summary),
           cppType> {
  list<Type> allowedTypes = allowedTypeList;
}

class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(t, allowedTypeList, t.predicate)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " and "),
               summary),
           cppType> {
  list<Type> allowedTypes = allowedTypeList;
}

class ConfinedType<Type type, list<Pred> predicates, string summary = "",
                   string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

//--- Integers

def AnyInteger : _TypeClass<"IntegerType", "integer">;
def AnySignlessInteger
    : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def AnySignlessIntegerOrIndex
    : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;
def Index : _TypeClass<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;

class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> {
  int bitwidth = width;
}

class _SizedInteger<int width, string sign, string isSigned = "">
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">,
           width # "-bit " # !tolower(sign) # " integer", "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # isSigned # ")"> {
  int bitwidth = width;
}

class I<int width> : _SizedInteger<width, "Signless">;
class SI<int width> : _SizedInteger<width, "Signed", ", true">;
class UI<int width> : _SizedInteger<width, "Unsigned", ", false">;

foreach width = [1, 8, 16, 32, 64] in {
  def "AnyI" # width : AnyI<width>;
  def "I" # width : I<width>;
  def "SI" # width : SI<width>;
  def "UI" # width : UI<width>;
}
def I128 : I<128>;

class AnyIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, AnyI<w>), !interleave(widths, "/") # "-bit integer",
                "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, I<w>), !interleave(widths, "/") # "-bit signless integer">;
class SignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, SI<w>), !interleave(widths, "/") # "-bit signed integer">;
class UnsignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, UI<w>), !interleave(widths, "/") # "-bit unsigned integer">;

//--- Floats

def AnyFloat : _TypeClass<"FloatType", "floating-point">;

class F<int width>
    : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}

foreach width = [16, 32, 64, 80, 128] in
  def "F" # width : F<width>;

class FloatOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, F<w>), !interleave(widths, "/") # "-bit float">;

class _FloatFormat<string name, string spelling>
    : Type<_Isa<name>, spelling # " type">, BuildableType<"$_builder.getType<" # name # ">()">;

def BF16 : _FloatFormat<"BFloat16Type", "bfloat16">;
def TF32 : _FloatFormat<"FloatTF32Type", "tf32">;

defvar _smallFloats = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3FN", "8E4M3FNUZ",
                       "8E4M3B11FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"];
foreach format = _smallFloats in
  def "F" # format : _FloatFormat<"Float" # format # "Type", "f" # format>;

//--- Other types without a shape

def AnyType : Type<CPred<"true">, "any type">;
def NoneType
    : _TypeClass<"NoneType", "none type">, BuildableType<"$_builder.getType<::mlir::NoneType>()">;
def FunctionType : _TypeClass<"FunctionType", "function type">;
def GraphType : _TypeClass<"GraphType", "graph type">;
def AnyComplex : _TypeClass<"ComplexType", "complex-type">;

class Complex<Type elType>
    : ConfinedType<AnyComplex,
          [SubstLeaves<"$_self", "::llvm::cast<::mlir::ComplexType>($_self).getElementType()",
                       elType.predicate>],
          "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get($_builder.get" # elType # "Type())"> {
  Type elementType = elType;
}

// `!dialect.name`, of a dialect that is not loaded.
class OpaqueType<string dialect, string name, string summary>
    : Type<CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">, summary,
           "::mlir::OpaqueType">,
      BuildableType<"::mlir::OpaqueType::get($_builder.getStringAttr(\"" # dialect # "\"), \"" #
                    name # "\")">;

//--- Containers

// `elementTypeCall` is C++ that takes `$_self` to its one element type.
class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : Type<And<[containerPred, SubstLeaves<"$_self", elementTypeCall, etype.predicate>]>,
           descr # " of " # etype.summary # " values", cppType>;

// `elementTypesCall` gives a range of types.
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred,
                Concat<"::llvm::all_of(" # elementTypesCall # ", [](::mlir::Type t) { return t && (",
                       SubstLeaves<"$_self", "t", etype.predicate>, "); })">]>,
           descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}

def IsTupleTypePred : _Isa<"TupleType">;
def AnyTuple : Type<IsTupleTypePred, "tuple", "::mlir::TupleType">;

class TupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "::llvm::cast<::mlir::TupleType>($_self).getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "getFlattenedTypes(::llvm::cast<::mlir::TupleType>($_self))",
                         "nested tuple">;

// These build on everything above.
include "mlir/IR/detail/ShapedTypeConstraints.td"
include "mlir/IR/detail/VectorConstraints.td"

#endif // COMMON_TYPE_CONSTRAINTS_TD
