// The ops of the llvm dialect. Each stands for the LLVM instruction or intrinsic of the same name.

#ifndef LLVM_OPS
#define LLVM_OPS

include "llvm/Types.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class LLVM_Op<string mnemonic, list<Trait> traits = []> : Op<LLVM_Dialect, mnemonic, traits> {
  let summary = "LLVM's `" # !subst("intr.", "llvm.", mnemonic) # "`";
}

// Values.

def LLVM_ConstantOp : LLVM_Op<"mlir.constant", [Pure, ConstantLike]> {
  let summary = "An integer, a float or a vector of them";
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$res);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($res)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

class LLVM_FillOp<string mnemonic> : LLVM_Op<"mlir." # mnemonic, [Pure]> {
  let summary = "The " # mnemonic # " value of any type";
  let results = (outs AnyType:$res);
  let assemblyFormat = "attr-dict `:` type($res)";
}

def LLVM_PoisonOp : LLVM_FillOp<"poison">;
def LLVM_UndefOp : LLVM_FillOp<"undef">;
def LLVM_ZeroOp : LLVM_FillOp<"zero">;

def LLVM_AddressOfOp : LLVM_Op<"mlir.addressof", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "The address of a global or a function";
  let arguments = (ins FlatSymbolRefAttr:$global_name);
  let results = (outs LLVMPointerType:$res);
  let assemblyFormat = "$global_name attr-dict `:` qualified(type($res))";
}

// Arithmetic. In `overflowFlags`, 1 is nsw and 2 is nuw.

class LLVM_BinaryOp<string mnemonic, Type type, dag flags = (ins), string before = "", string after = "",
                    Trait effects = Pure> : LLVM_Op<mnemonic, [effects, SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), flags);
  let results = (outs type:$res);
  let assemblyFormat = before # "$lhs `,` $rhs " # after # "attr-dict `:` type($res)";
}

foreach name = ["Add", "Sub", "Mul", "Shl"] in
  def LLVM_ # name # Op : LLVM_BinaryOp<!tolower(name), LLVM_Integer,
      (ins DefaultValuedAttr<I32Attr, "0">:$overflowFlags), after = "`` custom<OverflowFlags>($overflowFlags) ">;

foreach name = ["And", "Or", "XOr"] in
  def LLVM_ # name # Op : LLVM_BinaryOp<!tolower(name), LLVM_Integer>;

foreach name = ["LShr", "AShr"] in
  def LLVM_ # name # Op : LLVM_BinaryOp<!tolower(name), LLVM_Integer,
      (ins UnitAttr:$isExact), before = "(`exact` $isExact^)? ">;

// A division may trap, so it must not be moved to where it would not have run.
foreach name = ["UDiv", "SDiv"] in
  def LLVM_ # name # Op : LLVM_BinaryOp<!tolower(name), LLVM_Integer,
      (ins UnitAttr:$isExact), before = "(`exact` $isExact^)? ", effects = NoMemoryEffect>;

foreach name = ["URem", "SRem"] in
  def LLVM_ # name # Op : LLVM_BinaryOp<!tolower(name), LLVM_Integer, effects = NoMemoryEffect>;

foreach name = ["FAdd", "FSub", "FMul", "FDiv", "FRem"] in
  def LLVM_ # name # Op : LLVM_BinaryOp<!tolower(name), LLVM_Float, (ins LLVM_Fastmath:$fastmathFlags)>;

def LLVM_FNegOp : LLVM_Op<"fneg", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins LLVM_Float:$operand, LLVM_Fastmath:$fastmathFlags);
  let results = (outs LLVM_Float:$res);
  let assemblyFormat = "$operand attr-dict `:` type($res)";
}

class LLVM_CompareOp<string mnemonic>
    : LLVM_Op<mnemonic, [Pure, SameTypeOperands, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs LLVM_Condition:$res);
  let hasCustomAssemblyFormat = 1;
}

def LLVM_ICmpOp : LLVM_CompareOp<"icmp"> {
  let arguments = (ins ICmpPredicate:$predicate, AnyTypeOf<[LLVM_Integer, LLVM_Pointers]>:$lhs, AnyType:$rhs);
}

def LLVM_FCmpOp : LLVM_CompareOp<"fcmp"> {
  let arguments = (ins FCmpPredicate:$predicate, LLVM_Float:$lhs, LLVM_Float:$rhs, LLVM_Fastmath:$fastmathFlags);
}

