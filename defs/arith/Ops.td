// The ops of the arith dialect. Integers have no sign of their own: each op says how it reads them.

#ifndef ODSC_ARITH_OPS_TD
#define ODSC_ARITH_OPS_TD

include "arith/Attributes.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Arith_Op<string mnemonic, string purpose, list<Trait> traits>
    : Op<Arith_Dialect, mnemonic, traits # [NoMemoryEffect] # ElementwiseMappable.traits> {
  let summary = purpose;
  let hasFolder = 1;
}

defvar Arith_Integers = SignlessIntegerOrIndexLike;
defvar Arith_NamesResult = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

def Arith_ConstantOp : Op<Arith_Dialect, "constant",
    [ConstantLike, Pure, Arith_NamesResult, AllTypesMatch<["value", "result"]>]> {
  let summary = "Gives a number, or a vector or tensor of numbers";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
  let hasVerifier = 1;
}

// Integer arithmetic

class Arith_IntegerOp<string mnemonic, string purpose, list<Trait> traits,
                      dag flags = (ins), string flagSyntax = "">
    : Arith_Op<mnemonic, purpose, traits # [SameOperandsAndResultType]> {
  let arguments = !con((ins Arith_Integers:$lhs, Arith_Integers:$rhs), flags);
  let results = (outs Arith_Integers:$result);
  let assemblyFormat = "$lhs `,` $rhs " # flagSyntax # "attr-dict `:` type($result)";
}

// With `overflow<nsw>` or `overflow<nuw>`, a result that wraps around is poison.
class Arith_WrappingOp<string mnemonic, string purpose, list<Trait> traits = []>
    : Arith_IntegerOp<mnemonic, purpose, traits # [Pure], (ins Arith_Overflow:$overflowFlags),
                      "(`overflow` `` $overflowFlags^)? ">;

// With `exact`, a result that had to be rounded is poison.
class Arith_RoundingOp<string mnemonic, string purpose, list<Trait> traits>
    : Arith_IntegerOp<mnemonic, purpose, traits, (ins UnitAttr:$isExact), "(`exact` $isExact^)? ">;

let hasCanonicalizer = 1 in {
  def Arith_AddIOp : Arith_WrappingOp<"addi", "Adds integers", [Commutative]>;
  def Arith_SubIOp : Arith_WrappingOp<"subi", "Subtracts integers">;
  def Arith_MulIOp : Arith_WrappingOp<"muli", "Multiplies integers", [Commutative, Arith_NamesResult]>;
  def Arith_AndIOp : Arith_IntegerOp<"andi", "Bitwise and", [Commutative, Idempotent, Pure]>;
  def Arith_OrIOp : Arith_IntegerOp<"ori", "Bitwise or", [Commutative, Idempotent, Pure]>;
  def Arith_XOrIOp : Arith_IntegerOp<"xori", "Bitwise exclusive or", [Commutative, Pure]>;
}

// Division can trap, so it moves only when its divisor is known to be safe.
defvar Arith_MayTrap = [DeclareOpInterfaceMethods<ConditionallySpeculatable>];
def Arith_DivSIOp : Arith_RoundingOp<"divsi", "Signed division, rounded toward zero", Arith_MayTrap>;
def Arith_DivUIOp : Arith_RoundingOp<"divui", "Unsigned division, rounded down", Arith_MayTrap>;
def Arith_CeilDivSIOp : Arith_IntegerOp<"ceildivsi", "Signed division, rounded up", Arith_MayTrap>;
def Arith_CeilDivUIOp : Arith_IntegerOp<"ceildivui", "Unsigned division, rounded up", Arith_MayTrap>;
def Arith_FloorDivSIOp : Arith_IntegerOp<"floordivsi", "Signed division, rounded down", Arith_MayTrap>;
def Arith_RemSIOp : Arith_IntegerOp<"remsi", "Signed remainder, with the dividend's sign", Arith_MayTrap>;
def Arith_RemUIOp : Arith_IntegerOp<"remui", "Unsigned remainder", Arith_MayTrap>;

def Arith_ShLIOp : Arith_WrappingOp<"shli", "Shifts left">;
def Arith_ShRSIOp : Arith_RoundingOp<"shrsi", "Shifts right, repeating the sign bit", [Pure]>;
def Arith_ShRUIOp : Arith_RoundingOp<"shrui", "Shifts right, filling with zeros", [Pure]>;

def Arith_MaxSIOp : Arith_IntegerOp<"maxsi", "The greater of two signed integers", [Commutative, Pure]>;
def Arith_MaxUIOp : Arith_IntegerOp<"maxui", "The greater of two unsigned integers", [Commutative, Pure]>;
def Arith_MinSIOp : Arith_IntegerOp<"minsi", "The lesser of two signed integers", [Commutative, Pure]>;
def Arith_MinUIOp : Arith_IntegerOp<"minui", "The lesser of two unsigned integers", [Commutative, Pure]>;

