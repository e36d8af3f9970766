"""The members of a generated module that a hook can give a body: stubs, and generated methods such as `print`."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from types import FunctionType
from typing import Any

from odsgen.diagnostics import Diagnostic
from odsgen.ir.operation import Operation
from odsgen.ir.uniqued import Attribute, Type

Function = Callable[..., Any]
Namespace = dict[str, Any]


class Site:
    """One generated function or stub, and what stands in its place."""

    __slots__ = ("generated", "is_stub", "name", "body", "rank", "_class")

    def __init__(self, generated: Function, *, is_stub: bool) -> None:
        self.generated = generated
        self.is_stub = is_stub
        self.name = generated.__name__
        self.body: Function | None = None
        self.rank: tuple[int, ...] = ()  # of the record that gave it its body
        self._class: Any = None

    @property
    def namespace(self) -> Namespace:
        return self.generated.__globals__

    @property
    def owner(self) -> Any:
        """The class, or None for a function of the module."""
        if self._class is None and (class_name := self.generated.__qualname__.rpartition(".")[0]):
            self._class = self.namespace[class_name]
        return self._class

    @property
    def is_class_method(self) -> bool:
        return self.owner is not None and isinstance(vars(self.owner).get(self.name), classmethod | staticmethod)

    @property
    def dialect_name(self) -> str:
        """A module of patterns or passes has no dialect, and goes by its own name."""
        dialect = self.namespace.get("DIALECT")
        return str(self.namespace["__name__"].rpartition(".")[2] if dialect is None else dialect.name)

    def __str__(self) -> str:
        return f"{self.dialect_name}.{self.generated.__qualname__}"

    def replace(self, function: Function, *, takes_class: bool) -> None:
        body = clone(function)
        vars(body)["_site"] = self
        if self.owner is None:
            self.body = self.namespace[self.name] = body
            return
        member = (classmethod if takes_class else staticmethod)(body) if self.is_class_method else body
        setattr(self.owner, self.name, member)
        self.body = getattr(self.owner, self.name)


def is_hook(member: object) -> bool:
    """Whether a member of a class or module is generated code, or stands in its place."""
    function = getattr(member, "__func__", member)
    if not isinstance(function, FunctionType):
        return False
    return "require_runtime" in function.__globals__ or "_site" in vars(function)


def site_of(member: Any, owner: type | None = None) -> Site:
    """`owner` is the class that holds `member`, for callers that know it."""
    function = getattr(member, "__func__", member)
    if not is_hook(function):
        name = getattr(function, "__qualname__", function)
        raise Diagnostic(f"`{name}` is no hook: it is not defined in a generated module")
    site: Site = vars(function).get("_site") or vars(function).setdefault("_site", Site(function, is_stub=False))
    site._class = site._class or owner
    return site


def namespace_of(cls: type) -> Namespace | None:
    """The globals of the module that defines a generated class."""
    members = (member for base in cls.__mro__ for member in vars(base).values())
    return next((site_of(member).namespace for member in members if is_hook(member)), None)


def entity_name(cls: type) -> str:
    """`a.op`, `!a.type` or `#a.attribute`; empty for any other class."""
    if issubclass(cls, Type | Attribute):
        return cls.NAME and ("!" if issubclass(cls, Type) else "#") + cls.NAME
    return cls.OPERATION_NAME if issubclass(cls, Operation) else ""


def clone(function: Function) -> Function:
    """A copy, which can point at a site of its own. Unlike a wrapper, it costs nothing to call."""
    if not isinstance(function, FunctionType):
        return lambda *arguments, **named: function(*arguments, **named)
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__, copy.__annotations__ = function.__kwdefaults__, function.__annotations__
    copy.__name__, copy.__qualname__, copy.__doc__ = function.__name__, function.__qualname__, function.__doc__
    return copy


def copy_inherited(cls: type, declare_stub: Callable[[Function], Function]) -> None:
    """Gives `cls` its own copy of each method and stub of its family's base, so that a hook touches it alone."""
    for base in cls.__mro__[1:]:
        if base.__module__ != cls.__module__:
            break
        for name, function, is_class_method in _methods_of(base):
            if name not in vars(cls):
                site: Site | None = getattr(function, "_site", None)
                copy = clone(site.generated if site else function)
                copy.__qualname__ = f"{cls.__name__}.{name}"
                own = declare_stub(copy) if site and site.is_stub else copy
                setattr(cls, name, classmethod(own) if is_class_method else own)


@lru_cache(maxsize=8)  # the ops of a family come one after another
def _methods_of(base: type) -> list[tuple[str, Function, bool]]:
    """Each with its name, and whether it is a class method."""
    methods: list[tuple[str, Function, bool]] = []
    for name, member in vars(base).items():
        function = member.__func__ if isinstance(member, classmethod) else member
        if isinstance(function, FunctionType) and (name == "__init__" or not name.startswith("_")):
            methods.append((name, function, isinstance(member, classmethod)))
    return methods
