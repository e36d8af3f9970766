// Constraints that an earlier release defined, for the files that still use them.

def LLVM_Unset : DefaultValuedAttr<ConfinedAttr<I64Attr, [IntMinValue<0>, IntMaxValue<0>]>, "0">;
def LLVM_NoBundleSizes : DefaultValuedAttr<ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<0>]>, "{}">;
def LLVM_NoBundle : Optional<Type<CPred<"false">, "absent, as operand bundles are not supported">>;