def LLVM_SelectOp : LLVM_Op<"select", [Pure, AllTypesMatch<["trueValue", "falseValue", "res"]>]> {
  let arguments = (ins LLVM_Condition:$condition, AnyType:$trueValue, AnyType:$falseValue,
                       LLVM_Fastmath:$fastmathFlags);
  let results = (outs AnyType:$res);
  let assemblyFormat = "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)";
}

// Casts.

class LLVM_CastOp<string mnemonic, Type from, Type to> : LLVM_Op<mnemonic, [Pure]> {
  let arguments = (ins from:$arg);
  let results = (outs to:$res);
  let assemblyFormat = "$arg attr-dict `:` type($arg) `to` type($res)";
}

def LLVM_BitcastOp : LLVM_CastOp<"bitcast", AnyType, AnyType>;
def LLVM_TruncOp : LLVM_CastOp<"trunc", LLVM_Integer, LLVM_Integer> {
  let arguments = (ins LLVM_Integer:$arg, DefaultValuedAttr<I32Attr, "0">:$overflowFlags);
  let assemblyFormat = "$arg `` custom<OverflowFlags>($overflowFlags) attr-dict `:` type($arg) `to` type($res)";
}
def LLVM_ZExtOp : LLVM_CastOp<"zext", LLVM_Integer, LLVM_Integer>;
def LLVM_SExtOp : LLVM_CastOp<"sext", LLVM_Integer, LLVM_Integer>;
def LLVM_FPTruncOp : LLVM_CastOp<"fptrunc", LLVM_Float, LLVM_Float>;
def LLVM_FPExtOp : LLVM_CastOp<"fpext", LLVM_Float, LLVM_Float>;
def LLVM_FPToUIOp : LLVM_CastOp<"fptoui", LLVM_Float, LLVM_Integer>;
def LLVM_FPToSIOp : LLVM_CastOp<"fptosi", LLVM_Float, LLVM_Integer>;
def LLVM_UIToFPOp : LLVM_CastOp<"uitofp", LLVM_Integer, LLVM_Float>;
def LLVM_SIToFPOp : LLVM_CastOp<"sitofp", LLVM_Integer, LLVM_Float>;
def LLVM_PtrToIntOp : LLVM_CastOp<"ptrtoint", LLVM_Pointers, LLVM_Integer>;
def LLVM_IntToPtrOp : LLVM_CastOp<"inttoptr", LLVM_Integer, LLVM_Pointers>;

// Memory.

def LLVM_AllocaOp : LLVM_Op<"alloca"> {
  let arguments = (ins AnySignlessInteger:$arraySize, TypeAttr:$elem_type, OptionalAttr<I64Attr>:$alignment);
  let results = (outs Res<LLVMPointerType, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$res);
  let assemblyFormat = "$arraySize `x` $elem_type attr-dict `:` functional-type(operands, results)";
}

def LLVM_GEPOp : LLVM_Op<"getelementptr", [Pure]> {
  let description = [{
    An entry of -2^31 in `rawConstantIndices` stands for the next of `dynamicIndices`.
    In `noWrapFlags`, 3 is inbounds, 2 is nusw and 4 is nuw.
  }];
  let arguments = (ins LLVM_Pointers:$base, Variadic<LLVM_Integer>:$dynamicIndices,
                       DenseI32ArrayAttr:$rawConstantIndices, TypeAttr:$elem_type,
                       DefaultValuedAttr<I32Attr, "0">:$noWrapFlags);
  let results = (outs LLVM_Pointers:$res);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_LoadOp : LLVM_Op<"load"> {
  let arguments = (ins Arg<LLVMPointerType, "", [MemRead]>:$addr, OptionalAttr<I64Attr>:$alignment,
                       UnitAttr:$nontemporal, LLVM_Unset:$ordering);
  let results = (outs AnyType:$res);
  let assemblyFormat = "$addr attr-dict `:` qualified(type($addr)) `->` type($res)";
}

def LLVM_StoreOp : LLVM_Op<"store"> {
  let arguments = (ins AnyType:$value, Arg<LLVMPointerType, "", [MemWrite]>:$addr, OptionalAttr<I64Attr>:$alignment,
                       UnitAttr:$nontemporal, LLVM_Unset:$ordering);
  let assemblyFormat = "$value `,` $addr attr-dict `:` type($value) `,` qualified(type($addr))";
}

def LLVM_AtomicRMWOp : LLVM_Op<"atomicrmw", [AllTypesMatch<["val", "res"]>]> {
  let arguments = (ins AtomicBinOp:$bin_op, LLVMPointerType:$ptr, AnyType:$val, AtomicOrdering:$ordering);
  let results = (outs AnyType:$res);
  let assemblyFormat = "$bin_op $ptr `,` $val $ordering attr-dict `:` qualified(type($ptr)) `,` type($val)";
}

def LLVM_AtomicCmpXchgOp
    : LLVM_Op<"cmpxchg", [AllTypesMatch<["val", "cmp"]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins LLVMPointerType:$ptr, AnyType:$cmp, AnyType:$val,
                       AtomicOrdering:$success_ordering, AtomicOrdering:$failure_ordering);
  let results = (outs LLVMStructType:$res);
  let assemblyFormat = [{
    $ptr `,` $cmp `,` $val $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)
  }];
}

