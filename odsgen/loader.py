"""From a .td file straight to an imported module, by way of the cache."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from types import ModuleType

from odsgen.definition_files import DefinitionFiles
from odsgen.files import StrPath
from odsgen.installation import install_module, is_importable, publish, withdraw
from odsgen.ir import Context
from odsgen.ir.loading.replaced_modules import follow_replacements

_lock = threading.RLock()
_modules: dict[tuple[str, str], ModuleType] = {}  # by the key of the files' text, and the dialect


def load(
    path: StrPath, include_dirs: Iterable[StrPath] = (), defines: Iterable[str] = (), *, dialect: str | None = None
) -> ModuleType:
    """The module that `--gen-op-decls` would write for a file. Its dialect joins the current `Context`.

    Unchanged files give the same module again. After an edit, the new module takes the old one's place and hooks.
    Unless that name is taken by an installed module, it can also be imported as `ods_dialects.NAME`, which is how a
    hook file finds it.
    """
    context, source = Context.current(), os.path.realpath(path)
    file = DefinitionFiles([path], include_dirs, defines)
    name = file.selected_dialect(dialect)
    with _lock:
        if (module := _modules.get((file.key, name))) is None:
            module = _modules[file.key, name] = file.module(name)
        module.DIALECT.source, module.DIALECT.file = source, os.fspath(path)
        replaces = sys.modules.get(module.__name__) in _modules.values()
        is_installed = not replaces and is_importable(name)
        if not is_installed:
            publish(name, module)
        for (key, earlier_name), earlier in _modules.items():
            if earlier_name == name and earlier is not module:
                follow_replacements(earlier)
            elif earlier.DIALECT.source == source and key != file.key and earlier_name not in chain(*file.dialects()):
                context.remove_dialect(earlier.DIALECT)
                withdraw(earlier_name, earlier)
        context.add_dialect(module.DIALECT)
    if replaces or is_installed:
        context.load_dialect(name)  # from here on, code that imported the earlier module gets the new classes
    return module


def install(paths: Iterable[StrPath], include_dirs: Sequence[StrPath] = (), defines: Sequence[str] = ()) -> None:
    """`--defs`: installs each file's own dialects, and lets the ones that it only includes fill gaps."""
    for path in paths:
        file = DefinitionFiles([path], include_dirs, defines)
        own, included = file.dialects()
        for name in own:
            install_module(file.module(name), os.fspath(path))
        for name in included:
            Context.current().add_gap_filler(name, partial(file.dialect, name))
