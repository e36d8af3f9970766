"""Which values are the same constant on every path that can run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from odsc.passes.analysis.call_graph import CallGraph, is_hidden, lookup_scopes
from odsgen.ir import Attribute, Block, Dialect, Operation, Region, Value, traits
from odsgen.ir.interfaces import CallOpInterface, RegionBranchOpInterface, RegionSuccessor
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.operation import ancestors, block_of, is_defined_in
from odsgen.ir.rewrite import constant_value
from odsgen.ir.rewrite.folding import Constants, folders_of
from odsgen.ir.rewrite.patterns import is_available
from odsgen.ir.symbols import SymbolTables, symbol_name, symbol_references
from odsgen.ir.verification.control_flow_checks import REGION_TERMINATOR
from odsgen.ir.verification.dominance import is_graph_region

# A constant, and the dialect that can build an op for it.
Constant = tuple[Attribute, Dialect | None]


class ConstantPropagation:
    """Sparse conditional constant propagation, through branches, regions and calls.

    It is optimistic: a block is dead until a live op can reach it, and a value has no entry in `values` until a live op
    defines it. An entry then changes at most once, from a constant to None, which means that the value may vary.
    """

    def __init__(self, root: Operation) -> None:
        self.values: dict[Value, Constant | None] = {}
        self._graph = CallGraph(root)
        self._open_functions = _with_unknown_callers(root, self._graph)
        self._live: set[Block | None] = set()
        self._pending: dict[Operation, None] = {}
        self._followers: dict[Value, dict[Operation, None]] = defaultdict(dict)  # the ops that folded to it
        self._calls: dict[Operation, dict[Operation, None]] = defaultdict(dict)
        self._returns: dict[Operation, dict[Operation, None]] = defaultdict(dict)
        self._transparent: set[Operation | None] = set()  # the ops that say how values pass through their regions
        self._enter_blindly(root.regions)
        self._vary(_used_before_defined(root))
        while self._pending:
            batch, self._pending = self._pending, {}
            for op in batch:
                self._visit(op)

    def _join(self, value: Value, constant: Constant | None) -> None:
        if value in self.values:
            known = self.values[value]
            if known is None or (constant is not None and constant[0] is known[0]):
                return
            constant = None
        self.values[value] = constant
        readers = (*value.users, *self._followers.get(value, ()))
        self._pending.update((op, None) for op in readers if op.parent_block in self._live)

    def _vary(self, values: Iterable[Value]) -> None:
        for value in values:
            self._join(value, None)

    def _flow(self, sources: Sequence[Value] | None, targets: Sequence[Value]) -> None:
        if sources is None or len(sources) != len(targets):
            self._vary(targets)
            return
        for source, target in zip(sources, targets, strict=True):
            if source in self.values:
                self._join(target, self.values[source] if source.type is target.type else None)

    def _enter(self, block: Block) -> None:
        if block not in self._live:
            self._live.add(block)
            self._pending.update(dict.fromkeys(block))

    def _enter_blindly(self, regions: Iterable[Region]) -> None:
        for region in regions:
            if region.blocks:
                self._enter(region.entry)
                self._vary(region.entry.arguments)

    def _constants(self, op: Operation) -> Constants | None:
        """None while an operand is not reached yet."""
        if not all(operand in self.values for operand in op.operands):
            return None
        return [constant and constant[0] for constant in map(self.values.__getitem__, op.operands)]

    def _visit(self, op: Operation) -> None:
        if isinstance(op, RegionBranchOpInterface) and _is_transparent(op):
            self._transparent.add(op)
            self._branch_between_regions(op, op)
        elif op.regions:
            if op not in self._graph.bodies or op in self._open_functions:
                self._enter_blindly(op.regions)
            self._vary(op.results)
        elif isinstance(op, CallOpInterface):
            self._call(op)
        elif op.results:
            self._fold(op)
        if op.successors:
            self._branch_between_blocks(op)
        elif op.next_op is None and (parent := op.parent) is not None:
            if parent in self._transparent:
                self._branch_between_regions(parent, op)
            elif parent in self._graph.bodies:
                self._returns[parent][op] = None
                for call in self._calls[parent]:
                    self._flow(_returned(op), call.results)

    def _fold(self, op: Operation) -> None:
        if (constants := self._constants(op)) is None:
            return
        folded = _try_folding(op, constants)
        if len(folded) != len(op.results):
            self._vary(op.results)
            return
        for result, each in zip(op.results, folded, strict=True):
            if isinstance(each, Value):
                self._followers[each][op] = None
                self._flow([each], [result])
            else:
                self._join(result, (each, op.DIALECT))

    def _call(self, call: CallOpInterface) -> None:
        callee = self._graph.resolve(call)
        if callee is None:
            self._vary(call.results)
            return
        entry = self._graph.bodies[callee].entry
        self._enter(entry)
        self._flow(call.get_arg_operands() if _offers(call, "get_arg_operands") else None, entry.arguments)
        self._calls[callee][call] = None
        for end in self._returns[callee]:
            self._flow(_returned(end), call.results)

    def _branch_between_blocks(self, op: Any) -> None:
        if (constants := self._constants(op)) is None:
            return
        taken = op.get_successor_for_operands(constants) if _offers(op, "get_successor_for_operands") else None
        says_operands = _offers(op, "get_successor_operands")
        for position, block in enumerate(op.successors):
            if taken in (None, block):
                self._enter(block)
                self._flow(op.get_successor_operands(position) if says_operands else None, block.arguments)

    def _branch_between_regions(self, op: Any, point: Any) -> None:
        """`point` is `op` itself, or a terminator in it."""
        if (constants := self._constants(point)) is None:
            return
        successors: list[RegionSuccessor] = []
        choose = "get_entry_successor_regions" if point is op else "get_successor_regions"
        if _offers(point, choose):
            getattr(point, choose)(constants, successors)
        else:
            op.get_successor_regions(point, successors)
        for region, inputs in successors:
            if region is not None:
                self._enter(region.entry)
            self._flow(_passed(point, (region, inputs), is_entry=point is op), inputs)
            defined = op.results if region is None else region.entry.arguments
            self._vary(set(defined).difference(inputs))


def _used_before_defined(root: Operation) -> Iterator[Value]:
    """The values that could keep their users waiting for ever: those from outside `root`, and the cycles of graphs."""
    seen: set[Operation] = set()
    is_isolated = root.has_trait(traits.IsolatedFromAbove)
    for op in root.walk():
        for value in op.operands:
            if (source := value.defining_op) is not None and source not in seen:
                region = block_of(source).parent_region
                if region is not None and is_graph_region(region):
                    yield value
            if not is_isolated and not is_defined_in(value, root):
                yield value
        if op.regions:
            yield from (result for result in op.results if any(op in ancestors(user) for user in result.users))
        seen.add(op)


def _offers(op: Operation, method: str) -> bool:
    return is_available(getattr(op, method, None))


def _is_transparent(op: Operation) -> bool:
    """Whether it and its terminators tell where control goes. If not, any region may run with any arguments."""
    exits = [block.last_op for region in op.regions for block in region.blocks if not block.successors]
    return all(end and REGION_TERMINATOR in end.INTERFACES for end in exits) and _offers(op, "get_successor_regions")


def _passed(point: Any, successor: RegionSuccessor, *, is_entry: bool) -> Sequence[Value] | None:
    """None if `point` does not say."""
    if not is_entry and point.has_trait(traits.ReturnLike):
        return _returned(point)
    getter = "get_entry_successor_operands" if is_entry else "get_mutable_successor_operands"
    return list(getattr(point, getter)(successor)) if _offers(point, getter) else None


def _returned(end: Operation | None) -> Sequence[Value] | None:
    return end.operands if end is not None and end.has_trait(traits.ReturnLike) else None


def _try_folding(op: Operation, constants: Constants) -> Sequence[Attribute | Value]:
    """The constants are only assumed so far, so a fold in place is undone, and counts as none."""
    if (value := constant_value(op.results[0])) is not None:
        return [value]
    operands, attributes = op.operands, dict(op.attributes)
    answers = (folder(op, constants) for folder in folders_of(type(op)))
    folded = next((answer for answer in answers if answer is not None), ())
    if op.operands != operands:
        op.set_operands(operands)
    op.attributes.clear()
    op.attributes.update(attributes)
    results = (folded,) if isinstance(folded, Attribute | Value) else tuple(folded)
    return () if results == op.results else results


def _with_unknown_callers(root: Operation, graph: CallGraph) -> set[Operation | None]:
    """The functions that may be called from outside `root`, or through a reference that is not a direct call."""
    found: set[Operation | None] = {it for it in graph.bodies if symbol_name(it) is None or not is_hidden(it, root)}
    symbols = SymbolTables()
    for op in root.walk():
        if isinstance(op, UnregisteredOp) and len(op.regions) == 1:  # it may be a symbol table, which hides uses
            return set(graph.bodies)

        named = [symbols.lookup(scope, reference) for reference in symbol_references(op) for scope in lookup_scopes(op)]
        if isinstance(op, CallOpInterface) and not op.regions and (callee := graph.resolve(op)) in named:
            named.remove(callee)
        found.update(named)
    return found
