// A file that is valid on MLIR 22 may define the names that later base files have.
// RUN: echo '%0 = "own.make"() : () -> !own.token' | ods-opt --defs %s | filecheck %s
// RUN: echo '%0 = "own.make"() : () -> token' | not ods-opt --defs %s 2>&1 | filecheck %s --check-prefix=BUILTIN

// CHECK: "own.make"() : () -> !own.token
// BUILTIN: result #0 must be a coin, but got 'token'

include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def Own : Dialect { let name = "own"; let useDefaultTypePrinterParser = 1; }
def Token : TypeDef<Own, "Token"> { let mnemonic = "token"; }
defvar SymbolName = "make";
class HasAncestor<int depth> : PredOpTrait<"anything", CPred<"true">>;

def Own_MakeOp : Op<Own, SymbolName, [HasAncestor<1>]> {
  let results = (outs Type<CPred<"isa<TokenType>($_self)">, "a coin">);
}
