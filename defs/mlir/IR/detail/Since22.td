// The names that MLIR has added since 22. A file that was written for 22 may define them itself, and then its own serve.

#ifndef MLIR_IR_DETAIL_SINCE22_TD
#define MLIR_IR_DETAIL_SINCE22_TD

include "mlir/IR/CommonTypeConstraints.td"
include "mlir/IR/detail/OpTraits.td"

// The op stands at any depth inside one of these.
class HasAncestor<string op> : ParamNativeOpTrait<"HasAncestor", op>, StructuralOpTrait;
class AncestorOneOf<list<string> ops>
    : ParamNativeOpTrait<"HasAncestor", !interleave(ops, ", ")>, StructuralOpTrait;

// The builtin `token`. A result or an operand of this constraint implies its trait.
def Token : _TypeClass<"TokenType", "token">, BuildableType<"$_builder.getType<::mlir::TokenType>()">;
def TokenProducerTrait : NativeOpTrait<"TokenProducerTrait">;
def TokenConsumerTrait : NativeOpTrait<"TokenConsumerTrait">;

// These give C++ the accessors of a symbol.
def SymbolName : NativeOpTrait<"SymbolName">;
def SymbolVisibility : NativeOpTrait<"SymbolVisibility">;

#endif // MLIR_IR_DETAIL_SINCE22_TD
