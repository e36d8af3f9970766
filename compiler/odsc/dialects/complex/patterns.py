"""complex's canonicalization patterns."""

from ods_dialects import arith, complex
from odsc.dialects._utils.canonicalization import Patterns
from odsgen.ir import ComplexType, Operation
from odsgen.ir.rewrite import Rewriter

PATTERNS = Patterns()


@PATTERNS.on(complex.ReOp, complex.ImOp)
def negate_one_part(op: Operation, rewriter: Rewriter) -> bool:
    negation = op.operands[0].owner
    if not isinstance(negation, complex.NegOp) or not isinstance(parts := negation.complex.owner, complex.CreateOp):
        return False
    rewriter.replace(op, arith.NegFOp(parts.real if isinstance(op, complex.ReOp) else parts.imaginary))
    return True


@PATTERNS.on(complex.BitcastOp, arith.BitcastOp)
def merge_bitcasts(op: Operation, rewriter: Rewriter) -> bool:
    inner = op.operands[0].owner
    if not isinstance(inner, complex.BitcastOp | arith.BitcastOp):
        return False
    source, type = inner.operands[0], op.result.type
    are_complex = [isinstance(each, ComplexType) for each in (source.type, type)]
    if source.type is type:
        rewriter.replace(op, source)
    elif all(are_complex):
        return False
    else:
        rewriter.replace(op, complex.BitcastOp(type, source) if any(are_complex) else arith.BitcastOp(type, source))
    return True
