"""One line on a terminal that says what long work is doing. It appears only once the work has taken a while."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, TextIO, TypeVar

_Item = TypeVar("_Item")

PATIENCE_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_ERASE_LINE = "\r\x1b[K"

_steps: list[str] = []


def is_terminal() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def activity(description: str) -> Iterator[None]:
    """For a command: shows this, and the steps inside it. Native code must not print meanwhile."""
    with step(description), _StatusLine() if len(_steps) == 1 and is_terminal() else nullcontext():
        yield


@contextmanager
def step(description: str) -> Iterator[None]:
    """For a library: names a part of the work. Outside an activity, nothing is shown."""
    depth = len(_steps)
    _steps.append(description)
    try:
        yield
    finally:
        del _steps[depth:]


def progress(items: Sequence[_Item], describe: Callable[[_Item], str]) -> Iterator[_Item]:
    """Makes each item a step."""
    for number, item in enumerate(items, 1):
        with step(f"{describe(item)} ({number} of {len(items)})"):
            yield item


class _StatusLine:
    """A thread draws it, so that the clock runs on while one long call has the main thread."""

    def __enter__(self) -> None:
        import threading

        self.lock, self.finished = threading.RLock(), threading.Event()
        self.is_drawn, self.is_line_free = False, True
        self.streams = sys.stdout, sys.stderr
        sys.stdout, sys.stderr = (_Sharing(each, self) if each.isatty() else each for each in self.streams)
        self.drawer = threading.Thread(target=self._draw, daemon=True)
        self.drawer.start()

    def __exit__(self, *_: object) -> None:
        self.finished.set()
        self.drawer.join()
        self.erase()
        sys.stdout, sys.stderr = self.streams

    def _draw(self) -> None:
        start, pause = time.monotonic(), PATIENCE_SECONDS
        while not self.finished.wait(pause):
            text = "".join(filter(str.isprintable, f"[{time.monotonic() - start:.0f}s] {': '.join(_steps)}"))
            with self.lock:
                if self.is_line_free:
                    width = os.get_terminal_size(self.streams[1].fileno()).columns or 80
                    print(_ERASE_LINE + text[: width - 1], end="", file=self.streams[1], flush=True)
                    self.is_drawn = True
            pause = _REDRAW_SECONDS

    def erase(self) -> None:
        if self.is_drawn:
            self.is_drawn = False
            print(_ERASE_LINE, end="", file=self.streams[1], flush=True)


class _Sharing:
    """A stream to the terminal that makes the status line step aside."""

    def __init__(self, stream: TextIO, line: _StatusLine) -> None:
        self._stream = stream
        self._line = line

    def write(self, text: str) -> int:
        with self._line.lock:
            self._line.erase()
            self._line.is_line_free = text.endswith("\n") if text else self._line.is_line_free
            return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
