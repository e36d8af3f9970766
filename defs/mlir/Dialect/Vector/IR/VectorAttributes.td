// The enums of the vector dialect, and their attributes.

#ifndef MLIR_DIALECT_VECTOR_IR_VECTOR_ATTRIBUTES
#define MLIR_DIALECT_VECTOR_IR_VECTOR_ATTRIBUTES

include "mlir/Dialect/Vector/IR/Vector.td"
include "mlir/IR/EnumAttr.td"

defvar _combiningKinds = ["add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor",
                          "minimumf", "maximumf"];

foreach i = !range(_combiningKinds) in
  def "COMBINING_KIND_" # !toupper(_combiningKinds[i])
      : I32EnumAttrCase<!toupper(_combiningKinds[i]), i, _combiningKinds[i]>;

let cppNamespace = "::mlir::vector", genSpecializedAttr = 0 in {
  def CombiningKind : I32EnumAttr<"CombiningKind", "Kind of combining function for contractions and reductions",
      !foreach(kind, _combiningKinds[0...10, 12, 11], // the order in which MLIR's messages list them
               !cast<I32EnumAttrCase>("COMBINING_KIND_" # !toupper(kind)))>;

  def Vector_IteratorType : I32EnumAttr<"IteratorType", "Iterator type",
      [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]>;

  def PrintPunctuation : I32EnumAttr<"PrintPunctuation", "Punctuation for separating vectors or vector elements", [
    I32EnumAttrCase<"NoPunctuation", 0, "no_punctuation">,
    I32EnumAttrCase<"NewLine", 1, "newline">,
    I32EnumAttrCase<"Comma", 2, "comma">,
    I32EnumAttrCase<"Open", 3, "open">,
    I32EnumAttrCase<"Close", 4, "close">
  ]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Vector_CombiningKindAttr : EnumAttr<Vector_Dialect, CombiningKind, "kind">;
  def Vector_IteratorTypeEnum : EnumAttr<Vector_Dialect, Vector_IteratorType, "iterator_type">;
  def Vector_PrintPunctuation : EnumAttr<Vector_Dialect, PrintPunctuation, "punctuation">;
}

def Vector_IteratorTypeArrayAttr : TypedArrayAttrBase<Vector_IteratorTypeEnum, "Iterator type should be an enum.">;

#endif // MLIR_DIALECT_VECTOR_IR_VECTOR_ATTRIBUTES