def Arith_AddUIExtendedOp : Arith_Op<"addui_extended", "Adds integers, and gives the carry too",
    [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let arguments = (ins Arith_Integers:$lhs, Arith_Integers:$rhs);
  let results = (outs Arith_Integers:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
  let hasCanonicalizer = 1;
}

class Arith_WideProductOp<string mnemonic, string purpose>
    : Arith_Op<mnemonic, purpose, [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let arguments = (ins Arith_Integers:$lhs, Arith_Integers:$rhs);
  let results = (outs Arith_Integers:$low, Arith_Integers:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasCanonicalizer = 1;
}

def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "Both halves of a signed product">;
def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended", "Both halves of an unsigned product">;

// Floating-point arithmetic

class Arith_FloatOp<string mnemonic, string purpose, list<Trait> traits = []>
    : Arith_Op<mnemonic, purpose, [Pure] # traits # [SameOperandsAndResultType]> {
  let arguments = (ins FloatLike:$lhs, FloatLike:$rhs, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
}

def Arith_NegFOp : Arith_FloatOp<"negf", "Flips the sign of a float"> {
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let assemblyFormat = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
}

def Arith_AddFOp : Arith_FloatOp<"addf", "Adds floats", [Commutative]>;
def Arith_SubFOp : Arith_FloatOp<"subf", "Subtracts floats">;
let hasCanonicalizer = 1 in {
  def Arith_MulFOp : Arith_FloatOp<"mulf", "Multiplies floats", [Commutative]>;
  def Arith_DivFOp : Arith_FloatOp<"divf", "Divides floats">;
}
def Arith_RemFOp : Arith_FloatOp<"remf", "The remainder of floats, with the dividend's sign">;
def Arith_MaximumFOp : Arith_FloatOp<"maximumf", "The greater float; NaN if either is", [Commutative]>;
def Arith_MinimumFOp : Arith_FloatOp<"minimumf", "The lesser float; NaN if either is", [Commutative]>;
def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", "The greater float; NaN only if both are", [Commutative]>;
def Arith_MinNumFOp : Arith_FloatOp<"minnumf", "The lesser float; NaN only if both are", [Commutative]>;

// Casts

def Arith_FixedWidthIntegers : TypeConstraint<
    Or<[AnySignlessInteger.predicate, VectorOfAnyRankOf<[AnySignlessInteger]>.predicate,
        TensorOf<[AnySignlessInteger]>.predicate]>,
    "signless-fixed-width-integer-like">;
def Arith_IndexCastable : TypeConstraint<
    Or<[SignlessIntegerOrIndexLike.predicate, MemRefOf<[AnySignlessInteger, Index]>.predicate]>,
    "signless-integer-like or memref of signless-integer">;
def Arith_Bitcastable : TypeConstraint<
    Or<[SignlessIntegerOrFloatLike.predicate, MemRefOf<[AnySignlessInteger, AnyFloat]>.predicate]>,
    "signless-integer-or-float-like or memref of signless-integer or float">;

// Stricter than SameOperandsAndResultShape, which lets `?` stand for any size.
def Arith_SameTensorDims : PredOpTrait<"input and output have the same tensor dimensions",
    AllMatchSameOperatorPred<["in", "out"],
        "(::llvm::isa<::mlir::TensorType>($_self.getType()) ? "
        "::llvm::cast<::mlir::TensorType>($_self.getType()).getShape() : ::llvm::ArrayRef<int64_t>{})">>;

class Arith_CastOp<string mnemonic, string purpose, TypeConstraint from, TypeConstraint to = from,
                   dag flags = (ins), string flagSyntax = "">
    : Arith_Op<mnemonic, purpose, [Pure, SameOperandsAndResultShape, Arith_SameTensorDims,
                                   DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = !con((ins from:$in), flags);
  let results = (outs to:$out);
  let assemblyFormat = "$in " # flagSyntax # "attr-dict `:` type($in) `to` type($out)";
}

defvar Arith_WideningFlags = (ins OptionalAttr<Arith_FastMathAttr>:$fastmath);
defvar Arith_WideningSyntax = "(`fastmath` `` $fastmath^)? ";
defvar Arith_NarrowingFlags =
    !con((ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), Arith_WideningFlags);
defvar Arith_NarrowingSyntax = !strconcat("($roundingmode^)? ", Arith_WideningSyntax);

let hasVerifier = 1 in
def Arith_ExtUIOp : Arith_CastOp<"extui", "Widens an integer with zeros", Arith_FixedWidthIntegers>;
let hasVerifier = 1 in
def Arith_ExtFOp : Arith_CastOp<"extf", "Widens a float", FloatLike, FloatLike,
                                Arith_WideningFlags, Arith_WideningSyntax>;
let hasCanonicalizer = 1, hasVerifier = 1 in
def Arith_TruncFOp : Arith_CastOp<"truncf", "Rounds a float to a narrower one", FloatLike, FloatLike,
                                  Arith_NarrowingFlags, Arith_NarrowingSyntax>;
def Arith_SIToFPOp : Arith_CastOp<"sitofp", "Rounds a signed integer to a float",
                                  Arith_FixedWidthIntegers, FloatLike>;
def Arith_UIToFPOp : Arith_CastOp<"uitofp", "Rounds an unsigned integer to a float",
                                  Arith_FixedWidthIntegers, FloatLike>;
def Arith_FPToSIOp : Arith_CastOp<"fptosi", "Rounds a float toward zero, to a signed integer",
                                  FloatLike, Arith_FixedWidthIntegers>;
def Arith_FPToUIOp : Arith_CastOp<"fptoui", "Rounds a float toward zero, to an unsigned integer",
                                  FloatLike, Arith_FixedWidthIntegers>;

let hasCanonicalizer = 1 in {
  let hasVerifier = 1 in
  def Arith_ExtSIOp : Arith_CastOp<"extsi", "Widens an integer with its sign bit",
                                   Arith_FixedWidthIntegers>;
  let hasVerifier = 1 in
  def Arith_TruncIOp : Arith_CastOp<"trunci", "Keeps the low bits of an integer",
      Arith_FixedWidthIntegers, Arith_FixedWidthIntegers,
      (ins Arith_Overflow:$overflowFlags), "(`overflow` `` $overflowFlags^)? ">;
  def Arith_IndexCastOp : Arith_CastOp<"index_cast", "Converts between index and a signed integer",
                                       Arith_IndexCastable>;
  def Arith_IndexCastUIOp : Arith_CastOp<"index_castui",
      "Converts between index and an unsigned integer", Arith_IndexCastable>;
  def Arith_BitcastOp : Arith_CastOp<"bitcast", "Reads the same bits as another type",
                                     Arith_Bitcastable>;
}

class Arith_ScalingCastOp<string mnemonic, string purpose, dag flags, string flagSyntax>
    : Arith_Op<mnemonic, purpose,
               [Pure, Arith_SameTensorDims, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = !con((ins FloatLike:$in, FloatLike:$scale), flags);
  let results = (outs FloatLike:$out);
  let hasVerifier = 1;
  let assemblyFormat =
      "$in `,` $scale " # flagSyntax # "attr-dict `:` type($in) `,` type($scale) `to` type($out)";
  let hasFolder = 0;
}

def Arith_ScalingExtFOp : Arith_ScalingCastOp<"scaling_extf",
    "Widens a float and multiplies it by a power of two", Arith_WideningFlags, Arith_WideningSyntax>;
def Arith_ScalingTruncFOp : Arith_ScalingCastOp<"scaling_truncf",
    "Divides a float by a power of two and narrows it", Arith_NarrowingFlags, Arith_NarrowingSyntax>;

// Comparison and choice

class Arith_CompareOp<string mnemonic, string purpose>
    : Arith_Op<mnemonic, purpose, [Pure, SameTypeOperands, Arith_BoolResultLike<"lhs">]> {
  let results = (outs BoolLike:$result);
}

def Arith_CmpIOp : Arith_CompareOp<"cmpi", "Compares integers"> {
  let arguments = (ins Arith_CmpIPredicateAttr:$predicate, Arith_Integers:$lhs, Arith_Integers:$rhs);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasCanonicalizer = 1;
}

def Arith_CmpFOp : Arith_CompareOp<"cmpf", "Compares floats"> {
  let arguments = (ins Arith_CmpFPredicateAttr:$predicate, FloatLike:$lhs, FloatLike:$rhs,
                       Arith_FastMath:$fastmath);
  let assemblyFormat = [{
    $predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)
  }];
  let hasCanonicalizer = 1;
}

def Arith_SelectOp : Arith_Op<"select", "Picks one of two values, whole or element by element",
    [Pure, AllTypesMatch<["true_value", "false_value", "result"]>,
     PredOpTrait<"condition is signless i1 or has matching shape",
                 Or<[TypeIsPred<"condition", I1>,
                     AllShapesMatch<["condition", "result"]>.predicate]>>]> {
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

#endif // ODSC_ARITH_OPS_TD
