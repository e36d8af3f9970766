from ods_dialects import demo
from odsgen.ir import NeedsGenericForm, implements


@implements(demo.ScopeOp.parse)
def parse_scope(parser):
    return demo.ScopeOp.create([], parser.arrow_types(), None, [parser.region()])


@implements(demo.ScopeOp.print)
def print_scope(op, printer):
    printer.arrow_types([result.type for result in op.results])
    printer.write(" ")
    printer.region(op.body)
    if op.attributes:
        raise NeedsGenericForm


@implements(demo.ScopeOp.get_default_dialect)
def default_dialect():
    return "demo"


@implements(demo.ScopeOp.get_asm_result_names)
def name_results(op):
    return [None, "2 b/c", None, "last"]


@implements(demo.ScopeOp.get_asm_block_argument_names)
def name_arguments(op, region):
    return ["last", None]
