"""affine.if."""

from typing import cast

from ods_dialects import affine
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import choice_successors, parse_branches, print_branches
from odsc.dialects._utils.syntax import parse_attribute_of
from odsc.dialects.affine.maps import AppliedMap
from odsc.dialects.affine.scopes import verify_dims_and_symbols
from odsc.dialects.affine.syntax import parse_inputs, print_applied
from odsgen.ir import AffineMap, IntegerSet, IntegerSetAttr, Parser, Printer, hooks_of, support
from odsgen.ir.rewrite.folding import Constants, Folded


def condition_of(op: affine.AffineIfOp) -> IntegerSet:
    return cast(IntegerSetAttr, op.attributes["condition"]).value


def constraints_of(op: affine.AffineIfOp) -> AppliedMap:
    """The expressions that the condition compares with zero."""
    condition = condition_of(op)
    return AppliedMap(AffineMap(condition.num_dims, condition.num_symbols, condition.constraints), op.operands)


@implements(affine.AffineIfOp.parse)
def parse_if(parser: Parser, /) -> affine.AffineIfOp:
    condition = parse_attribute_of(parser, IntegerSetAttr)
    inputs, types = parse_inputs(parser, condition), parser.arrow_types()
    regions = parse_branches(parser, affine.AffineYieldOp.create)
    return affine.AffineIfOp.create(inputs, types, parser.attr_dict() | {"condition": condition}, regions)


@implements(affine.AffineIfOp.print)
def print_if(op: affine.AffineIfOp, printer: Printer, /) -> None:
    printer.write(" ")
    print_applied(printer, IntegerSetAttr(condition_of(op)), op.operands)
    printer.arrow_types(support.types(op.results))
    print_branches(printer, op)
    printer.attr_dict(op.attributes, ("condition",))


@implements(affine.AffineIfOp.verify)
def verify_if(op: affine.AffineIfOp, /) -> None:
    condition = condition_of(op)
    if len(op.operands) != condition.num_inputs:
        raise op.op_error("operand count and condition integer set dimension and symbol count must match")
    verify_dims_and_symbols(op, op.operands, condition.num_dims)


implements(hooks_of("affine.if").get_successor_regions)(choice_successors)


@implements(affine.AffineIfOp.fold)
def simplify_condition(op: affine.AffineIfOp, constants: Constants, /) -> Folded:
    simpler = constraints_of(op).composed()
    if simpler == constraints_of(op):
        return None
    op.set_operands(simpler.operands)
    op.attributes["condition"] = IntegerSetAttr(IntegerSet(*simpler.map, condition_of(op).equalities))
    return op.results
