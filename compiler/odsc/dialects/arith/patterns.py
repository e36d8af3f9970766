"""arith's canonicalization patterns: those of defs/arith/Patterns.td, and the ones that it cannot say."""

from ods_dialects import arith, arith_patterns
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.folding import filled, scalar_of, width_of
from odsc.dialects.arith.conditions import negated
from odsc.dialects.arith.integers import uniform_integer
from odsgen.ir import BoolAttr, IntegerType, i1, index
from odsgen.ir.rewrite import Rewriter

PATTERNS = Patterns(arith_patterns.PATTERNS)


@PATTERNS.on(arith.XOrIOp)
def negate_comparison(op: arith.XOrIOp, rewriter: Rewriter) -> bool:
    test = op.lhs.owner
    if not isinstance(test, arith.CmpIOp) or uniform_integer(op.rhs) != -1:
        return False
    rewriter.replace(op, arith.CmpIOp(negated(test.predicate), test.lhs, test.rhs))
    return True


@PATTERNS.on(arith.CmpIOp)
def compare_before_extending(op: arith.CmpIOp, rewriter: Rewriter) -> bool:
    lhs, rhs = op.lhs.owner, op.rhs.owner
    if op.predicate.name not in ("eq", "ne") or not isinstance(lhs, arith.ExtSIOp | arith.ExtUIOp):
        return False
    if not isinstance(rhs, type(lhs)) or lhs.in_.type is not rhs.in_.type:
        return False
    rewriter.replace(op, arith.CmpIOp(op.predicate, lhs.in_, rhs.in_))
    return True


@PATTERNS.on(arith.IndexCastOp, arith.IndexCastUIOp)
def cast_there_and_back(op: arith.IndexCastOp | arith.IndexCastUIOp, rewriter: Rewriter) -> bool:
    """Only where no bit is lost on the way, which MLIR does not check."""
    there = op.in_.owner
    if not isinstance(there, type(op)) or there.in_.type is not op.out.type or width_of(op.in_) < width_of(op.out):
        return False
    rewriter.replace(op, there.in_)
    return True


@PATTERNS.on(arith.TruncIOp)
def shift_in_zeros(op: arith.TruncIOp, rewriter: Rewriter) -> bool:
    """The copies of the sign bit are just the bits that are cut off."""
    shift = op.in_.owner
    if not isinstance(shift, arith.ShRSIOp) or uniform_integer(shift.rhs) != width_of(op.in_) - width_of(op.out):
        return False
    rewriter.replace(op, arith.TruncIOp(op.out.type, arith.ShRUIOp(shift.lhs, shift.rhs, is_exact=shift.is_exact)))
    return True


@PATTERNS.on(arith.MulSIExtendedOp)
def multiply_by_one(op: arith.MulSIExtendedOp, rewriter: Rewriter) -> bool:
    if uniform_integer(op.rhs) != 1 or scalar_of(op.lhs.type) is index or (zero := filled(op.lhs.type, 0)) is None:
        return False
    is_negative = arith.CmpIOp(arith.CmpIPredicate.slt, op.lhs, arith.ConstantOp(zero))
    rewriter.replace(op, [op.lhs, arith.ExtSIOp(op.lhs.type, is_negative)])
    return True


@PATTERNS.on(arith.SelectOp)
def select_zero_or_one(op: arith.SelectOp, rewriter: Rewriter) -> bool:
    type = op.result.type
    if not isinstance(type, IntegerType):
        return False
    one = -1 if type is i1 else 1
    choices = uniform_integer(op.true_value), uniform_integer(op.false_value)
    if choices not in ((one, 0), (0, one)):
        return False
    flag = op.condition if choices[0] else arith.XOrIOp(op.condition, arith.ConstantOp(BoolAttr(True))).result
    rewriter.replace(op, flag if type is i1 else arith.ExtUIOp(type, flag))
    return True
