// Algebraic rules. Each gives the same result for every input, NaN and -0.0 included.

include "mlir/IR/PatternBase.td"
include "stablehlo/Ops.td"

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "the two have the same type">;

// For floats, "0" and "-0" differ. No complex constant matches.
class AllAre<string number>
    : Constraint<CPred<"isUniform($0, \"" # number # "\")">, "every element is " # number>;

// Ops that change nothing

class Neutral<Op op, string number>
    : Pat<(op $x, $constant), (replaceWithValue $x), [(AllAre<number> $constant)]>;

def AddZero : Neutral<AddOp, "-0">;
def SubtractZero : Neutral<SubtractOp, "0">;
def MultiplyByOne : Neutral<MulOp, "1">;
def DivideByOne : Neutral<DivOp, "1">;
def PowerOfOne : Neutral<PowOp, "1">;
def MaximumWithLeast : Neutral<MaxOp, "-inf">;
def MinimumWithGreatest : Neutral<MinOp, "inf">;

class Twice<Op op> : Pat<(op (op $x)), (replaceWithValue $x)>;

def NegateTwice : Twice<NegOp>;
def NotTwice : Twice<NotOp>;

class ToSameType<dag source> : Pat<source, (replaceWithValue $x), [(SameType $result, $x)]>;

def ConvertToSameType : ToSameType<(ConvertOp:$result $x)>;
def BitcastToSameType : ToSameType<(BitcastConvertOp:$result $x)>;
def ReshapeToSameShape : ToSameType<(ReshapeOp:$result $x)>;
def SliceWhole : ToSameType<(SliceOp:$result $x, $_, $_, $_)>;

def InOrder : Constraint<CPred<"isInOrder($0)">, "the dimensions rise">;

def TransposeInOrder : Pat<(TransposeOp $x, $dims), (replaceWithValue $x), [(InOrder $dims)]>;
def BroadcastToSameShape : Pat<(BroadcastInDimOp:$result $x, $dims), (replaceWithValue $x),
                               [(SameType $result, $x), (InOrder $dims)]>;

def SelectAlways : Pat<(SelectOp $mask, $x, $_), (replaceWithValue $x), [(AllAre<"1"> $mask)]>;
def SelectNever : Pat<(SelectOp $mask, $_, $x), (replaceWithValue $x), [(AllAre<"0"> $mask)]>;

def RealOfComplex : Pat<(RealOp (ComplexOp $real, $_)), (replaceWithValue $real)>;
def ImagOfComplex : Pat<(ImagOp (ComplexOp $_, $imag)), (replaceWithValue $imag)>;

// Two ops that one can do

def Picked : NativeCodeCall<"pickDimensions($0, $1)">;

def ReshapeTwice : Pat<(ReshapeOp (ReshapeOp $x)), (ReshapeOp $x)>;
def TransposeTwice : Pat<(TransposeOp (TransposeOp $x, $inner), $outer),
                         (TransposeOp $x, (Picked $inner, $outer))>;
def BroadcastTwice : Pat<(BroadcastInDimOp (BroadcastInDimOp $x, $inner), $outer),
                         (BroadcastInDimOp $x, (Picked $outer, $inner))>;

def AddNegated : Pat<(AddOp (either $x, (NegOp $y))), (SubtractOp $x, $y)>;
def SubtractNegated : Pat<(SubtractOp $x, (NegOp $y)), (AddOp $x, $y)>;

def Square : Pat<(PowOp $x, $exponent), (MulOp $x, $x), [(AllAre<"2"> $exponent)]>;