// Aggregates and vectors.

def LLVM_ExtractValueOp : LLVM_Op<"extractvalue", [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins LLVM_AnyAggregate:$container, DenseI64ArrayAttr:$position);
  let results = (outs AnyType:$res);
  let assemblyFormat = "$container `` $position attr-dict `:` type($container)";
}

def LLVM_InsertValueOp : LLVM_Op<"insertvalue", [Pure, AllTypesMatch<["container", "res"]>]> {
  let arguments = (ins LLVM_AnyAggregate:$container, AnyType:$value, DenseI64ArrayAttr:$position);
  let results = (outs LLVM_AnyAggregate:$res);
  let assemblyFormat = [{
    $value `,` $container `` $position attr-dict `:` type($container)
    `` custom<MemberType>(type($value), ref(type($container)), ref($position))
  }];
  let hasVerifier = 1;
}

class LLVM_ElementOf<string vector, string element>
    : TypesMatchWith<element # " type matches vector element type", vector, element,
                     "::llvm::cast<::mlir::VectorType>($_self).getElementType()">;

def LLVM_ExtractElementOp : LLVM_Op<"extractelement", [Pure, LLVM_ElementOf<"vector", "res">]> {
  let arguments = (ins LLVM_AnyVector:$vector, AnySignlessInteger:$position);
  let results = (outs AnyType:$res);
  let assemblyFormat = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
}

def LLVM_InsertElementOp
    : LLVM_Op<"insertelement", [Pure, LLVM_ElementOf<"vector", "value">, AllTypesMatch<["vector", "res"]>]> {
  let arguments = (ins LLVM_AnyVector:$vector, AnyType:$value, AnySignlessInteger:$position);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
}

def LLVM_ShuffleVectorOp
    : LLVM_Op<"shufflevector", [Pure, AllTypesMatch<["v1", "v2"]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins LLVM_AnyVector:$v1, LLVM_AnyVector:$v2, DenseI32ArrayAttr:$mask);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = "$v1 `,` $v2 $mask attr-dict `:` type($v1)";
}

// Control flow.

class LLVM_BranchOp<string mnemonic, list<Trait> traits = []>
    : LLVM_Op<mnemonic, traits # [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]>;

def LLVM_BrOp : LLVM_BranchOp<"br"> {
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
}

def LLVM_CondBrOp : LLVM_BranchOp<"cond_br", [AttrSizedOperandSegments]> {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands, Variadic<AnyType>:$falseDestOperands);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = [{
    $condition `,` $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
    $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict
  }];
}

def LLVM_ReturnOp : LLVM_Op<"return", [Pure, ReturnLike, Terminator]> {
  let summary = "LLVM's `ret`";
  let arguments = (ins Optional<AnyType>:$arg);
  let assemblyFormat = "attr-dict ($arg^ `:` type($arg))?";
  let hasVerifier = 1;
}

def LLVM_UnreachableOp : LLVM_Op<"unreachable", [Terminator]> {
  let assemblyFormat = "attr-dict";
}

// Symbols.

def LLVM_GlobalOp : LLVM_Op<"mlir.global", [IsolatedFromAbove, Symbol]> {
  let summary = "A variable or constant; with no value, it is defined elsewhere if external and is zero if not";
  let arguments = (ins TypeAttr:$global_type, StrAttr:$sym_name, UnitAttr:$constant, LLVM_Linkage:$linkage,
                       OptionalAttr<AnyAttr>:$value, OptionalAttr<I64Attr>:$alignment,
                       DefaultValuedAttr<I32Attr, "0">:$addr_space, LLVM_Unset:$unnamed_addr,
                       LLVM_Unset:$visibility_);
  let regions = (region MaxSizedRegion<0>:$initializer);
  let hasCustomAssemblyFormat = 1;
}

