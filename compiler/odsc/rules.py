"""The table in which lowerings, instruction writers and the interpreter's hooks are kept, and who may add to them."""

from __future__ import annotations

import functools
import importlib
import importlib.util
from collections.abc import Callable
from typing import Generic, Self, TypeVar

from odsgen.ir import Operation

Rule = TypeVar("Rule")


def name_of(op: type[Operation] | str) -> str:
    return op if isinstance(op, str) else op.OPERATION_NAME


class Rules(Generic[Rule]):
    """Rules by name. Call it with op classes or names to decorate one; `a | b` joins two tables, and `b` wins."""

    def __init__(self, table: dict[str, Rule] | None = None) -> None:
        self.table = table or {}

    def __call__(self, *ops: type[Operation] | str) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            self.table.update(dict.fromkeys(map(name_of, ops), rule))
            return rule

        return register

    def __or__(self, other: Rules[Rule]) -> Self:
        return type(self)(self.table | other.table)


@functools.cache
def import_installed_hooks() -> None:
    """Lets each installed `ods_hooks` module add its rules and passes."""
    import pkgutil  # most runs never come here

    if spec := importlib.util.find_spec("ods_hooks"):
        for module in pkgutil.iter_modules(spec.submodule_search_locations or ()):
            importlib.import_module(f"ods_hooks.{module.name}")
