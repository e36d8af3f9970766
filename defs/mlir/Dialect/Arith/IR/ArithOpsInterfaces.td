// How to ask an op of any dialect for the flags that arith defines.

#ifndef ARITH_OPS_INTERFACES
#define ARITH_OPS_INTERFACES

include "mlir/IR/OpBase.td"

class _ArithFlagInterface<string name, string what, string attribute, string getter, string namer,
                          list<InterfaceMethod> more = []> : OpInterface<name> {
  let cppNamespace = "::mlir::arith";
  let description = "An op that has " # what # ".";
  let methods = !listconcat(
      [_OptionalMethod<"The attribute.", attribute, getter>], more,
      [_OptionalStaticMethod<"The attribute's name.", "StringRef", namer>]);
}

def ArithFastMathInterface : _ArithFlagInterface<"ArithFastMathInterface", "fast-math flags",
    "FastMathFlagsAttr", "getFastMathFlagsAttr", "getFastMathAttrName">;

def ArithIntegerOverflowFlagsInterface : _ArithFlagInterface<"ArithIntegerOverflowFlagsInterface",
    "overflow flags", "IntegerOverflowFlagsAttr", "getOverflowAttr", "getIntegerOverflowAttrName",
    [_OptionalMethod<"Whether it has `nuw`.", "bool", "hasNoUnsignedWrap">,
     _OptionalMethod<"Whether it has `nsw`.", "bool", "hasNoSignedWrap">]>;

def ArithRoundingModeInterface : _ArithFlagInterface<"ArithRoundingModeInterface", "a rounding mode",
    "RoundingModeAttr", "getRoundingModeAttr", "getRoundingModeAttrName">;

#endif // ARITH_OPS_INTERFACES
