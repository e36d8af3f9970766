"""One line on a terminal that says what long work is doing. It appears only once the work has taken a while."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

_Item = TypeVar("_Item")

_PATIENCE_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_ERASE_LINE = "\r\x1b[K"


class _StatusLine:
    """A thread draws it, so that the clock runs on while one long call has the main thread."""

    def __init__(self) -> None:
        self.activities: list[str] = []
        self.lock = threading.RLock()
        self._is_drawn = False

    def draw_until(self, finished: threading.Event) -> None:
        start, pause = time.monotonic(), _PATIENCE_SECONDS
        while not finished.wait(pause):
            with self.lock, suppress(OSError):
                text = f"[{time.monotonic() - start:.0f}s] {': '.join(self.activities)}"
                width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
                self._write(_ERASE_LINE + "".join(filter(str.isprintable, text))[: width - 1])
                self._is_drawn = True
            pause = _REDRAW_SECONDS

    def erase(self) -> None:
        if self._is_drawn:
            self._is_drawn = False
            self._write(_ERASE_LINE)

    def _write(self, text: str) -> None:
        sys.stderr.write(text)
        sys.stderr.flush()


_line = _StatusLine()


def is_terminal() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def activity(description: str) -> Iterator[None]:
    """Names what is being done, after the activities that it is a part of. Print results only once it has ended."""
    depth = len(_line.activities)
    is_drawn_here = depth == 0 and is_terminal()
    finished = threading.Event()
    _line.activities.append(description)
    if is_drawn_here:
        (drawer := threading.Thread(target=_line.draw_until, args=[finished], daemon=True)).start()
    try:
        yield
    finally:
        del _line.activities[depth:]
        if is_drawn_here:
            finished.set()
            drawer.join()
            _line.erase()


def progress(items: Sequence[_Item], describe: Callable[[_Item], str]) -> Iterator[_Item]:
    """Inside an activity, adds the item that is being worked on."""
    depth = len(_line.activities)
    for number, item in enumerate(items, 1):
        _line.activities[depth:] = [f"{describe(item)} ({number} of {len(items)})"][:depth]
        yield item
    del _line.activities[depth:]


@contextmanager
def line_cleared() -> Iterator[None]:
    """For printing a message in the middle of an activity."""
    with _line.lock:
        _line.erase()
        yield
