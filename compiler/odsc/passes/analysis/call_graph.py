"""Which functions call which."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from odsgen.ir import Operation, Region, SymbolRefAttr, traits
from odsgen.ir.interfaces import CallableOpInterface, CallOpInterface
from odsgen.ir.loading.hooks import is_implemented
from odsgen.ir.rewrite.patterns import is_available
from odsgen.ir.symbols import SymbolTables, symbol_visibility


class CallGraph:
    """The callable ops inside `root` that have a body, and the direct calls between them."""

    def __init__(self, root: Operation) -> None:
        self._symbols = SymbolTables()
        self.bodies = {op: body for op in root.walk() if (body := _body_of(op)) is not None}
        self.callees = {op: list(dict.fromkeys(callee for _, callee in self.calls_in(op))) for op in self.bodies}
        # Groups of functions that call each other, with callees before their callers.
        self.components = _strongly_connected(self.callees)
        self._in_cycle = {op for group in self.components for op in group if len(group) > 1 or op in self.callees[op]}

    def calls_in(self, function: Operation) -> list[tuple[CallOpInterface, Operation]]:
        """The calls now in `function` that go to a known body, each with its callee."""
        calls = [op for op in self.bodies[function].walk() if CallOpInterface.INTERFACE_NAME in op.INTERFACES]
        return [
            (call, callee) for call in calls if isinstance(call, CallOpInterface) and (callee := self.resolve(call))
        ]

    def resolve(self, call: CallOpInterface) -> Operation | None:
        """The function that `call` runs, if that is known and it has a body."""
        if not is_available(getattr(call, "get_callable_for_callee", None)):
            return None
        target = call.get_callable_for_callee()
        callee = self._symbols.lookup(call, target) if isinstance(target, SymbolRefAttr) else target.defining_op
        return callee if callee in self.bodies else None

    def is_recursive(self, function: Operation) -> bool:
        return function in self._in_cycle


def is_hidden(symbol: Operation, root: Operation) -> bool:
    """Whether all its uses are inside `root`."""
    return symbol_visibility(symbol) in (("private", "nested") if root.parent is None else ("private",))


def lookup_scopes(op: Operation) -> tuple[Operation, ...]:
    """The attributes of a symbol table may name what is in it, or what is beside it."""
    return (op, op.parent or op) if op.has_trait(traits.SymbolTable) else (op,)


def _body_of(op: Operation) -> Region | None:
    if not op.regions or not isinstance(op, CallableOpInterface):
        return None
    # MLIR's functions answer this in `extraClassDeclaration`, always with their one region.
    body = op.get_callable_region() if is_implemented(getattr(op, "get_callable_region", None)) else op.regions[0]
    return body if body is not None and body.blocks else None


def _strongly_connected(edges: Mapping[Operation, list[Operation]]) -> list[list[Operation]]:
    """Kosaraju's algorithm."""
    callers: dict[Operation, list[Operation]] = {node: [] for node in edges}
    for node, targets in edges.items():
        for target in targets:
            callers[target].append(node)
    seen: set[Operation] = set()
    finished = list(_postorder(reversed(list(edges)), callers, set()))
    return [group for node in reversed(finished) if (group := list(_postorder([node], edges, seen)))]


def _postorder(
    starts: Iterable[Operation], edges: Mapping[Operation, list[Operation]], seen: set[Operation]
) -> Iterator[Operation]:
    path: list[Operation] = []
    remaining = [iter(starts)]
    while remaining:
        node = next((node for node in remaining[-1] if node not in seen), None)
        if node is not None:
            seen.add(node)
            path.append(node)
            remaining.append(iter(edges[node]))
        else:
            remaining.pop()
            if path:
                yield path.pop()
