"""gpu.launch_func, and the dialect's attributes on other ops, which tie a launch to its kernel."""

from collections.abc import Sequence

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import colon_type, generic_unless, write
from odsc.dialects.gpu.functions import KERNEL, is_kernel
from odsc.dialects.gpu.launches import cluster_sizes, verify_cluster_sizes
from odsgen.ir import (
    Attribute,
    Diagnostic,
    Operation,
    Parser,
    Printer,
    SymbolRefAttr,
    SymbolTables,
    Type,
    UnitAttr,
    UnresolvedOperand,
    Value,
    i32,
    index,
    predicates,
)
from odsgen.ir.interfaces import FunctionOpInterface
from odsgen.ir.operation import ancestors
from odsgen.ir.origins import location_of_op
from odsgen.ir.verification.structure_checks import operand_segments

CONTAINER = "gpu.container_module"
_KNOWN_SIZES = ("gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size")
_MODULE = "builtin.module"


@implements(gpu.parse_launch_dim_type)
def parse_size_type(
    parser: Parser, cluster_size: UnresolvedOperand | None, /
) -> tuple[Type, Type | None, Type | None, Type | None]:
    type = parser.type() if parser.accept(":") else index
    cluster_type = None if cluster_size is None else type
    return type, cluster_type, cluster_type, cluster_type


@implements(gpu.print_launch_dim_type)
def print_size_type(
    printer: Printer, op: Operation, type: Type, cluster_size: Value | None, *cluster_types: Type | None
) -> None:
    generic_unless(cluster_size is None or cluster_size.type is type)
    if type is not index:
        printer.write(f": {printer.text(type)}")


@implements(gpu.parse_launch_func_operands)
def parse_kernel_operands(parser: Parser, /) -> tuple[list[UnresolvedOperand], list[Type]]:
    def typed_operand() -> tuple[UnresolvedOperand, Type]:
        return parser.operand(), colon_type(parser)

    pairs = parser.separated(typed_operand, "(", context=" in argument list") if parser.accept("args") else []
    return [operand for operand, _ in pairs], [type for _, type in pairs]


@implements(gpu.print_launch_func_operands)
def print_kernel_operands(printer: Printer, op: Operation, operands: Sequence[Value], types: list[Type], /) -> None:
    if operands:
        printer.write("args(")
        printer.separated(operands, lambda operand: write(printer, operand, " : ", operand.type))
        printer.write(")")


@implements(gpu.LaunchFuncOp.verify)
def verify_launch_func(op: gpu.LaunchFuncOp, /) -> None:
    module = next((outer for outer in ancestors(op) if outer.OPERATION_NAME == _MODULE), None)
    if module is None:
        raise op.op_error("expected to belong to a module")
    if module.attributes.get(CONTAINER) is not UnitAttr():
        raise op.op_error(f"expected the closest surrounding module to have the '{CONTAINER}' attribute")
    verify_cluster_sizes(op)
    if len({size.type for size in cluster_sizes(op)}) > 1:
        raise op.op_error("expects types of the cluster dimensions must be the same")


@implements(gpu.verify_operation_attribute)
def verify_attribute(op: Operation, name: str, value: Attribute, /) -> None:
    if name in _KNOWN_SIZES:
        if not predicates.is_dense_array(value, i32):
            raise op.op_error(f"{name} must be a dense i32 array")
        if len(value) != 3:
            raise op.op_error(f"{name} must contain exactly 3 elements")
    elif name == CONTAINER and value is UnitAttr():
        _verify_container(op)


def _verify_container(module: Operation) -> None:
    """As in MLIR, only the launches that stand directly in the module's functions are checked."""
    if module.OPERATION_NAME != _MODULE:
        raise module.error(f"expected '{CONTAINER}' attribute to be attached to '{_MODULE}'")
    symbols = SymbolTables()
    for op in module.walk():
        if isinstance(op, gpu.LaunchFuncOp) and op.parent and op.parent.parent is module and _is_well_formed(op):
            _verify_kernel(op, module, symbols)


def _is_well_formed(launch: gpu.LaunchFuncOp) -> bool:
    """The module's attributes are verified before its ops, which will report their own faults."""
    try:
        operand_segments(launch)
    except Diagnostic:
        return False
    return isinstance(launch.attributes.get("kernel"), SymbolRefAttr)


def _verify_kernel(launch: gpu.LaunchFuncOp, module: Operation, symbols: SymbolTables) -> None:
    name = launch.kernel
    container = symbols.lookup(module, name.root)
    if container is None:
        raise launch.op_error(f"kernel container '{name.root}' is undefined")
    if isinstance(container, gpu.BinaryOp):
        return
    if not isinstance(container, gpu.GPUModuleOp):
        raise launch.op_error(f"kernel module '{name.root}' is undefined")
    kernel = symbols.lookup(module, name)
    if kernel is None:
        raise launch.op_error(f"kernel function '{name}' is undefined")
    if not isinstance(kernel, FunctionOpInterface):
        error = launch.op_error(f"referenced kernel '{name}' is not a function")
        raise error.note("see the kernel definition here", location_of_op(kernel))
    if not is_kernel(kernel):
        raise launch.op_error(f"kernel function is missing the '{KERNEL}' attribute")
    if isinstance(kernel, gpu.GPUFuncOp):  # one that is lowered already has other types than its callers
        kernel.verify_invariants()
        inputs, operands = kernel.function_type.inputs, launch.kernel_operands
        if len(operands) != len(inputs):
            raise launch.op_error(f"got {len(operands)} kernel operands but expected {len(inputs)}")
        for position, operand in enumerate(operands):
            if operand.type is not inputs[position]:
                raise launch.op_error(f"type of function argument {position} does not match")
