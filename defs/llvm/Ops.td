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

// Arguments that several ops have. Bytecode depends on their order, and on which are required: both are MLIR's.

defvar aliasInfo = (ins LLVM_OptionalAttrs<"access_group">:$access_groups,
                        LLVM_OptionalAttrs<"alias_scope">:$alias_scopes,
                        LLVM_OptionalAttrs<"alias_scope">:$noalias_scopes, LLVM_OptionalAttrs<"tbaa_tag">:$tbaa);

defvar bundles = (ins VariadicOfVariadic<AnyType, "op_bundle_sizes">:$op_bundle_operands,
                      DenseI32ArrayAttr:$op_bundle_sizes, OptionalAttr<ArrayAttr>:$op_bundle_tags);

defvar signatureAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

class LLVM_Each<Attr attribute, list<string> names> {
  dag arguments = !dag(ins, !listsplat(attribute, !size(names)), names);
}

// Values.

def LLVM_ConstantOp : LLVM_Op<"mlir.constant", [Pure, ConstantLike]> {
  let summary = "A number, a string, or a vector, array or structure of numbers";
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

// Arithmetic.

class LLVM_BinaryOp<string mnemonic, Type type, dag flags = (ins), string before = "", string after = "",
                    Trait effects = Pure> : LLVM_Op<mnemonic, [effects, SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), flags);
  let results = (outs type:$res);
  let assemblyFormat = before # "$lhs `,` $rhs " # after # "attr-dict `:` type($res)";
}

foreach name = ["Add", "Sub", "Mul", "Shl"] in
  def LLVM_ # name # Op : LLVM_BinaryOp<!tolower(name), LLVM_Integer,
      (ins LLVM_Overflow:$overflowFlags), after = "`` custom<OverflowFlags>($overflowFlags) ">;

foreach name = ["And", "XOr"] in
  def LLVM_ # name # Op : LLVM_BinaryOp<!tolower(name), LLVM_Integer>;

def LLVM_OrOp : LLVM_BinaryOp<"or", LLVM_Integer, (ins UnitAttr:$isDisjoint), before = "(`disjoint` $isDisjoint^)? ">;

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

class LLVM_CastOp<string mnemonic, Type from, Type to, dag flags = (ins), string before = "", string after = "">
    : LLVM_Op<mnemonic, [Pure]> {
  let arguments = !con((ins from:$arg), flags);
  let results = (outs to:$res);
  let assemblyFormat = before # "$arg " # after # "attr-dict `:` type($arg) `to` type($res)";
}

class LLVM_UnsignedCastOp<string mnemonic, Type to>
    : LLVM_CastOp<mnemonic, LLVM_Integer, to, (ins UnitAttr:$nonNeg), before = "(`nneg` $nonNeg^)? ">;

def LLVM_BitcastOp : LLVM_CastOp<"bitcast", AnyType, AnyType>;
def LLVM_TruncOp : LLVM_CastOp<"trunc", LLVM_Integer, LLVM_Integer, (ins LLVM_Overflow:$overflowFlags),
    after = "`` custom<OverflowFlags>($overflowFlags) ">;
def LLVM_ZExtOp : LLVM_UnsignedCastOp<"zext", LLVM_Integer>;
def LLVM_SExtOp : LLVM_CastOp<"sext", LLVM_Integer, LLVM_Integer>;
def LLVM_FPTruncOp : LLVM_CastOp<"fptrunc", LLVM_Float, LLVM_Float>;
def LLVM_FPExtOp : LLVM_CastOp<"fpext", LLVM_Float, LLVM_Float>;
def LLVM_FPToUIOp : LLVM_CastOp<"fptoui", LLVM_Float, LLVM_Integer>;
def LLVM_FPToSIOp : LLVM_CastOp<"fptosi", LLVM_Float, LLVM_Integer>;
def LLVM_UIToFPOp : LLVM_UnsignedCastOp<"uitofp", LLVM_Float>;
def LLVM_SIToFPOp : LLVM_CastOp<"sitofp", LLVM_Integer, LLVM_Float>;
def LLVM_AddrSpaceCastOp : LLVM_CastOp<"addrspacecast", LLVM_Pointers, LLVM_Pointers>;
def LLVM_PtrToIntOp : LLVM_CastOp<"ptrtoint", LLVM_Pointers, LLVM_Integer>;
def LLVM_IntToPtrOp : LLVM_CastOp<"inttoptr", LLVM_Integer, LLVM_Pointers,
    (ins OptionalAttr<LLVM_DereferenceableAttr>:$dereferenceable),
    after = "(`dereferenceable` `` $dereferenceable^)? ">;

