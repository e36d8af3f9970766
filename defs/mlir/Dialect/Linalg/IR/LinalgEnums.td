// The scalar functions that linalg's ops name, and Winograd's tile sizes.

#ifndef LINALG_ENUMS
#define LINALG_ENUMS

include "mlir/IR/EnumAttr.td"

class _Linalg_Cases<list<string> names> {
  list<I32EnumAttrCase> cases = !foreach(i, !range(names), I32EnumAttrCase<names[i], i>);
}

defvar _Linalg_Unary = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round",
                        "sqrt", "rsqrt", "square", "tanh", "erf"];
defvar _Linalg_Binary = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed",
                         "max_unsigned", "min_unsigned", "powf"];
defvar _Linalg_Ternary = ["select"];
defvar _Linalg_Elementwise = _Linalg_Unary # _Linalg_Binary # _Linalg_Ternary;

let cppNamespace = "::mlir::linalg", genSpecializedAttr = 0 in {

def UnaryFn : I32EnumAttr<"UnaryFn", "", _Linalg_Cases<_Linalg_Unary>.cases>;
def BinaryFn : I32EnumAttr<"BinaryFn", "", _Linalg_Cases<_Linalg_Binary>.cases>;
def TernaryFn : I32EnumAttr<"TernaryFn", "", _Linalg_Cases<_Linalg_Ternary>.cases>;
def ElementwiseKind : I32EnumAttr<"ElementwiseKind", "", _Linalg_Cases<_Linalg_Elementwise>.cases>;
def TypeFn : I32EnumAttr<"TypeFn", "", _Linalg_Cases<["cast_signed", "cast_unsigned"]>.cases>;

// Where each arity ends among the cases of ElementwiseKind.
def ElementwiseCaseLimits : I32EnumAttr<"ElementwiseCaseLimits", "", [
  I32EnumAttrCase<"LastUnary", !size(_Linalg_Unary)>,
  I32EnumAttrCase<"LastBinary", !size(_Linalg_Unary # _Linalg_Binary)>,
  I32EnumAttrCase<"LastTernary", !size(_Linalg_Elementwise)>]>;

def ElementwiseArityGroup : I32EnumAttr<"ElementwiseArityGroup", "", [
  I32EnumAttrCase<"Unary", 1>, I32EnumAttrCase<"Binary", 2>, I32EnumAttrCase<"Ternary", 3>]>;

}

// F_m_r gives m outputs a tile, with a filter of size r.
let cppNamespace = "mlir::linalg" in
def WinogradConv2DFmr
    : I32EnumAttr<"WinogradConv2DFmr", "", _Linalg_Cases<["F_2_3", "F_4_3", "F_2_5"]>.cases>;

#endif // LINALG_ENUMS
