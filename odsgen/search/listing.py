"""Which .td files a folder holds, and whether any has changed since the last run."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from odsgen import cache
from odsgen.diagnostics import unsaved_texts

Stamp = tuple[int | bytes, ...]
"""Differs after any change to a file. It is empty for a missing one."""

# The coarsest file systems keep times to two seconds, so a second edit that soon may leave them as they were.
_CLOCK_STEP_NS = 2_000_000_000


def stamps(paths: Iterable[str]) -> dict[str, Stamp]:
    recently = time.time_ns() - _CLOCK_STEP_NS
    return {path: _stamp(path, recently) for path in paths}


def _stamp(path: str, recently: int) -> Stamp:
    if unsaved_texts and (text := unsaved_texts.get(os.path.realpath(path))) is not None:
        return (cache.key(text).encode(),)
    try:
        status = os.stat(path)
        times = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        return times if status.st_ctime_ns < recently else (*times, _digest(path))
    except (OSError, ValueError):
        return ()


def _digest(path: str) -> bytes:
    if os.path.isdir(path):
        return sha256(b"/".join(sorted(os.listdir(os.fsencode(path))))).digest()
    return sha256(Path(path).read_bytes() if os.path.isfile(path) else b"").digest()


def td_files(root: str) -> list[str]:
    """The .td files at any depth, outside hidden folders. The last run's list serves while no folder has changed."""
    entry = cache.key(cache.own_code(), "listing", root)
    folders, files = cache.fetch_value(entry) or ({}, [])
    if not folders or stamps(folders) != folders:
        folders, files = _walk(root)
        cache.store_value(entry, (folders, files))
    return list(files)


def _walk(root: str) -> tuple[dict[str, Stamp], list[str]]:
    folders: dict[str, Stamp] = {}
    files: list[str] = []
    visited: set[str] = set()
    pending = [root]
    while pending:
        folder = pending.pop()
        if (real := os.path.realpath(folder)) in visited:  # links may form a cycle
            continue
        visited.add(real)
        folders |= stamps([folder])  # before it is read, so that a change meanwhile is seen next time
        with suppress(OSError), os.scandir(folder) as entries:
            for each in sorted(entries, key=lambda each: each.name, reverse=True):
                if each.name.startswith("."):
                    continue
                with suppress(OSError):
                    if each.is_dir():
                        pending.append(each.path)
                    elif each.name.endswith(".td") and each.is_file():
                        files.append(each.path)
    return folders, sorted(files)
