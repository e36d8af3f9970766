// Properties: plain values that an op stores beside its attributes.

#ifndef PROPERTIES
#define PROPERTIES

include "mlir/IR/Constraints.td"

// odsgen knows the properties below by their classes, so their C++ bodies are left out.
class Property<string storageTypeParam = "", string desc = "",
               string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  code storageType = storageTypeParam;
  // A property with a default may be left out.
  string defaultValue = "";
  string storageTypeValueOverride = "";
  // What this property wraps, if anything.
  Property baseProperty = ?;

  code parser = _cppBody;
  // Only a property with one of these can open an optional group.
  code optionalParser = "";
  code printer = "$_printer << $_storage";

  code convertFromStorage = "$_storage";
  code assignToStorage = "$_storage = $_value";
  code convertToAttribute = "return convertToAttribute($_ctxt, $_storage);";
  code convertFromAttribute = "return convertFromAttribute($_storage, $_attr, $_diag);";
  code hashProperty = "";
  code readFromMlirBytecode = _cppBody;
  code writeToMlirBytecode = _cppBody;
}

defvar readMlirBytecodeUsingConvertFromAttribute = "$_reader.readAttribute(attr); convertFromAttribute(...)";
defvar writeMlirBytecodeWithConvertToAttribute = "$_writer.writeAttribute(convertToAttribute(...))";

//--- Single values

let optionalParser = _cppBody in {
  class IntProp<string storageTypeParam, string desc = "">
      : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)> {
    let printer = "$_printer.printInteger($_storage)";
  }

  class _cls_BoolProp : IntProp<"bool", "boolean"> { let printer = _cppBody; }

  class _cls_StringProp : Property<"std::string", "string", "::llvm::StringRef"> {
    let printer = "$_printer.printString($_storage)";
    let convertFromStorage = "::llvm::StringRef{$_storage}";
    let assignToStorage = "$_storage = $_value.str()";
  }

  // Written `unit` or `unit_absent`.
  class _cls_UnitProp : Property<"bool", "unit property"> {
    let defaultValue = "false";
    let printer = _cppBody;
    let convertToAttribute = _cppBody;
    let convertFromAttribute = _cppBody;
  }
}

def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : _cls_BoolProp;
def StringProp : _cls_StringProp;
def UnitProp : _cls_UnitProp;

//--- Wrappers

class _PropWrapper<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let baseProperty = p;
  let predicate = p.predicate;
  let description = p.description;
  let defaultValue = p.defaultValue;
  let storageTypeValueOverride = p.storageTypeValueOverride;
  let parser = p.parser;
  let optionalParser = p.optionalParser;
  let printer = p.printer;
  let convertFromStorage = p.convertFromStorage;
  let assignToStorage = p.assignToStorage;
  let convertToAttribute = p.convertToAttribute;
  let convertFromAttribute = p.convertFromAttribute;
  let hashProperty = p.hashProperty;
  let readFromMlirBytecode = p.readFromMlirBytecode;
  let writeToMlirBytecode = p.writeToMlirBytecode;
}

class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : _PropWrapper<p> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}

class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _PropWrapper<p> {
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
  let summary = !if(!empty(newSummary), p.summary, newSummary);
}

class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}

//--- Containers

let optionalParser = _cppBody, printer = _cppBody, assignToStorage = _cppBody,
    convertToAttribute = _cppBody, convertFromAttribute = _cppBody in {
  // Written `[a, b]`.
  class ArrayProp<Property elem = Property<>, string newSummary = "">
      : Property<"::llvm::SmallVector<" # elem.storageType # ">",
                 !if(!empty(newSummary), "array of " # elem.summary, newSummary),
                 "::llvm::ArrayRef<" # elem.storageType # ">"> {
    let convertFromStorage = "::llvm::ArrayRef<" # elem.storageType # ">{$_storage}";
    let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
        Concat<"::llvm::all_of($_self, [](const " # elem.storageType # "& baseStore) -> bool " #
               "{ return [](" # elem.interfaceType # " baseIface) -> bool { return (",
               SubstLeaves<"$_self", "baseIface", elem.predicate>,
               "); }(" # !subst("$_storage", "baseStore", elem.convertFromStorage) # "); })">);
  }

  // Written `none` or `some<value>`; just `value` where that cannot be mistaken.
  class OptionalProp<Property p, bit canDelegateParsing = 1>
      : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
                 "std::optional<" # p.interfaceType # ">"> {
    defvar isBare = !and(canDelegateParsing, !empty(p.defaultValue), !not(!empty(p.optionalParser)));
    let defaultValue = "std::nullopt";
    let printer = !if(isBare, _cppBody, !strconcat([{$_printer << "some<"}], _cppBody));
    let predicate = !if(!eq(p.predicate, TruePred), TruePred,
        Or<[CPred<"!$_self.has_value()">, SubstLeaves<"$_self", "(*($_self))", p.predicate>]>);
    assert !or(!not(isBare), !eq(defaultValue, "std::nullopt")),
        "an OptionalProp with another default than std::nullopt needs canDelegateParsing = 0";
  }
}

// A dense array in the generic form.
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary> {
  let convertToAttribute = Property<>.convertToAttribute;
  let convertFromAttribute = Property<>.convertFromAttribute;
}

//--- Older names

class _RenamedProp<string name> : Deprecated<"moved to shorter name " # name>;

def I32Property : IntProp<"int32_t">, _RenamedProp<"I32Prop">;
def I64Property : IntProp<"int64_t">, _RenamedProp<"I64Prop">;
def BoolProperty : _cls_BoolProp, _RenamedProp<"BoolProp">;
def StringProperty : _cls_StringProp, _RenamedProp<"StringProp">;
def UnitProperty : _cls_UnitProp, _RenamedProp<"UnitProp">;

class IntProperty<string storageTypeParam, string desc = "">
    : IntProp<storageTypeParam, desc>, _RenamedProp<"IntProp">;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, _RenamedProp<"DefaultValuedProp">;
class ConfinedProperty<Property p, Pred pred, string newSummary = "">
    : ConfinedProp<p, pred, newSummary>, _RenamedProp<"ConfinedProp">;
class ArrayProperty<Property elem = Property<>, string newSummary = "">
    : ArrayProp<elem, newSummary>, _RenamedProp<"ArrayProp">;
class IntArrayProperty<Property elem, string newSummary = "">
    : IntArrayProp<elem, newSummary>, _RenamedProp<"IntArrayProp">;
class OptionalProperty<Property p, bit canDelegateParsing = 1>
    : OptionalProp<p, canDelegateParsing>, _RenamedProp<"OptionalProp">;

#endif // PROPERTIES
