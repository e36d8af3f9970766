"""Finds dialects in the .td files under the include folders, and generates them. It runs no code that it finds."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Iterable, Sequence
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING

from odsgen import cache
from odsgen.definition_files import DefinitionFiles, Generated
from odsgen.diagnostics import Source, report
from odsgen.files import StrPath
from odsgen.installation import keep_only_missing, mark_found, merge_modules, publish_found
from odsgen.ir import Dialect
from odsgen.progress import step
from odsgen.search.listing import stamps, td_files

if TYPE_CHECKING:
    from odsgen.search.index import DialectIndex

_ENCODED_DIALECT = re.compile(r'Dialect(?:Attributes|Types)\s*<\s*"(\w+)"')
_lock = threading.RLock()
_modules: dict[tuple[str, ...], ModuleType] = {}  # by cache entries, so that contexts agree on a dialect's classes


class Search:
    """The dialects under some folders, as they are when it is first asked."""

    def __init__(self, include_dirs: Iterable[StrPath], defines: Iterable[str] = ()) -> None:
        self.folders = list(dict.fromkeys(map(os.path.abspath, include_dirs)))
        self.defines = sorted(defines)
        self._found: dict[str, ModuleType | None] = {}
        self._warned: set[str] = set()

    @cached_property
    def index(self) -> DialectIndex:
        """A run that finds all that it needs in the cache does without."""
        from odsgen.search.index import DialectIndex

        with step("indexing the .td files"):
            return DialectIndex(self.folders, self.defines)

    def dialects(self) -> dict[str, str]:
        """Each name, with the file that has most of the dialect."""
        with _lock:
            return self._state[1]

    def module(self, name: str) -> ModuleType | None:
        """The whole of a dialect. It becomes `ods_dialects.NAME`, which is how its hook modules find it."""
        with _lock:
            if name not in self._found:
                generated = self.generated(name)
                entries = tuple(each.entry for each in generated)
                if generated and entries not in _modules:
                    _modules[entries] = _instantiate(generated)
                self._found[name] = _modules.get(entries)
                if generated:
                    publish_found(name, _modules[entries])
            return self._found[name]

    def missing_from(self, name: str, parts: Sequence[Dialect]) -> Dialect | None:
        """The ops, types and attributes of a dialect that `parts` lack."""
        with _lock:
            if (whole := self._found.get(name)) and whole.DIALECT in parts:
                return None
            generated = self.generated(name)
            return keep_only_missing(_instantiate(generated).DIALECT, parts) if generated else None

    def bytecode_tables(self, name: str) -> ModuleType | None:
        """From the first *Bytecode.td that lists encodings for the dialect."""
        from odsgen.ods.encodings import dialect_key

        for path in (each for folder in self.folders for each in td_files(folder)):
            listed = _ENCODED_DIALECT.findall(Source.read(path).text) if path.endswith("Bytecode.td") else ()
            if dialect_key(name) in map(dialect_key, listed):
                return DefinitionFiles([path], self.folders, self.defines).module(name, "gen-bytecode")
        return None

    @cached_property
    def _state(self) -> tuple[str, dict[str, str]]:
        """A key that changes with any file, and what `dialects` gives."""
        files = stamps(path for folder in self.folders for path in td_files(folder))
        entry = cache.key(cache.own_code(), repr((self.folders, self.defines, files)))
        names, unlisted = cache.fetch_value(entry) or (None, {})
        if names is None or stamps(unlisted) != unlisted:
            names = {name: self.index.main_file(name) for name in sorted(self.index.declarations.keys() - {"builtin"})}
            unlisted = self.index.graph.unlisted
            cache.store_value(entry, (names, unlisted))
        return cache.key(entry, repr(unlisted)), names

    def generated(self, name: str) -> list[Generated]:
        """The code of a dialect's modules: as a rule one, and none if no file gives it."""
        key, names = self._state
        if name not in names:
            return []
        entry = cache.key(key, name)
        entries, warnings = cache.fetch_value(entry) or ([], None)
        generated = list(filter(None, map(Generated.fetch, entries)))
        if warnings is None or len(generated) < len(entries):
            generated, warnings = self._generate(name)
            cache.store_value(entry, ([each.entry for each in generated], warnings))
        for warning in map(cache.unpack_diagnostic, [*warnings, *(w for each in generated for w in each.warnings)]):
            if (summary := f"{warning.location} {warning.message}") not in self._warned:
                self._warned.add(summary)
                report(warning)
        return generated

    def _generate(self, name: str) -> tuple[list[Generated], list[cache.PackedDiagnostic]]:
        from odsgen.search.assembly import Assembler

        def generate(roots: Sequence[str]) -> Generated:
            return DefinitionFiles(roots, self.folders, self.defines).generate(name)

        if name not in self.index.declarations:  # it was removed just now
            return [], []
        with step(f"generating {name}"):
            generated, warnings = Assembler(self.index, name, generate).run()
        return generated, list(map(cache.pack_diagnostic, warnings))


def _instantiate(generated: Sequence[Generated]) -> ModuleType:
    modules = [mark_found(each.instantiate()) for each in generated]
    if len(modules) > 1:
        merge_modules(modules)
    modules[-1].DIALECT.file = generated[-1].file
    return modules[-1]
