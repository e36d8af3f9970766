"""Names the target of a hook without importing its class."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from odsgen.diagnostics import Diagnostic
from odsgen.ir.interfaces import Interface
from odsgen.ir.loading.hooks import NamedHooks
from odsgen.ir.loading.registry import Kind, Target
from odsgen.ir.traits import Trait

if TYPE_CHECKING:
    from odsgen.ir import Attribute, Parser, Printer, Region, Type, Value
    from odsgen.ir.rewrite import RewritePattern, Rewriter


class Hooks:
    """Each attribute is a target for `@implements`. A type checker knows the signatures of those listed here."""

    parse: Callable[[Any, Parser], Any]
    print: Callable[[Any, Printer], None]
    verify: Callable[[Any], None]
    verify_regions: Callable[[Any], None]
    verify_trait: Callable[[Any], None]
    verify_region_trait: Callable[[Any], None]
    fold: Callable[[Any, Sequence[Attribute | None]], Attribute | Value | Sequence[Attribute | Value] | None]
    canonicalize: Callable[[Any, Rewriter], bool]
    canonicalization_patterns: Callable[[Any], Iterable[RewritePattern]]
    infer_return_types: Callable[[Any, Sequence[Value], Mapping[str, Attribute], Sequence[Region]], Sequence[Type]]
    get_asm_result_names: Callable[[Any], Sequence[str | None]]

    def __init__(self, owners: list[tuple[str | None, Kind, str]], excluded: Iterable[str]) -> None:
        self._owners = owners
        self._excluded = frozenset([excluded] if isinstance(excluded, str) else excluded)

    def __getattr__(self, member: str) -> NamedHooks:
        if member.startswith("_"):
            raise AttributeError(member)
        hooks = NamedHooks(Target(*owner, member) for owner in self._owners)
        hooks.excluded = self._excluded
        return hooks


def hooks_of(
    *owners: str | type[Interface] | Trait,
    interface: str | None = None,
    td_class: str | None = None,
    excluding: Iterable[str] = (),
) -> Hooks:
    """The hooks of `"a.op"`, `"!a.type"`, `"#a.attribute"`, an interface, a trait, or the module of the dialect `"a"`.

    `interface` is a C++ name, and `td_class` that of a class in a `.td` file; a dialect's name limits either to it.
    `"a.*"` is every op of the dialect. With no argument, the hooks are those in the module of every dialect.
    A hook for many ops leaves out those named in `excluding`.
    """
    named = [_owner(owner) for owner in owners] or [(None, Kind.MODULE, "")]
    if interface is None and td_class is None:
        return Hooks(named, excluding)
    if (interface and td_class) or any(kind is not Kind.MODULE for _, kind, _ in named):
        raise Diagnostic("hooks_of takes one of `interface` and `td_class`, and beside it only names of dialects")
    family = (Kind.INTERFACE, interface.removeprefix("::")) if interface else (Kind.TD_CLASS, td_class or "")
    return Hooks([(dialect, *family) for dialect, _, _ in named], excluding)


def _owner(owner: object) -> tuple[str | None, Kind, str]:
    if isinstance(owner, Trait):
        return None, Kind.TRAIT, owner.name
    if isinstance(owner, type) and issubclass(owner, Interface):
        return None, Kind.INTERFACE, owner.INTERFACE_NAME
    if not isinstance(owner, str) or not owner or "::" in owner:
        raise Diagnostic(f"hooks_of cannot take {owner!r}: give the name of an op, type, attribute or dialect")
    dialect, dot, rest = owner.lstrip("!#").partition(".")
    if rest == "*":
        return dialect, Kind.EVERY_OP, owner
    return (dialect, Kind.ENTITY, owner) if dot else (dialect, Kind.MODULE, "")
