"""The top level of a module of patterns, which takes its classes from the dialects' modules."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from odsgen.backends import Options
from odsgen.backends.module import DialectModule
from odsgen.cpp.scope import DialectScope
from odsgen.diagnostics import Place
from odsgen.ods.enums import Enum
from odsgen.ods.ops import Op
from odsgen.ods.patterns import Pattern
from odsgen.ods.typedefs import Definition
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function
from odsgen.tablegen import Records

_RUNTIME = {
    "odsgen.ir.rewrite": ("RewritePattern", "Rewriter", "constant_value", "pattern"),
    "odsgen.ir.rewrite.declarative": ("both_orders", "location_of", "satisfies"),
}


class PatternScope(DialectScope):
    """`called` collects the hooks that are asked for, so that a pattern can list those that it needs."""

    def __init__(self, records: Records, options: Options, patterns: Sequence[Pattern]) -> None:
        dialects = list(dict.fromkeys(op.dialect.name for pattern in patterns for op in pattern.ops))
        super().__init__(records, "")
        self.namespace = self._namespaces[dialects[0]] if dialects else ""
        self.called: dict[str, None] = {}
        for module, members in _RUNTIME.items():
            for member in members:
                self.imported(module, self._names.claim(member))
        self._aliases = {
            dialect: self.imported_module(options.module_of(dialect), ("op", "rewriter")) for dialect in dialects
        }
        self._modules = {name: DialectModule(records, Options(name, selects=lambda _: False)) for name in dialects}
        self._own = {
            entity.cpp_name: f"{self._aliases[dialect]}.{module.scope.class_name(entity)}"
            for dialect, module in self._modules.items()
            for entity in _entities(module.scope)
        }

    @property
    def taken_names(self) -> set[str]:
        return self._names.taken

    def claim(self, wanted: str) -> str:
        return self._names.claim(names.local_name(wanted))

    def op_class(self, op: Op) -> str:
        return f"{self._aliases[op.dialect.name]}.{self._modules[op.dialect.name].class_names[op.record]}"

    def string_attribute(self, text: str) -> str:
        return f"{self.runtime('StringAttr')}({literals.string(text)})"

    def hook(self, stub: Function, reason: str, place: Place | None, key: Hashable = None) -> str:
        name = super().hook(stub, reason, place, key)
        self.called[name] = None
        return name


def _entities(scope: DialectScope) -> list[Definition | Enum]:
    return [*scope.definitions, *scope.enums]
