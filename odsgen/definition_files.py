"""From .td files to the code of a module, by way of the cache."""

from __future__ import annotations

import linecache
from collections.abc import Callable, Iterable
from functools import cached_property
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from odsgen import cache
from odsgen.diagnostics import Diagnostic, Source, collect, report
from odsgen.files import StrPath
from odsgen.installation import PACKAGE
from odsgen.ir import Dialect

if TYPE_CHECKING:
    from odsgen.tablegen import Records

_Value = TypeVar("_Value")


class Generated(NamedTuple):
    """What an action writes for one dialect, compiled."""

    entry: str  # in the cache
    name: str
    file: str
    text: str
    code: CodeType
    warnings: list[cache.PackedDiagnostic]

    @staticmethod
    def fetch(entry: str) -> Generated | None:
        if stored := cache.fetch_value(entry):
            (name, file, text, code), warnings = stored
            return Generated(entry, name, file, text, code, warnings)
        return None

    def instantiate(self) -> ModuleType:
        # With this, tracebacks and debuggers show the generated lines.
        file_name = self.code.co_filename
        linecache.cache[file_name] = (len(self.text), None, self.text.splitlines(keepends=True), file_name)
        module = ModuleType(f"{PACKAGE}.{self.name}")
        exec(self.code, vars(module))
        return module


class DefinitionFiles:
    """Files that count as one text, in their order. They are evaluated only if the cache lacks something."""

    def __init__(self, paths: Iterable[StrPath], include_dirs: Iterable[StrPath], defines: Iterable[str]) -> None:
        from odsgen.tablegen.preprocessor import Preprocessor  # a dialect that the search has cached needs none

        self.preprocessor = Preprocessor(include_dirs, defines)
        defines = sorted(self.preprocessor.macros)
        for path in paths:
            self.preprocessor.run(Source.read(path))
        files = (part for source in self.preprocessor.files.values() for part in (source.name, source.text))
        self.key = cache.key(cache.own_code(), repr(defines), *files)
        self._warnings: list[cache.PackedDiagnostic] = []  # evaluation gives its own once, but every entry needs them
        self._reported: list[cache.PackedDiagnostic] = []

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

        name, warnings = self._cached(cache.key(self.key, f"selection of {wanted!r}"), select)
        self._report(warnings)
        return name

    def dialects(self) -> tuple[list[str], list[str]]:
        """The names of the first file's own dialects, and of those that it only includes."""

        def survey() -> tuple[list[str], list[str]]:
            from odsgen.ods.dialects import own_dialects, read_dialects

            own = [str(dialect.name) for dialect in own_dialects(self.records)]
            if not own:
                raise self._no_dialect()
            return own, [str(name) for name in read_dialects(self.records) if name not in (*own, "builtin")]

        (own, included), warnings = self._cached(cache.key(self.key, "dialects"), survey)
        self._report(warnings)
        return own, included

    def generate(self, name: str, action: str = "gen-op-decls") -> Generated:
        """It leaves the warnings to the caller."""
        file = self.preprocessor.main.name

        def compiled() -> tuple[str, str, str, CodeType]:
            from odsgen.backends import ACTIONS, Options

            text = ACTIONS[action].run(self.records, Options(dialect=name))
            code = compile(text, f"<{PACKAGE}.{name} from {file}>", "exec", dont_inherit=True)
            return str(name), file, text, code

        entry = cache.key(self.key, f"{action} {name}")
        (_, _, text, code), warnings = self._cached(entry, compiled)
        return Generated(entry, name, file, text, code, warnings)

    def module(self, name: str, action: str = "gen-op-decls") -> ModuleType:
        generated = self.generate(name, action)
        self._report(generated.warnings)
        return generated.instantiate()

    def dialect(self, name: str) -> Dialect:
        dialect: Dialect = self.module(name).DIALECT
        return dialect

    def _cached(self, entry: str, make: Callable[[], _Value]) -> tuple[_Value, list[cache.PackedDiagnostic]]:
        """Warnings are kept with what they came with, so that every run shows them."""
        if stored := cache.fetch_value(entry):
            return stored[0], stored[1]
        try:
            with collect() as warnings:
                made = make()
        except Diagnostic:
            self._report(map(cache.pack_diagnostic, warnings))
            raise
        self._warnings += map(cache.pack_diagnostic, warnings)
        cache.store_value(entry, (made, self._warnings))
        return made, self._warnings

    def _report(self, warnings: Iterable[cache.PackedDiagnostic]) -> None:
        for warning in warnings:
            if warning not in self._reported:
                self._reported.append(warning)
                report(cache.unpack_diagnostic(warning))

    def _no_dialect(self) -> Diagnostic:
        return Diagnostic(f"{self.preprocessor.main.name} defines no dialect")
