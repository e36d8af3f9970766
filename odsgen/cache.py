"""The cache folder. Any entry may be missing or damaged, and the folder may be read-only or full."""

import marshal
import os
import sys
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, unsaved_texts
from odsgen.files import write_atomically

_DIGEST_SIZE = sha256().digest_size
_NAME_LENGTH = 40
_DAYS_KEPT = 7
_BYTES_KEPT = 2**30

PackedDiagnostic = tuple[Any, ...]


def folder() -> Path:
    if chosen := os.environ.get("ODSGEN_CACHE"):
        return Path(chosen)
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        base = "~/Library/Caches"
    else:
        base = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.expanduser(base), "odsgen")


def key(*parts: str) -> str:
    """The name of the entry that is made from these texts."""
    digest = sha256()
    for part in parts:
        digest.update(f"{len(part)}:{part}".encode("utf-8", "surrogatepass"))
    return digest.hexdigest()[:_NAME_LENGTH]


@cache
def own_code() -> str:
    """A digest of odsgen itself, for the keys of what it generates."""
    digest = sha256(f"{sys.implementation.cache_tag} {sys.flags.optimize}".encode())
    for parent, folders, names in os.walk(os.path.dirname(__file__)):
        folders[:] = sorted(set(folders) - {"__pycache__", "defs"})
        for name in sorted(name for name in names if name.endswith((".py", ".lark", ".jinja"))):
            with open(os.path.join(parent, name), "rb") as file:
                digest.update(file.read())
    return digest.hexdigest()


def fetch(name: str) -> bytes | None:
    try:
        stored = (folder() / name).read_bytes()
    except OSError:
        return None
    content = stored[_DIGEST_SIZE:]
    return content if stored[:_DIGEST_SIZE] == _seal(name, content) else None


def store(name: str, content: bytes) -> None:
    if unsaved_texts:  # or each keystroke would leave entries
        return
    with suppress(OSError, Diagnostic):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(folder() / name, _seal(name, content) + content)
        if name.startswith("0") or len(content) > _BYTES_KEPT // 1000:  # one small entry in sixteen
            _remove_old_entries()


def fetch_value(name: str) -> Any:
    """What `store_value` was given, or None."""
    stored = fetch(name)
    return marshal.loads(stored) if stored else None


def store_value(name: str, value: Any) -> None:
    """`value` is made of Python's plain containers, and code."""
    store(name, marshal.dumps(value))


def pack_diagnostic(diagnostic: Diagnostic) -> PackedDiagnostic:
    """In a form that `store_value` takes."""
    where: object = diagnostic.location
    if isinstance(where, SourceLocation):
        where = where.source.name, where.source.text, where.offset
    return str(diagnostic.message), where, list(map(pack_diagnostic, diagnostic.notes)), diagnostic.severity


def unpack_diagnostic(packed: PackedDiagnostic) -> Diagnostic:
    message, where, notes, severity = packed
    location = SourceLocation(Source(*where[:2]), where[2]) if isinstance(where, tuple) else where
    return Diagnostic(message, location, map(unpack_diagnostic, notes), severity)


def _remove_old_entries() -> None:
    oldest = time.time() - _DAYS_KEPT * 24 * 3600
    entries = {entry: entry.stat() for entry in folder().glob("[0-9a-f]" * _NAME_LENGTH)}
    total = 0
    for entry, status in sorted(entries.items(), key=lambda pair: -pair[1].st_mtime):
        total += status.st_size
        if status.st_mtime < oldest or total > _BYTES_KEPT:
            entry.unlink(missing_ok=True)


def _seal(name: str, content: bytes) -> bytes:
    return sha256(name.encode() + content).digest()
