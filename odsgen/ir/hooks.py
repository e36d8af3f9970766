"""Hooks: what a `.td` file leaves to C++, a user writes in Python."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any, ParamSpec, TypeVar, cast

from odsgen.diagnostics import Diagnostic, Place, report
from odsgen.ir.context import BUNDLED_HOOKS, INSTALLED_HOOKS, Context

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])


class MissingHook(Diagnostic):
    """A hook was called that nothing implements."""

    def __init__(self, name: str, place: Place | str | None = None) -> None:
        super().__init__(f"the hook `{name}` is not implemented; write it with @implements and pass --load", place)
        self.hook_name = name


class SkippedChecks(Diagnostic):
    """The one warning of a run that met missing verifiers or predicates."""

    def __init__(self, name: str, place: Place | str | None) -> None:
        message = f"some checks are skipped because hooks such as `{name}` are missing; odsgen --report lists them"
        super().__init__(message, place, severity="warning")


class _Site:
    """A generated function or stub, and the place where it can be replaced."""

    def __init__(self, generated: Callable[..., Any], *, is_stub: bool) -> None:
        self.namespace = generated.__globals__
        self.class_name, _, self.name = generated.__qualname__.rpartition(".")
        self.generated = generated
        self.is_stub = is_stub
        self.implementation: Callable[..., Any] | None = None

    @property
    def owner(self) -> Any:
        return self.namespace[self.class_name] if self.class_name else None

    @functools.cached_property
    def is_class_method(self) -> bool:
        return bool(self.class_name) and isinstance(vars(self.owner).get(self.name), classmethod)

    @property
    def display_name(self) -> str:
        dialect = self.namespace.get("DIALECT")
        module = self.namespace["__name__"].rpartition(".")[2] if dialect is None else dialect.name
        return f"{module}.{self.generated.__qualname__}"

    def resolve(self) -> Callable[..., Any] | None:
        """The implementation, once the dialect's hook modules have had their turn."""
        if self.implementation is None:
            Context.current().load_hooks(self.namespace.get("DIALECT"))
        return self.implementation

    def replace(self, function: Callable[..., Any]) -> None:
        # Each site gets its own copy of the function, so that the copy can point back at the site.
        installed = _copy(function)
        vars(installed)["_site"] = self
        self.implementation = installed
        if self.class_name:
            setattr(self.owner, self.name, staticmethod(installed) if self.is_class_method else installed)
        else:
            self.namespace[self.name] = installed


def _copy(function: Callable[..., Any]) -> Callable[..., Any]:
    if not isinstance(function, FunctionType):
        return lambda *arguments, **named: function(*arguments, **named)
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return functools.update_wrapper(copy, function)


def _site_of(target: Callable[..., Any]) -> _Site:
    function = getattr(target, "__func__", target)
    if "_site" not in vars(function):
        if "require_runtime" not in function.__globals__ and "DIALECT" not in function.__globals__:
            raise Diagnostic(f"`{function.__qualname__}` is no hook: it is not defined in a generated module")
        vars(function)["_site"] = _Site(function, is_stub=False)
    return cast(_Site, vars(function)["_site"])


def hook(declaration: _Function) -> _Function:
    """Marks a generated stub. Calling it runs its implementation, or raises `MissingHook`."""
    site = _Site(declaration, is_stub=True)

    @functools.wraps(declaration)
    def stub(*arguments: Any, **named: Any) -> Any:
        implementation = site.resolve()
        if implementation is None:
            raise MissingHook(site.display_name)
        return implementation(*(arguments[1:] if site.is_class_method else arguments), **named)

    vars(stub)["_site"] = site
    return cast(_Function, stub)


def implements(
    target: Callable[_Parameters, _Result], /, *more: Callable[..., Any]
) -> Callable[[Callable[_Parameters, _Result]], Callable[_Parameters, _Result]]:
    """Makes the decorated function the body of a stub, or of a generated method such as `print`.

    The body of a class method takes no `cls`. The last implementation to be loaded wins, and those
    that come with the dialect are loaded first.
    """

    module = sys._getframe(1).f_globals.get("__name__", "")
    is_bundled = module.startswith(f"{BUNDLED_HOOKS}.")
    comes_with_dialect = is_bundled or module.startswith(f"{INSTALLED_HOOKS}.")

    def install(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
        for each in (target, *more):
            site = _site_of(each)
            if not comes_with_dialect:
                site.resolve()  # or the dialect's own hooks, which load lazily, would overwrite this one
            # A bundled hook gives way to a format that the user has put into the definition.
            if site.is_stub or not is_bundled:
                site.replace(function)
        return function

    return install


def original(target: _Function, /) -> _Function:
    """The generated method that `implements` replaced, so that its replacement can call it."""
    site = _site_of(target)
    if site.is_stub:
        raise Diagnostic(f"`{site.display_name}` is a stub, so it has no generated body")
    return cast(_Function, site.generated.__get__(site.owner) if site.is_class_method else site.generated)


def is_implemented(target: Callable[..., Any] | None, /) -> bool:
    """Whether calling `target` does something: false for None and for a stub with no implementation."""
    site: _Site | None = getattr(target, "_site", None)
    return target is not None and (site is None or not site.is_stub or site.resolve() is not None)


def is_hook(member: object, /) -> bool:
    """Whether a member of a generated class is a stub, or a method that `implements` has met."""
    return hasattr(getattr(member, "__func__", member), "_site")


def hook_name(target: Callable[..., Any], /) -> str:
    """The name of a hook in messages, such as `poly.AddOp.verify`."""
    return _site_of(target).display_name


def report_unchecked(what: str, place: Place | str | None = None) -> None:
    """Says that a check was skipped for want of the hook `what`: one warning a run, or an error if strict."""
    context = Context.current()
    if context.strict:
        raise MissingHook(what, place)
    if not context.unchecked:
        report(SkippedChecks(what, place))
    context.unchecked[what] = None
