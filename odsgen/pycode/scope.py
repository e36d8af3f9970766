"""The top level of one generated module: its names, imports, helpers and hooks."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from odsgen import ir
from odsgen.diagnostics import SourceLocation
from odsgen.pycode.functions import Function, indented
from odsgen.pycode.layout import STRING
from odsgen.pycode.literals import string
from odsgen.pycode.names import RUNTIME_MODULES, Namer, identifier

# Names that code may use without asking, beside the classes of odsgen.ir: the module that each comes from.
_AMBIENT = {
    "enum": "",
    **dict.fromkeys(("Callable", "Iterable", "Mapping", "Sequence"), "collections.abc"),
    **dict.fromkeys(("Any", "ClassVar", "Self", "TYPE_CHECKING", "cast"), "typing"),
    "ir": "odsgen",
    **dict.fromkeys(("as_value", "hook", "implements", "require_runtime", *RUNTIME_MODULES), "odsgen.ir"),
}
# Skips text, comments, and names that are being defined or are members of something else.
_NAME_USE = re.compile(
    rf'"""(?>(?:[^"\\]+|\\.|"(?!""))*)"""|(?<!\bf){STRING}|#[^\n]*|def \w+|\.\w+|\w++=(?!=)|^ *+\w++ = |(\w+)',
    re.DOTALL | re.MULTILINE,
)
_MAX_NAME = 64  # some names are made from a summary


class Need(NamedTuple):
    """Something that a .td leaves to C++: one line of `--report`."""

    hook: str
    reason: str
    location: SourceLocation | None


class Scope:
    """Everything that the code for one module shares. `classes` are the names that the module defines."""

    def __init__(self, dialect: str, classes: Iterable[str] = ()) -> None:
        self.dialect = dialect
        self.classes = frozenset(classes)
        self._helpers: dict[str, str] = {}
        self.hooks: list[Function] = []
        self.needs: list[Need] = []
        self.waived_lints: set[str] = set()  # ruff's rules that would misjudge this module
        self._names = Namer([*self.classes, *_AMBIENT])
        self._defined: dict[Hashable, str] = {}
        self._homes = {name: "odsgen.ir" for name in ir.__all__ if name[0].isupper()} | _AMBIENT
        self._aliased: dict[str, str] = {}
        self._for_annotations: set[str] = set()

    def runtime(self, name: str) -> str:
        """How to write `name` of odsgen.ir here: qualified if the module's own classes or a local may hide it."""
        if name in self.classes or re.fullmatch(r"index|verify|b?[if]\d+", name):
            return f"ir.{name}"
        return self.imported("odsgen.ir", name)

    def imported(self, module: str, name: str, alias: str = "", *, for_annotations: bool = False) -> str:
        """Makes `name` available, as `from module import name` or, with no module, `import name`."""
        alias = alias or name
        self._homes[alias] = module
        self._aliased[alias] = name
        if for_annotations:
            self._for_annotations.add(alias)
        return alias

    def imported_module(self, path: str, avoid: Collection[str] = ()) -> str:
        """The name of a module, which is none of `avoid`."""
        package, _, name = path.rpartition(".")
        if all(identifier(part) == part for part in path.split(".")) and name not in {*self._names.taken, *avoid}:
            return self.imported(package, self._names.claim(name))
        # Python has no `import` statement for a name such as `async`.
        call = f"{self.imported('importlib', 'import_module')}({string(path)})"
        wanted = f"{identifier(name).rstrip('_')}_dialect"
        return self.helper(("module", path), wanted, lambda name: f"{name}: Any = {call}")

    def helper(self, key: Hashable, wanted: str, define: Callable[[str], str]) -> str:
        """The name of the module-level definition for `key`. The first time, `define(name)` gives its source."""
        if key not in self._defined:
            name = self._defined[key] = self._names.claim(wanted[:_MAX_NAME])
            source = define(name)  # which may define the helpers that it needs, and those must come first
            self._helpers[name] = source
        return self._defined[key]

    def reached_from(self, code: str) -> set[str]:
        """The names that `code` uses, directly or through helpers."""
        reached: set[str] = set()
        pending = [code]
        while pending:
            new = used_names(pending.pop()) - reached
            reached |= new
            pending += [self._helpers[name] for name in new if name in self._helpers]
        return reached

    def helpers_for(self, code: str) -> list[str]:
        """The source of each helper that `code` needs, after those that it needs itself."""
        reached = self.reached_from(code)
        return [source for name, source in self._helpers.items() if name in reached]

    def hook(self, stub: Function, reason: str, location: SourceLocation | None, key: Hashable = None) -> str:
        """The name of a module-level stub, declared once for each `key` (by default, its name)."""
        key = ("hook", key or stub.name)
        if key not in self._defined:
            name = self._defined[key] = self._names.claim(stub.name[:_MAX_NAME])
            aliases = [self._names.claim(each[:_MAX_NAME]) for each in stub.aliases]
            self.hooks.append(replace(stub, name=name, aliases=aliases))
            self.need(name, reason, location)
        return self._defined[key]

    def need(self, hook: str, reason: str, location: SourceLocation | None) -> None:
        """Records a hook, such as `AddOp.fold`, for `--report`."""
        self.needs.append(Need(hook, reason, location))

    def imports(self, code: str) -> list[list[str]]:
        """The import statements for the names that `code` uses, in isort's sections and order.

        The text decides, not the calls to `imported`: some code is built and then dropped.
        """
        used = (used_names(code) & self._homes.keys()) - self.classes
        deferred = self._statements(used & self._for_annotations)
        statements = self._statements(used - self._for_annotations | ({"TYPE_CHECKING"} if deferred else set()))
        standard = [line for line in statements if line.split()[1].partition(".")[0] in sys.stdlib_module_names]
        sections = [standard, [line for line in statements if line not in standard]]
        if deferred:
            sections.append(["if TYPE_CHECKING:", *indented(deferred)])
        return [section for section in sections if section]

    def _statements(self, names: set[str]) -> list[str]:
        by_module = defaultdict(list)
        for name in sorted(names, key=_isort_key):
            original = self._aliased.get(name, name)
            by_module[self._homes[name]].append(name if original == name else f"{original} as {name}")
        plain = [f"import {name}" for name in by_module.pop("", [])]
        return plain + [f"from {module} import {', '.join(names)}" for module, names in sorted(by_module.items())]


def used_names(code: str) -> set[str]:
    return set(_NAME_USE.findall(code))


def renamed(code: str, names: Mapping[str, str]) -> str:
    """`code` with each use of one of `names` replaced."""
    return _NAME_USE.sub(lambda found: names.get(found[1], found[0]), code)


def _isort_key(name: str) -> tuple[bool, bool, list[str]]:
    """Constants, then classes, then the rest; and `i8` before `i16`."""
    is_constant = name.isupper() and len(name) > 1
    parts = [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]
    return not is_constant, not name[0].isupper(), parts
