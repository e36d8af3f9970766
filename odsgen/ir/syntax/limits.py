"""Bounds on what a `.mlir` file may ask for. Each is far above real use; docs/limits.md lists them."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

MAX_NESTING = 200
"""Levels of regions, types, attributes, locations and brackets together. Python 3.12 can recurse little further."""

MAX_AFFINE_DEPTH = 400
"""Operators on the longest path through an affine expression."""

MAX_DECIMAL_DIGITS = 4000
"""Digits of a decimal integer. Converting them takes quadratic time, which hexadecimal does not."""

MAX_ALIAS_GROWTH = 2**26
"""Characters that aliases may stand for, beyond 100 times the size of the file."""

MAX_DENSE_BYTES = 2**30
"""Bytes of one dense constant that is written as a list of numbers."""

MAX_REREAD = 200_000
"""Characters that an ambiguous format may have to read again, beyond 8 times the size of the file."""

_FRAMES_NEEDED = 25 * MAX_NESTING + 6 * MAX_AFFINE_DEPTH


@contextmanager
def room_for_ir() -> Iterator[None]:
    """Allows the recursion that the limits permit, and pauses the collector, whose scans would free nothing."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES_NEEDED))
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
