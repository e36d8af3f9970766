"""Writing files safely, and the folders that odsgen keeps its own in."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from odsgen.diagnostics import Diagnostic

if TYPE_CHECKING:
    from pathlib import Path

StrPath = str | os.PathLike[str]


def defs_dir() -> Path:
    """The bundled .td files: inside the package in a wheel, beside it in a checkout."""
    from pathlib import Path  # slow to import, and only the generator comes here

    package = Path(__file__).parent
    return package / "defs" if (package / "defs").is_dir() else package.parent / "defs"


def write_atomically(path: StrPath, content: str | bytes, only_if_changed: bool = False) -> None:
    """Replaces a file whole, or leaves it as it was. The path `-` is standard output."""
    data = content.encode("utf-8", "surrogateescape") if isinstance(content, str) else content
    if os.fspath(path) == "-":
        sys.stdout.flush()
        # Unbuffered, as under PYTHONUNBUFFERED, one write may take only a part.
        while data:
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.flush()  # so that a later message comes after it
        return
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device, which renaming would destroy
            with open(path, "wb") as stream:
                stream.write(data)
        elif not (only_if_changed and os.path.exists(path) and _holds(path, data)):
            _replace(os.path.realpath(path), data)
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise Diagnostic(f"cannot write '{os.fspath(path)}': {problem.strerror}") from None


def _holds(path: StrPath, data: bytes) -> bool:
    with open(path, "rb") as file:
        return file.read() == data


def _replace(path: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(path), f".odsgen-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.unlink(draft)
