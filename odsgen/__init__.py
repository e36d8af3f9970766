"""Python op classes from MLIR's TableGen files."""

import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from odsgen.loader import load

__all__ = ["__version__", "load"]
__version__ = "0.1.0"
_IMPORTED_AT = time.time()  # a source file that has changed since may not be the code that runs


def __getattr__(name: str) -> object:
    # Generated dialects import odsgen.ir, and must not pay for the generator.
    if name == "load":
        from odsgen.loader import load

        return load
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
