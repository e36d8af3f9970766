"""The tables from names to classes, filled at each dialect's first use."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Hashable, Iterable
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self

from odsgen.diagnostics import Diagnostic, suggest, warn
from odsgen.ir.ambient import ambient
from odsgen.ir.loading import registry

if TYPE_CHECKING:
    from odsgen.files import StrPath
    from odsgen.ir.loading.dialect import Dialect
    from odsgen.ir.loading.hooks import Skipped
    from odsgen.ir.operation import Operation
    from odsgen.ir.uniqued import Attribute, Type
    from odsgen.search import Search

RUNTIME_VERSION = 2

# The packages whose module NAME has the hooks that come with the dialect NAME, in the order of loading.
HOOK_PACKAGES = ("odsc.dialects", "ods_hooks")
# A global of each module that was generated from the include folders.
FOUND_MARK = "_is_found"


def require_runtime(version: int) -> None:
    """Lets a generated module state the runtime that it needs. Older modules always load."""
    if version > RUNTIME_VERSION:
        raise Diagnostic(
            f"this module needs version {version} of odsgen's runtime, but {RUNTIME_VERSION} is installed; "
            "upgrade odsgen or regenerate the module"
        )


class _Tables:
    """What a context knows under one dialect's name. Later parts replace the classes of earlier ones."""

    def __init__(self, parts: list[Dialect]) -> None:
        self.parts = parts
        self.entities: dict[str, Any] = {name: cls for part in parts for name, cls in part.entities.items()}


