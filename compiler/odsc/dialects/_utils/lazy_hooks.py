"""Keeps the hooks of a dialect's rarer ops out of the runs that do not meet them."""

import functools
import importlib
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from odsc.dialects._utils.hooks import implements
from odsgen.ir import Dialect, Operation, hooks_of
from odsgen.ir.loading.hooks import MissingHook, hook_name
from odsgen.ir.loading.replaced_modules import redirect_imports


@functools.cache
def hook_module(dialect: Dialect, name: str) -> ModuleType:
    """Imports a module of the dialect's package."""
    module = importlib.import_module(f"odsc.dialects.{dialect.name}.{name}")
    redirect_imports(module)
    return module


def load_hooks_lazily(dialect: Dialect, members: Sequence[str], mnemonics: Mapping[str, Sequence[str]]) -> None:
    """`mnemonics` has the ops that each module serves. The first call of one of their `members` imports it."""
    modules = {f"{dialect.name}.{mnemonic}": module for module, served in mnemonics.items() for mnemonic in served}

    def loader_of(member: str, cls: type[Operation]) -> Callable[..., Any] | None:
        if cls.OPERATION_NAME not in modules:
            return None

        def load_and_call(*arguments: Any) -> Any:
            if getattr(cls, member).__code__ is load_and_call.__code__:
                hook_module(dialect, modules[cls.OPERATION_NAME])
            if (body := getattr(cls, member)).__code__ is load_and_call.__code__:
                raise MissingHook(hook_name(body))
            return body(*arguments)

        return load_and_call

    for member in members:
        implements.each(getattr(hooks_of(f"{dialect.name}.*"), member))(functools.partial(loader_of, member))
