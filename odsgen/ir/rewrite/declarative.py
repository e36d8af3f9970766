"""What the patterns that `--gen-rewriters` writes call."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVarTuple

from odsgen.ir.builtin.locations import Location
from odsgen.ir.loading.hooks import MissingHook, Skipped, report_unchecked
from odsgen.ir.origins import as_location
from odsgen.ir.rewrite.patterns import is_available as is_available
from odsgen.ir.values import BlockArgument, Value
from odsgen.ir.verification.unknowns import holds

_Arguments = TypeVarTuple("_Arguments")


def both_orders(first: Value, second: Value) -> tuple[tuple[Value, Value], ...]:
    return (first, second), (second, first)


def satisfies(constraint: Callable[[*_Arguments], bool], *arguments: *_Arguments) -> bool:
    """Whether a constraint is known to hold. Unlike a verifier, a pattern takes no answer for a no."""
    answers: list[bool] = []

    def ask() -> bool:
        try:
            answers.append(constraint(*arguments))
        except MissingHook as missing:
            report_unchecked(missing.hook_name, skipped=Skipped.REWRITES)
        return True

    holds(ask)
    return any(answers)


def location_of(value: Value) -> Location:
    if value.defining_op is not None:
        return value.defining_op.location
    return as_location(value.origin if isinstance(value, BlockArgument) else None)