class Context:
    """Finds classes by name, and loads each dialect with its hooks at first use. Threads may share one.

    A name that no installed dialect has is looked up in the .td files under `include_dirs`, read with `defines`.
    Without `bundled`, it knows only `builtin` and the dialects that were added to it.
    With `strict`, meeting a missing hook is an error.
    With `keep_value_names`, values are printed under the names that they were read with.
    """

    def __init__(
        self,
        *,
        allow_unregistered: bool = False,
        strict: bool = False,
        bundled: bool = True,
        include_dirs: Iterable[StrPath] = (),
        defines: Iterable[str] = (),
        keep_value_names: bool = False,
    ) -> None:
        self.keep_value_names = keep_value_names
        self.allow_unregistered = allow_unregistered
        self.strict = strict
        self.bundled = bundled
        self.unchecked: dict[str, set[Skipped]] = {}  # the missing hooks that were done without
        self.scope = object()  # in the registry, that of the user's hooks that were given under this context
        self._lock = threading.Lock()
        self._added: dict[str, list[Dialect]] = {}
        self._gap_fillers: dict[str, list[_GapFiller]] = {}
        self._changes = 0
        self._loaded: dict[str, _Tables] = {}
        self._imported: set[str] = set()
        self._bound: set[Dialect] = set()
        self._warned: set[str] = set()
        self.search_in(include_dirs, defines)

    @staticmethod
    def current() -> Context:
        """The context of the enclosing `with`, or else the process's own."""
        return ambient.contexts[-1] if ambient.contexts else _DEFAULT

    def __enter__(self) -> Self:
        ambient.contexts.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        ambient.contexts.pop()

    def search_in(self, include_dirs: Iterable[StrPath], defines: Iterable[str] = ()) -> None:
        """Sets the folders in which unknown names are looked up. Nothing is read until there is one."""
        folders = [include_dirs] if isinstance(include_dirs, str | os.PathLike) else include_dirs
        with self._lock:
            self._include_dirs = [os.path.abspath(folder) for folder in folders]
            self._defines = [defines] if isinstance(defines, str) else list(defines)
            self._search: Search | None = None
            self._found: dict[str, Dialect | None] = {}  # what the search has added to each dialect that was known
            self._changes += 1
            self._loaded.clear()
        if self._include_dirs:
            import odsgen.ir.loading.finder  # noqa: F401  (it registers itself)

    def add_dialect(self, dialect: Dialect) -> None:
        """Makes `dialect` known. Its classes replace earlier ones of the same names."""
        with self._lock:
            earlier = self._added.get(dialect.name, [])
            kept = [each for each in earlier if each is not dialect and not _have_one_source(each, dialect)]
            self._added[dialect.name] = [*kept, dialect]
            self._found.pop(dialect.name, None)
            self._forget(dialect.name)

    def remove_dialect(self, dialect: Dialect) -> None:
        """Undoes `add_dialect`."""
        with self._lock:
            self._added[dialect.name] = [each for each in self._added.get(dialect.name, []) if each is not dialect]
            self._forget(dialect.name)

    def add_gap_filler(self, name: str, load: Callable[[], Dialect]) -> None:
        """Offers classes for whatever else the dialect `name` lacks. `load` runs once, at the dialect's next use."""
        with self._lock:
            self._gap_fillers[name] = [*self._gap_fillers.get(name, []), _GapFiller(load)]
            self._forget(name)

    def recheck(self, name: str) -> None:
        """Makes the next use of a dialect report the hooks that have been named since, and cannot bind."""
        with self._lock:
            self._forget(name)

    def _forget(self, name: str) -> None:
        self._changes += 1
        self._loaded.pop(name, None)

    def load_dialect(self, name: str) -> Dialect | None:
        parts = self._tables(name).parts
        return parts[-1] if parts else None

    def loaded_dialects(self) -> list[str]:
        """The names of the dialects that were added, or have been used so far."""
        used = [name for name, tables in list(self._loaded.items()) if tables.parts]
        return sorted({*used, *(name for name, parts in list(self._added.items()) if parts)})

    def registered_operations(self, dialect: str) -> dict[str, type[Operation]]:
        """A dialect's ops by name, from all its modules and the include folders. It loads the dialect."""
        self._find_missing("", dialect)
        return {name: cls for name, cls in sorted(self._tables(dialect).entities.items()) if name[0] not in "!#"}

    def loaded_parts(self, name: str) -> list[Dialect]:
        """The modules' dialects that make up `name`, the winning one last. It loads nothing."""
        tables = self._loaded.get(name)
        return tables.parts if tables else []

    def op_class(self, name: str) -> type[Operation] | None:
        found: type[Operation] | None = self._tables(name.partition(".")[0]).entities.get(name)
        return found or self._find_missing("", name)

    def type_class(self, name: str) -> type[Type] | None:
        found: type[Type] | None = self._tables(name.partition(".")[0]).entities.get(f"!{name}")
        return found or self._find_missing("!", name)

    def attribute_class(self, name: str) -> type[Attribute] | None:
        found: type[Attribute] | None = self._tables(name.partition(".")[0]).entities.get(f"#{name}")
        return found or self._find_missing("#", name)

    def find_module(self, name: str) -> ModuleType | None:
        """The module of a dialect that only the include folders hold."""
        search = None if self._added.get(name) else self._search_for(name)
        return search.module(name) if search else None

    def advice_for(self, name: str) -> str:
        """What to tell a user whose dialect `name` is unknown."""
        if not self.bundled:
            return "--defs FILE.td loads a dialect's definitions"
        where = "`llvm-config --includedir` prints MLIR's"
        if not self._include_dirs:
            return f"pass -I with the include folder that holds its .td files ({where}), or --defs FILE.td"
        hint = suggest(name, search.dialects()) if (search := self._search_for(name)) else ""
        folders = ", ".join(self._include_dirs)
        return f"no .td file under {folders} gives it{hint or f'; add its include folder with -I ({where})'}"

    def dialects_not_installed(self) -> set[str]:
        """The names of those that were added, and of those under the include folders. It loads none."""
        added = {name for name, parts in [*self._added.items(), *self._gap_fillers.items()] if parts}
        return added | set(self._the_search().dialects() if self._include_dirs and self.bundled else ())

    def hidden_files(self) -> dict[str, str]:
        """For each installed dialect in use that the include folders define too, the main file there."""
        installed = [name for name, tables in list(self._loaded.items()) if tables.parts and not tables.parts[-1].file]
        files = {name: search.dialects().get(name) for name in installed if (search := self._search_for(name))}
        return {name: file for name, file in files.items() if file}

    def _search_for(self, name: str) -> Search | None:
        if not self._include_dirs or name == "builtin" or not self._may_import(name):
            return None
        return self._the_search()

    def _the_search(self) -> Search:
        from odsgen.search import Search  # a run that knows all its names does not pay for it

        with self._lock:
            self._search = self._search or Search(self._include_dirs, self._defines)
            return self._search

    def _find_missing(self, prefix: str, name: str) -> type[Any] | None:
        """Fills what a known dialect lacks from the include folders."""
        dialect = name.partition(".")[0]
        if dialect not in self._found and (search := self._search_for(dialect)):
            parts = self._tables(dialect).parts
            missing = search.missing_from(dialect, parts) if parts else None
            with self._lock:
                if self._found.setdefault(dialect, missing) is missing:
                    self._forget(dialect)
        return self._tables(dialect).entities.get(prefix + name) if self._found.get(dialect) else None

    def class_called(self, dialect: str, class_name: str) -> Any:
        """A dialect's type or attribute by the name of its class, which is all that a *Bytecode.td gives."""

        def look() -> Any:
            entities = self._tables(dialect).entities
            return next((cls for name, cls in entities.items() if name[0] in "!#" and cls.__name__ == class_name), None)

        return look() or self._find_missing("", dialect) or look()

    def bytecode_tables(self, dialect: str) -> ModuleType | None:
        """What `--gen-bytecode` makes of the dialect's *Bytecode.td: an installed module, or else one that is found."""
        if self._may_import(dialect) and (installed := import_if_present(f"ods_dialects.{dialect}_bytecode")):
            return installed
        return search.bytecode_tables(dialect) if (search := self._search_for(dialect)) else None

    def _tables(self, name: str) -> _Tables:
        if tables := self._loaded.get(name):
            return tables
        with self:  # for the dialects that its hook modules import
            return self._load(name)

    def _load(self, name: str) -> _Tables:
        """Other threads get only complete tables. Code that runs while a part loads sees them sooner."""
        changes = self._changes
        module = import_if_present(f"ods_dialects.{name}") if self._may_import(name) else None
        if module is None or is_found(module):
            module = self.find_module(name)
        filled = [filler.dialect() for filler in self._gap_fillers.get(name, ())]
        main = vars(module).get("DIALECT") if module else None
        parts = [self._found.get(name), *filled, main, *self._added.get(name, ())]
        tables = _Tables(list(dict.fromkeys(filter(None, reversed(parts))))[::-1])
        is_complete = all([None not in filled, not _is_being_imported(module), *map(self.load_hooks, tables.parts)])
        if is_complete:
            self._report_unbound(tables)
            if module and main and replacements(main, tables.parts):
                from odsgen.ir.loading.replaced_modules import redirect_hook_modules  # it imports this module

                redirect_hook_modules(module)
            with self._lock:
                if changes == self._changes:
                    self._loaded[name] = tables
        return tables

    def _report_unbound(self, tables: _Tables) -> None:
        for part in tables.parts:
            for cls, record in registry.unbound(part):
                _, _, owner, member = record.target
                if tables.entities[owner] is not cls:  # a later part has replaced it
                    continue
                message = (
                    f"the {record.tier.name.lower()} hook `{part.name}.{cls.__name__}.{member}` is not used: "
                    f"the definition of '{owner}' does not ask for it"
                )
                if self.strict:
                    raise Diagnostic(message, part.file)
                if message not in self._warned:
                    self._warned.add(message)
                    warn(message, part.file)

    def load_hooks(self, dialect: Dialect | None) -> bool:
        """Imports and binds the hooks of `dialect`. False for code that runs while they are being imported."""
        if dialect is None or dialect in self._bound:
            return True
        is_complete = self.import_hooks(dialect.name)
        registry.bind(dialect, self.scopes_of(dialect), is_final=is_complete)
        if is_complete:
            self._bound.add(dialect)
        return is_complete

    def import_hooks(self, name: str) -> bool:
        """Imports the hooks that come with a dialect. False for code that runs while they are being imported."""
        if name not in self._imported and self._may_import(name):
            if any(_is_being_imported(import_if_present(f"{package}.{name}")) for package in HOOK_PACKAGES):
                return False
            self._imported.add(name)
        return True

    def scopes_of(self, dialect: Dialect | None) -> set[Hashable]:
        """The scopes of the registry whose hooks serve `dialect` here."""
        scopes: set[Hashable] = {registry.Tier.STOCK, self.scope}
        if dialect and self._may_import(dialect.name):
            scopes |= {registry.Tier.DIALECT, _DEFAULT.scope}
        return scopes | {dialect.source} if dialect and dialect.source else scopes

    def _may_import(self, name: str) -> bool:
        return name == "builtin" or (self.bundled and name.isidentifier() and not name.startswith("_"))


