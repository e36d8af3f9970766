"""Hooks: what a `.td` file leaves to C++, a user writes in Python."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from enum import Enum
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, overload

from odsgen.diagnostics import Diagnostic, Where, report
from odsgen.ir.loading import registry
from odsgen.ir.loading.context import Context
from odsgen.ir.loading.registry import Kind, Record, Target, Tier
from odsgen.ir.loading.sites import Function, Site, entity_name, site_of
from odsgen.ir.operation import Operation

if TYPE_CHECKING:
    from odsgen.ir.loading.dialect import Dialect

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_Returned = TypeVar("_Returned", covariant=True)
_Op = TypeVar("_Op")
_Function = TypeVar("_Function", bound=Function)


class MissingHook(Diagnostic):
    """A hook was called that nothing implements."""

    def __init__(self, name: str, place: Where = None) -> None:
        message = f"the hook `{name}` is not implemented; write it with @implements and pass --load"
        super().__init__(message, place)
        self.hook_name = name


class Skipped(Enum):
    """What a run can do without, for want of a hook."""

    CHECKS = "some checks are skipped"
    REWRITES = "some rewrites are skipped"
    PARSING = "some types or attributes are kept as text"
    SYNTAX = "some constants are read as a plain value, and printed in generic form,"


class SkippedWarning(Diagnostic):
    """A run gives one for each kind of thing that it skips."""

    def __init__(self, skipped: Skipped, name: str, location: Where) -> None:
        message = f"{skipped.value} because hooks such as `{name}` are missing; ods-opt --missing-hooks lists them"
        super().__init__(message, location, severity="warning")


class NamedHooks(tuple[Target, ...]):
    """What an attribute of `hooks_of(...)` gives: one hook of each owner."""

    excluded: frozenset[str] = frozenset()


def hook(declaration: _Function) -> _Function:
    """Marks a generated stub. Calling it runs its implementation, or raises `MissingHook`."""
    site = Site(declaration, is_stub=True)

    def stub(*arguments: Any, **named: Any) -> Any:
        body = _resolve(site)
        if body is None:
            raise MissingHook(str(site))
        return body(*(arguments[1:] if site.is_class_method else arguments), **named)

    # What `functools.wraps` would do, but faster: a dialect has hundreds of stubs.
    stub.__name__, stub.__qualname__, stub.__doc__ = declaration.__name__, declaration.__qualname__, declaration.__doc__
    stub.__module__, stub.__dict__ = declaration.__module__, {"_site": site, "__wrapped__": declaration}
    return cast(_Function, stub)


class _MethodOfEachOp(Protocol[_Parameters, _Returned]):
    @overload
    def __get__(self, op: None, cls: type[_Op], /) -> Callable[Concatenate[_Op, _Parameters], _Returned]: ...
    @overload
    def __get__(self, op: object, cls: type, /) -> Callable[_Parameters, _Returned]: ...
    def __call__(self, *arguments: _Parameters.args, **named: _Parameters.kwargs) -> _Returned: ...


def per_op(method: Callable[Concatenate[Any, _Parameters], _Result]) -> _MethodOfEachOp[_Parameters, _Result]:
    """Marks a method of a generated base, so that to mypy `AddOp.method` takes an `AddOp`, and not the base."""
    return cast("_MethodOfEachOp[_Parameters, _Result]", method)


def _resolve(site: Site) -> Function | None:
    """The body, once the hooks of the dialect are bound."""
    Context.current().load_hooks(site.namespace.get("DIALECT"))
    return site.body


class Implementer:
    """`@implements`. One with a `tier` is for odsgen's own hooks, which fill stubs and never replace generated code."""

    def __init__(self, tier: Tier | None = None) -> None:
        self._tier = tier

    @overload
    def __call__(self, target: NamedHooks, /, *more: Function | NamedHooks) -> Callable[[_Function], _Function]: ...
    @overload
    def __call__(
        self, target: Callable[_Parameters, _Result], /, *more: Function | NamedHooks
    ) -> Callable[[Callable[_Parameters, _Result]], Callable[_Parameters, _Result]]: ...
    def __call__(self, target: object, /, *more: object) -> Any:
        """Makes the decorated function the body of a stub, or of a generated method such as `print`.

        The body of a class method takes no `cls`, unless `hooks_of` names it.
        """
        return lambda function: self._add((target, *more), function, specializes=False)

    def each(self, *targets: Function | NamedHooks) -> Callable[[_Function], _Function]:
        """The decorated function gets each class, or each overload's stub, and returns the body for it or None."""
        return lambda function: self._add(targets, function, specializes=True)

    def _add(self, targets: tuple[object, ...], function: _Function, *, specializes: bool) -> _Function:
        if _is_unfilled(function):
            return function
        for each in targets:
            if isinstance(each, NamedHooks):
                for target in each:
                    record = _record(target, function, self._tier, None)._replace(excluded=each.excluded)
                    registry.add(record._replace(takes_class=not specializes, specializes=specializes))
                    if self._tier is None and target.dialect:
                        Context.current().recheck(target.dialect)
                continue
            site = site_of(each)
            record = _record(_target_of(site), function, self._tier, site.namespace.get("DIALECT"))
            _add_with_class(record._replace(specializes=specializes), site.owner, site)
        return function


