"""Lets the bundled hooks load over an op from whose definition a user has removed something."""

import sys
from typing import Any

from odsgen.ir.context import BUNDLED_HOOKS, Dialect
from odsgen.ir.hooks import hook, is_hook


@hook
def discarded(*arguments: Any) -> Any:
    """Takes the bundled hooks that an edited op no longer asks for. Nothing calls it."""


class _Removed:
    """A method that the bundled hooks still name. To all other code it is gone."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: Any) -> Any:
        if instance is None and sys._getframe(1).f_globals["__name__"].startswith(f"{BUNDLED_HOOKS}."):
            return discarded
        return getattr(super(owner, owner if instance is None else instance), self.name)


def excuse_removed_hooks(installed: Dialect, edited: Dialect) -> None:
    """Call it before the hooks load, for each dialect that is merged over an installed one."""
    for name, cls in edited.operations.items():
        for method, member in vars(installed.operations.get(name, cls)).items():
            if method not in vars(cls) and is_hook(member):
                setattr(cls, method, _Removed(method))