_DEFAULT = Context()


class _GapFiller:
    def __init__(self, load: Callable[[], Dialect]) -> None:
        self._load = load
        self._lock = threading.RLock()
        self._is_running = False
        self._dialect: Dialect | None = None

    def dialect(self) -> Dialect | None:
        """None for code that runs while it loads."""
        with self._lock:
            if self._dialect is None and not self._is_running:
                self._is_running = True
                try:
                    self._dialect = self._load()
                finally:
                    self._is_running = False
            return self._dialect


def replacements(dialect: Dialect, parts: list[Dialect]) -> list[Dialect]:
    """Those of `parts` that take the place of `dialect`, or of some of its ops."""
    later = parts[parts.index(dialect) + 1 :] if dialect in parts else parts
    return [each for each in later if _have_one_source(each, dialect) or each.operations.keys() & dialect.operations]


def _have_one_source(first: Dialect, second: Dialect) -> bool:
    return first.source is not None and first.source == second.source


def is_found(module: ModuleType) -> bool:
    return FOUND_MARK in vars(module)


def import_if_present(path: str) -> ModuleType | None:
    try:
        __import__(path)  # unlike `import_module`, it survives threads that import each other's modules
    except ModuleNotFoundError as missing:
        if missing.name is not None and f"{path}.".startswith(f"{missing.name}."):
            return None
        raise
    return sys.modules[path]


def _is_being_imported(module: ModuleType | None) -> bool:
    """An import waits for other threads, so a module that it gives unfinished is one that this thread is running."""
    return getattr(module and module.__spec__, "_initializing", False)
