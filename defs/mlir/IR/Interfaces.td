// Declaring an interface, and implementing one.

#ifndef INTERFACES_TD
#define INTERFACES_TD

include "mlir/IR/AttrTypeBase.td"

//--- Methods

class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                      code methodBody = "", code defaultImplementation = ""> {
  string description = desc;
  string name = methodName;
  string returnType = retTy;
  dag arguments = args;
  // With neither of these, every implementer has to supply the method.
  code body = methodBody;
  code defaultBody = defaultImplementation;
}

class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                            code methodBody = "", code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

// A method with a default: supplied only by those who name it in Declare*InterfaceMethods.
class _OptionalMethod<string desc, string retTy, string methodName, dag args = (ins)>
    : InterfaceMethod<desc, retTy, methodName, args, "", _cppBody>;
class _OptionalStaticMethod<string desc, string retTy, string methodName, dag args = (ins)>
    : StaticInterfaceMethod<desc, retTy, methodName, args, "", _cppBody>;

//--- Interfaces

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  string description = "";
  string cppInterfaceName = name;
  string cppNamespace = "";
  list<InterfaceMethod> methods = [];
  list<Interface> baseInterfaces = baseInterfacesArg;
  code extraClassDeclaration = "";
  code extraSharedClassDeclaration = "";
  code extraClassOf = "";
}

class InterfaceTrait<string name> : NativeTrait<name # "::Trait", ""> {
  let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}

class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []>
    : InterfaceTrait<name> {
  code verify = verifyBody;
  // Runs `verify` after the nested ops have been verified.
  bit verifyWithRegions = 0;
  list<Trait> dependentTraits = traits;
}

class OpInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

class DialectInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

// Attribute and type interfaces double as constraints.
class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Attr<?, name # " instance"> {
  defvar qualified = !if(!empty(cppNamespace), "", cppNamespace # "::") # name;
  let predicate = CPred<"::llvm::isa<" # qualified # ">($_self)">;
  let storageType = qualified;
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Type<?, name # " instance"> {
  defvar qualified = !if(!empty(cppNamespace), "", cppNamespace # "::") # name;
  let predicate = CPred<"::llvm::isa<" # qualified # ">($_self)">;
  let cppType = qualified;
}

//--- Implementing an interface

// Asks for each method that has no default, and for those in `overridenMethods` (sic).
class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}

class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      OpInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let description = interface.description;
  let cppNamespace = interface.cppNamespace;
  let methods = interface.methods;
}

class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      AttrInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let description = interface.description;
  let cppNamespace = interface.cppNamespace;
  let methods = interface.methods;
}

class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>,
      TypeInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let description = interface.description;
  let cppNamespace = interface.cppNamespace;
  let methods = interface.methods;
}

//--- Constraints that also accept an interface which a dialect will attach later

class _Promises<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<" #
            !if(!empty(interface.cppNamespace), "", interface.cppNamespace # "::") #
            interface.cppInterfaceName # ">()">;

class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : _Promises<interface>;

class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<HasPromiseOrImplementsTypeInterface<interface>,
          "promising or implementing the `" # interface.cppInterfaceName # "` type interface">;

class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<_Promises<interface>,
          "promising or implementing the `" # interface.cppInterfaceName # "` attr interface">;

#endif // INTERFACES_TD
