// Constraints on an op's attributes.

#ifndef COMMON_ATTR_CONSTRAINTS_TD
#define COMMON_ATTR_CONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  string description = "";
  string cppNamespace = "";

  // The attribute's class, the plain value inside it, and the way from each to the other.
  code storageType = ?;
  code returnType = ?;
  code convertFromStorage = "$_self.getValue()";
  string constBuilderCall = ?;

  // Where this is buildable, formats leave out the attribute's `: type`.
  Type valueType = ?;
  string defaultValue = ?;
  bit isOptional = 0;
  // What this constraint wraps, if anything.
  Attr baseAttr = ?;
}

class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

// Stored as `storage`, a class in the mlir namespace, and read as `value`.
class _StoredAttr<Pred condition, string summary, string storage, string value>
    : Attr<condition, summary> {
  let storageType = "::mlir::" # storage;
  let returnType = value;
}

class _AttrClass<string name, string summary, string value>
    : _StoredAttr<_Isa<name>, summary, name, value>;

// Read as the attribute itself.
class _OpaqueAttr<Pred condition, string summary, string storage>
    : _StoredAttr<condition, summary, storage, "::mlir::" # storage> {
  let convertFromStorage = "$_self";
}

//--- Wrappers

class _AttrWrapper<Attr attr> : Attr<attr.predicate, attr.summary> {
  let baseAttr = attr;
  let storageType = attr.storageType;
  let returnType = attr.returnType;
  let convertFromStorage = attr.convertFromStorage;
  let constBuilderCall = attr.constBuilderCall;
  let valueType = attr.valueType;
}

class OptionalAttr<Attr attr> : _AttrWrapper<attr> {
  let isOptional = 1;
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage =
      "$_self ? " # returnType # "(" # attr.convertFromStorage # ") : (::std::nullopt)";
  let constBuilderCall = ?;
}

// `val` is C++. The first stores it in an op that lacks the attribute; the second only reads it.
class DefaultValuedAttr<Attr attr, string val> : _AttrWrapper<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : _AttrWrapper<attr> {
  let defaultValue = val;
  let isOptional = 1;
}

class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;

class ConfinedAttr<Attr attr, list<AttrConstraint> constraints> : _AttrWrapper<attr> {
  list<AttrConstraint> attrConstraints = constraints;
  let predicate = And<[attr.predicate] # !foreach(c, constraints, c.predicate)>;
  let summary = !interleave([attr.summary] # !foreach(c, constraints, c.summary), " ");
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
}

class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>,
           !if(!empty(summary), !interleave(!foreach(a, allowedAttrs, a.summary), " or "),
               summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
  let returnType = cppType;
  let convertFromStorage = fromStorage;
}

// Computed from the op by `b`, and never stored.
class DerivedAttr<code ret, code b, code convert = ""> : Attr<CPred<"true">, "derived attribute"> {
  code body = b;
  let returnType = ret;
  let convertFromStorage = convert;
}
class DerivedTypeAttr<code body>
    : DerivedAttr<"::mlir::Type", body, "::mlir::TypeAttr::get($_self)">;

//--- Numbers

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : Attr<condition, descr> {
  let valueType = attrValType;
  let storageType = "::mlir::" # attrKind;
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
}

defvar _integer = "::llvm::cast<::mlir::IntegerAttr>($_self)";

class _IntegerAttr<Type type, string test, string descr>
    : TypedAttrBase<type, "IntegerAttr", And<[_Isa<"IntegerAttr">, CPred<test>]>, descr> {
  let returnType = "::llvm::APInt";
}

class _SizedIntegerAttr<Type type, string sign, int width, string descr>
    : _IntegerAttr<type, _integer # ".getType().is" # sign # "Integer(" # width # ")", descr>;

let constBuilderCall = ? in
class AnyIntegerAttrBase<AnyI attrValType, string descr>
    : _SizedIntegerAttr<attrValType, "", attrValType.bitwidth, descr>;
class SignlessIntegerAttrBase<I attrValType, string descr>
    : _SizedIntegerAttr<attrValType, "Signless", attrValType.bitwidth, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr>
    : _SizedIntegerAttr<attrValType, "Signed", attrValType.bitwidth, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr>
    : _SizedIntegerAttr<attrValType, "Unsigned", attrValType.bitwidth, descr>;

let convertFromStorage = "$_self.getValue().getZExtValue()" in {
  class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
      : SignlessIntegerAttrBase<attrValType, descr> { let returnType = retType; }
  class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
      : UnsignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
}
let convertFromStorage = "$_self.getValue().getSExtValue()" in
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }

