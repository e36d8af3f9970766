"""Timing in turns, so that a ratio holds when the machine's speed drifts."""

from __future__ import annotations

import os
import platform
import re
import statistics
import subprocess
import sysconfig
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode


class Cost(NamedTuple):
    """Seconds, and the peak memory in bytes of the largest process, which counts from this one's own."""

    wall: float
    cpu: float
    memory: int = 0


def tool(name: str) -> str:
    """A command of this Python environment, or else of LLVM 22."""
    ours = Path(sysconfig.get_path("scripts"), name)
    return str(ours if ours.exists() else llvm("bindir") / name)


@cache
def llvm(folder: str) -> Path:
    """LLVM 22's `bindir`, `includedir` or `libdir`."""
    return Path(subprocess.check_output(["llvm-config-22", f"--{folder}"], text=True).strip())


def run_process(command: Sequence[object], output: Path | None = None, cwd: Path | None = None) -> Cost:
    """Runs a command, which must succeed."""
    words = [str(word) for word in command]
    with open(output or os.devnull, "wb") as sink:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=sink, cwd=cwd)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, words)
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def run_call(function: Callable[[], object], repeats: int = 1) -> Cost:
    """The mean cost of a call in this process."""
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(repeats):
        function()
    return Cost((time.perf_counter() - wall) / repeats, (time.process_time() - cpu) / repeats)


def in_turns(contenders: Mapping[str, Callable[[], Cost]], rounds: int = 5, warmup: int = 1) -> dict[str, Cost]:
    """Each contender's median cost, measured A B C A B C."""
    costs = [{name: measure() for name, measure in contenders.items()} for _ in range(warmup + rounds)][warmup:]
    return {name: _median([each[name] for each in costs]) for name in contenders}


def _median(costs: list[Cost]) -> Cost:
    wall, cpu, memory = (statistics.median(column) for column in zip(*costs, strict=True))
    return Cost(wall, cpu, int(memory))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    print()


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
