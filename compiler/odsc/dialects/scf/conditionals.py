"""scf.if, scf.index_switch and scf.execute_region."""

from collections.abc import Mapping, Sequence

from ods_dialects import arith, scf
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import (
    choice_successors,
    parse_branches,
    parse_switch_cases,
    print_branches,
    print_result_list,
    print_switch_cases,
)
from odsc.dialects._utils.syntax import accept_flag
from odsgen.ir import (
    Attribute,
    BoolAttr,
    Diagnostic,
    IntegerAttr,
    Operation,
    Parser,
    Printer,
    Region,
    Type,
    Value,
    hooks_of,
    i1,
    support,
)
from odsgen.ir.interfaces import InvocationBounds, RegionSuccessor
from odsgen.ir.origins import location_of_op
from odsgen.ir.rewrite import constant_value
from odsgen.ir.rewrite.folding import Constants, Folded

implements(hooks_of("scf.if", "scf.index_switch", "scf.execute_region").get_successor_regions)(choice_successors)
implements(scf.parse_switch_cases)(parse_switch_cases)
implements(scf.print_switch_cases)(print_switch_cases)


def _possible_regions(op: Operation, constants: Constants) -> Sequence[Region]:
    """Those of an scf.if or an scf.index_switch that may run."""
    if not isinstance(chosen := constants[0], IntegerAttr):
        return op.regions
    if isinstance(op, scf.IndexSwitchOp):
        return [dict(zip(op.cases, op.case_regions, strict=True)).get(chosen.value, op.default_region)]
    return [op.regions[0 if chosen.value else 1]]


@implements(hooks_of("scf.if", "scf.index_switch").get_entry_successor_regions)
def possible_successors(op: Operation, constants: Constants, successors: list[RegionSuccessor], /) -> None:
    successors += [(region, ()) if region.blocks else (None, op.results) for region in _possible_regions(op, constants)]


@implements(hooks_of("scf.if", "scf.index_switch").get_region_invocation_bounds)
def at_most_once(op: Operation, constants: Constants, bounds: list[InvocationBounds], /) -> None:
    possible = _possible_regions(op, constants)
    bounds += [(0, 1 if region in possible else 0) for region in op.regions]


@implements(scf.IfOp.parse)
def parse_if(parser: Parser, /) -> scf.IfOp:
    condition = parser.resolve(parser.operand(), i1)
    types = parser.arrow_types()
    regions = parse_branches(parser, scf.YieldOp.create)
    return scf.IfOp.create([condition], types, parser.attr_dict(), regions)


@implements(scf.IfOp.print)
def print_if(op: scf.IfOp, printer: Printer, /) -> None:
    printer.write(" ")
    printer.operand(op.condition)
    print_result_list(printer, op.results)
    print_branches(printer, op)
    printer.attr_dict(op.attributes)


@implements(scf.IfOp.verify)
def verify_if(op: scf.IfOp, /) -> None:
    if op.results and not op.else_region.blocks:
        raise op.op_error("must have an else block if defining values")


@implements(scf.IfOp.infer_return_types)
def yielded_types(
    operands: Sequence[Value], attributes: Mapping[str, Attribute], regions: Sequence[Region], /
) -> list[Type]:
    if not regions or not regions[0].blocks or (terminator := regions[0].entry.last_op) is None:
        raise Diagnostic("'scf.if' op failed to infer returned types")
    return support.types(terminator.operands)


@implements(scf.IfOp.fold)
def swap_branches_of_negation(op: scf.IfOp, constants: Constants, /) -> Folded:
    negation = op.condition.owner
    if not (op.else_region.blocks and isinstance(negation, arith.XOrIOp)):
        return None
    if constant_value(negation.rhs) is not BoolAttr(True):
        return None
    op.set_operand(0, negation.lhs)
    op.regions = op.regions[::-1]
    return op.results


@implements(scf.IndexSwitchOp.verify)
def verify_index_switch(op: scf.IndexSwitchOp, /) -> None:
    if len(op.cases) != len(op.case_regions):
        raise op.op_error(f"has {len(op.case_regions)} case regions but {len(op.cases)} case values")
    seen = set()
    for value in op.cases:
        if value in seen:
            raise op.op_error(f"has duplicate case value: {value}")
        seen.add(value)
    _verify_case(op, op.default_region, "default region")
    for position, region in enumerate(op.case_regions):
        _verify_case(op, region, f"case region #{position}")


def _verify_case(op: scf.IndexSwitchOp, region: Region, name: str) -> None:
    terminator = region.entry.terminator
    location = location_of_op(terminator)
    if not isinstance(terminator, scf.YieldOp):
        raise op.op_error(f"expected region to end with scf.yield, but got {terminator.OPERATION_NAME}")
    if len(terminator.operands) != len(op.results):
        count = len(terminator.operands)
        message = f"expected each region to return {len(op.results)} values, but {name} returns {count}"
        raise op.op_error(message).note("see yield operation here", location)
    for result, operand in zip(op.results, terminator.operands, strict=True):
        if result.type is not operand.type:
            error = op.op_error(f"expected result #{result.index} of each region to be '{result.type}'")
            raise error.note(f"{name} returns '{operand.type}' here", location)
    if region.entry.arguments:
        raise op.op_error(f"expected {name} to have no arguments")


@implements(scf.ExecuteRegionOp.parse)
def parse_execute_region(parser: Parser, /) -> scf.ExecuteRegionOp:
    types = parser.arrow_types()
    attributes = accept_flag(parser, "no_inline", "no_inline")
    region = parser.region()
    return scf.ExecuteRegionOp.create((), types, attributes | parser.attr_dict(), [region])


@implements(scf.ExecuteRegionOp.print)
def print_execute_region(op: scf.ExecuteRegionOp, printer: Printer, /) -> None:
    printer.arrow_types(support.types(op.results))
    printer.write(" no_inline " if op.no_inline else " ")
    printer.region(op.region, entry_arguments=False)
    printer.attr_dict(op.attributes, ("no_inline",))


@implements(scf.ExecuteRegionOp.verify)
def verify_execute_region(op: scf.ExecuteRegionOp, /) -> None:
    if not op.region.blocks:
        raise op.op_error("region needs to have at least one block")
    if op.region.entry.arguments:
        raise op.op_error("region cannot have any arguments")
