"""Where buffers come from: the heap, the stack and globals."""

from ods_dialects import memref
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import choice_successors, parse_body, print_body, print_result_list
from odsc.dialects._utils.sizes import symbol_count, verify_dynamic_sizes
from odsc.dialects.memref.layouts import memref_type
from odsgen.ir import (
    Attribute,
    ElementsAttr,
    MemRefType,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    SymbolTables,
    TypeAttr,
    UnitAttr,
    hooks_of,
    traits,
)
from odsgen.ir.operation import ancestors


def verify_allocation(op: memref.AllocOp | memref.AllocaOp, /) -> None:
    type = memref_type(op.memref)
    verify_dynamic_sizes(op, type, len(op.dynamic_sizes))
    if (given := len(op.symbol_operands)) != (expected := symbol_count(type)):
        raise op.op_error(f"symbol operand count does not equal memref symbol count: expected {expected}, got {given}")


implements(memref.AllocOp.verify)(verify_allocation)


@implements(memref.AllocaOp.verify)
def verify_stack_allocation(op: memref.AllocaOp, /) -> None:
    if not any(outer.has_trait(traits.AutomaticAllocationScope) for outer in ancestors(op)):
        raise op.op_error("requires an ancestor op with AutomaticAllocationScope trait")
    verify_allocation(op)


@implements(memref.ReallocOp.verify)
def verify_reallocation(op: memref.ReallocOp, /) -> None:
    source, result = memref_type(op.source), memref_type(op.result)
    for name, type in (("source", source), ("result", result)):
        if not type.has_identity_layout:
            raise op.error(f"unsupported layout for {name} memref type '{type}'")
    both = f"source memref type '{source}' and result memref type '{result}'"
    if source.memory_space is not result.memory_space:
        raise op.error(f"different memory spaces specified for {both}")
    if source.element_type is not result.element_type:
        raise op.error(f"different element types specified for {both}")
    if result.has_static_shape != (op.dynamic_result_size is None):
        problem = "unnecessary" if result.has_static_shape else "missing"
        raise op.error(f"{problem} dimension operand for result type '{result}'")


@implements(memref.AllocaScopeOp.parse)
def parse_scope(parser: Parser, /) -> memref.AllocaScopeOp:
    types = parser.arrow_types()
    body = parse_body(parser, memref.AllocaScopeReturnOp.create)
    return memref.AllocaScopeOp.create((), types, parser.attr_dict(), [body])


@implements(memref.AllocaScopeOp.print)
def print_scope(op: memref.AllocaScopeOp, printer: Printer, /) -> None:
    printer.write(" ")
    print_result_list(printer, op.results)
    print_body(printer, op.body_region)
    printer.attr_dict(op.attributes)


implements(hooks_of("memref.alloca_scope").get_successor_regions)(choice_successors)


@implements(memref.parse_global_memref_op_type_and_initial_value)
def parse_global_contents(parser: Parser, /) -> tuple[TypeAttr, Attribute | None]:
    type = parser.type()
    if not isinstance(type, MemRefType) or not type.has_static_shape:
        raise parser.error(f"type should be static shaped memref, but got '{type}'", parser.op_start)
    if not parser.accept("="):
        return TypeAttr(type), None
    if parser.accept("uninitialized"):
        return TypeAttr(type), UnitAttr()
    contents = parser.attribute(RankedTensorType(type.shape, type.element_type))
    if not isinstance(contents, ElementsAttr):
        raise parser.error("initial value should be a unit or elements attribute", parser.op_start)
    return TypeAttr(type), contents


@implements(memref.print_global_memref_op_type_and_initial_value)
def print_global_contents(printer: Printer, op: Operation, type: TypeAttr, contents: Attribute | None, /) -> None:
    printer.type(type.value)
    if isinstance(contents, UnitAttr):
        printer.write(" = uninitialized")
    elif contents is not None:
        printer.write(" = ")
        printer.attribute_without_type(contents)


@implements(memref.GlobalOp.verify)
def verify_global(op: memref.GlobalOp, /) -> None:
    type, contents = op.type, op.attributes.get("initial_value")
    if not isinstance(type, MemRefType) or not type.has_static_shape:
        raise op.op_error(f"type should be static shaped memref, but got '{type}'")
    if contents is None or isinstance(contents, UnitAttr):
        return
    if not isinstance(contents, ElementsAttr):
        raise op.op_error(f"initial value should be a unit or elements attribute, but got {contents}")
    if contents.element_type is not type.element_type:
        raise op.op_error(
            f"initial value element expected to be of type '{type.element_type}', "
            f"but was of type '{contents.element_type}'"
        )
    if contents.type.shape != type.shape:
        expected, found = (", ".join(map(str, each.shape)) for each in (type, contents.type))
        raise op.op_error(f"initial value shape expected to be {expected} but was {found}")


@implements(memref.GetGlobalOp.verify_symbol_uses)
def verify_global_use(op: memref.GetGlobalOp, symbols: SymbolTables, /) -> None:
    found = symbols.lookup(op, op.name)
    if not isinstance(found, memref.GlobalOp):
        raise op.op_error(f"'{op.name}' does not reference a valid global memref")
    if found.type is not op.result.type:
        raise op.op_error(
            f"result type '{op.result.type}' does not match type '{found.type}' of the global memref @{op.name}"
        )
