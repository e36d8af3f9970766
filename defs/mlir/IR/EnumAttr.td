// Enums, and the attributes and properties that hold them.

#ifndef ENUMATTR_TD
#define ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"
include "mlir/IR/detail/EnumCases.td"

//--- Enums

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string summary = summaryValue;
  string description = "Enum cases:\n" #
      !interleave(!foreach(case, cases, "* " # case.str # " (`" # case.symbol # "`)"), "\n");

  string cppNamespace = "";
  string cppType = cppNamespace # "::" # className;
  string underlyingType = "uint" # width # "_t";
  string underlyingToSymbolFnName = "symbolize" # name;
  string stringToSymbolFnName = "symbolize" # name;
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "::llvm::StringRef";
  string maxEnumValFnName = "getMaxEnumValFor" # name;
}

// `summary`, or else a list of the values.
class _EnumSummary<string summary, string type, list<EnumCase> cases>
    : StrFunc<!if(!empty(summary),
                  "allowed " # type # " cases: " # !interleave(!foreach(c, cases, c.value), ", "),
                  summary)>;

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, _EnumSummary<summary, "i" # width, cases>.result, cases, width>;
class I32Enum<string name, string summary, list<EnumCase> cases>
    : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases>
    : IntEnum<name, summary, cases, 64>;

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = _BitsOf<cases>.mask;
  string separator = "|";
  assert !or(!ge(!find(separator, "|"), 0), !ge(!find(separator, ","), 0)),
      "separator must contain '|' or ',' for parameter parsing";
  // Prints a group's name in place of its bits.
  bit printBitEnumPrimaryGroups = 0;
  // Prints several bits as one string: "a|b".
  bit printBitEnumQuoted = 0;
}

let symbolToStringFnRetType = "std::string" in
class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 8>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 16>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 32>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 64>;

//--- An enum that is its own constraint, held by an IntegerAttr

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      Attr<baseClass.predicate, baseClass.summary> {
  Attr baseAttrClass = baseClass;
  let valueType = baseAttrClass.valueType;

  // Whether the accessor gives the enum or a bare integer. Clear it under an EnumAttr.
  bit genSpecializedAttr = 1;
  string specializedAttrClassName = name # "Attr";
  defvar specialized = cppNamespace # "::" # specializedAttrClassName;
  let predicate = !if(genSpecializedAttr, CPred<"::llvm::isa<" # specialized # ">($_self)">,
                      baseAttrClass.predicate);
  let storageType = !if(genSpecializedAttr, specialized, baseAttrClass.storageType);
  let returnType = !if(genSpecializedAttr, cppNamespace # "::" # className,
                       baseAttrClass.returnType);
  let constBuilderCall = !if(genSpecializedAttr, specialized # "::get($_builder.getContext(), $0)",
                             baseAttrClass.constBuilderCall);

  string parameterParser = ?;
  string parameterPrinter = ?;
}

class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
    : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[SignlessIntegerAttrBase<intType, "">.predicate,
                       Or<!foreach(case, cases, case.predicate)>]>;
}

class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<name, cases, IntEnumAttrBase<
          intType, cases, _EnumSummary<summary, intType.summary, cases>.result>> {
  let parameterParser = _cppBody;
  let parameterPrinter = "$_printer << " # symbolToStringFnName # "($_self)";
}
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases>
    : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases>
    : IntEnumAttr<I64, name, summary, cases>;

class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  defvar mask = !interleave(!foreach(case, cases, case.value # "u"), "|");
  let predicate = And<[
      SignlessIntegerAttrBase<intType, "">.predicate,
      CPred<!strconcat("!(", _integer, ".getValue().getZExtValue() & (~(", mask, ")))")>]>;
}

class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, BitEnumAttrBase<intType, cases, summary>>, BitEnumBase<cases> {
  string parseSeparatorFn =
      !if(!ge(!find(separator, "|"), 0), "parseOptionalVerticalBar", "parseOptionalComma");
  let printBitEnumQuoted = 1;
  let symbolToStringFnRetType = "std::string";
  let parameterParser = _cppBody;
  let parameterPrinter = "$_printer << " # symbolToStringFnName # "($_self)";
}
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I8, name, summary, cases>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I16, name, summary, cases>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I32, name, summary, cases>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I64, name, summary, cases>;

//--- An enum held by an attribute of the dialect: `#dialect<name case>`

class EnumParameter<EnumInfo enumInfo>
    : AttrParameter<enumInfo.cppNamespace # "::" # enumInfo.className,
                    "an enum of type " # enumInfo.className> {
  defvar isAttr = !isa<EnumAttrInfo>(enumInfo);
  let parser = !if(isAttr, !cast<EnumAttrInfo>(enumInfo).parameterParser, ?);
  let printer = !if(isAttr, !cast<EnumAttrInfo>(enumInfo).parameterPrinter, ?);
}

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let mnemonic = name;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
  let cppNamespace = enumInfo.cppNamespace;
  let returnType = enumInfo.cppNamespace # "::" # enumInfo.className;
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = cppNamespace # "::" # cppClassName # "::get($_builder.getContext(), $0)";
}

//--- An enum held by a property

class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> {
  EnumInfo enum = enumInfo;
  let description = enum.description;
  let predicate = !if(!isa<BitEnumBase>(enum),
      CPred<"(static_cast<" # enum.underlyingType # ">($_self) & ~" #
            !cast<BitEnumBase>(enum).validBits # ") == 0">,
      Or<!foreach(case, enum.enumerants, CPred<"$_self == " # enum.cppType # "::" # case.symbol>)>);
  let optionalParser = _cppBody;
  let convertToAttribute = _cppBody;
  let convertFromAttribute = _cppBody;
}

// The generic form accepts `attributeForm` as well as an integer.
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  Attr attrForm = attributeForm;
  // Whether it prints that attribute too.
  bit storeInCustomAttribute = 0;
}

// Written `name<case>`.
let printer = _cppBody in {
  class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> {
    string mnemonic = name;
  }
  class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
      : EnumPropWithAttrForm<enumInfo, attributeForm> {
    string mnemonic = name;
  }
}

//--- One case, by its spelling in IR ("a|b" for bits), for patterns

class _CaseInCpp<EnumInfo info, string spelling> {
  defvar found = !filter(case, info.enumerants, !eq(case.str, spelling));
  assert !not(!empty(found)), "failed to find enum-case '" # spelling # "'";
  string value = info.cppType # "::" # !if(!empty(found), "", !head(found).symbol);
}

class _CasesInCpp<EnumInfo info, string spelling> {
  defvar bar = !if(!isa<BitEnumBase>(info), !find(spelling, "|"), -1);
  string value = !if(!lt(bar, 0), _CaseInCpp<info, spelling>.value,
                     _CaseInCpp<info, !substr(spelling, 0, bar)>.value # "|" #
                     _CasesInCpp<info, !substr(spelling, !add(bar, 1))>.value);
}

class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
    : ConstantAttr<attribute, _CasesInCpp<enumInfo, case>.value>;

class ConstantEnumCase<Attr attribute, string case>
    : ConstantEnumCaseBase<attribute,
                           !if(!isa<EnumInfo>(attribute), !cast<EnumInfo>(attribute),
                               !cast<EnumAttr>(attribute).enum),
                           case> {
  assert !or(!isa<EnumAttr>(attribute), !isa<EnumInfo>(attribute)),
      "attribute must be one of 'EnumAttr' or 'EnumInfo'";
}

#endif // ENUMATTR_TD