implements = Implementer()
stock = Implementer(Tier.STOCK)


def _unfilled() -> None:
    raise NotImplementedError


def _is_unfilled(function: Function) -> bool:
    """A function that only raises `NotImplementedError` is still a stub, so its hook stays as it was."""
    code, stub = getattr(function, "__code__", None), _unfilled.__code__
    return code is not None and code.co_names == stub.co_names and code.co_code == stub.co_code


def _target_of(site: Site) -> Target:
    if site.owner is None:
        return Target(site.dialect_name, Kind.MODULE, "", site.name)
    if name := entity_name(site.owner):
        return Target(site.dialect_name, Kind.ENTITY, name, site.name)
    if issubclass(site.owner, Operation):
        raise Diagnostic(f"`{site}` is no hook: its class is a base that ops share; name it on each op")
    return Target(site.dialect_name, Kind.CLASS, site.owner.__name__, site.name)


def _record(target: Target, function: Any, own_tier: Tier | None, dialect: Dialect | None) -> Record:
    """A hook comes with its dialect if it is given while the dialect's hook modules are being imported."""
    context = Context.current()
    if own_tier is not None:
        return Record(target, own_tier, function, frozenset([own_tier]), is_ours=True)
    if target.dialect is not None and not context.import_hooks(target.dialect):
        return Record(target, Tier.DIALECT, function, frozenset([Tier.DIALECT]))
    scopes: list[Hashable] = [context.scope, dialect.source] if dialect and dialect.source else [context.scope]
    return Record(target, Tier.USER, function, frozenset(scopes))


def _add_with_class(record: Record, cls: Any, site: Site | None = None) -> None:
    registry.add(record, site=site)
    if record.target.kind is Kind.ENTITY and cls.DIALECT and (source := cls.DIALECT.source):
        by_class = record.target._replace(kind=Kind.CLASS, owner=cls.__name__)
        registry.add(record._replace(target=by_class, scopes=frozenset([source])))


def set_dialect_hook(dialect: Dialect, name: str, value: object) -> None:
    registry.add(_record(Target(dialect.name, Kind.MODULE, "", name), value, None, dialect), dialect=dialect)


def add_member(cls: Any, name: str, value: object) -> None:
    """Gives a class, and those that later replace it, what its definition does not declare."""
    dialect = cls.DIALECT
    target = Target(dialect and dialect.name, Kind.ENTITY, entity_name(cls), name)
    record = _record(target, value, None, dialect)._replace(adds=True)
    registry.apply_to_class(record, cls)
    if dialect:
        _add_with_class(record, cls)


def original(target: _Function, /) -> _Function:
    """The generated method that `implements` replaced, so that its replacement can call it."""
    site = site_of(target)
    if site.is_stub:
        raise Diagnostic(f"`{site}` is a stub, so it has no generated body")
    return cast(_Function, site.generated.__get__(site.owner) if site.is_class_method else site.generated)


def is_implemented(target: Function | None, /) -> bool:
    """Whether calling `target` does something: false for None and for a stub with no implementation."""
    site: Site | None = getattr(target, "_site", None)
    return target is not None and (site is None or not site.is_stub or (site.body or _resolve(site)) is not None)


def hook_name(target: Function, /) -> str:
    """The name of a hook in messages, such as `poly.AddOp.verify`."""
    return str(site_of(target))


def report_unchecked(what: str, location: Where = None, skipped: Skipped = Skipped.CHECKS) -> None:
    """Says what was skipped for want of the hook `what`: one warning a run for each kind, or an error if strict."""
    context = Context.current()
    if context.strict:
        raise MissingHook(what, location)
    if skipped not in context.unchecked.get(what, ()):
        if not any(skipped in kinds for kinds in list(context.unchecked.values())):
            report(SkippedWarning(skipped, what, location))
        context.unchecked.setdefault(what, set()).add(skipped)
