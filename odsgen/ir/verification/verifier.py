"""The verifier. It runs the checks in MLIR's order, so that the first error is the same."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from odsgen.ir import stock, traits  # noqa: F401 (importing the stock hooks records them)
from odsgen.ir.blocks import Block, Region
from odsgen.ir.interfaces import SymbolUserOpInterface
from odsgen.ir.loading.context import Context
from odsgen.ir.loading.hooks import hook_name, is_implemented, report_unchecked
from odsgen.ir.loading.registry import trait_verifiers
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.operation import AtLeast, Operation
from odsgen.ir.origins import location_of_op
from odsgen.ir.symbols import SymbolTables
from odsgen.ir.verification import type_checks
from odsgen.ir.verification.dialect_attributes import verify_dialect_attributes
from odsgen.ir.verification.dominance import is_declared_graph
from odsgen.ir.verification.scope_checks import verify_scopes
from odsgen.ir.verification.token_checks import verify_tokens

# For each part of an op, in the order checked: the messages for none, one, exactly n, and at least n.
_COUNT_MESSAGES = {
    "regions": ("requires zero regions", "requires one region", "expected {n} regions", "expected {n} or more regions"),
    "results": ("requires zero results", "requires one result", "expected {n} results", "expected {n} or more results"),
    "successors": (
        "requires 0 successors but found {found}",
        "requires 1 successor but found {found}",
        "requires {n} successors but found {found}",
        "requires at least {n} successors but found {found}",
    ),
    "operands": (
        "requires zero operands",
        "requires a single operand",
        "expected {n} operands, but found {found}",
        "expected {n} or more operands, but found {found}",
    ),
}


def verify(op: Operation) -> None:
    """Raises a `Diagnostic` for the first fault in `op` or anything inside it."""
    Verifier().verify(op)


def _check_counts(op: Operation) -> None:
    for part, messages in _COUNT_MESSAGES.items():
        expected, found = getattr(op.COUNTS, part), len(getattr(op, part))
        if isinstance(expected, AtLeast):
            if found < expected.minimum:
                raise op.op_error(messages[3].format(n=expected.minimum, found=found))
        elif found != expected:
            raise op.op_error(messages[min(expected, 2)].format(n=expected, found=found))


class _Plan:
    """The checks of one op class, before and after those of the ops in its regions."""

    __slots__ = ("after", "before", "inherent", "sizes")

    def __init__(self, cls: type[Operation], symbol_users: list[Any]) -> None:
        context = Context.current()
        context.load_hooks(cls.DIALECT)
        scopes = context.scopes_of(cls.DIALECT)
        all_traits = list(dict.fromkeys(part for trait in cls.TRAITS for part in trait.expand()))
        self.inherent = frozenset(cls.INHERENT)
        self.sizes: set[tuple[int, int, int, int]] = set()  # those that `_check_counts` has passed
        self.before = [
            *(trait.structure for trait in all_traits if trait.structure),
            cls.verify_invariants,
            *type_checks.shortened([trait.check for trait in all_traits if trait.check]),
            *trait_verifiers(cls, "verify_trait", scopes),
            *_with_hook(cls, "verify"),
        ]
        self.after = [
            *(trait.regions for trait in all_traits if trait.regions),
            *trait_verifiers(cls, "verify_region_trait", scopes),
            *_with_hook(cls, "verify_regions"),
            *_with_hook(cls, "verify_symbol_uses", symbol_users.append),
        ]


def _with_hook(cls: type[Operation], name: str, check: traits.Check | None = None) -> list[traits.Check]:
    """`check`, by default the hook itself; a report where the hook is missing; nothing where none is asked for."""
    method: Callable[..., None] | None = getattr(cls, name, None)
    if method is None:
        return []
    if is_implemented(method):
        return [check or method]
    missing = hook_name(method)
    return [lambda op: report_unchecked(missing, location_of_op(op))]


class Verifier:
    """Verifies one op after another, and reads each symbol table only once for all of them."""

    def __init__(self) -> None:
        self.symbols = SymbolTables()
        self.plans: dict[type[Operation], _Plan] = {}
        self.symbol_users: list[SymbolUserOpInterface] = []

    def verify(self, op: Operation) -> None:
        self.symbol_users.clear()
        self.operation(op)
        for user in self.symbol_users:  # last, when every symbol that a use may name is known to be valid
            user.verify_symbol_uses(self.symbols)
        verify_scopes(op)
        verify_tokens(op)

    def operation(self, op: Operation) -> None:
        plan = self.plans.get(type(op))
        if plan is None:
            plan = self.plans[type(op)] = _Plan(type(op), self.symbol_users)
        if op.attributes and not plan.inherent.issuperset(op.attributes):
            verify_dialect_attributes("verify_operation_attribute", op, op.attributes)
        sizes = (len(op.operands), len(op.results), len(op.regions), len(op.successors))
        if sizes not in plan.sizes:
            _check_counts(op)
            plan.sizes.add(sizes)
        for check in plan.before:
            check(op)
        if op.regions:
            for region in op.regions:
                self._region(op, region)
        if plan.after:
            for check in plan.after:
                check(op)

    def _region(self, op: Operation, region: Region) -> None:
        blocks = region.blocks
        if len(blocks) > 1 and is_declared_graph(op, region):
            raise op.op_error(f"expects graph region #{op.regions.index(region)} to have 0 or 1 blocks")
        if any(blocks[0] in block.successors for block in blocks):
            raise op.error("entry block of region may not have predecessors")
        needs_terminator = len(blocks) > 1 or not (op.has_trait(traits.NoTerminator) or isinstance(op, UnregisteredOp))
        for block in blocks:
            if block.last_op is not None:
                self._block(block, block.last_op, needs_terminator)
            elif needs_terminator:
                raise op.error("empty block: expect at least a terminator")

    def _block(self, block: Block, last: Operation, needs_terminator: bool) -> None:
        op = block.first_op
        while op is not None:
            if op.successors and op is not last:
                raise op.error("operation with block successors must terminate its parent block")
            self.operation(op)
            op = op.next_op
        for successor in last.successors:
            if successor.parent_region is not block.parent_region:
                raise last.op_error("branching to block of a different region")
        if needs_terminator and not (last.has_trait(traits.Terminator) or isinstance(last, UnregisteredOp)):
            raise last.error(f"block with no terminator, has {last}")