// Memory.

def LLVM_AllocaOp : LLVM_Op<"alloca"> {
  let arguments = (ins AnySignlessInteger:$arraySize, OptionalAttr<I64Attr>:$alignment, TypeAttr:$elem_type,
                       UnitAttr:$inalloca);
  let results = (outs Res<LLVMPointerType, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$res);
  let hasCustomAssemblyFormat = 1;
}

def LLVM_GEPOp : LLVM_Op<"getelementptr", [Pure]> {
  let description = "An entry of -2^31 in `rawConstantIndices` stands for the next of `dynamicIndices`.";
  let arguments = (ins LLVM_Pointers:$base, Variadic<LLVM_Integer>:$dynamicIndices,
                       DenseI32ArrayAttr:$rawConstantIndices, TypeAttr:$elem_type,
                       LLVM_NoWrap:$noWrapFlags);
  let results = (outs LLVM_Pointers:$res);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_LoadOp : LLVM_Op<"load", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = !con((ins LLVMPointerType:$addr, OptionalAttr<I64Attr>:$alignment, UnitAttr:$volatile_,
                            UnitAttr:$nontemporal, UnitAttr:$invariant, UnitAttr:$invariantGroup,
                            LLVM_Ordering:$ordering, OptionalAttr<StrAttr>:$syncscope,
                            OptionalAttr<LLVM_DereferenceableAttr>:$dereferenceable), aliasInfo);
  let results = (outs AnyType:$res);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
    (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? (`dereferenceable` `` $dereferenceable^)?
    attr-dict `:` qualified(type($addr)) `->` type($res)
  }];
}

def LLVM_StoreOp : LLVM_Op<"store", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = !con((ins AnyType:$value, LLVMPointerType:$addr, OptionalAttr<I64Attr>:$alignment,
                            UnitAttr:$volatile_, UnitAttr:$nontemporal, UnitAttr:$invariantGroup,
                            LLVM_Ordering:$ordering, OptionalAttr<StrAttr>:$syncscope), aliasInfo);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
    (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` qualified(type($addr))
  }];
}

def LLVM_AtomicRMWOp : LLVM_Op<"atomicrmw", [AllTypesMatch<["val", "res"]>]> {
  let arguments = !con((ins AtomicBinOp:$bin_op, LLVMPointerType:$ptr, AnyType:$val, AtomicOrdering:$ordering,
                            OptionalAttr<StrAttr>:$syncscope, OptionalAttr<I64Attr>:$alignment, UnitAttr:$volatile_),
                       aliasInfo);
  let results = (outs AnyType:$res);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)?
    $ordering attr-dict `:` qualified(type($ptr)) `,` type($val)
  }];
}

def LLVM_AtomicCmpXchgOp
    : LLVM_Op<"cmpxchg", [AllTypesMatch<["val", "cmp"]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = !con((ins LLVMPointerType:$ptr, AnyType:$cmp, AnyType:$val, AtomicOrdering:$success_ordering,
                            AtomicOrdering:$failure_ordering, OptionalAttr<StrAttr>:$syncscope,
                            OptionalAttr<I64Attr>:$alignment, UnitAttr:$weak, UnitAttr:$volatile_), aliasInfo);
  let results = (outs LLVMStructType:$res);
  let assemblyFormat = [{
    (`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)?
    $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)
  }];
}

// Aggregates and vectors.

def LLVM_ExtractValueOp : LLVM_Op<"extractvalue", [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins LLVM_AnyAggregate:$container, DenseI64ArrayAttr:$position);
  let results = (outs AnyType:$res);
  let assemblyFormat = "$container `` $position attr-dict `:` type($container) ` `";
}

