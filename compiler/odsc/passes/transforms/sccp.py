"""The `sccp` pass."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from odsc.passes import Analyses, Pass
from odsc.passes.analysis.constants import ConstantPropagation
from odsgen.ir import Block, InsertionPoint, Operation, UnknownLoc, Value, traits
from odsgen.ir.effects import is_trivially_dead
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.origins import located_at


class SCCP(Pass):
    """Replace the values that are constant on every path that can run."""

    NAME = "sccp"

    def run(self, op: Operation, analyses: Analyses) -> None:
        with located_at(UnknownLoc()):  # one constant stands for many ops
            _Replacer(op).replace_in_blocks()


class _Replacer:
    """It visits the blocks in MLIR's order, so that the new constants come out in the same order."""

    def __init__(self, root: Operation) -> None:
        self._values = ConstantPropagation(root).values
        self._built: dict[Hashable, Value] = {}
        # Each block, with the block that gets its constants: the first of the nearest isolated region.
        self._pending: list[tuple[Block, Block]] = []
        self._add_blocks(root, None)

    def _add_blocks(self, op: Operation, home: Block | None) -> None:
        if op.has_trait(traits.IsolatedFromAbove) or isinstance(op, UnregisteredOp):
            home = None
        for region in op.regions:
            self._pending += [(block, home or region.entry) for block in reversed(region.blocks)]

    def replace_in_blocks(self) -> None:
        while self._pending:
            block, home = self._pending.pop()
            for op in block.operations:
                if op.results and self._replace_all(op.results, home) and is_trivially_dead(op):
                    op.erase()
                else:
                    self._add_blocks(op, home)
            self._replace_all(block.arguments, home)

    def _replace_all(self, values: Iterable[Value], home: Block) -> bool:
        replaced = [self._replace(value, home) for value in values]
        return all(replaced)

    def _replace(self, value: Value, home: Block) -> bool:
        if (constant := self._values.get(value)) is None:
            return False
        attribute, dialect = constant
        key = (home, dialect, attribute, value.type)
        if key not in self._built:
            if dialect is None or dialect.materialize_constant is None:
                return False
            with InsertionPoint.at_block_begin(home):
                op = dialect.materialize_constant(attribute, value.type)
            if op is None:
                return False
            # A dialect may build another's constants.
            self._built[key] = self._built.setdefault((home, op.DIALECT, attribute, value.type), op.results[0])
            if self._built[key] is not op.results[0]:
                op.erase()
        value.replace_all_uses_with(self._built[key])
        return True
