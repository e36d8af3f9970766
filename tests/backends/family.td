include "mlir/IR/OpBase.td"

def Calc_Dialect : Dialect { let name = "calc"; }

class Calc_BinaryOp<string mnemonic, dag flags = (ins), string flagSyntax = "">
    : Op<Calc_Dialect, mnemonic, [AllTypesMatch<["lhs", "rhs", "result"]>]> {
  let arguments = !con((ins I32:$lhs, I32:$rhs), flags);
  let results = (outs I32:$result);
  let assemblyFormat = "$lhs `,` $rhs " # flagSyntax # "attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Calc_AddOp : Calc_BinaryOp<"add">;
def Calc_PowOp : Calc_BinaryOp<"pow", (ins UnitAttr:$wraps), "(`wraps` $wraps^)? ">;
def Calc_SubOp : Calc_BinaryOp<"sub"> { let hasVerifier = 1; }
def Calc_MulOp : Calc_BinaryOp<"mul">;

// These print with the same code, but it reads a default that differs.
class Calc_ShiftOp<string mnemonic, string distance> : Op<Calc_Dialect, mnemonic> {
  let arguments = (ins I32:$input, DefaultValuedOptionalAttr<I64Attr, distance>:$distance);
  let assemblyFormat = "$input (`by` $distance^)? attr-dict";
}

def Calc_DoubleOp : Calc_ShiftOp<"double", "1">;
def Calc_HalveOp : Calc_ShiftOp<"halve", "-1">;

def Calc_ExitOp : Op<Calc_Dialect, "exit">;
