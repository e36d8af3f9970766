// A dialect of ten ops, in the part of ODS that all three routes can read.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
}

class Calc_Op<string mnemonic, list<Trait> traits = [Pure]> : Op<Calc_Dialect, mnemonic, traits> {
  let summary = "The op " # mnemonic;
}

let results = (outs I32:$output) in {
  def Calc_ZeroOp : Calc_Op<"zero"> {
    let assemblyFormat = "attr-dict `:` type($output)";
  }

  foreach name = ["Add", "Sub", "Mul", "Div", "Min"] in
    def Calc_ # name # Op : Calc_Op<!tolower(name)> {
      let arguments = (ins I32:$lhs, I32:$rhs);
      let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($output)";
    }

  foreach name = ["Neg", "Abs"] in
    def Calc_ # name # Op : Calc_Op<!tolower(name)> {
      let arguments = (ins I32:$input);
      let assemblyFormat = "$input attr-dict `:` type($input) `->` type($output)";
    }

  def Calc_SumOp : Calc_Op<"sum"> {
    let arguments = (ins Variadic<I32>:$inputs);
    let assemblyFormat = "$inputs attr-dict `:` functional-type($inputs, $output)";
  }
}

def Calc_PrintOp : Calc_Op<"print", []> {
  let arguments = (ins I32:$input);
  let assemblyFormat = "`EDITED` $input attr-dict `:` type($input)";
}
