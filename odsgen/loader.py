"""From a .td file straight to an imported module, by way of the cache."""

from __future__ import annotations

import linecache
import marshal
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from types import ModuleType
from typing import TYPE_CHECKING, Any

from odsgen import cache
from odsgen.diagnostics import Diagnostic, Source, collect, report
from odsgen.files import StrPath
from odsgen.installation import PACKAGE, install_module, is_importable, publish
from odsgen.ir.context import Context, Dialect
from odsgen.tablegen.preprocessor import Preprocessor

if TYPE_CHECKING:
    from odsgen.tablegen import Records

_loaded: dict[tuple[str, str], ModuleType] = {}


def load(
    path: StrPath, include_dirs: Iterable[StrPath] = (), defines: Iterable[str] = (), *, dialect: str | None = None
) -> ModuleType:
    """The module that `--gen-op-decls` would write for a file. Its dialect joins the current `Context`.

    Unchanged files give the same module again. Unless that name is taken by an installed module, it can
    also be imported as `ods_dialects.NAME`, which is how a hook file finds it.
    """
    file = _DefinitionFile(path, include_dirs, defines)
    name = file.selected_dialect(dialect)
    if (file.key, name) not in _loaded:
        _loaded[file.key, name] = file.module(name)
    module = _loaded[file.key, name]
    if sys.modules.get(module.__name__) in _loaded.values() or not is_importable(name):
        publish(name, module)
    Context.current().add_dialect(module.DIALECT)
    return module


def install(paths: Iterable[StrPath], include_dirs: Sequence[StrPath] = ()) -> None:
    """`--defs`: installs each file's own dialects, and lets the ones that it only includes fill gaps."""
    for path in paths:
        file = _DefinitionFile(path, include_dirs, ())
        own, included = file.dialects()
        for name in own:
            install_module(file.module(name))
        for name in included:
            Context.current().add_gap_filler(name, partial(file.dialect, name))


class _DefinitionFile:
    """A .td file, which is evaluated only if the cache lacks something."""

    def __init__(self, path: StrPath, include_dirs: Iterable[StrPath], defines: Iterable[str]) -> None:
        defines = sorted(defines)
        self.preprocessor = Preprocessor(include_dirs, defines)
        self.preprocessor.run(Source.read(path))
        files = (part for source in self.preprocessor.files.values() for part in (source.name, source.text))
        self.key = cache.key(cache.own_code(), repr(defines), *files)
        self._has_warned = False

    @cached_property
    def records(self) -> Records:
        from odsgen.tablegen import evaluate_preprocessed

        return evaluate_preprocessed(self.preprocessor)

    def selected_dialect(self, wanted: str | None) -> str:
        def select() -> str:
            from odsgen.ods.dialects import select_dialect

            if dialect := select_dialect(self.records, wanted):
                return str(dialect.name)
            raise self._no_dialect()

        return str(self._cached(f"selection of {wanted!r}", select))

    def dialects(self) -> tuple[list[str], list[str]]:
        """The names of the file's own dialects, and of those that it only includes."""

        def survey() -> tuple[list[str], list[str]]:
            from odsgen.ods.dialects import own_dialects, read_dialects

            own = [str(dialect.name) for dialect in own_dialects(self.records)]
            if not own:
                raise self._no_dialect()
            return own, [str(name) for name in read_dialects(self.records) if name not in (*own, "builtin")]

        own, included = self._cached("dialects", survey)
        return own, included

    def module(self, name: str) -> ModuleType:
        file_name = f"<{PACKAGE}.{name} from {self.preprocessor.main.name}>"

        def generate() -> tuple[str, Any]:
            from odsgen.backends import ACTIONS, Options

            text = ACTIONS["gen-op-decls"].run(self.records, Options(dialect=name))
            return text, compile(text, file_name, "exec", dont_inherit=True)

        text, code = self._cached(f"module {name}", generate)
        # With this, tracebacks and debuggers show the generated lines.
        linecache.cache[file_name] = (len(text), None, text.splitlines(keepends=True), file_name)
        module = ModuleType(f"{PACKAGE}.{name}")
        exec(code, vars(module))
        return module

    def dialect(self, name: str) -> Dialect:
        dialect: Dialect = self.module(name).DIALECT
        return dialect

    def _cached(self, subject: str, make: Callable[[], Any]) -> Any:
        """What came with a warning is not kept, so that every run shows the warning."""
        entry = cache.key(self.key, subject)
        if stored := cache.fetch(entry):
            return marshal.loads(stored)
        try:
            with collect() as warnings:
                made = make()
        finally:
            for warning in warnings:
                report(warning)
        self._has_warned = self._has_warned or bool(warnings)
        if not self._has_warned:
            cache.store(entry, marshal.dumps(made))
        return made

    def _no_dialect(self) -> Diagnostic:
        return Diagnostic(f"{self.preprocessor.main.name} defines no dialect")
