include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def User_Dialect : Dialect {
  let name = "user";
  let cppNamespace = "::user";
}

class User_Op<string mnemonic, dag inputs, list<Trait> traits>
    : Op<User_Dialect, mnemonic, [SameOperandsAndResultType] # traits> {
  let arguments = inputs;
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}
def User_FlipOp : User_Op<"flip", (ins AnyType:$input), [Pure, Involution]>;
def User_AbsOp : User_Op<"abs", (ins AnyType:$input), [Pure, Idempotent]>;
def User_MixOp : User_Op<"mix", (ins AnyType:$lhs, AnyType:$rhs), [Pure, Commutative]>;
def User_TrapOp : User_Op<"trap", (ins AnyType:$input), [NoMemoryEffect]>;
def User_ReadOp : User_Op<"read", (ins AnyType:$input), [MemoryEffects<[MemRead]>]>;

class User_Statement<string mnemonic, list<Trait> traits = []> : Op<User_Dialect, mnemonic, traits> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "$values attr-dict `:` type($values)";
}
def User_KeepOp : User_Statement<"keep">;
def User_WriteOp : User_Statement<"write", [MemoryEffects<[MemWrite]>]>;

def User_CastOp : Op<User_Dialect, "cast", [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
}

def User_CallOp : Op<User_Dialect, "call", [DeclareOpInterfaceMethods<CallOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
}

def User_ForeverOp : Op<User_Dialect, "forever", [NoTerminator, SingleBlock, DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
