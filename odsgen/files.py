"""Writing files safely, and the folders that odsgen keeps its own in."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from odsgen.diagnostics import Diagnostic

StrPath = str | os.PathLike[str]


def defs_dir() -> Path:
    """The bundled .td files: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "defs" if (package / "defs").is_dir() else package.parent / "defs"


def write_atomically(path: StrPath, content: str | bytes | Iterable[str], only_if_changed: bool = False) -> None:
    """Replaces a file whole, or leaves it as it was. The path `-` is standard output."""
    pieces = [content] if isinstance(content, str | bytes) else content
    chunks = (piece.encode("utf-8", "surrogateescape") if isinstance(piece, str) else piece for piece in pieces)
    if os.fspath(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chunks)
        return
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device, which renaming would destroy
            with open(path, "wb") as stream:
                stream.writelines(chunks)
        else:
            _replace(os.path.realpath(path), chunks, only_if_changed)
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise Diagnostic(f"cannot write '{os.fspath(path)}': {problem.strerror}") from None


def _replace(path: str, chunks: Iterable[bytes], only_if_changed: bool) -> None:
    draft = os.path.join(os.path.dirname(path), f".odsgen-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.writelines(chunks)
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        if not (only_if_changed and os.path.exists(path) and Path(path).read_bytes() == Path(draft).read_bytes()):
            os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.unlink(draft)
