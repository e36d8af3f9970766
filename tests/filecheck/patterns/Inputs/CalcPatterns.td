include "mlir/IR/PatternBase.td"
include "CalcOps.td"

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">, "has one use">;
def IsWider : Constraint<CPred<"$0.getType().getIntOrFloatBitWidth() > $1.getType().getIntOrFloatBitWidth()">>;
def IsSmall : Constraint<CPred<"isSmall($0)">>;

def Zero : NativeCodeCall<"$_builder.getIntegerAttr($0.getType(), 0)">;
def Product : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() * $1.getInt())">;
def Halves : NativeCodeCall<"splitInHalves($_builder, $0)", 2>;
def Mark : NativeCodeCallVoid<"$0.getDefiningOp()->setAttr(\"marked\", $_builder.getUnitAttr())">;
def Doubled : NativeCodeCall<"matchDoubled($_self, &$0)">;

def NegTwice : Pat<(Calc_NegOp (Calc_NegOp $x)), (replaceWithValue $x)>;
def SubSelf : Pat<(Calc_SubOp AnyInteger:$x, $x), (Calc_ConstOp (Zero $x))>;
def FuseMulAdd : Pat<(Calc_AddOp (either (Calc_MulOp:$product F32:$a, $b), $c)), (Calc_FmaOp $a, $b, $c),
                     [(HasOneUse $product)]>;
def AddZero : Pat<(Calc_AddOp (either $x, (ConstantLikeMatcher ConstantAttr<I32Attr, "0">))), (replaceWithValue $x)>;

def SumOfTwo : Pat<(Calc_SumOp (variadic $a, (Calc_NegOp $b))), (Calc_SubOp $a, $b)>;
def SumOfNegated : Pat<(Calc_NegOp (Calc_AddOp I16:$a, $b)),
                       (Calc_SumOp (variadic (Calc_NegOp $a), (Calc_NegOp $b, (location "second"))))>;

def ScaleTwice : Pat<(Calc_ScaleOp (Calc_ScaleOp $x, $inner, $_, $_), $outer, $unit, $exact),
                     (Calc_ScaleOp $x, (Product $inner, $outer), $unit, $exact)>;
def RoundNegated : Pat<(Calc_RoundOp (Calc_NegOp $x), Calc_Up), (Calc_NegOp (Calc_RoundOp $x, Calc_Down))>;

def ShiftTwice : Pat<(Calc_ShiftOp (Calc_ShiftOp $x, $a), $b),
                     (Calc_ShiftOp $x, (NativeCodeCall<"$0 + $1"> $a, $b)), [(Constraint<CPred<"$0 < 1000">> $a)]>;
def ShiftByOne : Pat<(Calc_ShiftOp $x, ConstantProp<I64Prop, "1">),
                     (Calc_ScaleOp $x, ConstantAttr<I32Attr, "2">:$named, (NativeCodeCall<"nullptr">), ConstUnitAttr)>;
def ShiftByNothing : Pat<(Calc_ShiftOp $x, ConstantProp<I64Prop, "0">),
                         (NativeCodeCall<"$0.getDefiningOp()->getOperand(0)"> $x)>;

def CastThroughWider : Pat<(Calc_CastOp (Calc_CastOp:$wide $x)), (Calc_CastOp $x), [(IsWider $wide, $x)]>;
def DivideBytes : Pat<(Calc_DivOp I8:$a, $b),
                      (Calc_CastOp (Calc_DivOp (Calc_CastOp:$wide $a, (returnType "$_builder.getI32Type()")),
                                               (Calc_CastOp $b, (returnType $wide))))>;

def OnlyQuotient : Pattern<(Calc_DivModOp:$both $a, $b), [(Calc_DivOp $a, $b), (replaceWithValue $a)],
                           [(HasNoUseOf:$both__1)]>;
def RemainderTwice : Pat<(Calc_NegOp (Calc_DivModOp:$both__1 I64:$a, $b)),
                         (Calc_DivModOp:$new__1 (Calc_NegOp $a), $b, (location $both))>;
def DropEmptyLog : Pattern<(Calc_LogOp (variadic)), []>;

// The second would win by its size, and the first wins by its added benefit.
def Preferred : Pattern<(Calc_MulOp F64:$x, $x), [(Calc_LogOp $x), (Calc_NegOp $x)], [], [], (addBenefit 5)>;
def Passed : Pat<(Calc_MulOp (Calc_CastOp $x), F64:$y), (replaceWithValue $y)>;

// These need hooks.
def SplitSmall : Pattern<(Calc_MulOp I1:$x, $y), [(Halves:$halves $y), (Calc_SubOp:$new $halves__0, $halves__1)],
                         [(IsSmall $x)], [(Mark $new)]>;
def : Pat<(Calc_DivOp (Doubled F16:$x), $y), (Calc_MulOp $x, $y)>;
