include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Props : Dialect { let name = "props"; }

def Color : I32Enum<"Color", "", [I32EnumCase<"red", 0>, I32EnumCase<"blue", 5>]>;

def NativeOp : Op<Props, "native"> {
  let arguments = (ins I32Prop:$number, I64Attr:$z, StringProp:$text, BoolProp:$truth, UnitProp:$unit, UnitAttr:$a,
                       EnumProp<Color>:$color, IntArrayProp<I64Prop>:$dense, ArrayProp<StringProp>:$words,
                       OptionalProp<I32Prop>:$maybe, DefaultValuedProp<IntProp<"uint8_t">, "7">:$small);
}

def SegmentsOp : Op<Props, "segments", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Variadic<I1>:$x, Variadic<I1>:$y, I64Attr:$a, I64Attr:$p, I64Attr:$z);
  let results = (outs Variadic<I1>:$u, Variadic<I1>:$v);
}

def CustomOp : Op<Props, "custom"> {
  let arguments = (ins ConfinedProp<I32Prop, TruePred>:$number);
  let useCustomPropertiesEncoding = 1;
}

def ViaAttribute : IntProp<"int16_t"> {
  let readFromMlirBytecode = readMlirBytecodeUsingConvertFromAttribute;
  let writeToMlirBytecode = writeMlirBytecodeWithConvertToAttribute;
}

def ViaAttributeOp : Op<Props, "via_attribute"> { let arguments = (ins ViaAttribute:$number); }

def Box : TypeDef<Props, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "int64_t":$size, OptionalParameter<"::mlir::Type">:$content, DefaultValuedParameter<"bool", "false">:$isOpen);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Label : AttrDef<Props, "Label"> {
  let mnemonic = "label";
  let parameters = (ins "::mlir::StringAttr":$text, ArrayRefParameter<"int64_t">:$marks);
  let assemblyFormat = "`<` $text `,` $marks `>`";
}
