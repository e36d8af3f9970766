"""Memory for large results. malloc maps a new block for each, which the kernel must clear page by page."""

from __future__ import annotations

import mmap
import weakref
from collections import deque
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

LARGE = 2**25  # malloc reuses smaller blocks itself

_HUGE_PAGE = 2**21
_spare: deque[mmap.mmap] = deque(maxlen=1)


def large_array(size: int, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """An uninitialised array of `size` bytes. It takes the block of the last one that was dropped, if that fits."""
    block = _block(size + _HUGE_PAGE)
    memory = np.frombuffer(block, np.uint8)  # every view of the result keeps this alive
    weakref.finalize(memory, _keep, block).atexit = False
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % _HUGE_PAGE)


def _block(size: int) -> mmap.mmap:
    with suppress(IndexError):
        if len(block := _spare.pop()) == size:
            return block
    try:
        return _advised(mmap.mmap(-1, size, mmap.MAP_PRIVATE), "MADV_HUGEPAGE")
    except (OSError, OverflowError):
        raise MemoryError(f"cannot allocate {size} bytes for a result") from None


def _keep(block: mmap.mmap) -> None:
    """The kernel may take the pages back whenever it is short of memory."""
    _spare.append(_advised(block, "MADV_FREE"))


def _advised(block: mmap.mmap, advice: str) -> mmap.mmap:
    with suppress(AttributeError, OSError):  # not every system has each
        block.madvise(getattr(mmap, advice))
    return block
