// The arith dialect and its attributes, which math, memref and affine use too.

#ifndef ODSC_ARITH_ATTRIBUTES_TD
#define ODSC_ARITH_ATTRIBUTES_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Integer and floating-point arithmetic, on scalars, vectors and tensors";
  let cppNamespace = "::mlir::arith";
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
}

// An enum whose cases count up from zero. It has no summary, so messages list its cases.
class Arith_Choice<string name, list<string> symbols, list<string> keywords = symbols>
    : I64EnumAttr<name, "",
                  !foreach(i, !range(symbols), I64EnumAttrCase<symbols[i], i, keywords[i]>)> {
  let cppNamespace = "::mlir::arith";
}

def Arith_CmpIPredicateAttr : Arith_Choice<"CmpIPredicate",
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;

// "o" is false when an operand is NaN, and "u" is true.
defvar Arith_FloatRelations = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                               "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];
def Arith_CmpFPredicateAttr : Arith_Choice<"CmpFPredicate",
    ["AlwaysFalse"] # !foreach(keyword, Arith_FloatRelations, !toupper(keyword)) # ["AlwaysTrue"],
    ["false"] # Arith_FloatRelations # ["true"]>;

def AtomicRMWKindAttr : Arith_Choice<"AtomicRMWKind",
    ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
     "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"]>;

defvar Arith_Roundings = ["to_nearest_even", "downward", "upward", "toward_zero",
                          "to_nearest_away"];
def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode",
    !foreach(i, !range(Arith_Roundings), I32EnumAttrCase<Arith_Roundings[i], i>)> {
  let cppNamespace = "::mlir::arith";
}

defvar Arith_Liberties = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];
defvar Arith_LibertyBits =
    !foreach(i, !range(Arith_Liberties), I32BitEnumAttrCaseBit<Arith_Liberties[i], i>);

let cppNamespace = "::mlir::arith", genSpecializedAttr = 0, printBitEnumPrimaryGroups = 1 in {
  let separator = "," in
  def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
      !listconcat([I32BitEnumAttrCaseNone<"none">], Arith_LibertyBits,
                  [I32BitEnumAttrCaseGroup<"fast", Arith_LibertyBits>])>;

  let separator = ", " in
  def Arith_IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags",
      "Integer overflow arith flags",
      [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nsw", 0>,
       I32BitEnumAttrCaseBit<"nuw", 1>]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

defvar Arith_FastMath = DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">;
defvar Arith_Overflow =
    DefaultValuedAttr<Arith_IntegerOverflowAttr, "::mlir::arith::IntegerOverflowFlags::none">;

// The result has the shape of the named operand, with i1 elements.
class Arith_BoolResultLike<string operand>
    : TypesMatchWith<"result type has i1 element type and same shape as operands",
                     operand, "result", "::getI1SameShape($_self)">;

#endif // ODSC_ARITH_ATTRIBUTES_TD
