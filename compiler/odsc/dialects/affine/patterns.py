"""affine's canonicalization patterns."""

from ods_dialects import affine
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.region_rewrites import drop_empty_else, only_terminates, take_branch
from odsc.dialects.affine.conditionals import condition_of
from odsc.dialects.affine.indices import Extremum, inner_basis
from odsc.dialects.affine.maps import Access, AppliedMap, constant_trip_count
from odsc.dialects.affine.simplify import linear_form
from odsgen.ir import AffineConstant, AffineDim, AffineExpr, AffineMapAttr, AffineSymbol, Operation, Value
from odsgen.ir.operation import is_defined_in
from odsgen.ir.rewrite import Rewriter

PATTERNS = Patterns()


def _set_map(op: Operation, old: AppliedMap, new: AppliedMap) -> bool:
    """For an op whose operands end in those of its map."""
    if new == old:
        return False
    op.set_operands((*op.operands[: len(op.operands) - len(old.operands)], *new.operands))
    op.attributes["map"] = AffineMapAttr(new.map)
    return True


@PATTERNS.on(
    *(affine.AffineApplyOp, affine.AffineLoadOp, affine.AffineStoreOp, affine.AffinePrefetchOp),
    *(affine.AffineVectorLoadOp, affine.AffineVectorStoreOp),
)
def compose_map(op: affine.AffineApplyOp | Access, rewriter: Rewriter) -> bool:
    applied = AppliedMap(op.map, op.operands if isinstance(op, affine.AffineApplyOp) else op.indices)
    return _set_map(op, applied, applied.composed())


@PATTERNS.on(affine.AffineMinOp, affine.AffineMaxOp)
def simplify_extremum(op: Extremum, rewriter: Rewriter) -> bool:
    applied = AppliedMap(op.map, op.operands)
    if len(op.map.results) == 1:
        rewriter.replace(op, affine.AffineApplyOp(*applied))
        return True
    simpler = _with_nested(applied, type(op)).composed().reduced(min if isinstance(op, affine.AffineMinOp) else max)
    results = sorted(simpler.map.results, key=lambda result: _coefficients(result, simpler))
    return _set_map(op, applied, simpler.with_results(results))


def _with_nested(applied: AppliedMap, cls: type[Extremum]) -> AppliedMap:
    """The least of a least is one least, and likewise the greatest."""
    values = {result: applied.operand_for(result) for result in applied.map.results}
    inner = {result: value.owner for result, value in values.items() if value and isinstance(value.owner, cls)}
    if not inner:
        return applied
    own = applied.with_results(result for result in applied.map.results if result not in inner)
    return AppliedMap.joined([own, *(AppliedMap(op.map, op.operands) for op in inner.values())])


def _coefficients(expr: AffineExpr, applied: AppliedMap) -> list[int]:
    """An order for results, so that equal ops look equal."""
    terms, constant = linear_form(expr)
    inputs = [*map(AffineDim, range(applied.map.num_dims)), *map(AffineSymbol, range(applied.map.num_symbols))]
    return [*(terms.get(each, 0) for each in inputs), constant]


@PATTERNS.on(affine.AffineForOp)
def remove_idle_loop(op: affine.AffineForOp, rewriter: Rewriter) -> bool:
    """One that never runs, or that only hands on values from outside."""
    body = op.region.entry
    count = constant_trip_count(op)
    results: list[Value] = list(op.inits)
    if count != 0:
        if not only_terminates(body):
            return False
        for position, value in enumerate(body.terminator.operands):
            if value is not body.arguments[1 + position]:
                if count is None or is_defined_in(value, op):
                    return False
                results[position] = value
    rewriter.replace(op, results)
    return True


@PATTERNS.on(affine.AffineIfOp)
def take_known_branch(op: affine.AffineIfOp, rewriter: Rewriter) -> bool:
    if not all(isinstance(each, AffineConstant) for each in condition_of(op).constraints):
        return False
    return take_branch(op, condition_of(op).contains([0] * len(op.operands)), rewriter)


PATTERNS.on(affine.AffineIfOp)(drop_empty_else)


@PATTERNS.on(affine.AffineDelinearizeIndexOp)
def undo_linearization(op: affine.AffineDelinearizeIndexOp, rewriter: Rewriter) -> bool:
    inner = op.linear_index.owner
    if not isinstance(inner, affine.AffineLinearizeIndexOp) or not inner.disjoint:
        return False
    if inner_basis(inner) != inner_basis(op):
        return False
    rewriter.replace(op, inner.multi_index)
    return True


@PATTERNS.on(affine.AffineLinearizeIndexOp)
def undo_delinearization(op: affine.AffineLinearizeIndexOp, rewriter: Rewriter) -> bool:
    inner = op.multi_index[0].owner
    if not isinstance(inner, affine.AffineDelinearizeIndexOp) or inner.results != op.multi_index:
        return False
    if inner_basis(inner) != inner_basis(op):
        return False
    rewriter.replace(op, inner.linear_index)
    return True
