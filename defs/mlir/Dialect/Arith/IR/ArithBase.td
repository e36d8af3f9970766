// The arith dialect and its attributes, without its ops.

#ifndef ARITH_BASE
#define ARITH_BASE

include "arith/Choice.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Integer and floating-point arithmetic, on scalars, vectors and tensors";
  let cppNamespace = "::mlir::arith";
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Arith_CmpIPredicateAttr : Arith_Choice<"CmpIPredicate",
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;

// "o" is false when an operand is NaN, and "u" is true.
defvar Arith_FloatRelations = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                               "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];
def Arith_CmpFPredicateAttr : Arith_Choice<"CmpFPredicate",
    ["AlwaysFalse"] # !foreach(keyword, Arith_FloatRelations, !toupper(keyword)) # ["AlwaysTrue"],
    ["false"] # Arith_FloatRelations # ["true"]>;

// Below, each case has a def of its own, which other files may name.

defvar Arith_Updates = ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
                        "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"];
foreach i = !range(Arith_Updates) in
  def "ATOMIC_RMW_KIND_" # !toupper(Arith_Updates[i]) : I64EnumAttrCase<Arith_Updates[i], i>;
def AtomicRMWKindAttr : Arith_Choice<"AtomicRMWKind", Arith_Updates>;

def Arith_RToNearestTiesToEven : I32EnumAttrCase<"to_nearest_even", 0>;
def Arith_RDownward : I32EnumAttrCase<"downward", 1>;
def Arith_RUpward : I32EnumAttrCase<"upward", 2>;
def Arith_RTowardZero : I32EnumAttrCase<"toward_zero", 3>;
def Arith_RToNearestTiesAwayFromZero : I32EnumAttrCase<"to_nearest_away", 4>;

let cppNamespace = "::mlir::arith" in
def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode",
    [Arith_RToNearestTiesToEven, Arith_RDownward, Arith_RUpward, Arith_RTowardZero,
     Arith_RToNearestTiesAwayFromZero]>;

defvar Arith_Liberties = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];
defvar Arith_LibertyNames = !foreach(name,
    ["REASSOC", "NO_NANS", "NO_INFS", "NO_SIGNED_ZEROS", "ALLOW_RECIP", "ALLOW_CONTRACT", "APPROX_FUNC"],
    "FASTMATH_" # name);
foreach i = !range(Arith_Liberties) in
  def !cast<string>(Arith_LibertyNames[i]) : I32BitEnumAttrCaseBit<Arith_Liberties[i], i>;
defvar Arith_LibertyBits = !foreach(name, Arith_LibertyNames, !cast<BitEnumAttrCaseBase>(name));
def FASTMATH_NONE : I32BitEnumAttrCaseNone<"none">;
def FASTMATH_FAST : I32BitEnumAttrCaseGroup<"fast", Arith_LibertyBits>;

def Arith_IOFnone : I32BitEnumAttrCaseNone<"none">;
def Arith_IOFnsw : I32BitEnumAttrCaseBit<"nsw", 0>;
def Arith_IOFnuw : I32BitEnumAttrCaseBit<"nuw", 1>;

let cppNamespace = "::mlir::arith", genSpecializedAttr = 0, printBitEnumPrimaryGroups = 1 in {
  let separator = "," in
  def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
      !listconcat([FASTMATH_NONE], Arith_LibertyBits, [FASTMATH_FAST])>;

  let separator = ", " in
  def Arith_IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags",
      "Integer overflow arith flags", [Arith_IOFnone, Arith_IOFnsw, Arith_IOFnuw]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

#endif // ARITH_BASE
