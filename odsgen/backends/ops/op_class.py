"""Puts the class of an op together."""

from __future__ import annotations

from pathlib import Path

from odsgen.backends.interfaces import interface_methods
from odsgen.backends.ops.accessors import accessors, result_names
from odsgen.backends.ops.class_data import class_data
from odsgen.backends.ops.constructor import constructor
from odsgen.backends.ops.context import OpContext
from odsgen.backends.ops.stubs import stubs
from odsgen.backends.rendering import render
from odsgen.backends.syntax.ops import OpSyntax
from odsgen.backends.verifiers import verify_invariants
from odsgen.cpp.scope import DialectScope
from odsgen.diagnostics import warn
from odsgen.formats.syntax import KEYWORD
from odsgen.ods.ops import Op, OpNames
from odsgen.pycode import literals
from odsgen.pycode.functions import Function
from odsgen.tablegen import Record


class OpClass:
    def __init__(self, op: Op, scope: DialectScope, op_names: OpNames) -> None:
        self.op = op
        context = OpContext(op, scope)
        self.class_data = class_data(context, op_names)
        self.td_classes = _td_classes(op.record)
        if self.td_classes:
            self.class_data["TD_CLASSES"] = literals.tuple_of(map(literals.string, self.td_classes))
        self.methods = [constructor(context), *accessors(context), *result_names(op), *_syntax(context)]
        if checks := verify_invariants(op, scope):
            self.methods.append(Function("verify_invariants", ["self", "/"], "None", checks))
        self.methods += stubs(context)
        taken = {method.name for method in self.methods}
        self.methods += [method for method in interface_methods(op, scope) if method.name not in taken]
        self.members = {**self.class_data, **{method.name: method for method in self.methods}}

    def render(self, bases: str, data: dict[str, str], methods: list[Function]) -> str:
        """With the class data and the methods that its `bases` lack."""
        op, record = self.op, self.op.record
        name = "" if record.is_anonymous else f" as {record.name}"
        return render(
            "op",
            op=op,
            bases=bases,
            origin=f"Defined{name} in {Path(record.location.source.name).name}.",
            docstring=literals.docstring(op.summary, op.description),
            data=data,
            methods=methods,
        )


def _td_classes(record: Record) -> list[str]:
    """The classes between `Op` and the op's def, the most general first."""
    return [name for name in record.superclasses if "Op" in record.ancestors[name].ancestors]


def _syntax(context: OpContext) -> list[Function]:
    if (format := context.format) is None:
        return []
    if not KEYWORD.fullmatch(name := context.op.name):
        warn(f"'{name}' is not a bare identifier, so the op has only its generic form", context.op.record.location)
        return []
    return OpSyntax(context, format).methods()
