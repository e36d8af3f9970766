// Algebraic rules. Each gives the same result for every input, NaN and -0.0 included.
// They hold for static shapes of elements that are not quantized.

include "mlir/IR/PatternBase.td"
include "stablehlo/Ops.td"

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "the two have the same type">;

// For floats, "0" and "-0" differ. No complex constant matches.
class AllAre<string number>
    : Constraint<CPred<"isUniform($0, \"" # number # "\")">, "every element is " # number>;

// Ops that change nothing

class Neutral<Op op, string number>
    : Pat<(op $x, $constant), (replaceWithValue $x), [(AllAre<number> $constant)]>;

def AddZero : Neutral<StableHLO_AddOp, "-0">;
def SubtractZero : Neutral<StableHLO_SubtractOp, "0">;
def MultiplyByOne : Neutral<StableHLO_MulOp, "1">;
def DivideByOne : Neutral<StableHLO_DivOp, "1">;
def PowerOfOne : Neutral<StableHLO_PowOp, "1">;
def MaximumWithLeast : Neutral<StableHLO_MaxOp, "-inf">;
def MinimumWithGreatest : Neutral<StableHLO_MinOp, "inf">;

class Twice<Op op> : Pat<(op (op $x)), (replaceWithValue $x)>;

def NegateTwice : Twice<StableHLO_NegOp>;
def NotTwice : Twice<StableHLO_NotOp>;

class ToSameType<dag source> : Pat<source, (replaceWithValue $x), [(SameType $result, $x)]>;

def ConvertToSameType : ToSameType<(StableHLO_ConvertOp:$result $x)>;
def BitcastToSameType : ToSameType<(StableHLO_BitcastConvertOp:$result $x)>;
def ReshapeToSameShape : ToSameType<(StableHLO_ReshapeOp:$result $x)>;
def SliceWhole : ToSameType<(StableHLO_SliceOp:$result $x, $_, $_, $_)>;

def InOrder : Constraint<CPred<"isInOrder($0)">, "the dimensions rise">;

def TransposeInOrder : Pat<(StableHLO_TransposeOp $x, $dims), (replaceWithValue $x), [(InOrder $dims)]>;
def BroadcastToSameShape : Pat<(StableHLO_BroadcastInDimOp:$result $x, $dims), (replaceWithValue $x),
                               [(SameType $result, $x), (InOrder $dims)]>;

def SelectAlways : Pat<(StableHLO_SelectOp $mask, $x, $_), (replaceWithValue $x), [(AllAre<"1"> $mask)]>;
def SelectNever : Pat<(StableHLO_SelectOp $mask, $_, $x), (replaceWithValue $x), [(AllAre<"0"> $mask)]>;

def RealOfComplex : Pat<(StableHLO_RealOp (StableHLO_ComplexOp $real, $_)), (replaceWithValue $real)>;
def ImagOfComplex : Pat<(StableHLO_ImagOp (StableHLO_ComplexOp $_, $imag)), (replaceWithValue $imag)>;

// Two ops that one can do

def Picked : NativeCodeCall<"pickDimensions($0, $1)">;

def ReshapeTwice : Pat<(StableHLO_ReshapeOp (StableHLO_ReshapeOp $x)), (StableHLO_ReshapeOp $x)>;
def TransposeTwice : Pat<(StableHLO_TransposeOp (StableHLO_TransposeOp $x, $inner), $outer),
                         (StableHLO_TransposeOp $x, (Picked $inner, $outer))>;
def BroadcastTwice : Pat<(StableHLO_BroadcastInDimOp (StableHLO_BroadcastInDimOp $x, $inner), $outer),
                         (StableHLO_BroadcastInDimOp $x, (Picked $outer, $inner))>;

def AddNegated : Pat<(StableHLO_AddOp (either $x, (StableHLO_NegOp $y))), (StableHLO_SubtractOp $x, $y)>;
def SubtractNegated : Pat<(StableHLO_SubtractOp $x, (StableHLO_NegOp $y)), (StableHLO_AddOp $x, $y)>;

def Square : Pat<(StableHLO_PowOp $x, $exponent), (StableHLO_MulOp $x, $x), [(AllAre<"2"> $exponent)]>;