def LLVM_InsertValueOp : LLVM_Op<"insertvalue", [Pure, AllTypesMatch<["container", "res"]>]> {
  let arguments = (ins LLVM_AnyAggregate:$container, AnyType:$value, DenseI64ArrayAttr:$position);
  let results = (outs LLVM_AnyAggregate:$res);
  let assemblyFormat = [{
    $value `,` $container `` $position attr-dict `:` type($container)
    custom<InsertExtractValueElementType>(type($value), ref(type($container)), ref($position))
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
  let assemblyFormat = "$v1 `,` $v2 $mask attr-dict `:` type($v1) ` `";
}

// Control flow.

class LLVM_BranchOp<string mnemonic, list<Trait> traits = []>
    : LLVM_Op<mnemonic, traits # [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]>;

def LLVM_BrOp : LLVM_BranchOp<"br"> {
  let arguments = (ins Variadic<AnyType>:$destOperands, LLVM_OptionalAttr<"loop_annotation">:$loop_annotation);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
}

def LLVM_CondBrOp : LLVM_BranchOp<"cond_br", [AttrSizedOperandSegments, WeightedBranchOpInterface]> {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands, Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights,
                       LLVM_OptionalAttr<"loop_annotation">:$loop_annotation);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = [{
    $condition (`weights` `(` $branch_weights^ `)`)? `,`
    $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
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

def LLVM_GlobalOp : LLVM_Op<"mlir.global", [IsolatedFromAbove, SingleBlockImplicitTerminator<"ReturnOp">, Symbol]> {
  let summary = "A variable or constant";
  let description = "With no `value` or `initializer`, it is defined elsewhere if external, and is zero if not.";
  let arguments = (ins TypeAttr:$global_type, UnitAttr:$constant, StrAttr:$sym_name, LLVM_LinkageAttr:$linkage,
                       UnitAttr:$dso_local, UnitAttr:$thread_local_, UnitAttr:$externally_initialized,
                       OptionalAttr<AnyAttr>:$value, OptionalAttr<I64Attr>:$alignment,
                       DefaultValuedAttr<ConfinedAttr<I32Attr, [IntNonNegative]>, "0">:$addr_space,
                       OptionalAttr<UnnamedAddr>:$unnamed_addr, OptionalAttr<StrAttr>:$section,
                       OptionalAttr<SymbolRefAttr>:$comdat,
                       LLVM_OptionalAttrs<"di_global_variable_expression">:$dbg_exprs, LLVM_Visibility:$visibility_,
                       OptionalAttr<ArrayAttr>:$target_specific_attrs);
  let regions = (region AnyRegion:$initializer);
  let hasCustomAssemblyFormat = 1;
}

def LLVM_LLVMFuncOp : LLVM_Op<"func", [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "A function, or with no body the declaration of one";
  let arguments = !con(
    (ins StrAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, TypeAttrOf<LLVMFunctionType>:$function_type,
         LLVM_Linkage:$linkage, UnitAttr:$dso_local, LLVM_CConv:$CConv, OptionalAttr<SymbolRefAttr>:$comdat,
         UnitAttr:$convergent, OptionalAttr<FlatSymbolRefAttr>:$personality, OptionalAttr<StrAttr>:$garbageCollector,
         OptionalAttr<ArrayAttr>:$passthrough),
    signatureAttrs,
    (ins OptionalAttr<I64Attr>:$function_entry_count, LLVM_OptionalAttr<"memory_effects">:$memory_effects,
         LLVM_Visibility:$visibility_),
    LLVM_Each<UnitAttr, ["arm_streaming", "arm_locally_streaming", "arm_streaming_compatible", "arm_new_za",
                         "arm_in_za", "arm_out_za", "arm_inout_za", "arm_preserves_za"]>.arguments,
    (ins OptionalAttr<StrAttr>:$section, OptionalAttr<UnnamedAddr>:$unnamed_addr, OptionalAttr<I64Attr>:$alignment,
         OptionalAttr<LLVM_VScaleRangeAttr>:$vscale_range, LLVM_OptionalAttr<"framePointerKind">:$frame_pointer),
    LLVM_Each<OptionalAttr<StrAttr>,
              ["target_cpu", "tune_cpu", "reciprocal_estimates", "prefer_vector_width"]>.arguments,
    (ins LLVM_OptionalAttr<"target_features">:$target_features),
    LLVM_Each<OptionalAttr<BoolAttr>, ["no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"]>.arguments,
    LLVM_Each<OptionalAttr<StrAttr>, ["denormal_fp_math", "denormal_fp_math_f32", "fp_contract",
                                      "instrument_function_entry", "instrument_function_exit"]>.arguments,
    LLVM_Each<UnitAttr,
              ["no_inline", "always_inline", "inline_hint", "no_unwind", "will_return", "optimize_none"]>.arguments,
    (ins LLVM_OptionalAttr<"vec_type_hint">:$vec_type_hint, OptionalAttr<DenseI32ArrayAttr>:$work_group_size_hint,
         OptionalAttr<DenseI32ArrayAttr>:$reqd_work_group_size, OptionalAttr<I32Attr>:$intel_reqd_sub_group_size,
         LLVM_OptionalAttr<"uwtableKind">:$uwtable_kind));
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_CallOp : LLVM_Op<"call", [AttrSizedOperandSegments, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let description = "With no `callee`, the first operand points to the function.";
  let arguments = !con(
    (ins OptionalAttr<TypeAttrOf<LLVMFunctionType>>:$var_callee_type, OptionalAttr<FlatSymbolRefAttr>:$callee,
         Variadic<AnyType>:$callee_operands, LLVM_Fastmath:$fastmathFlags, LLVM_CConv:$CConv,
         LLVM_TailCall:$TailCallKind, LLVM_OptionalAttr<"memory_effects">:$memory_effects, UnitAttr:$convergent,
         UnitAttr:$no_unwind, UnitAttr:$will_return),
    bundles, signatureAttrs, (ins UnitAttr:$no_inline, UnitAttr:$always_inline, UnitAttr:$inline_hint), aliasInfo);
  let results = (outs Optional<AnyType>:$result);
  let hasCustomAssemblyFormat = 1;
}

// Intrinsics.

class LLVM_MathOp<string name, Type type, int arity, dag flags = (ins)>
    : LLVM_Op<"intr." # name, [Pure, SameOperandsAndResultType]> {
  defvar names = !if(!eq(arity, 1), ["in"], !foreach(i, !range(arity), !substr("abc", i, 1)));
  let arguments = !con(!dag(ins, !listsplat(type, arity), names), flags);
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

class LLVM_MaskedReadOp<string name, Type address, string part = "data", dag flags = (ins)>
    : LLVM_Op<"intr.masked." # name, [MemoryEffects<[MemRead]>]> {
  let arguments = !con(!dag(ins, [address], [part]),
                       (ins LLVM_Mask:$mask, Optional<LLVM_AnyVector>:$pass_thru, I32Attr:$alignment), flags);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

class LLVM_MaskedWriteOp<string name, Type address, string part = "data">
    : LLVM_Op<"intr.masked." # name, [MemoryEffects<[MemWrite]>]> {
  let arguments = !con((ins LLVM_AnyVector:$value), !dag(ins, [address], [part]),
                       (ins LLVM_Mask:$mask, I32Attr:$alignment));
  let assemblyFormat = !subst("$data", "$" # part, [{
    $value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))
  }]);
}

def LLVM_MaskedLoadOp : LLVM_MaskedReadOp<"load", LLVMPointerType, flags = (ins UnitAttr:$nontemporal)>;
def LLVM_MaskedGatherOp : LLVM_MaskedReadOp<"gather", LLVM_Pointers, "ptrs">;
def LLVM_MaskedStoreOp : LLVM_MaskedWriteOp<"store", LLVMPointerType>;
def LLVM_MaskedScatterOp : LLVM_MaskedWriteOp<"scatter", LLVM_Pointers, "ptrs">;

def LLVM_CallIntrinsicOp : LLVM_Op<"call_intrinsic", [AttrSizedOperandSegments]> {
  let summary = "A call to an intrinsic that has no op of its own";
  let arguments = !con((ins StrAttr:$intrin, Variadic<AnyType>:$args, LLVM_Fastmath:$fastmathFlags), bundles,
                       signatureAttrs);
  let results = (outs Optional<AnyType>:$result);
  let hasCustomAssemblyFormat = 1;
}

#endif // LLVM_OPS
