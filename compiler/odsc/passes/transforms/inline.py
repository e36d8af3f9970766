"""The `inline` pass."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from odsc.dialects._utils.region_rewrites import insert_blocks_after
from odsc.limits import MOST_INLINED_OPS
from odsc.passes import Analyses, Pass, PassManager, option
from odsc.passes.analysis import CallGraph
from odsc.passes.pipelines import ANY_OP
from odsc.passes.transforms.dead_symbols import erase_dead_symbols
from odsgen.ir import Block, CallSiteLoc, InsertionPoint, Operation, Region, Type, Value, traits
from odsgen.ir.interfaces import CallOpInterface
from odsgen.ir.operation import block_of
from odsgen.ir.origins import located_at
from odsgen.ir.rewrite import Rewriter
from odsgen.ir.rewrite.patterns import is_available
from odsgen.ir.symbols import nearest_symbol_table, symbol_references
from odsgen.ir.verification.dominance import is_graph_region


@dataclass
class Inliner(Pass):
    """Replace calls with the bodies of their callees, and erase the private functions left unused."""

    NAME = "inline"

    default_pipeline: str = option("canonicalize", "the passes that simplify each function")
    op_pipelines: tuple[str, ...] = option((), "other passes for some kinds of function, as in `func.func(cse)`")
    max_iterations: int = option(4, "how many times to look for calls that simplifying has made direct")
    inlining_threshold: int | None = option(None, "the most ops in a callee, as a percentage of those in its caller")

    def run(self, op: Operation, analyses: Analyses) -> None:
        graph = analyses.get(CallGraph)
        if self.inlining_threshold is None:
            _refuse_explosion(graph)
        for function in graph.bodies:
            self._simplify(function)
        for _ in range(self.max_iterations):
            graph = CallGraph(op)
            changed = [self._inline_into(function, graph) for group in graph.components for function in group]
            if not any(changed):
                break
        erase_dead_symbols(op, may_erase=graph.bodies.__contains__)

    @cached_property
    def _simplifiers(self) -> dict[str, PassManager]:
        texts = (f"{ANY_OP}({self.default_pipeline})", *self.op_pipelines)
        managers = [PassManager.parse(text, verify_each=False) for text in texts]
        return {manager.pipeline.anchor: manager for manager in managers}

    def _simplify(self, function: Operation) -> None:
        if function.has_trait(traits.IsolatedFromAbove):
            self._simplifiers.get(function.OPERATION_NAME, self._simplifiers[ANY_OP]).run(function)

    def _inline_into(self, function: Operation, graph: CallGraph) -> bool:
        if all(_stays(callee, graph) for callee in graph.callees[function]):
            return False
        calls = [(call, callee) for call, callee in graph.calls_in(function) if not graph.is_recursive(callee)]
        if calls and self.inlining_threshold is not None:
            most = self.inlining_threshold * _size(function)
            calls = [(call, callee) for call, callee in calls if 100 * _size(callee) <= most]
        # Last call first, so that splitting a block moves each op once.
        inlined = [inline_call(call, graph.bodies[callee]) for call, callee in reversed(calls)]
        if any(inlined):
            self._simplify(function)
        return any(inlined)


def _stays(callee: Operation, graph: CallGraph) -> bool:
    return "no_inline" in callee.attributes or graph.is_recursive(callee)


def _size(function: Operation) -> int:
    return sum(1 for region in function.regions for _ in region.walk())


def _refuse_explosion(graph: CallGraph) -> None:
    """A few functions that each call the next twice would fill the memory."""
    if all(_stays(callee, graph) for callees in graph.callees.values() for callee in callees):
        return
    sizes: dict[Operation, int] = {}
    for function in (function for group in graph.components for function in group):
        added = 0
        for call, callee in graph.calls_in(function):
            if not graph.is_recursive(callee) and not _is_marked_to_stay(call, callee):
                added += sizes[callee]
            if added > MOST_INLINED_OPS:
                problem = call.error(f"inlining this call would give more than {MOST_INLINED_OPS} ops")
                raise problem.note("the attribute `no_inline` keeps a call or a function from being inlined")
        sizes[function] = _size(function) + added


def _is_marked_to_stay(call: Operation, callee: Operation) -> bool:
    return "no_inline" in call.attributes or "no_inline" in callee.attributes


def inline_call(call: CallOpInterface, body: Region) -> bool:
    """Replaces `call` with a clone of `body`. Where that is not allowed, it changes nothing and returns false."""
    if not _is_allowed(call, body):
        return False
    clone, prologue, location = body.clone(), Block(), call.location
    for op in clone.walk():
        op.location = CallSiteLoc(op.location, location)
    returns = [block.terminator for block in clone if _is_return(block.terminator)]
    results = call.results if any(result.use_count for result in call.results) else ()
    with located_at(call):
        wanted = [argument.type for argument in clone.entry.arguments]
        arguments = _cast(call, call.get_arg_operands(), wanted, InsertionPoint(prologue))
        if arguments is None or not all(_cast_results(call, op, results) for op in returns):
            for op in (*prologue, *clone.walk()):
                op.set_operands(())
            return False
        Rewriter().inline_block(prologue, call)
        returned = _splice(call, clone, arguments, returns, [result.type for result in results])
    for result, value in zip(results, returned, strict=True):
        result.replace_all_uses_with(value)
    call.erase()
    return True


def _is_allowed(call: CallOpInterface, body: Region) -> bool:
    callee, caller, region = body.parent_op, call.parent, block_of(call).parent_region
    assert callee is not None and caller is not None and region is not None
    if _is_marked_to_stay(call, callee) or call.has_trait(traits.Terminator):
        return False
    # A name means something else in another symbol table.
    if nearest_symbol_table(call) is not nearest_symbol_table(callee) and any(
        reference for op in body.walk() for reference in symbol_references(op)
    ):
        return False
    if any(block.last_op is None for block in body) or not is_available(getattr(call, "get_arg_operands", None)):
        return False
    if not _is_straight(body) and (caller.has_trait(traits.SingleBlock) or is_graph_region(region)):
        return False
    return _dialect_allows(call, call) and all(_dialect_allows(op, call) for op in body.walk())


def _dialect_allows(op: Operation, call: Operation) -> bool:
    allows = op.DIALECT is not None and op.DIALECT.allows_inlining
    return allows(op, call) if callable(allows) else allows


def _is_return(op: Operation) -> bool:
    """Many dialects mark their return only by tying it to their function."""
    is_tied = op.has_trait(traits.Terminator) and op.has_trait(traits.HasParent) and not op.successors
    return is_tied or op.has_trait(traits.ReturnLike)


def _is_straight(body: Region) -> bool:
    return len(body.blocks) == 1 and _is_return(body.entry.terminator)


def _cast(call: Operation, values: Sequence[Value], types: Sequence[Type], where: InsertionPoint) -> list[Value] | None:
    """`values` as `types`, or None if the dialect of `call` cannot cast one."""
    build = call.DIALECT.materialize_cast if call.DIALECT else None
    if len(values) != len(types):
        return None
    converted = []
    for value, wanted in zip(values, types, strict=True):
        if value.type is not wanted:
            with where:
                cast = build(value, wanted) if build else None
            if cast is None:
                return None
            value = cast.results[0]
        converted.append(value)
    return converted


def _cast_results(call: Operation, return_op: Operation, results: Sequence[Value]) -> bool:
    wanted = [result.type for result in results]
    values = _cast(call, return_op.operands, wanted, InsertionPoint(return_op)) if results else []
    return_op.set_operands(values or ())
    return values is not None


def _splice(
    call: Operation, body: Region, arguments: Sequence[Value], returns: Sequence[Operation], types: Sequence[Type]
) -> Sequence[Value]:
    """Moves `body` in front of `call`, and gives the values that it returns."""
    is_straight, head = _is_straight(body), block_of(call)
    entry, *others = body.take_blocks()
    Rewriter().inline_block(entry, call, arguments)
    if is_straight:
        returned = returns[0].operands
        returns[0].erase()
        return returned
    from ods_dialects import cf

    rest = head.split_before(call)
    for op in returns:
        cf.BranchOp(op.operands, rest, ip=InsertionPoint(op))
        op.erase()
    insert_blocks_after(head, [*others, rest])
    return [rest.add_argument(each) for each in types]