// AnyI32Attr, I32Attr, SI32Attr, UI32Attr, ...
foreach width = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  defvar unsigned = !if(!eq(width, 1), "bool", "u" # signed);
  def "AnyI" # width # "Attr"
      : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), width # "-bit integer attribute">;
  def "I" # width # "Attr" : TypedSignlessIntegerAttrBase<
      !cast<I>("I" # width), unsigned, width # "-bit signless integer attribute">;
  def "SI" # width # "Attr" : TypedSignedIntegerAttrBase<
      !cast<SI>("SI" # width), signed, width # "-bit signed integer attribute">;
  def "UI" # width # "Attr" : TypedUnsignedIntegerAttrBase<
      !cast<UI>("UI" # width), unsigned, width # "-bit unsigned integer attribute">;
}

def IndexAttr
    : _IntegerAttr<Index, !strconcat("::llvm::isa<::mlir::IndexType>(", _integer, ".getType())"),
                   "index attribute">;
def APIntAttr : _AttrClass<"IntegerAttr", "arbitrary integer attribute", "::mlir::APInt">;

def BoolAttr : _AttrClass<"BoolAttr", "bool attribute", "bool"> {
  let valueType = I1;
  let constBuilderCall = "$_builder.getBoolAttr($0)";
}

class FloatAttrBase<F attrValType, string descr>
    : TypedAttrBase<attrValType, "FloatAttr",
                    And<[_Isa<"FloatAttr">,
                         CPred<"::llvm::cast<::mlir::FloatAttr>($_self).getType().isF" #
                               attrValType.bitwidth # "()">]>,
                    descr> {
  let returnType = "::llvm::APFloat";
}

def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

//--- Strings and symbols

class StringBasedAttr<Pred condition, string descr>
    : _StoredAttr<condition, descr, "StringAttr", "::llvm::StringRef"> {
  let valueType = NoneType;
  let constBuilderCall = "$_builder.getStringAttr($0)";
}

def StrAttrPred : _Isa<"StringAttr">;
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
// A string that formats write as `@name`.
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;

class TypedStrAttr<Type ty>
    : StringBasedAttr<
          And<[StrAttrPred,
               SubstLeaves<"$_self", "::mlir::cast<StringAttr>($_self).getType()", ty.predicate>]>,
          "string attribute of " # ty.summary> {
  let valueType = ty;
}

let valueType = NoneType,
    constBuilderCall = "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)" in {
  def SymbolRefAttr
      : _OpaqueAttr<_Isa<"SymbolRefAttr">, "symbol reference attribute", "SymbolRefAttr">;
  def FlatSymbolRefAttr
      : _AttrClass<"FlatSymbolRefAttr", "flat symbol reference attribute", "::llvm::StringRef">;
}

//--- Types

defvar _heldType = "::llvm::cast<::mlir::TypeAttr>($_self).getValue()";

class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">>
    : _StoredAttr<And<[_Isa<"TypeAttr">,
                       CPred<!strconcat("::llvm::isa<", retType, ">(", _heldType, ")")>,
                       SubstLeaves<"$_self", _heldType, typePred>]>,
                  summary, "TypeAttr", retType> {
  let valueType = NoneType;
  let convertFromStorage = "::llvm::cast<" # retType # ">($_self.getValue())";
}

let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
  class TypeAttrOf<Type ty>
      : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;
}

//--- Other single values

let constBuilderCall = "$0" in
def AnyAttr : _OpaqueAttr<CPred<"true">, "any attribute", "Attribute">;

// A flag: true when present.
def UnitAttr : _AttrClass<"UnitAttr", "unit attribute", "bool"> {
  let valueType = NoneType;
  let isOptional = 1;
  let defaultValue = "false";
  let convertFromStorage = "$_self != nullptr";
  let constBuilderCall = "(($0) ? $_builder.getUnitAttr() : nullptr)";
}

def LocationAttr : _AttrClass<"LocationAttr", "location attribute", "::mlir::Location"> {
  let convertFromStorage = "::mlir::Location($_self)";
  let constBuilderCall = "(::mlir::LocationAttr)$0";
}

def AffineMapAttr : _AttrClass<"AffineMapAttr", "AffineMap attribute", "::mlir::AffineMap"> {
  let valueType = Index;
  let constBuilderCall = "::mlir::AffineMapAttr::get($0)";
}

def IntegerSetAttr : _AttrClass<"IntegerSetAttr", "IntegerSet attribute", "::mlir::IntegerSet"> {
  let valueType = NoneType;
  let constBuilderCall = "::mlir::IntegerSetAttr::get($0)";
}

// These build on everything above.
include "mlir/IR/detail/CollectionAttrs.td"
include "mlir/IR/detail/AttrValueConstraints.td"

#endif // COMMON_ATTR_CONSTRAINTS_TD
