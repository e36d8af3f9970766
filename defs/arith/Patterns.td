// Canonicalization of arith's ops. Folders have already moved constants to the right of commutative ops.

include "arith/Ops.td"
include "mlir/IR/PatternBase.td"

// A rearranged sum may wrap where the original did not, so it promises nothing.
defvar Wraps = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;

def MinusOne : ConfinedAttr<APIntAttr, [AttrConstraint<
    CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getValue().isAllOnes()">, "with all bits set">]>;
def Unused : Constraint<CPred<"$0.use_empty()">, "has no uses">;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "have the same type">;
def Narrower : Constraint<CPred<"::mlir::getElementTypeOrSelf($0).getIntOrFloatBitWidth() < "
                                "::mlir::getElementTypeOrSelf($1).getIntOrFloatBitWidth()">,
                          "has fewer bits">;

// Two constants in a chain move into one op, which then folds.

defvar a = (Arith_ConstantOp:$a APIntAttr:$_);
defvar b = (Arith_ConstantOp:$b APIntAttr:$_);
defvar aPlusB = (Arith_AddIOp $a, $b, Wraps);
defvar aMinusB = (Arith_SubIOp $a, $b, Wraps);
defvar bMinusA = (Arith_SubIOp $b, $a, Wraps);
defvar xPlusA = (Arith_AddIOp $x, a, $_);
defvar xMinusA = (Arith_SubIOp $x, a, $_);
defvar aMinusX = (Arith_SubIOp a, $x, $_);

def AddToSum : Pat<(Arith_AddIOp xPlusA, b, $_), (Arith_AddIOp $x, aPlusB, Wraps)>;
def AddToDifference : Pat<(Arith_AddIOp xMinusA, b, $_), (Arith_AddIOp $x, bMinusA, Wraps)>;
def AddToComplement : Pat<(Arith_AddIOp aMinusX, b, $_), (Arith_SubIOp aPlusB, $x, Wraps)>;
def SubtractFromSum : Pat<(Arith_SubIOp xPlusA, b, $_), (Arith_AddIOp $x, aMinusB, Wraps)>;
def SubtractFromDifference : Pat<(Arith_SubIOp xMinusA, b, $_), (Arith_SubIOp $x, aPlusB, Wraps)>;
def SubtractFromComplement : Pat<(Arith_SubIOp aMinusX, b, $_), (Arith_SubIOp aMinusB, $x, Wraps)>;
def SubtractSum : Pat<(Arith_SubIOp b, xPlusA, $_), (Arith_SubIOp bMinusA, $x, Wraps)>;
def SubtractDifference : Pat<(Arith_SubIOp b, xMinusA, $_), (Arith_SubIOp aPlusB, $x, Wraps)>;
def SubtractComplement : Pat<(Arith_SubIOp b, aMinusX, $_), (Arith_AddIOp $x, bMinusA, Wraps)>;
def MultiplyProduct : Pat<(Arith_MulIOp (Arith_MulIOp $x, a, $_), b, $_),
                          (Arith_MulIOp $x, (Arith_MulIOp $a, $b, Wraps), Wraps)>;

// Negation

defvar minusOne = (Arith_ConstantOp MinusOne:$_);
defvar minusY = (Arith_MulIOp $y, minusOne, $_);

def AddNegation : Pat<(Arith_AddIOp $x, minusY, $_), (Arith_SubIOp $x, $y, Wraps)>;
def AddToNegation : Pat<(Arith_AddIOp minusY, $x, $_), (Arith_SubIOp $x, $y, Wraps)>;
def SubtractMinuend : Pat<(Arith_SubIOp (Arith_SubIOp $x, $y, $_), $x, $_),
                          (Arith_SubIOp (Arith_SubIOp $x, $x, Wraps), $y, Wraps)>;

class CancelSigns<Op op>
    : Pat<(op (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (op $x, $y, $flags)>;
def MultiplyNegations : CancelSigns<Arith_MulFOp>;
def DivideNegations : CancelSigns<Arith_DivFOp>;

// An extended op whose second result is unused is the plain one.

class DropHighHalf<Op extended, Op plain>
    : Pattern<(extended:$both $x, $y), [(plain $x, $y, Wraps), (replaceWithValue $x)],
              [(Unused $both__1)]>;
def DropCarry : DropHighHalf<Arith_AddUIExtendedOp, Arith_AddIOp>;
def DropSignedHighHalf : DropHighHalf<Arith_MulSIExtendedOp, Arith_MulIOp>;
def DropUnsignedHighHalf : DropHighHalf<Arith_MulUIExtendedOp, Arith_MulIOp>;

// Extensions

class BeforeExtending<Op op, Op extend>
    : Pat<(op (extend $x), (extend $y)), (extend (op $x, $y)), [(SameType $x, $y)]>;

multiclass Extension<Op extend, Op indexCast> {
  def AfterAnd : BeforeExtending<Arith_AndIOp, extend>;
  def AfterOr : BeforeExtending<Arith_OrIOp, extend>;
  def AfterXor : BeforeExtending<Arith_XOrIOp, extend>;
  def BeforeIndexCast : Pat<(indexCast (extend $x)), (indexCast $x)>;
  def BeforeTruncation : Pat<(Arith_TruncIOp:$out (extend $x), $_), (extend $x),
                             [(Narrower $x, $out)]>;
}
defm SignExtension : Extension<Arith_ExtSIOp, Arith_IndexCastOp>;
defm ZeroExtension : Extension<Arith_ExtUIOp, Arith_IndexCastUIOp>;

def SignOfZeroExtension : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def BitcastTwice : Pat<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;

// Selection

def SelectOnNegation : Pat<(Arith_SelectOp (Arith_XOrIOp $c, minusOne), $x, $y),
                           (Arith_SelectOp $c, $y, $x)>;
def SelectAgainIfTrue : Pat<(Arith_SelectOp $c, (Arith_SelectOp $c, $x, $_), $y),
                            (Arith_SelectOp $c, $x, $y)>;
def SelectAgainIfFalse : Pat<(Arith_SelectOp $c, $x, (Arith_SelectOp $c, $_, $y)),
                             (Arith_SelectOp $c, $x, $y)>;
