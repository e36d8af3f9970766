"""Finds the stub that a hook's name stands for, and the ops that one function could serve."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

from odsgen.ir import AtLeast, Context, Operation, is_implemented
from odsgen.ir.loading.registry import Tier
from odsgen.ir.loading.sites import Site, is_hook, site_of


class Family(NamedTuple):
    """Ops of one .td class that lack a parser, and are so alike that one may do for all."""

    dialect: str
    td_class: str
    ops: tuple[type[Operation], ...]
    excluded: tuple[str, ...]  # the other ops of the class whose syntax is a hook


def find_stub(hook: str) -> Site | None:
    """For `dialect.Class.member` or `dialect.function`. None for what no loaded module declares."""
    dialect, _, path = hook.partition(".")
    owner, _, member = path.rpartition(".")
    namespaces = [each for part in reversed(Context.current().loaded_parts(dialect)) for each in part.namespaces]
    members = [getattr(each.get(owner), member, None) if owner else each.get(member) for each in namespaces]
    # Two modules of a dialect may declare the same function.
    return min(map(site_of, filter(is_hook, members)), key=lambda site: site.body is not None, default=None)


def is_open(site: Site) -> bool:
    """Whether it is a stub that at most a stock hook serves."""
    return site.is_stub and (site.body is None or site.rank[0] == Tier.STOCK)


def family_of(stub: Site) -> Family | None:
    cls = stub.owner
    if stub.name != "parse" or cls is None or not issubclass(cls, Operation) or not cls.TD_CLASSES:
        return None
    family = _family(stub.dialect_name, cls.TD_CLASSES[-1], _shape(cls))
    return family if family and cls in family.ops else None


@cache
def _family(dialect: str, td_class: str, shape: tuple[Any, ...]) -> Family | None:
    """A class such as a dialect's base may have ops of every kind, so the like ones must be most of it."""
    ops = Context.current().registered_operations(dialect).values()
    asking = [cls for cls in ops if td_class in cls.TD_CLASSES and _asks_for_parser(cls)]
    missing = [cls for cls in asking if cls.TD_CLASSES[-1] == td_class and not is_implemented(cls.parse)]
    alike = [cls for cls in missing if _shape(cls) == shape]
    if len(alike) < 2 or 2 * len(alike) <= len(missing):
        return None
    return Family(dialect, td_class, tuple(alike), tuple(cls.OPERATION_NAME for cls in asking if cls not in alike))


def _asks_for_parser(cls: type[Operation]) -> bool:
    return is_hook(cls.parse) and site_of(cls.parse).is_stub


def _shape(cls: type[Operation]) -> tuple[Any, ...]:
    """What a parser must know of an op, apart from how many operands and results it has."""
    operands, results, regions, successors = cls.COUNTS
    return cls.INHERENT, isinstance(operands, AtLeast), isinstance(results, AtLeast), regions, successors
