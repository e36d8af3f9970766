"""One line on a terminal that says what long work is doing. It appears only once the work has taken a while."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")

PATIENCE_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_ERASE_LINE = "\r\x1b[K"
_STANDARD_ERROR = 2

_steps: list[str] = []
_started: float | None = None  # when the activity that is being shown began
_is_drawn = False


def is_terminal() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def activity(description: str) -> Iterator[None]:
    """For a command: shows this, and the steps inside it. Write to the terminal only while `paused`."""
    global _started
    with step(description):
        if len(_steps) > 1 or not is_terminal() or sys.platform == "win32":  # which has no interval timer
            yield
            return
        import signal  # a run in a script does not pay for it

        _started = time.monotonic()
        signal.signal(signal.SIGALRM, _draw)
        signal.setitimer(signal.ITIMER_REAL, PATIENCE_SECONDS, _REDRAW_SECONDS)
        try:
            yield
        finally:
            _started = None
            signal.setitimer(signal.ITIMER_REAL, 0)
            _erase()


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


@contextmanager
def paused() -> Iterator[None]:
    """Takes the line away while something else writes to the terminal."""
    if _started is None:
        yield
        return
    import signal

    wait, _ = signal.setitimer(signal.ITIMER_REAL, 0)
    _erase()
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, wait or _REDRAW_SECONDS, _REDRAW_SECONDS)


def print_message(text: str) -> None:
    """Prints to standard error."""
    with paused():
        print(text, file=sys.stderr)


def _draw(*_: object) -> None:
    global _is_drawn
    if _started is not None:
        text = "".join(filter(str.isprintable, f"[{time.monotonic() - _started:.0f}s] {': '.join(_steps)}"))
        width = os.get_terminal_size(_STANDARD_ERROR).columns or 80
        os.write(_STANDARD_ERROR, f"{_ERASE_LINE}{text[: width - 1]}\r".encode())  # sys.stderr is not reentrant
        _is_drawn = True


def _erase() -> None:
    global _is_drawn
    if _is_drawn:
        _is_drawn = False
        os.write(_STANDARD_ERROR, _ERASE_LINE.encode())
