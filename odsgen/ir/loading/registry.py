"""The registry of hooks, and the binding of its records to the classes of loaded dialects."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Hashable, Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakSet

from odsgen.ir.loading.sites import Function, Site, entity_name, is_hook, site_of

if TYPE_CHECKING:
    from odsgen.ir.loading.dialect import Dialect


class Tier(IntEnum):
    """Where a hook comes from. The highest wins."""

    STOCK = 1
    DIALECT = 2
    USER = 3


class Kind(IntEnum):
    """What a hook can belong to. Within a tier, the highest wins."""

    EVERY_OP = 0
    TRAIT = 1
    INTERFACE = 2
    TD_CLASS = 3
    CLASS = 4  # by Python name, which finds an op again after its mnemonic was edited
    ENTITY = 5  # `a.op`, `!a.type` or `#a.attribute`
    MODULE = 6


class Target(NamedTuple):
    """A hook, by name."""

    dialect: str | None  # None for every dialect
    kind: Kind
    owner: str
    member: str

    def __str__(self) -> str:
        return ".".join(filter(None, (self.owner or self.dialect, self.member)))


class Record(NamedTuple):
    """One use of `@implements`."""

    target: Target
    tier: Tier
    function: Function
    scopes: frozenset[Hashable]  # it binds to the dialects that are in one of these
    is_ours: bool = False  # bundled or stock: mypy has checked its result, and it gives way to generated code
    takes_class: bool = False  # as the body of a class method
    specializes: bool = False  # the function takes a class or a stub, and returns the body for it, or None
    adds: bool = False  # the class need not declare the member
    excluded: frozenset[str] = frozenset()  # the members of a family that it does not serve
    serial: int = 0

    @property
    def rank(self) -> tuple[int, ...]:
        return self.tier, min(self.target.kind, Kind.CLASS), self.serial


# These are not members of a class: each op runs one for every trait and interface that it has.
TRAIT_VERIFIERS = ("verify_trait", "verify_region_trait")
# Nor are these, given with what they return: they are set on the `Dialect`.
DIALECT_HOOKS = {
    "allows_inlining": "bool",
    "build_from_bytecode": "Type | Attribute | None",
    "materialize_cast": "Operation | None",
    "materialize_constant": "Operation | None",
}
# As a member, it stands for the name of the interface that `attach_interface` gave the class.
ATTACHED = "INTERFACES"

# Never held during an import, whose own locks another thread may hold while it waits for this one.
_lock = threading.RLock()
_serials = itertools.count(1)
_records: dict[str | None, dict[Hashable, Record]] = {}
_trait_verifiers: list[Record] = []
_bound: dict[str, WeakSet[Dialect]] = {}


def add(record: Record, *, site: Site | None = None, dialect: Dialect | None = None) -> None:
    """Records a hook and binds it in each loaded dialect that sees it, and to the `site` or `dialect` it named."""
    target = record.target
    with _lock:
        record = record._replace(serial=next(_serials))
        if target.member in TRAIT_VERIFIERS:
            _trait_verifiers.append(record)
            return
        may_coexist = record.specializes or target.member == ATTACHED
        key = (target, record.tier, record.scopes, record.excluded, record.function if may_coexist else None)
        _records.setdefault(target.dialect, {})[key] = record
        if site is not None:
            _fill(site, record)
        for name in _bound if target.dialect is None else [target.dialect]:
            for each in _bound.get(name, ()):
                if not record.scopes.isdisjoint(each.scopes):
                    _apply(record, each)
        if dialect is not None:
            _apply(record, dialect)


def bind(dialect: Dialect, scopes: set[Hashable], *, is_final: bool) -> None:
    """Puts `dialect` in these scopes, and binds what they hold for it. `is_final`: its own hooks are all recorded."""
    with _lock:
        while is_final and dialect.placeholders:
            delattr(*dialect.placeholders.pop())
        if new := scopes - dialect.scopes:
            _bound.setdefault(dialect.name, WeakSet()).add(dialect)
            # Those of the dialect come first, since they may attach an interface.
            for record in [*_records.get(dialect.name, {}).values(), *_records.get(None, {}).values()]:
                if not record.scopes.isdisjoint(new):
                    _apply(record, dialect)
            dialect.scopes |= new


def unbound(dialect: Dialect) -> Iterator[tuple[Any, Record]]:
    """The hooks that name a class of `dialect` whose definition does not ask for them."""
    for record in list(_records.get(dialect.name, {}).values()):
        _, kind, owner, member = record.target
        if kind is Kind.ENTITY and not record.adds and not record.scopes.isdisjoint(dialect.scopes):
            cls = dialect.entities.get(owner)
            # Syntax is the definition's to choose.
            if cls and member not in vars(cls) and not (record.is_ours and member in ("parse", "print")):
                yield cls, record


def user_hooks() -> list[Function]:
    """Those that are not stock ones, and do not come with their dialect."""
    with _lock:
        records = itertools.chain(_trait_verifiers, *(each.values() for each in _records.values()))
        return [record.function for record in records if record.tier is Tier.USER]


def trait_verifiers(cls: Any, member: str, scopes: set[Hashable]) -> list[Function]:
    """The best verifier of each trait and interface that `cls` has, the most specific first."""
    best: dict[tuple[Kind, str], Record] = {}
    for record in _trait_verifiers:
        dialect, kind, owner, name = record.target
        if name == member and _serves(record, cls) and not record.scopes.isdisjoint(scopes):
            is_for_class = dialect is None or cls.OPERATION_NAME.startswith(f"{dialect}.")
            if is_for_class and record.tier >= best.get((kind, owner), record).tier:
                best[kind, owner] = record
    records = sorted(best.values(), key=lambda record: -record.target.kind)
    bodies = (_body(record, cls, str(record.target), "None") for record in records)
    return [body for body in bodies if body]


def _serves(record: Record, cls: Any) -> bool:
    return _has(cls, record.target.kind, record.target.owner) and entity_name(cls) not in record.excluded


def _has(cls: Any, kind: Kind, owner: str) -> bool:
    if kind is Kind.EVERY_OP:
        return hasattr(cls, "OPERATION_NAME")
    if kind is Kind.INTERFACE:
        return owner in cls.INTERFACES
    if kind is Kind.TRAIT:
        return owner in getattr(cls, "_trait_names", ())  # only an op has them
    if kind is Kind.TD_CLASS:
        return owner in getattr(cls, "TD_CLASSES", ())
    if kind is Kind.CLASS:
        return bool(cls.__name__ == owner)
    return entity_name(cls) == owner


def _apply(record: Record, dialect: Dialect) -> None:
    _, kind, owner, member = record.target
    if kind is Kind.ENTITY:
        if cls := dialect.entities.get(owner):
            apply_to_class(record, cls)
    elif kind is not Kind.MODULE:
        for cls in dialect.entities.values():
            if (record.adds or member in vars(cls)) and _serves(record, cls):
                apply_to_class(record, cls)
    elif member in DIALECT_HOOKS:
        if record.rank > dialect.ranks.get(member, ()):
            dialect.ranks[member] = record.rank
            name, value = f"{dialect.name}.DIALECT.{member}", record.function
            vars(dialect)[member] = _body(record, dialect, name, DIALECT_HOOKS[member]) if callable(value) else value
    else:
        for function in dialect.functions_named(member, with_overloads=record.specializes):
            _fill(site_of(function), record)


def apply_to_class(record: Record, cls: Any) -> None:
    member = record.target.member
    if member == ATTACHED:
        cls.INTERFACES |= {record.function}
    elif record.adds:
        setattr(cls, member, record.function)
    elif is_hook(vars(cls).get(member)):
        _fill(site_of(vars(cls)[member], cls), record)


def _fill(site: Site, record: Record) -> None:
    # What serves a whole family stands in for missing code only.
    may_override = not record.is_ours and record.target.kind >= Kind.CLASS
    if record.rank > site.rank and (site.is_stub or may_override):
        returns = site.generated.__annotations__.get("return", "Any")
        if body := _body(record, site.owner or site.generated, site, returns):
            site.rank = record.rank
            site.replace(body, takes_class=record.takes_class)


def _body(record: Record, subject: object, hook: Site | str, returns: str) -> Function | None:
    body: Function | None = record.function(subject) if record.specializes else record.function
    if body is None or record.is_ours:
        return body
    from odsgen.ir.loading.results import checked  # most runs have no hook but ours

    return checked(body, hook, returns)
