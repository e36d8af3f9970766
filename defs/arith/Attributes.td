// How our ops use arith's attributes, in arith and in the dialects that share them.

#ifndef ODSC_ARITH_ATTRIBUTES_TD
#define ODSC_ARITH_ATTRIBUTES_TD

include "arith/Choice.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"

defvar Arith_FastMath = DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">;
defvar Arith_Overflow =
    DefaultValuedAttr<Arith_IntegerOverflowAttr, "::mlir::arith::IntegerOverflowFlags::none">;

// The result has the shape of the named operand, with i1 elements.
class Arith_BoolResultLike<string operand>
    : TypesMatchWith<"result type has i1 element type and same shape as operands",
                     operand, "result", "::getI1SameShape($_self)">;

#endif // ODSC_ARITH_ATTRIBUTES_TD
