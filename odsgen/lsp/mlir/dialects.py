"""The dialects that an .mlir file sees: those of the open .td files, as with `--defs`, and then the usual ones."""

from __future__ import annotations

import os
import re
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

from odsgen.diagnostics import Diagnostic, Source
from odsgen.files import defs_dir
from odsgen.ir import Attribute, Context, Operation, Type
from odsgen.lsp import unsaved
from odsgen.lsp.messages import Definitions, Document, Version
from odsgen.lsp.mlir.open_dialect import OpenDialect, installed_dialects, sound_records, units_of
from odsgen.lsp.settings import Settings, nearness
from odsgen.lsp.td.checks import serving_definitions
from odsgen.lsp.td.evaluation import Unit, evaluated
from odsgen.search import Search
from odsgen.tablegen import Record

_Class = TypeVar("_Class")

_QUALIFIER = re.compile(r"(?<![\w.$%@^])(\w+)[.<]")
_WORD = re.compile(r"[A-Za-z_][\w$.]*")


class Dialects(Context):
    """`definitions` are those of the open .td files, the one that should win last."""

    def __init__(self, settings: Settings, definitions: tuple[tuple[str, Definitions], ...]) -> None:
        versions: dict[str, list[Version]] = {}
        for _, each in definitions:
            settings = settings.joined(each.version.settings)
            for name in set(each.dialects) - {"builtin"}:  # its types and attributes are the runtime's own
                versions.setdefault(name, []).append(each.version)
        super().__init__(include_dirs=settings.include_dirs, defines=settings.defines)
        self._texts = tuple((path, dict(each.version.texts)[path]) for path, each in definitions)
        self._folders = Search(settings.include_dirs, settings.defines)
        self._words: set[str] = set()
        self.opened = {name: OpenDialect(name, each, self._folders, self._texts) for name, each in versions.items()}

    @contextmanager
    def reading(self, text: str) -> Iterator[None]:
        """All work on a text goes inside."""
        self._words = set(_WORD.findall(text)) if self.opened else set()
        with self, unsaved.reading(self._texts):
            for name in sorted(dialects_named_in(text) & self.opened.keys()):
                self.opened[name].install(self._words)
            yield

    def op_class(self, name: str) -> type[Operation] | None:
        return self._class("", name, super().op_class)

    def type_class(self, name: str) -> type[Type] | None:
        return self._class("!", name, super().type_class)

    def attribute_class(self, name: str) -> type[Attribute] | None:
        return self._class("#", name, super().attribute_class)

    def _class(self, sigil: str, name: str, look_up: Callable[[str], _Class | None]) -> _Class | None:
        dialect = self.opened.get(name.partition(".")[0])
        # While the dialect's hooks are being imported, it has no loaded parts.
        if dialect and sigil + name not in self.classes(dialect.name) and self.loaded_parts(dialect.name):
            dialect.supply(sigil + name, self._words)
            if sigil + name not in self.classes(dialect.name) and dialect.other_units is not None:
                return None
        return look_up(name)

    def classes(self, dialect: str) -> ChainMap[str, Any]:
        """Those that a dialect has so far, by `a.op`, `!a.type` or `#a.attribute`."""
        with suppress(Diagnostic):  # the parser reports it
            if dialect in self.opened:
                self.opened[dialect].install(self._words)
            self.load_dialect(dialect)
        return ChainMap(*(part.entities for part in reversed(self.loaded_parts(dialect))))

    def summaries(self, dialect: str) -> dict[str, str]:
        """Of all its ops, types and attributes."""
        with suppress(Diagnostic):
            self.op_class(f"{dialect}.")  # an unknown name brings what only the include folders have
        summaries = {name: (cls.__doc__ or "").partition("\n")[0] for name, cls in self.classes(dialect).items()}
        if opened := self.opened.get(dialect):
            for unit in (*(opened.other_units or ()), *opened.units):
                summaries |= {name: record.get("summary", "") for name, record in sound_records(unit).items()}
        return summaries

    def names(self) -> dict[str, str]:
        """Each dialect that could be used, and where it would come from."""
        found = self._folders.dialects() if self._folders.folders else {}
        return (
            {name: os.path.basename(file) for name, file in found.items()}
            | dict.fromkeys(installed_dialects(), "installed")
            | {name: os.path.basename(each.versions[-1].root) for name, each in self.opened.items()}
        )

    def record(self, name: str) -> Record | None:
        """The definition of `a.op`, `!a.type` or `#a.attribute`."""
        dialect, _, mnemonic = name.lstrip("!#").partition(".")
        return next(filter(None, (sound_records(unit).get(name) for unit in self._units(dialect, mnemonic))), None)

    def _units(self, dialect: str, mnemonic: str) -> Iterator[Unit]:
        """In the order in which they would serve."""
        if dialect in self.opened:
            yield from reversed(self.opened[dialect].units)
        if dialect in installed_dialects():
            yield from units_of(dialect, Search([defs_dir()]), self._texts, f'"{mnemonic}"')
        yield from units_of(dialect, self._folders, self._texts, f'"{mnemonic}"')
        yield from (evaluated(version) for each in self.opened.values() for version in each.versions)  # by an include


def dialects_named_in(text: str) -> set[str]:
    return set(_QUALIFIER.findall(text))


def dialects_of(document: Document) -> Dialects:
    """A .td file of another project, which has its own odsgen.toml, does not count."""
    path = document.source.name
    settings = document.settings
    texts, definitions = dict(document.texts), dict(document.definitions)
    for other in document.unchecked:
        definitions[other] = serving_definitions(document._replace(source=Source(other, texts[other])))
    serving = [
        (other, each)
        for other, each in definitions.items()
        if not settings.project or each.version.settings.project in (None, settings.project)
    ]
    return _dialects(settings, tuple(sorted(serving, key=lambda item: (nearness(path, item[0]), item[0]))))


_dialects = cache(Dialects)
