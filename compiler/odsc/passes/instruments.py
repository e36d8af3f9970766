"""What can be wrapped around each pass: IR dumps and timing."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager

from odsgen.ir import Operation
from odsgen.ir.passes import Pass
from odsgen.progress import print_message

Instrument = Callable[[Pass, Operation], AbstractContextManager[None]]


def print_ir(
    *,
    before: bool | Collection[str],
    after: bool | Collection[str],
    only_changed: bool = False,
    show: Callable[[Operation], str] = str,
) -> Instrument:
    """Dumps the op that a pass runs on to standard error: for every pass, or for those named."""

    def is_chosen(step: Pass, choice: bool | Collection[str]) -> bool:
        return choice if isinstance(choice, bool) else step.NAME in choice

    def dump(when: str, step: Pass, op: Operation) -> None:
        banner = f"// -----// IR Dump {when} {type(step).__name__} ({step.NAME}) //----- //"
        print_message("\n".join([banner, show(op), ""]))

    @contextmanager
    def instrument(step: Pass, op: Operation) -> Iterator[None]:
        if is_chosen(step, before):
            dump("Before", step, op)
        earlier = _fingerprint(op) if only_changed and is_chosen(step, after) else None
        yield
        if is_chosen(step, after) and (earlier is None or earlier != _fingerprint(op)):
            dump("After", step, op)

    return instrument


def _fingerprint(root: Operation) -> list[object]:
    """As in MLIR, an op that gave way to an equal one counts as a change."""
    parts: list[object] = []
    for op in root.walk():
        parts += [op, op.parent_block, op.location, dict(op.attributes), op.operands, op.successors]
        parts += [result.type for result in op.results]
        for block in (block for region in op.regions for block in region.blocks):
            parts += [block, *((argument, argument.type) for argument in block.arguments)]
    return parts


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
