"""What can be wrapped around each pass: IR dumps and timing."""

from __future__ import annotations

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from odsgen.ir import Operation
from odsgen.ir.passes import Pass

Instrument = Callable[[Pass, Operation], AbstractContextManager[None]]


def print_ir(*, before: bool, after: bool, show: Callable[[Operation], str] = str) -> Instrument:
    """Dumps the op that a pass runs on to standard error."""

    def dump(when: str, step: Pass, op: Operation) -> None:
        banner = f"// -----// IR Dump {when} {type(step).__name__} ({step.NAME}) //----- //"
        print(banner, show(op).rstrip("\n"), "", sep="\n", file=sys.stderr)

    @contextmanager
    def instrument(step: Pass, op: Operation) -> Iterator[None]:
        if before:
            dump("Before", step, op)
        yield
        if after:
            dump("After", step, op)

    return instrument


class Timing:
    """Adds up the wall time of each pass."""

    def __init__(self) -> None:
        self._start = time.perf_counter()
        self._seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def __call__(self, step: Pass, op: Operation) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._seconds[step.NAME] += time.perf_counter() - start

    def report(self) -> str:
        """A table of the time since this object was made. `Rest` is mostly verification."""
        total = time.perf_counter() - self._start
        rows = [*self._seconds.items(), ("Rest", total - sum(self._seconds.values())), ("Total", total)]
        rule = f"==={'-' * 73}==="
        lines = [rule, "... Execution time report ...".center(len(rule)).rstrip(), rule]
        lines += [f"  Total Execution Time: {total:.4f} seconds", "", "  ----Wall Time----  ----Name----"]
        return "\n".join(lines + [f"{seconds:10.4f} ({seconds / total:6.1%})  {name}" for name, seconds in rows])
