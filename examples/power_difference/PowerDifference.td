include "stablehlo/Ops.td"

def PowerDifference_Dialect : Dialect {
  let name = "power_difference";
}

def PowerDifferenceOp : Op<PowerDifference_Dialect, "compute",
    [Pure, SameOperandsAndResultElementType]> {
  let summary = "(x - y) ** pow, with the operands broadcast as in NumPy";
  let arguments = (ins HLO_NumberTensor:$x, HLO_NumberTensor:$y, HLO_NumberTensor:$pow);
  let results = (outs HLO_NumberTensor:$result);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}
