// The ops of the complex dialect.

#ifndef COMPLEX_OPS
#define COMPLEX_OPS

include "arith/Attributes.td"
include "mlir/Dialect/Complex/IR/ComplexAttributes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Complex_Op<string mnemonic, string purpose, list<Trait> traits = []>
    : Op<Complex_Dialect, mnemonic, traits # [Pure]> {
  let summary = purpose;
}

defvar Complex_Number = Complex<AnyFloat>;

class Complex_Syntax<string operands, string types> {
  string text = operands # " (`fastmath` `` $fastmath^)? attr-dict `:` " # types;
}

class Complex_IsPart<string name, string what>
    : TypesMatchWith<"complex element type matches " # what # " type", "complex", name,
                     "::llvm::cast<ComplexType>($_self).getElementType()">;

// Making a number

let hasFolder = 1 in {
  def ConstantOp : Complex_Op<"constant", "Gives the number whose two parts an array holds",
      [ConstantLike, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
    let arguments = (ins ArrayAttr:$value);
    let results = (outs AnyComplex:$complex);
    let assemblyFormat = "$value attr-dict `:` type($complex)";
    let hasVerifier = 1;
  }

  def CreateOp : Complex_Op<"create", "Joins a real and an imaginary part",
      [AllTypesMatch<["real", "imaginary"]>, Complex_IsPart<"real", "real operand">,
       Complex_IsPart<"imaginary", "imaginary operand">]> {
    let arguments = (ins AnyFloat:$real, AnyFloat:$imaginary);
    let results = (outs Complex_Number:$complex);
    let assemblyFormat = "$real `,` $imaginary attr-dict `:` type($complex)";
  }

  def BitcastOp : Complex_Op<"bitcast",
      "Reads the bits of a complex number as an integer or a float, or the reverse"> {
    let arguments = (ins AnyType:$operand);
    let results = (outs AnyType:$result);
    let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
    let hasCanonicalizer = 1;
    let hasVerifier = 1;
  }
}

// Functions of one number

class Complex_UnaryOp<string mnemonic, string purpose, Trait resultType>
    : Complex_Op<mnemonic, purpose, [resultType, Elementwise]> {
  let arguments = (ins Complex_Number:$complex, Arith_FastMath:$fastmath);
  let assemblyFormat = Complex_Syntax<"$complex", "type($complex)">.text;
}

class Complex_ToFloatOp<string mnemonic, string purpose, string name = "result">
    : Complex_UnaryOp<mnemonic, purpose, Complex_IsPart<name, "result">> {
  let results = !dag(outs, [AnyFloat], [name]);
}

def AbsOp : Complex_ToFloatOp<"abs", "The distance from zero">;
def AngleOp : Complex_ToFloatOp<"angle", "The angle from the positive real axis, in radians">;

let hasCanonicalizer = 1, hasFolder = 1 in {
  def ReOp : Complex_ToFloatOp<"re", "The real part", "real">;
  def ImOp : Complex_ToFloatOp<"im", "The imaginary part", "imaginary">;
}

class Complex_FunctionOp<string mnemonic, string purpose>
    : Complex_UnaryOp<mnemonic, purpose, SameOperandsAndResultType> {
  let results = (outs Complex_Number:$result);
}

let hasFolder = 1 in {
  def NegOp : Complex_FunctionOp<"neg", "Negates both parts">;
  def ConjOp : Complex_FunctionOp<"conj", "Negates the imaginary part">;
  def ExpOp : Complex_FunctionOp<"exp", "e to the power of z">;
  def LogOp : Complex_FunctionOp<"log", "The principal logarithm to the base e">;
}

def Expm1Op : Complex_FunctionOp<"expm1", "exp(z) - 1, accurate near zero">;
def Log1pOp : Complex_FunctionOp<"log1p", "log(1 + z), accurate near zero">;
def SqrtOp : Complex_FunctionOp<"sqrt", "The principal square root">;
def RsqrtOp : Complex_FunctionOp<"rsqrt", "1 / sqrt(z)">;
def SignOp : Complex_FunctionOp<"sign", "z / abs(z), or zero for zero">;
def SinOp : Complex_FunctionOp<"sin", "The sine">;
def CosOp : Complex_FunctionOp<"cos", "The cosine">;
def TanOp : Complex_FunctionOp<"tan", "The tangent">;
def TanhOp : Complex_FunctionOp<"tanh", "The hyperbolic tangent">;

// Functions of two

class Complex_BinaryOp<string mnemonic, string purpose>
    : Complex_Op<mnemonic, purpose, [SameOperandsAndResultType, Elementwise]> {
  let arguments = (ins Complex_Number:$lhs, Complex_Number:$rhs, Arith_FastMath:$fastmath);
  let results = (outs Complex_Number:$result);
  let assemblyFormat = Complex_Syntax<"$lhs `,` $rhs", "type($result)">.text;
}

let hasFolder = 1 in {
  def AddOp : Complex_BinaryOp<"add", "Adds">;
  def SubOp : Complex_BinaryOp<"sub", "Subtracts">;
  def MulOp : Complex_BinaryOp<"mul", "Multiplies">;
  def DivOp : Complex_BinaryOp<"div", "Divides">;
}

def PowOp : Complex_BinaryOp<"pow", "Raises to a complex power">;
def Atan2Op : Complex_BinaryOp<"atan2", "The arc tangent of lhs / rhs, extended to complex numbers">;

def PowiOp : Complex_Op<"powi", "Raises to the power of a signed integer",
    [Elementwise, SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]> {
  let arguments = (ins Complex_Number:$lhs, AnySignlessInteger:$rhs,
                       OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let results = (outs Complex_Number:$result);
  let assemblyFormat = Complex_Syntax<"$lhs `,` $rhs", "type($result) `,` type($rhs)">.text;
}

class Complex_ComparisonOp<string mnemonic, string purpose>
    : Complex_Op<mnemonic, purpose, [AllTypesMatch<["lhs", "rhs"]>, Elementwise]> {
  let arguments = (ins Complex_Number:$lhs, Complex_Number:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}

def EqualOp : Complex_ComparisonOp<"eq", "Whether both parts are equal">;
def NotEqualOp : Complex_ComparisonOp<"neq", "Whether either part differs">;

#endif // COMPLEX_OPS
