// The llvm dialect, its enums, and the attributes that the syntax of its ops needs.

#ifndef LLVM_ATTRIBUTES
#define LLVM_ATTRIBUTES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def LLVM_Dialect : Dialect {
  let name = "llvm";
  let cppNamespace = "::mlir::LLVM";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let summary = "The part of LLVM IR that the bundled lowerings produce";
  let description = [{
    Each op here has all that it has in MLIR, and all the types are here. Given `-I` and MLIR's include folder, the
    other ops and attributes come from MLIR's own definitions.
  }];
}

class LLVM_CC<string name, int number, string keyword = !tolower(name) # "cc"> : I64EnumAttrCase<name, number, keyword>;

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

  def Visibility : I64EnumAttr<"Visibility", "LLVM GlobalValue Visibility", [
    I64EnumAttrCase<"Default", 0, "">, I64EnumAttrCase<"Hidden", 1, "hidden">,
    I64EnumAttrCase<"Protected", 2, "protected">
  ]>;

  def UnnamedAddr : I64EnumAttr<"UnnamedAddr", "LLVM GlobalValue UnnamedAddr", [
    I64EnumAttrCase<"None", 0, "">, I64EnumAttrCase<"Local", 1, "local_unnamed_addr">,
    I64EnumAttrCase<"Global", 2, "unnamed_addr">
  ]>;

  def IntegerOverflowFlags : I32BitEnum<"IntegerOverflowFlags", "LLVM integer overflow flags",
      [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"nsw", 0>, I32BitEnumCaseBit<"nuw", 1>]> {
    let separator = ", ";
  }

  defvar nusw = I32BitEnumCaseBit<"nusw", 1>;
  defvar inboundsFlag = I32BitEnumCaseBit<"inboundsFlag", 0, "inbounds_flag">;
  def GEPNoWrapFlags : I32BitEnum<"GEPNoWrapFlags", "what an address may be assumed not to do", [
    I32BitEnumCaseNone<"none">, inboundsFlag, nusw, I32BitEnumCaseBit<"nuw", 2>,
    BitEnumCaseGroup<"inbounds", [inboundsFlag, nusw]>
  ]> {
    let printBitEnumPrimaryGroups = 1;
  }

  let genSpecializedAttr = 0 in {
    def LinkageEnum : I64EnumAttr<"Linkage", "LLVM linkage types", [
      I64EnumAttrCase<"External", 0, "external">, I64EnumAttrCase<"AvailableExternally", 1, "available_externally">,
      I64EnumAttrCase<"Linkonce", 2, "linkonce">, I64EnumAttrCase<"LinkonceODR", 3, "linkonce_odr">,
      I64EnumAttrCase<"Weak", 4, "weak">, I64EnumAttrCase<"WeakODR", 5, "weak_odr">,
      I64EnumAttrCase<"Appending", 6, "appending">, I64EnumAttrCase<"Internal", 7, "internal">,
      I64EnumAttrCase<"Private", 8, "private">, I64EnumAttrCase<"ExternWeak", 9, "extern_weak">,
      I64EnumAttrCase<"Common", 10, "common">
    ]>;

    def CConvEnum : I64EnumAttr<"CConv", "calling conventions", [
      LLVM_CC<"C", 0>, LLVM_CC<"Fast", 8>, LLVM_CC<"Cold", 9>, LLVM_CC<"GHC", 10, "cc_10">,
      LLVM_CC<"HiPE", 11, "cc_11">, LLVM_CC<"AnyReg", 13>, LLVM_CC<"PreserveMost", 14, "preserve_mostcc">,
      LLVM_CC<"PreserveAll", 15, "preserve_allcc">, LLVM_CC<"Swift", 16>, LLVM_CC<"CXX_FAST_TLS", 17>,
      LLVM_CC<"Tail", 18>, LLVM_CC<"CFGuard_Check", 19>, LLVM_CC<"SwiftTail", 20>, LLVM_CC<"X86_StdCall", 64>,
      LLVM_CC<"X86_FastCall", 65>, LLVM_CC<"ARM_APCS", 66>, LLVM_CC<"ARM_AAPCS", 67>, LLVM_CC<"ARM_AAPCS_VFP", 68>,
      LLVM_CC<"MSP430_INTR", 69>, LLVM_CC<"X86_ThisCall", 70>, LLVM_CC<"PTX_Kernel", 71>, LLVM_CC<"PTX_Device", 72>,
      LLVM_CC<"SPIR_FUNC", 75>, LLVM_CC<"SPIR_KERNEL", 76>, LLVM_CC<"Intel_OCL_BI", 77>, LLVM_CC<"X86_64_SysV", 78>,
      LLVM_CC<"Win64", 79>, LLVM_CC<"X86_VectorCall", 80>, LLVM_CC<"DUMMY_HHVM", 81, "hhvmcc">,
      LLVM_CC<"DUMMY_HHVM_C", 82, "hhvm_ccc">, LLVM_CC<"X86_INTR", 83>, LLVM_CC<"AVR_INTR", 84>,
      LLVM_CC<"AVR_BUILTIN", 86>, LLVM_CC<"AMDGPU_VS", 87>, LLVM_CC<"AMDGPU_GS", 88>, LLVM_CC<"AMDGPU_CS", 90>,
      LLVM_CC<"AMDGPU_KERNEL", 91>, LLVM_CC<"X86_RegCall", 92>, LLVM_CC<"AMDGPU_HS", 93>, LLVM_CC<"MSP430_BUILTIN", 94>,
      LLVM_CC<"AMDGPU_LS", 95>, LLVM_CC<"AMDGPU_ES", 96>, LLVM_CC<"AArch64_VectorCall", 97>,
      LLVM_CC<"AArch64_SVE_VectorCall", 98>, LLVM_CC<"WASM_EmscriptenInvoke", 99, "wasm_emscripten_invokecc">,
      LLVM_CC<"AMDGPU_Gfx", 100>, LLVM_CC<"M68k_INTR", 101>
    ]>;

    def TailCallKindEnum : I64EnumAttr<"TailCallKind", "tail call kinds", [
      I64EnumAttrCase<"None", 0, "none">, I64EnumAttrCase<"Tail", 1, "tail">,
      I64EnumAttrCase<"MustTail", 2, "musttail">, I64EnumAttrCase<"NoTail", 3, "notail">
    ]>;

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
  def LLVM_IntegerOverflowFlagsAttr : EnumAttr<LLVM_Dialect, IntegerOverflowFlags, "overflow">;
}

