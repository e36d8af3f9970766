"""Finds a pass by its flag name, importing only the module that defines it."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import pkgutil

from odsgen.ir.passes import DEFINED_PASSES, Pass

# Each of these has a table `PASSES = {"flag-name": "module:Class"}`.
_PACKAGES = ("odsc.passes.transforms", "odsc.passes.lowering", "odsc.passes.loops", "odsc.passes.graph", "odsc.toy")


def find_pass(name: str) -> type[Pass] | None:
    """The pass called `name`: one already defined, a bundled one, or one from an installed `ods_hooks` module."""
    if name not in DEFINED_PASSES:
        _import_bundled(name)
    if name not in DEFINED_PASSES:
        import_installed_hooks()
    return DEFINED_PASSES.get(name)


def pass_names() -> list[str]:
    """The names of all passes, sorted."""
    import_installed_hooks()
    return sorted({*DEFINED_PASSES, *(name for package in _PACKAGES for name in _table_of(package))})


def _import_bundled(name: str) -> None:
    for package in _PACKAGES:
        if target := _table_of(package).get(name):
            module, _, class_name = target.partition(":")
            # A user's pass wins over a bundled one that shares the imported module.
            defined = dict(DEFINED_PASSES)
            DEFINED_PASSES[name] = getattr(importlib.import_module(f"{package}.{module}"), class_name)
            DEFINED_PASSES.update(defined)
            return


def _table_of(package: str) -> dict[str, str]:
    table: dict[str, str] = importlib.import_module(package).PASSES
    return table


@functools.cache
def import_installed_hooks() -> None:
    if spec := importlib.util.find_spec("ods_hooks"):
        for module in pkgutil.iter_modules(spec.submodule_search_locations or ()):
            importlib.import_module(f"ods_hooks.{module.name}")
