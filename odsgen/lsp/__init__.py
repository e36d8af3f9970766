"""`odsgen --lsp`: a language server for .td and .mlir files."""

import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from odsgen.diagnostics import Diagnostic
from odsgen.files import defs_dir


def serve(include_dirs: Sequence[str], defines: Sequence[str]) -> int:
    """Speaks the protocol on standard input and output until the editor leaves. Gives the exit status."""
    folders = tuple(map(os.path.abspath, include_dirs))
    _leave_working_folder()
    if find_spec("pygls") is None:
        raise Diagnostic("the language server needs pygls; install it with: pip install 'odsgen[lsp]'")
    from odsgen.lsp.server import Server
    from odsgen.lsp.settings import Settings

    # The workers inherit standard output, where a hook's `print` would break the protocol.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return Server(Settings(folders, tuple(defines))).run(output)


def _leave_working_folder() -> None:
    """An editor starts us in the user's folder, from which `python -c` or `PYTHONPATH=.` would import."""
    given = os.environ["PYTHONPATH"].split(os.pathsep) if os.environ.get("PYTHONPATH") else []
    relative = {os.path.abspath(each) for each in given if not os.path.isabs(each)}
    own = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    sys.path[:] = [each for each in sys.path if os.path.isabs(each) and (each not in relative or each == own)]
    os.chdir(defs_dir())
