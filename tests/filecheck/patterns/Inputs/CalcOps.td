include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
}

def Calc_Up : I32EnumAttrCase<"up", 0>;
def Calc_Down : I32EnumAttrCase<"down", 1>;
def Calc_Direction : I32EnumAttr<"Direction", "a way to round", [Calc_Up, Calc_Down]> {
  let cppNamespace = "::calc";
}

class Calc_Op<string mnemonic, dag inputs, list<Trait> traits = [SameOperandsAndResultType]>
    : Op<Calc_Dialect, mnemonic, [Pure] # traits> {
  let arguments = inputs;
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

def Calc_ConstOp : Calc_Op<"const", (ins TypedAttrInterface:$value), [ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let assemblyFormat = "$value attr-dict";
}
def Calc_AddOp : Calc_Op<"add", (ins AnyType:$lhs, AnyType:$rhs)>;
def Calc_SubOp : Calc_Op<"sub", (ins AnyType:$lhs, AnyType:$rhs)>;
def Calc_MulOp : Calc_Op<"mul", (ins AnyType:$lhs, AnyType:$rhs)>;
def Calc_DivOp : Calc_Op<"div", (ins AnyType:$lhs, AnyType:$rhs)>;
def Calc_NegOp : Calc_Op<"neg", (ins AnyType:$input)>;
def Calc_FmaOp : Calc_Op<"fma", (ins AnyType:$a, AnyType:$b, AnyType:$c)>;
def Calc_SumOp : Calc_Op<"sum", (ins Variadic<AnyType>:$terms), []>;
def Calc_CastOp : Calc_Op<"cast", (ins AnyType:$input), []>;
def Calc_ScaleOp : Calc_Op<"scale", (ins AnyType:$input, I32Attr:$factor, OptionalAttr<StrAttr>:$unit, UnitAttr:$exact)>;
def Calc_RoundOp : Calc_Op<"round", (ins AnyType:$input, Calc_Direction:$direction)>;
def Calc_ShiftOp : Calc_Op<"shift", (ins AnyType:$input, I64Prop:$bits)> {
  let assemblyFormat = "$input `by` $bits attr-dict `:` type($result)";
}
def Calc_DivModOp : Calc_Op<"divmod", (ins AnyType:$lhs, AnyType:$rhs)> {
  let results = (outs AnyType:$quotient, AnyType:$remainder);
}

class Calc_Statement<string mnemonic> : Op<Calc_Dialect, mnemonic> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "$values attr-dict `:` type($values)";
}
def Calc_KeepOp : Calc_Statement<"keep">;
def Calc_LogOp : Calc_Statement<"log">;
