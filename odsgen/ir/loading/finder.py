"""Lets `import ods_dialects.NAME` reach a dialect that only the current context's include folders hold."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

from odsgen.ir.loading.context import Context


class _Finder:
    def find_spec(self, path: str, *_: object) -> ModuleSpec | None:
        package, _dot, name = path.partition(".")
        if package == "ods_dialects" and (module := Context.current().find_module(name)):
            return ModuleSpec(path, self, loader_state=module)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module: ModuleType = spec.loader_state
        return module

    def exec_module(self, module: ModuleType) -> None:
        """The search has run it already."""


sys.meta_path.append(_Finder())  # last, so that an installed module wins
