"""scf.if, scf.index_switch and scf.execute_region."""

from collections.abc import Sequence

from ods_dialects import arith, scf
from odsc.dialects.regions import parse_branches, print_branches, print_result_list, verify_exits
from odsgen.ir import (
    Attribute,
    BoolAttr,
    DenseArrayAttr,
    Operation,
    Parser,
    Printer,
    Region,
    UnitAttr,
    i1,
    i64,
    implements,
)
from odsgen.ir.origins import as_place, origin_of
from odsgen.ir.rewrite import constant_value
from odsgen.ir.rewrite.folding import Constants, Folded

implements(scf.IfOp.verify_regions, scf.ExecuteRegionOp.verify_regions)(verify_exits)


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


@implements(scf.parse_switch_cases)
def parse_switch_cases(parser: Parser, /) -> tuple[DenseArrayAttr, list[Region]]:
    values, regions = [], []
    while parser.accept("case"):
        at, value = parser.mark(), parser.integer()
        if not -(2**63) <= value < 2**63:
            raise parser.error("integer value too large", at)
        values.append(value)
        regions.append(parser.region())
    return DenseArrayAttr(i64, values), regions


@implements(scf.print_switch_cases)
def print_switch_cases(printer: Printer, op: Operation, cases: DenseArrayAttr, regions: Sequence[Region], /) -> None:
    for value, region in zip(cases, regions, strict=True):
        printer.newline()
        printer.write(f"case {value} ")
        printer.region(region, entry_arguments=False)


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
    end = region.entry.terminator
    place = as_place(origin_of(end))
    if not isinstance(end, scf.YieldOp):
        raise op.op_error(f"expected region to end with scf.yield, but got {end.OPERATION_NAME}")
    if len(end.operands) != len(op.results):
        message = f"expected each region to return {len(op.results)} values, but {name} returns {len(end.operands)}"
        raise op.op_error(message).note("see yield operation here", place)
    for result, operand in zip(op.results, end.operands, strict=True):
        if result.type is not operand.type:
            error = op.op_error(f"expected result #{result.index} of each region to be '{result.type}'")
            raise error.note(f"{name} returns '{operand.type}' here", place)
    if region.entry.arguments:
        raise op.op_error(f"expected {name} to have no arguments")


@implements(scf.ExecuteRegionOp.parse)
def parse_execute_region(parser: Parser, /) -> scf.ExecuteRegionOp:
    types = parser.arrow_types()
    attributes: dict[str, Attribute] = {"no_inline": UnitAttr()} if parser.accept("no_inline") else {}
    region = parser.region()
    return scf.ExecuteRegionOp.create((), types, attributes | parser.attr_dict(), [region])


@implements(scf.ExecuteRegionOp.print)
def print_execute_region(op: scf.ExecuteRegionOp, printer: Printer, /) -> None:
    printer.arrow_types([result.type for result in op.results])
    printer.write(" no_inline " if op.no_inline else " ")
    printer.region(op.region, entry_arguments=False)
    printer.attr_dict(op.attributes, ("no_inline",))


@implements(scf.ExecuteRegionOp.verify)
def verify_execute_region(op: scf.ExecuteRegionOp, /) -> None:
    if not op.region.blocks:
        raise op.op_error("region needs to have at least one block")
    if op.region.entry.arguments:
        raise op.op_error("region cannot have any arguments")
