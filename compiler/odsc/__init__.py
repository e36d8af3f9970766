"""The bundled compiler: MLIR text in, native functions on NumPy arrays out."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from odsc.device.memory import to_device
    from odsc.program import compile

__all__ = ["compile", "to_device"]

_HOMES = {"compile": "program", "to_device": "device.memory"}


def __getattr__(name: str) -> object:
    # Every command imports this package, and most of them need neither NumPy nor LLVM.
    if name in _HOMES:
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in ("extend", "jax"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