def LLVM_LLVMFuncOp : LLVM_Op<"func", [AutomaticAllocationScope, IsolatedFromAbove, Symbol]> {
  let summary = "A function, or with no body the declaration of one";
  let arguments = (ins StrAttr:$sym_name, TypeAttrOf<LLVMFunctionType>:$function_type, LLVM_Linkage:$linkage,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs, OptionalAttr<StrArrayAttr>:$passthrough,
                       UnitAttr:$no_inline, LLVM_CConv:$CConv, LLVM_Unset:$unnamed_addr, LLVM_Unset:$visibility_);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_CallOp : LLVM_Op<"call", [AttrSizedOperandSegments, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let description = "With no `callee`, the first operand points to the function.";
  let arguments = (ins Variadic<AnyType>:$callee_operands, OptionalAttr<FlatSymbolRefAttr>:$callee,
                       OptionalAttr<TypeAttrOf<LLVMFunctionType>>:$var_callee_type, UnitAttr:$no_inline,
                       LLVM_Fastmath:$fastmathFlags, LLVM_CConv:$CConv, LLVM_TailCall:$TailCallKind,
                       LLVM_NoBundle:$op_bundle_operands, LLVM_NoBundleSizes:$op_bundle_sizes);
  let results = (outs Optional<AnyType>:$result);
  let hasCustomAssemblyFormat = 1;
}

// Intrinsics.

class LLVM_MathOp<string name, Type type, int arity, dag flags = (ins)>
    : LLVM_Op<"intr." # name, [Pure, SameOperandsAndResultType]> {
  let arguments = !con(!dag(ins, !listsplat(type, arity), !foreach(i, !range(arity), !substr("abc", i, 1))), flags);
  let results = (outs type:$res);
  let assemblyFormat = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
}

foreach name = ["FAbs", "Sqrt", "Round", "RoundEven", "Exp", "Exp2", "Log", "Log2", "Log10",
                "Sin", "Cos", "Tan", "ASin", "ACos", "ATan", "Sinh", "Cosh", "Tanh"] in
  def LLVM_ # name # Op : LLVM_MathOp<!tolower(name), LLVM_Float, 1, (ins LLVM_Fastmath:$fastmathFlags)>;

foreach name = ["Ceil", "Floor", "Trunc"] in
  def LLVM_F # name # Op : LLVM_MathOp<!tolower(name), LLVM_Float, 1, (ins LLVM_Fastmath:$fastmathFlags)>;

foreach name = ["ATan2", "Pow", "CopySign", "Maximum", "Minimum", "MaxNum", "MinNum"] in
  def LLVM_ # name # Op : LLVM_MathOp<!tolower(name), LLVM_Float, 2, (ins LLVM_Fastmath:$fastmathFlags)>;

def LLVM_FMAOp : LLVM_MathOp<"fma", LLVM_Float, 3, (ins LLVM_Fastmath:$fastmathFlags)>;

foreach name = ["SMax", "SMin", "UMax", "UMin"] in
  def LLVM_ # name # Op : LLVM_MathOp<!tolower(name), LLVM_Integer, 2>;

class LLVM_MaskedReadOp<string name, Type address> : LLVM_Op<"intr.masked." # name, [MemoryEffects<[MemRead]>]> {
  let arguments = (ins address:$data, LLVM_Mask:$mask, LLVM_AnyVector:$pass_thru, I32Attr:$alignment);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

class LLVM_MaskedWriteOp<string name, Type address> : LLVM_Op<"intr.masked." # name, [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins LLVM_AnyVector:$value, address:$data, LLVM_Mask:$mask, I32Attr:$alignment);
  let assemblyFormat = [{
    $value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))
  }];
}

def LLVM_MaskedLoadOp : LLVM_MaskedReadOp<"load", LLVMPointerType>;
def LLVM_MaskedGatherOp : LLVM_MaskedReadOp<"gather", LLVM_Pointers>;
def LLVM_MaskedStoreOp : LLVM_MaskedWriteOp<"store", LLVMPointerType>;
def LLVM_MaskedScatterOp : LLVM_MaskedWriteOp<"scatter", LLVM_Pointers>;

def LLVM_CallIntrinsicOp : LLVM_Op<"call_intrinsic", [AttrSizedOperandSegments]> {
  let summary = "A call to an intrinsic that has no op of its own";
  let arguments = (ins StrAttr:$intrin, Variadic<AnyType>:$args, LLVM_Fastmath:$fastmathFlags,
                       LLVM_NoBundle:$op_bundle_operands, LLVM_NoBundleSizes:$op_bundle_sizes);
  let results = (outs Optional<AnyType>:$result);
  let assemblyFormat = [{
    $intrin `(` $args `)` (`[` $op_bundle_operands^ `:` type($op_bundle_operands) `]`)? attr-dict
    `:` functional-type($args, results)
  }];
}

#endif // LLVM_OPS
