"""The top level of a module of patterns, which takes its classes from the dialects' modules."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from odsgen.backends import Options
from odsgen.backends.module import DialectModule
from odsgen.backends.ops.context import OpContext
from odsgen.cpp.scope import DialectScope
from odsgen.diagnostics import SourceLocation
from odsgen.ods.ops import Op
from odsgen.ods.patterns import Pattern
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function
from odsgen.tablegen import Records

_RUNTIME = {
    "odsgen.ir.rewrite": ("RewritePattern", "Rewriter", "constant_value", "pattern"),
    "odsgen.ir.rewrite.declarative": ("both_orders", "is_available", "location_of", "satisfies"),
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
        self.class_names = {
            cpp_name: f"{self._aliases[dialect]}.{name}"
            for dialect, module in self._modules.items()
            for cpp_name, name in module.scope.class_names.items()
        }

    @property
    def taken_names(self) -> set[str]:
        return self._names.taken

    def claim(self, wanted: str) -> str:
        return self._names.claim(names.local_name(wanted))

    def op_class(self, op: Op) -> str:
        return f"{self._aliases[op.dialect.name]}.{self._modules[op.dialect.name].class_names[op.record]}"

    def op_context(self, op: Op) -> OpContext:
        """What the class of `op` was generated from."""
        return self.memo(("context", op), lambda: OpContext(op, self._modules[op.dialect.name].scope))

    def inference_hooks(self, op: Op) -> list[str]:
        """The hooks that the constructor of `op` calls to find its result types."""
        context = self.op_context(op)
        if not context.hooks_behind(context.inferred_results.values()):
            return []
        # A hook's name may depend on the other ops of its module.
        module = DialectModule(self.records, Options(op.dialect.name))
        module.classes()
        hooks = OpContext(op, module.scope).hooks_behind(context.inferred_results.values())
        return [f"{self._aliases[op.dialect.name]}.{hook}" for hook in hooks]

    def string_attribute(self, text: str) -> str:
        return f"{self.runtime('StringAttr')}({literals.string(text)})"

    def hook(self, stub: Function, reason: str, location: SourceLocation | None, key: Hashable = None) -> str:
        name = super().hook(stub, reason, location, key)
        self.called[name] = None
        declared = self._stub(name)
        declared.parameters = list(map(_widened, declared.parameters, stub.parameters))
        return name

    def result_type(self, hook: str) -> str:
        return self._stub(hook).returns

    def forget_result_type(self, hook: str) -> None:
        """For a hook whose result was guessed from its name, where its use shows the guess to be wrong."""
        self._stub(hook).returns = "Any"


def _widened(declared: str, other: str) -> str:
    """One C++ template may be called with an integer here and a float there."""
    is_widened = declared.endswith(": int") and other.endswith(": float")
    return f"{declared.removesuffix('int')}float" if is_widened else declared
