"""Bridges two versions of a bundled dialect: the earlier one's module still loads, and code written for it runs."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from importlib import import_module
from types import FunctionType
from typing import Any

from odsgen.ir.loading.hooks import hook
from odsgen.ir.loading.sites import Function, Namespace, clone, is_hook, site_of
from odsgen.ir.operation import Operation

_CLASS_METHODS = ("canonicalization_patterns",)


class FormerNames:
    """A name is that of a function of the module, or `Class.member`.

    `renamed` maps each to today's: a part keeps its accessor, and its positional parameter keeps its name.
    One of `dropped_hooks` does nothing, but can still be implemented; the runtime then calls it if it is an op's.
    `added_hooks` and `added_interfaces` are given to a module of the earlier definitions, so that today's hooks bind.
    `bridge` names a module whose `restore(namespace)` does what these tables cannot.
    """

    def __init__(
        self,
        renamed: Mapping[str, str] | None = None,
        dropped_hooks: Sequence[str] = (),
        added_hooks: Sequence[str] = (),
        added_interfaces: Mapping[str, str] | None = None,
        bridge: str | None = None,
    ) -> None:
        self.renamed = renamed or {}
        self.dropped_hooks = dropped_hooks
        self.added_hooks = added_hooks
        self.added_interfaces = added_interfaces or {}
        self.bridge = bridge

    def restore(self, namespace: Namespace) -> bool:
        """Adds to a module what it lacks of either version. Returns whether it still asks for a dropped hook."""
        if self.bridge:
            import_module(self.bridge).restore(namespace)
        parts: dict[Any, dict[str, str]] = {}
        for former, current in self.renamed.items():
            class_name, _, name = former.rpartition(".")
            if not class_name and (function := namespace.get(current) or namespace.get(name)):
                namespace[name] = namespace[current] = function
            elif _has_part(cls := namespace.get(class_name), current) and not _has_part(cls, name):
                parts.setdefault(cls, {})[current] = name
        for cls, former_names in parts.items():
            _restore_parts(cls, former_names)
        for class_name, interface in self.added_interfaces.items():
            if class_name in namespace:
                namespace[class_name].INTERFACES |= {interface}
        for added in self.added_hooks:
            _add(namespace, added, is_stub=True)
        dropped = [_add(namespace, former, is_stub=False) for former in self.dropped_hooks]
        return any(is_hook(each) and site_of(each).is_stub for each in dropped)


def _add(namespace: Namespace, path: str, *, is_stub: bool) -> object:
    """Adds a function that does nothing, unless the name is taken. Returns what it is taken by."""
    class_name, _, name = path.rpartition(".")
    cls = namespace.get(class_name)
    present = getattr(cls, name, None) if class_name else namespace.get(name)
    if present is None and (cls or not class_name):
        function: Any = FunctionType(_nothing.__code__, namespace, name)
        function.__qualname__ = path
        function = hook(function) if is_stub else function
        if cls:
            setattr(cls, name, classmethod(function) if name in _CLASS_METHODS else function)
        else:
            namespace[name] = function
    return present


def _nothing(*arguments: object) -> tuple[()]:
    return ()


def _has_part(cls: Any, name: str) -> bool:
    """Every op has a `result`, whether or not its definition names one so."""
    return hasattr(cls, name) and getattr(cls, name) is not getattr(Operation, name, None)


def _restore_parts(cls: Any, former_names: Mapping[str, str]) -> None:
    construct: Function = cls.__init__
    as_before, code = clone(construct), construct.__code__
    as_before.__code__ = code.replace(co_varnames=tuple(former_names.get(it, it) for it in code.co_varnames))

    @functools.wraps(as_before)
    def __init__(*arguments: Any, **named: Any) -> None:
        (construct if named.keys().isdisjoint(former_names.values()) else as_before)(*arguments, **named)

    cls.__init__ = __init__
    for current, former in former_names.items():
        setattr(cls, former, getattr(cls, current))
