"""The cache folder. Any entry may be missing or damaged, and the folder may be read-only or full."""

import os
import sys
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from odsgen.diagnostics import Diagnostic
from odsgen.files import write_atomically

_DIGEST_SIZE = sha256().digest_size
_NAME_LENGTH = 40
_DAYS_KEPT = 7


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
    with suppress(OSError, Diagnostic):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(folder() / name, _seal(name, content) + content)
        if name.startswith("0"):  # one entry in sixteen
            _remove_old_entries()


def _remove_old_entries() -> None:
    oldest = time.time() - _DAYS_KEPT * 24 * 3600
    for entry in folder().glob("[0-9a-f]" * _NAME_LENGTH):
        if entry.stat().st_mtime < oldest:
            entry.unlink()


def _seal(name: str, content: bytes) -> bytes:
    return sha256(name.encode() + content).digest()
