"""Finds all that the graph compiler cannot run in a module."""

from __future__ import annotations

from collections.abc import Iterator

from ods_dialects import func, stablehlo
from odsc.codegen.targets import Target
from odsc.dialects.stablehlo.reductions import Reduction
from odsc.dialects.stablehlo.tensors import element_of, real_type, shape_of
from odsc.passes.graph.extensions import has_kernels, kernel_for
from odsc.passes.graph.lowering.elementwise import ELEMENTWISE, is_computable
from odsc.passes.graph.lowering.fusion import is_fusible
from odsc.passes.graph.reading import unknown_call, unsupported
from odsc.passes.graph.types import is_supported_type, tensors_of
from odsgen.diagnostics import Diagnostic
from odsgen.ir import DenseElementsAttr, Operation, i1


def is_graph_op(op: Operation) -> bool:
    return op.OPERATION_NAME.startswith(("stablehlo.", "chlo.")) or has_kernels(op)


def graph_functions(root: Operation) -> list[func.FuncOp]:
    functions = [op for op in root.walk() if isinstance(op, func.FuncOp)]
    return [function for function in functions if any(map(tensors_of, function.walk()))]


def check_support(root: Operation, target: Target) -> None:
    ops = (op for function in graph_functions(root) for op in function.walk())
    if found := [(what, op.error("").place) for op in ops for what in _problems(op, target)]:
        raise unsupported(found)


def _problems(op: Operation, target: Target) -> Iterator[str]:
    tensors, name = tensors_of(op), op.OPERATION_NAME
    if wrong := [value.type for value in tensors if not is_supported_type(value.type)]:
        yield from (f"the type {type}" for type in wrong)
    elif isinstance(op, stablehlo.CustomCallOp):
        yield unknown_call(op.call_target_name)
    elif is_graph_op(op):
        yield from _problems_of_place(op)
        yield from _problems_of_kernel(op, target) if has_kernels(op) else _problems_of_types(op)
    elif isinstance(op, func.CallOp) and tensors:
        yield f"a call to @{op.callee}, which cannot be inlined"
    elif isinstance(op, func.ReturnOp) and 0 < len(tensors) < len(op.operands):
        yield "a function that returns both tensors and other values"
    elif tensors and not isinstance(op, func.FuncOp | func.ReturnOp):
        yield f"{name} on tensors"
    elif op.parent is not None and is_graph_op(op.parent):
        yield f"{name} inside {op.parent.OPERATION_NAME}"


def _problems_of_place(op: Operation) -> Iterator[str]:
    parent = op.parent
    assert parent is not None
    if isinstance(parent, Reduction):
        is_scalar = not any(map(shape_of, op.results)) and not op.regions
        is_allowed = is_scalar and (isinstance(op, stablehlo.ReturnOp) or is_fusible(op))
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
    if type(op) in ELEMENTWISE and not is_computable(op):
        yield f"{op.OPERATION_NAME} on {element_of(op.operands[0])}"
    elif isinstance(op, stablehlo.ConstantOp) and not isinstance(op.attributes["value"], DenseElementsAttr):
        yield "a stablehlo.constant that is not written as dense<...>"
    elif isinstance(op, stablehlo.BitcastConvertOp):
        source, target = element_of(op.operand), element_of(op.result)
        if source is not target and (i1 in (source, target) or real_type(source) is not source):
            yield f"{op.OPERATION_NAME} from {source} to {target}"
