"""The `symbol-dce` pass."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from odsc.passes import Analyses, Pass
from odsc.passes.analysis.call_graph import is_hidden, lookup_scopes
from odsgen.ir import Operation, SymbolRefAttr, traits
from odsgen.ir.interfaces import SymbolOpInterface
from odsgen.ir.symbols import SymbolTables, symbol_references


class SymbolDCE(Pass):
    """Erase the private symbols that nothing public refers to."""

    NAME = "symbol-dce"

    def run(self, op: Operation, analyses: Analyses) -> None:
        if not op.has_trait(traits.SymbolTable):
            raise op.op_error("was scheduled to run under SymbolDCE, but does not define a symbol table")
        if not erase_dead_symbols(op):
            analyses.preserve_all()


def erase_dead_symbols(root: Operation, may_erase: Callable[[Operation], bool] = lambda symbol: True) -> bool:
    """Returns whether there were any."""
    tables = [op for op in root.walk() if op.regions and op.has_trait(traits.SymbolTable)]
    symbols = SymbolTables()
    candidates = {
        op: None
        for table in tables
        for op in symbols.symbols(table).values()
        if isinstance(op, SymbolOpInterface) and is_hidden(op, root) and may_erase(op)
        if not any(result.use_count for result in op.results)
    }
    pending = [root]
    while pending and candidates:
        op = pending.pop()
        if op.regions:
            pending += [inner for each in op.regions for block in each for inner in block if inner not in candidates]
        for reference in symbol_references(op) if op.attributes else ():
            for target in _referred_to(op, reference, symbols):
                if target in candidates:
                    del candidates[target]
                    pending.append(target)
    for op in reversed(candidates):
        op.erase()
    return bool(candidates)


def _referred_to(op: Operation, reference: SymbolRefAttr, symbols: SymbolTables) -> Iterator[Operation | None]:
    """What an attribute of `op` names, and the tables on the way there."""

    for length in range(len(reference.nested) + 1):
        prefix = SymbolRefAttr(reference.root, reference.nested[:length])
        yield from (symbols.lookup(scope, prefix) for scope in lookup_scopes(op))
