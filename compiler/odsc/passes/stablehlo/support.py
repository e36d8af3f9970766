"""Finds all that the graph compiler cannot run in a module."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ods_dialects import func, stablehlo
from odsc.dialects._utils.tensors import element_of, real_type, shape_of
from odsc.dialects.stablehlo.limitations import limitation_of
from odsc.dialects.stablehlo.reductions import Reduction
from odsc.passes.stablehlo.elementwise import ELEMENTWISE, VIEWS, is_computable
from odsc.passes.stablehlo.to_linalg import boundary, control_flow, movement, pointwise, scatter, sums  # noqa: F401 (they fill RULES)
from odsc.passes.stablehlo.to_linalg.legalizer import RULES
from odsc.passes.stablehlo.types import is_hlo_op, is_supported_type, tensors_of
from odsc.registry import has_kernels, kernel_for
from odsc.target import Target
from odsgen.diagnostics import Diagnostic, SourceLocation
from odsgen.ir import DenseElementsAttr, Operation, i1
from odsgen.ir.origins import location_of_op

_IN_REDUCTIONS = {*ELEMENTWISE, *VIEWS, stablehlo.ConstantOp, stablehlo.BitcastConvertOp, stablehlo.ReturnOp}


def is_graph_op(op: Operation) -> bool:
    return is_hlo_op(op) or has_kernels(op)


def graph_functions(root: Operation) -> list[func.FuncOp]:
    functions = [op for op in root.walk() if isinstance(op, func.FuncOp)]
    return [function for function in functions if any(tensors_of(op) or is_hlo_op(op) for op in function.walk())]


def check_support(root: Operation, target: Target) -> None:
    ops = (op for function in graph_functions(root) for op in function.walk())
    if found := [(what, location_of_op(op)) for op in ops for what in _problems(op, target)]:
        raise _unsupported(found)


def _unsupported(findings: Iterable[tuple[str, SourceLocation | str | None]]) -> Diagnostic:
    """The error is at the first finding. A note shows the first location of each other kind."""
    locations: dict[str, SourceLocation | str | None] = {}
    for what, location in findings:
        locations.setdefault(what, location)
    first, *others = locations
    error = Diagnostic(f"the program uses what is not supported: {', '.join(locations)}", locations[first])
    for what in others:
        error.note(f"{what} is used here", locations[what])
    return error


def _has_lowering(op: Operation) -> bool:
    """Whatever its types."""
    return op.OPERATION_NAME in RULES.table or has_kernels(op) or isinstance(op, stablehlo.ReturnOp)


def _problems(op: Operation, target: Target) -> Iterator[str]:
    tensors, name = tensors_of(op), op.OPERATION_NAME
    values = (*op.operands, *op.results) if is_hlo_op(op) else tensors
    is_unknown = is_hlo_op(op) and not _has_lowering(op)
    if isinstance(op, stablehlo.CustomCallOp):
        yield f"custom_call @{op.call_target_name} (which no installed package defines)"
    elif is_unknown:
        yield (all(is_supported_type(value.type) for value in values) and limitation_of(op)) or name
    if (wrong := [value.type for value in values if not is_supported_type(value.type)]) or is_unknown:
        yield from (f"the type {type}" for type in wrong)
    elif is_graph_op(op):
        yield from _problems_of_parent(op)
        yield from _problems_of_kernel(op, target) if has_kernels(op) else _problems_of_types(op)
    elif isinstance(op, func.CallOp) and tensors:
        yield f"a call to @{op.callee}, which cannot be inlined"
    elif isinstance(op, func.ReturnOp) and 0 < len(tensors) < len(op.operands):
        yield "a function that returns both tensors and other values"
    elif isinstance(op, func.ReturnOp) and tensors and op.parent and len(op.parent.regions[0].blocks) > 1:
        yield "a tensor that is returned from a function with branches"
    elif tensors and not isinstance(op, func.FuncOp | func.ReturnOp):
        yield f"{name} on tensors"
    elif op.parent is not None and is_graph_op(op.parent):
        yield f"{name} inside {op.parent.OPERATION_NAME}"


def _problems_of_parent(op: Operation) -> Iterator[str]:
    parent = op.parent
    assert parent is not None
    if isinstance(parent, Reduction | stablehlo.ScatterOp):
        is_scalar = not any(map(shape_of, op.results)) and not op.regions
        is_allowed = is_scalar and (type(op) in _IN_REDUCTIONS or has_kernels(op))
    else:
        is_allowed = is_graph_op(parent) or (isinstance(parent, func.FuncOp) and len(parent.body.blocks) == 1)
    if not is_allowed:
        where = "a function with branches" if isinstance(parent, func.FuncOp) else parent.OPERATION_NAME
        yield f"{op.OPERATION_NAME} inside {where}"


def _problems_of_kernel(op: Operation, target: Target) -> Iterator[str]:
    if len(op.results) != 1 or not all(_broadcasts(shape_of(each), shape_of(op.result)) for each in op.operands):
        yield f"{op.OPERATION_NAME}, unless it has one result to whose shape its operands broadcast"
        return
    try:
        kernel_for(op, target)
    except Diagnostic as problem:
        yield problem.message


def _broadcasts(shape: tuple[int, ...], target: tuple[int, ...]) -> bool:
    return len(shape) <= len(target) and all(size in (1, n) for size, n in zip(shape[::-1], target[::-1], strict=False))


def _problems_of_types(op: Operation) -> Iterator[str]:
    if limitation := limitation_of(op):
        yield limitation
    elif type(op) in ELEMENTWISE and not is_computable(op):
        yield f"{op.OPERATION_NAME} on {element_of(op.operands[0])}"
    elif isinstance(op, stablehlo.ConstantOp) and not isinstance(op.attributes["value"], DenseElementsAttr):
        yield "a stablehlo.constant that is not written as dense<...>"
    elif isinstance(op, stablehlo.BitcastConvertOp):
        source, target = element_of(op.operand), element_of(op.result)
        if source is not target and (i1 in (source, target) or real_type(source) is not source):
            yield f"{op.OPERATION_NAME} from {source} to {target}"
