"""Outlines a nest that is affine but for values from around it. In a function of its own, those are symbols."""

from __future__ import annotations

from ods_dialects import func, memref
from odsc.dialects._utils.static_values import constant_int
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.raising.indices import width_of
from odsc.passes.raising.ranges import ACCESSES, SCF_LOOPS, estimated_trips, ranges_of
from odsc.passes.transforms.extract import inputs_and_outputs, outline
from odsgen.ir import InsertionPoint, Operation, Value, located_at, traits
from odsgen.ir.effects import is_memory_effect_free
from odsgen.ir.operation import ancestors, is_defined_in

LEAST_ITERATIONS = 4096  # a smaller tile does not repay a call and the packing of its operands


def tile_inputs(root: Operation) -> list[Value] | None:
    """The outside values in the bounds and subscripts, if `root` is a rectangular nest that is worth tuning."""
    if not isinstance(root, SCF_LOOPS) or root.results:
        return None
    ops = list(root.walk())
    loops = [op for op in ops if isinstance(op, SCF_LOOPS)]
    if not all(isinstance(op, (*SCF_LOOPS, *ACCESSES)) or _is_arithmetic(op) for op in ops):
        return None
    ranges = [each for loop in loops for each in ranges_of(loop)]
    if len(ranges) < 2 or any(constant_int(each.step) is None for each in ranges):
        return None
    if estimated_trips(ranges) < LEAST_ITERATIONS:
        return None
    bounds = _sources([bound for each in ranges for bound in each if isinstance(bound, Value)], root)
    subscripts = _sources([it for op in ops if isinstance(op, ACCESSES) for it in op.indices], root)
    ivs = {iv for loop in loops for iv in loop.regions[0].entry.arguments[: len(ranges_of(loop))]}
    inputs = [*bounds, *(value for value in subscripts if value not in ivs)]
    return None if any(is_defined_in(value, root) for value in inputs) else [it for it in inputs if width_of(it.type)]


def _is_arithmetic(op: Operation) -> bool:
    return op.has_trait(traits.Terminator) or (not op.regions and is_memory_effect_free(op))


def _sources(values: list[Value], root: Operation) -> list[Value]:
    """What the arithmetic in `root` computes `values` from."""
    seen, sources = set(values), []
    while values:
        value = values.pop()
        if (op := value.defining_op) is not None and is_defined_in(value, root) and _is_arithmetic(op):
            values += [operand for operand in op.operands if operand not in seen]
            seen.update(op.operands)
        else:
            sources.append(value)
    return sources


def outline_tile(root: Operation) -> func.FuncOp:
    """Replaces `root` with a call."""
    caller = next(outer for outer in ancestors(root) if isinstance(outer, func.FuncOp))
    assert caller.parent is not None
    name = ModuleSymbols(caller.parent).fresh_name("tile")
    with located_at(root), InsertionPoint.after(root):
        return outline(_with_views(root), name, InsertionPoint.after(caller), no_inline=True).function


def _with_views(root: Operation) -> list[Operation]:
    """Gives `root` its own clones of the subviews that it uses: a strided argument might have elements in common."""
    ops = [root]
    while views := [it.owner for it in inputs_and_outputs(ops)[0] if isinstance(it.owner, memref.SubViewOp)]:
        view = views[0]
        clone = InsertionPoint(ops[0]).insert(view.clone())
        users = {inner for op in ops for inner in op.walk()}
        view.results[0].replace_all_uses_with(clone.results[0], where=users.__contains__)
        ops.insert(0, clone)
    return ops
