// The llvm dialect, its types and its enums.

#ifndef LLVM_TYPES
#define LLVM_TYPES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def LLVM_Dialect : Dialect {
  let name = "llvm";
  let cppNamespace = "::mlir::LLVM";
  let summary = "The part of LLVM IR that the bundled lowerings produce";
}

// Types. Inside one of these, another drops its `!llvm.` prefix.

class LLVMType<string name, string keyword, list<Trait> traits = []> : TypeDef<LLVM_Dialect, name, traits> {
  let mnemonic = keyword;
}

def LLVMPointerType : LLVMType<"LLVMPointer", "ptr", [VectorElementTypeInterface]> {
  let summary = "LLVM pointer type";
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace);
  let assemblyFormat = "(`<` $addressSpace^ `>`)?";
}

def LLVMVoidType : LLVMType<"LLVMVoid", "void"> {
  let summary = "The result type of a function that returns nothing";
}

let hasCustomAssemblyFormat = 1 in {
  def LLVMArrayType : LLVMType<"LLVMArray", "array"> {
    let summary = "LLVM array type";
    let parameters = (ins "::mlir::Type":$elementType, "uint64_t":$numElements);
  }

  def LLVMStructType : LLVMType<"LLVMStruct", "struct"> {
    let summary = "LLVM structure type";
    let parameters = (ins ArrayRefParameter<"::mlir::Type">:$body);
  }

  def LLVMFunctionType : LLVMType<"LLVMFunction", "func"> {
    let summary = "LLVM function type";
    let parameters = (ins "::mlir::Type":$returnType, ArrayRefParameter<"::mlir::Type">:$params, "bool":$varArg);
  }
}

def LLVM_Integer : AnyTypeOf<[AnySignlessInteger, VectorOfNonZeroRankOf<[AnySignlessInteger]>],
                             "signless integer or LLVM dialect-compatible vector of signless integer">;
def LLVM_Float : AnyTypeOf<[AnyFloat, VectorOfNonZeroRankOf<[AnyFloat]>],
                           "floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type">;
def LLVM_Condition : AnyTypeOf<[I1, VectorOfNonZeroRankOf<[I1]>]>;
def LLVM_Mask : VectorOfRankAndType<[1], [I1]>;
def LLVM_AnyVector : VectorOfRank<[1]>;
def LLVM_Pointers : AnyTypeOf<[LLVMPointerType, VectorOfNonZeroRankOf<[LLVMPointerType]>]>;
def LLVM_AnyAggregate : AnyTypeOf<[LLVMStructType, LLVMArrayType], "LLVM aggregate type">;

// Enums.

let cppNamespace = "::mlir::LLVM" in {
  // Cases are numbered by position; "" skips a number.
  class LLVM_Enum<string name, string summary, list<string> cases> : I64EnumAttr<name, summary,
      !foreach(i, !filter(j, !range(cases), !ne(cases[j], "")), I64EnumAttrCase<cases[i], i>)>;

  def ICmpPredicate : LLVM_Enum<"ICmpPredicate", "llvm.icmp comparison predicate",
      ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;

  def FCmpPredicate : LLVM_Enum<"FCmpPredicate", "llvm.fcmp comparison predicate",
      ["_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
       "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true"]>;

  def AtomicOrdering : LLVM_Enum<"AtomicOrdering", "Atomic ordering for LLVM's memory model",
      ["not_atomic", "unordered", "monotonic", "", "acquire", "release", "acq_rel", "seq_cst"]>;

  def AtomicBinOp : LLVM_Enum<"AtomicBinOp", "llvm.atomicrmw binary operations",
      ["xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin", "fadd", "fsub",
       "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum"]>;

  let genSpecializedAttr = 0 in {
    def LinkageEnum : I64EnumAttr<"Linkage", "LLVM linkage types", [
      I64EnumAttrCase<"External", 0, "external">,
      I64EnumAttrCase<"Internal", 7, "internal">,
      I64EnumAttrCase<"Private", 8, "private">
    ]>;

    def CConvEnum : I64EnumAttr<"CConv", "calling conventions", [I64EnumAttrCase<"C", 0, "ccc">]>;
    def TailCallKindEnum : I64EnumAttr<"TailCallKind", "tail call kinds", [I64EnumAttrCase<"None", 0, "none">]>;

    defvar relaxations = ["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"];
    defvar flags = !foreach(i, !range(relaxations), I32BitEnumAttrCaseBit<relaxations[i], i>);
    def FastmathFlags : I32BitEnumAttr<"FastmathFlags", "LLVM fastmath flags",
        !listconcat([I32BitEnumAttrCaseNone<"none">], flags, [I32BitEnumAttrCaseGroup<"fast", flags>])> {
      let separator = ", ";
      let printBitEnumPrimaryGroups = 1;
    }
  }
}

let assemblyFormat = "`<` $value `>`" in {
  def LLVM_LinkageAttr : EnumAttr<LLVM_Dialect, LinkageEnum, "linkage">;
  def LLVM_CConvAttr : EnumAttr<LLVM_Dialect, CConvEnum, "cconv">;
  def LLVM_TailCallKindAttr : EnumAttr<LLVM_Dialect, TailCallKindEnum, "tailcallkind">;
  def LLVM_FastmathFlagsAttr : EnumAttr<LLVM_Dialect, FastmathFlags, "fastmath">;
}

def LLVM_Fastmath : DefaultValuedAttr<LLVM_FastmathFlagsAttr, "::mlir::LLVM::FastmathFlags::none">;
def LLVM_Linkage : DefaultValuedAttr<LLVM_LinkageAttr, "::mlir::LLVM::Linkage::External">;

// MLIR's generic form always spells these out. We support only their defaults.
def LLVM_CConv : DefaultValuedAttr<LLVM_CConvAttr, "::mlir::LLVM::CConv::C">;
def LLVM_TailCall : DefaultValuedAttr<LLVM_TailCallKindAttr, "::mlir::LLVM::TailCallKind::None">;
def LLVM_Unset : DefaultValuedAttr<ConfinedAttr<I64Attr, [IntMinValue<0>, IntMaxValue<0>]>, "0">;
def LLVM_NoBundleSizes : DefaultValuedAttr<ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<0>]>, "{}">;
def LLVM_NoBundle : Optional<Type<CPred<"false">, "absent, as operand bundles are not supported">>;

#endif // LLVM_TYPES