def LLVM_False : DefaultValuedParameter<"bool", "false">;

class LLVM_StructAttr<string name, string keyword, string text, dag fields> : AttrDef<LLVM_Dialect, name> {
  let mnemonic = keyword;
  let summary = text;
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}

def LLVM_DereferenceableAttr : LLVM_StructAttr<"Dereferenceable", "dereferenceable",
    "How many bytes may be read through a pointer", (ins "uint64_t":$bytes, LLVM_False:$mayBeNull)>;

def LLVM_VScaleRangeAttr : LLVM_StructAttr<"VScaleRange", "vscale_range",
    "The bounds of the multiplier of scalable vectors", (ins "IntegerAttr":$minRange, "IntegerAttr":$maxRange)>;

// An attribute that only MLIR's own files define.
class LLVM_UpstreamAttr<string keyword>
    : Attr<CPred<"::mlir::LLVM::hasMnemonic($_self, \"" # keyword # "\")">, "#llvm." # keyword>;
class LLVM_OptionalAttr<string keyword> : OptionalAttr<LLVM_UpstreamAttr<keyword>>;
class LLVM_OptionalAttrs<string keyword>
    : OptionalAttr<TypedArrayAttrBase<LLVM_UpstreamAttr<keyword>, "array of #llvm." # keyword>>;

def LLVM_Fastmath : DefaultValuedAttr<LLVM_FastmathFlagsAttr, "::mlir::LLVM::FastmathFlags::none">;
def LLVM_Linkage : DefaultValuedAttr<LLVM_LinkageAttr, "::mlir::LLVM::Linkage::External">;
def LLVM_CConv : DefaultValuedAttr<LLVM_CConvAttr, "::mlir::LLVM::CConv::C">;
def LLVM_TailCall : DefaultValuedAttr<LLVM_TailCallKindAttr, "::mlir::LLVM::TailCallKind::None">;
def LLVM_Visibility : DefaultValuedAttr<Visibility, "::mlir::LLVM::Visibility::Default">;
def LLVM_Ordering : DefaultValuedAttr<AtomicOrdering, "::mlir::LLVM::AtomicOrdering::not_atomic">;

def LLVM_Overflow : EnumPropWithAttrForm<IntegerOverflowFlags, LLVM_IntegerOverflowFlagsAttr> {
  let defaultValue = "::mlir::LLVM::IntegerOverflowFlags::none";
}

def LLVM_NoWrap : EnumProp<GEPNoWrapFlags> {
  let defaultValue = "::mlir::LLVM::GEPNoWrapFlags::none";
}

#endif // LLVM_ATTRIBUTES
