"""A dialect with an open .td file. It changes at each keystroke, so only the ops that are used are generated."""

from __future__ import annotations

import os
import pkgutil
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import cache, cached_property, partial
from importlib import import_module
from importlib.util import find_spec

from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic, Source, collect, unsaved_texts
from odsgen.installation import PACKAGE, install_module, keep_only_missing, new_module
from odsgen.ir import Context, Dialect
from odsgen.lsp.messages import Texts, Version
from odsgen.lsp.settings import Settings, is_under
from odsgen.lsp.td.evaluation import Unit, evaluated
from odsgen.lsp.td.generation import generated
from odsgen.ods.dialects import members_of, read_dialects
from odsgen.ods.ops import op_name
from odsgen.ods.typedefs import Definition
from odsgen.search import Search
from odsgen.tablegen import Record, Records


class OpenDialect:
    """`versions` are those of its open files, the one that should win last. Use it inside its context."""

    def __init__(self, name: str, versions: list[Version], search: Search, texts: Texts) -> None:
        self.name = name
        self.versions = versions
        self._search, self._texts = search, texts
        self._is_installed = False

    @cached_property
    def units(self) -> list[Unit]:
        """Less those that another includes."""
        units = {version.root: evaluated(version) for version in self.versions}
        included = {path for root, unit in units.items() for path in unit.sources if path != root}
        return [unit for root, unit in units.items() if root not in included and self.name in generated(unit).code]

    @cached_property
    def other_units(self) -> list[Unit] | None:
        """Its files in the include folders. None where the context's own search does as well, from its cache."""
        if not unsaved_texts or self.name in installed_dialects():
            return None
        units = list(units_of(self.name, self._search, self._texts))
        return None if any(unit.errors for unit in units) else units

    def install(self, words: Set[str]) -> None:
        """As `--defs` does."""
        if self._is_installed:
            return
        self._is_installed = True
        for unit in self.units:
            generation, defined = generated(unit), self._ops_of(unit)
            wanted = defined if _has_hook_module(self.name) else _named(defined, words)
            is_ready = wanted <= generation.ops
            code = generation.code[self.name] if is_ready else _code(unit, self.name, wanted | generation.ops)
            install_module(new_module(self.name, code), unit.version.root)
            self._offer_included_dialects(unit)

    def supply(self, name: str, words: Set[str]) -> None:
        """Generates `a.op`, `!a.type` or `#a.attribute` if a file defines it, with the ops that `words` name."""
        unit = next((each for each in self._all_units() if name in sound_records(each)), None)
        if unit:
            context = Context.current()
            context.load_dialect(self.name)
            whole = new_module(self.name, _code(unit, self.name, {name, *_named(self._ops_of(unit), words)})).DIALECT
            context.add_dialect(keep_only_missing(whole, context.loaded_parts(self.name)))

    def _all_units(self) -> Iterator[Unit]:
        yield from reversed(self.units)
        yield from self.other_units or ()

    def _ops_of(self, unit: Unit) -> set[str]:
        return {name for name in sound_records(unit) if name.startswith(f"{self.name}.")}

    def _offer_included_dialects(self, unit: Unit) -> None:
        for name, dialect in read_dialects(generated(unit).sound).items():
            is_searched = is_under(os.path.realpath(dialect.record.location.source.name), self._search.folders)
            if name not in generated(unit).code and not is_searched and name not in installed_dialects():
                Context.current().add_gap_filler(name, partial(_included_dialect, unit, name))


@cache
def installed_dialects() -> list[str]:
    modules = [each.name for each in pkgutil.iter_modules(import_module(PACKAGE).__path__)]
    return [name for name in modules if name.rpartition("_")[0] not in modules]  # not NAME_patterns


def units_of(dialect: str, search: Search, texts: Texts, word: str = "") -> Iterator[Unit]:
    """The files that add to a dialect, those that have `word` first. A file that only lists several stands for them."""
    index = search.index
    roots: dict[str, None] = {}
    files = [file for declaration in index.declarations.get(dialect, ())[:1] for file in index.members[declaration]]
    for file in sorted(files, key=lambda file: bool(word) and word not in Source.read(file).text):
        includer = index.nearest_includer(file)
        is_listed = not index.graph.outlines[includer].definitions
        if not index.graph.hider(file):
            roots[includer if file in index.fragments or is_listed else file] = None
    outermost = index.graph.outermost(roots)
    settings = Settings(tuple(search.folders), tuple(search.defines))
    return (evaluated(Version(root, settings, texts)) for root in roots if root in outermost)


@cache
def sound_records(unit: Unit) -> dict[str, Record]:
    """By `a.op`, `!a.type` or `#a.attribute`."""
    by_name = {}
    for record in members_of(_sound(unit)):
        with suppress(Diagnostic):
            by_name[op_name(record) if record.is_a("Op") else Definition(record).prefixed_name] = record
    return by_name


def _sound(unit: Unit) -> Records:
    return generated(unit).sound if unit.version.root in dict(unit.version.texts) else unit.records


def _named(ops: Set[str], words: Set[str]) -> set[str]:
    return {name for name in ops if name in words or name.partition(".")[2] in words}


def _has_hook_module(dialect: str) -> bool:
    """One that may import any class of the dialect."""
    hooks = find_spec("ods_hooks")
    modules = pkgutil.iter_modules(hooks.submodule_search_locations or []) if hooks else ()
    return dialect in installed_dialects() or any(module.name == dialect for module in modules)


def _code(unit: Unit, dialect: str, ops: Set[str] | None = None) -> str:
    with collect():  # a .td file shows its own warnings
        return ACTIONS["gen-op-decls"].run(_sound(unit), Options(dialect, lambda name: ops is None or name in ops))


def _included_dialect(unit: Unit, name: str) -> Dialect:
    dialect: Dialect = new_module(name, _code(unit, name)).DIALECT
    return dialect
