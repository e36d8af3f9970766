"""--gen-op-defs and its like: a module of hooks, for the user to keep and change."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from odsgen.backends import Options
from odsgen.backends.module import DialectModule
from odsgen.backends.rendering import render_module
from odsgen.backends.typedefs import DefinitionClass
from odsgen.diagnostics import Diagnostic
from odsgen.pycode import layout, names
from odsgen.pycode.functions import Function
from odsgen.pycode.scope import renamed
from odsgen.tablegen import Records

_MATERIALIZER = Function("materialize_constant", ["value: Attribute", "type: Type", "/"], "Operation | None")


def op_defs(records: Records, options: Options) -> str:
    module = DialectModule(records, options)
    module.entity_classes()  # they come first in the dialect's module, so they name the hooks that ops share
    return _class_defs(module, options, {each.op.class_name: each.methods for each in module.op_classes()}, "op")


def definition_defs(records: Records, options: Options, *, is_type: bool) -> str:
    module = DialectModule(records, options)
    classes = [DefinitionClass(definition, module.scope) for definition in module.scope.definitions]
    methods = {each.name: each.methods for each in classes if each.definition.is_type == is_type}
    return _class_defs(module, options, methods, "type" if is_type else "attribute")


def _class_defs(module: DialectModule, options: Options, classes: dict[str, list[Function]], receiver: str) -> str:
    written: list[str] = []
    outlines: list[str] = []
    for owner, methods in classes.items():
        for method in methods:
            if method.is_hook:
                outlines.append(_as_hook(method, owner, receiver).render())
            elif method.name in ("parse", "print"):
                written.append(renamed(_as_hook(method, owner, receiver).render(), {"self": receiver, "cls": owner}))
    return _render(module, options, "Parsers and printers", written, outlines)


def dialect_defs(records: Records, options: Options) -> str:
    module = DialectModule(records, options)
    outlines = ["DIALECT.allows_inlining = True"]
    if module.dialect and module.dialect.record.get("hasConstantMaterializer", 0):
        outlines.append(replace(_MATERIALIZER, body=["..."], decorators=["DIALECT.constant_materializer"]).render())
    return _render(module, options, "Hooks", ["Context.current().add_dialect(DIALECT)"], outlines)


def _as_hook(method: Function, owner: str, receiver: str) -> Function:
    first, *parameters = [parameter for parameter in method.parameters if parameter != "/"]
    parameters = [f"{receiver}: {owner}", *parameters] if first == "self" else parameters
    return Function(
        f"{method.name}_{names.snake_case(owner)}",
        [*parameters, "/"] if parameters else [],
        renamed(method.returns, {"Self": owner}),
        method.body or ["..."],
        [f"implements({owner}.{method.name})"],
    )


def _render(module: DialectModule, options: Options, what: str, written: list[str], outlines: list[str]) -> str:
    """`outlines` are hooks that only the user can write, so they are commented out."""
    scope = module.scope
    if module.dialect is None:
        raise Diagnostic(f"{module.records.main.name} defines no dialect")
    code = "\n".join(written)
    alias = scope.imported_module(options.module_of(module.name), avoid=scope.reached_from(code))
    theirs = {name: f"{alias}.{name}" for name in (*scope.classes, *(hook.name for hook in scope.hooks), "DIALECT")}
    helpers = scope.helpers_for(f"{alias} {code}" if written else "")
    written = [renamed(definition, theirs) for definition in (*helpers, *written)]
    comments = ["\n".join(f"# {line}" for line in layout.wrap(renamed(code, theirs)).split("\n")) for code in outlines]
    notice = (
        f"Written by odsgen from {Path(module.records.main.name).name}. This file is yours: odsgen never updates it."
    )
    doc = [f"{what} of the {module.name} dialect. Load them with --load."]
    return render_module(scope, notice, doc, written + comments)
