"""The bundled compiler: MLIR text in, native functions on NumPy arrays out."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from odsc.program import compile

__all__ = ["compile"]


def __getattr__(name: str) -> object:
    # Every command imports this package, and most of them need neither NumPy nor LLVM.
    if name in __all__:
        from odsc import program

        return getattr(program, name)
    if name in ("extend", "jax"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
