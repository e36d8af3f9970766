// The record that names a dialect.

#ifndef DIALECTBASE_TD
#define DIALECTBASE_TD

include "mlir/IR/Utils.td"

class Dialect {
  // The prefix of its ops, types and attributes: `toy` in `toy.add`.
  string name = ?;
  string summary = ?;
  string description = ?;
  // C++ names in predicates and parameters are resolved against this.
  string cppNamespace = name;
  list<string> dependentDialects = [];
  // Attributes that the dialect may put on anyone's op.
  dag discardableAttrs = (ins);

  // Behaviour written by hand.
  bit hasConstantMaterializer = 0;
  bit hasCanonicalizer = 0;
  bit hasOperationAttrVerify = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;

  // Whether the generic form prints inherent attributes in `<{...}>`.
  bit usePropertiesForAttributes = 1;
  // Whether `attr-dict` refuses the inherent attributes. MLIR 22 lacks the field, and later ones start at 1.
  bit useStrictPropertiesInAssemblyFormat = 0;

  // These shape the C++ class only.
  code extraClassDeclaration = "";
  bit hasNonDefaultDestructor = 0;
  bit hasOperationInterfaceFallback = 0;
  bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0;
  bit isExtensible = 0;
}

#endif // DIALECTBASE_TD
