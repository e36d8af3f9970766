// Defining a dialect's own types and attributes.

#ifndef ATTRTYPEBASE_TD
#define ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

//--- Traits

class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = "">
    : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class ParamNativeAttrTrait<string prop, string params>
    : ParamNativeTrait<prop, params, "Attribute">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;

class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = "">
    : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;

def MutableType : NativeTypeTrait<"IsMutable">;

//--- C++ builders

class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = ""> {
  dag dagParams = parameters;
  code body = bodyCode;
  string returnType = returnTypeStr;
  bit hasInferredContextParam = 0;
}

class AttrBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;

let hasInferredContextParam = 1 in
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "",
                                           string returnType = "">
    : TypeBuilder<parameters, bodyCode, returnType>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;

//--- Definitions. Each is also the constraint that accepts its instances.

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass> {
  string description = "";
  list<Trait> traits = defTraits;
  // Each is a C++ type name, an AttrOrTypeParameter or a constraint.
  dag parameters = (ins);

  // `!dialect.mnemonic`, followed by the format.
  string mnemonic = ?;
  string assemblyFormat = ?;
  bit genMnemonicAlias = 0;

  // Each of these asks for a hook.
  bit hasCustomAssemblyFormat = 0;
  bit genVerifyDecl = 0;

  // These shape the C++ class only.
  string cppBaseClassName = baseCppClass;
  string storageClass = name # valueType # "Storage";
  string storageNamespace = "detail";
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  bit genAccessors = 1;
  list<AttrOrTypeBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [],
              string baseCppClass = "::mlir::Type">
    : DialectType<dialect, ?>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string cppClassName = name # "Type";
  string typeName = dialect.name # "." # mnemonic;
  let cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  // With no parameters there is one instance, so formats may leave it out.
  let builderCall = !if(!empty(parameters), "$_builder.getType<" # cppType # ">()", "");
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [],
              string baseCppClass = "::mlir::Attribute">
    : DialectAttr<dialect, ?>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string cppClassName = name # "Attr";
  string attrName = dialect.name # "." # mnemonic;
  defvar qualified = dialect.cppNamespace # "::" # cppClassName;
  string cppType = qualified;
  let storageType = qualified;
  let returnType = qualified;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  let convertFromStorage = "::llvm::cast<" # cppType # ">($_self)";
}

class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []>
    : AttrDef<dialect, name, traits # [NativeAttrTrait<"IsLocation">], "::mlir::LocationAttr">;

//--- Parameters

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type;
  string summary = desc;
  // A parameter with a default may be left out of the text.
  string defaultValue = "";
  string parser = ?;
  string printer = ?;
  string syntax = ?;

  string cppAccessorType = !if(!empty(accessorType), type, accessorType);
  string cppStorageType = cppType;
  string convertFromStorage = "$_self";
  code allocator = ?;
  code comparator = ?;
}

class AttrParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;
class TypeParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;

class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = cppStorageType # "()";
}

class DefaultValuedParameter<string type, string value, string desc = "">
    : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}

// The `: type` after an attribute's body.
class AttributeSelfTypeParameter<string desc, string derivedType = "::mlir::Type",
                                 string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc> {
  let defaultValue = !if(!and(!empty(typeBuilder), !eq(derivedType, "::mlir::Type")),
                         "::mlir::NoneType::get($_ctxt)", typeBuilder);
}

let comparator = _cppBody in {
  class APIntParameter<string desc> : AttrOrTypeParameter<"::llvm::APInt", desc>;
  class APFloatParameter<string desc> : AttrOrTypeParameter<"::llvm::APFloat", desc>;
}

let allocator = _cppBody in {
  class StringRefParameter<string desc = "", string value = "">
      : AttrOrTypeParameter<"::llvm::StringRef", desc> {
    let cppStorageType = "std::string";
    let printer = "$_printer.printString($_self);";
    let defaultValue = value;
  }

  class ArrayRefParameter<string arrayOf, string desc = "">
      : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
    let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
  }

  class OptionalArrayRefParameter<string arrayOf, string desc = "">
      : OptionalParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
    let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
    let comparator = _cppBody;
  }

  class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
  class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc>
      : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;
}

// An attribute that is just a list: `[a, b]`.
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName,
                  list<Trait> traits = []> : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
  let returnType = "::llvm::ArrayRef<" # eltName # ">";
  let constBuilderCall = "$_builder.getAttr<" # name # "Attr>($0)";
  let convertFromStorage = "$_self.getValue()";
}

#endif // ATTRTYPEBASE_TD
