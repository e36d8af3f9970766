"""--gen-op-defs and its like: a module of hooks, for the user to keep and change."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from odsgen.backends import Options
from odsgen.backends.module import DialectModule
from odsgen.backends.rendering import render, render_module
from odsgen.diagnostics import Diagnostic
from odsgen.pycode import names
from odsgen.pycode.functions import Function
from odsgen.pycode.scope import renamed
from odsgen.tablegen import Records


class _Hook(NamedTuple):
    target: str
    name: str
    parameters: list[str]
    returns: str
    body: list[str]


def class_hooks(records: Records, options: Options, receiver: str) -> str:
    """The parser, the printer and the stubs of each `op`, `type` or `attribute`."""
    module = DialectModule(records, options if receiver == "op" else options._replace(selects=lambda _: False))
    definitions, ops = module.classes()
    classes = {
        "op": {each.op.class_name: each.methods for each in ops},
        "type": {each.name: each.methods for each in definitions if each.definition.is_type},
        "attribute": {each.name: each.methods for each in definitions if not each.definition.is_type},
    }
    methods = [(owner, method) for owner, own in classes[receiver].items() for method in own]
    written = [(owner, method) for owner, method in methods if method.name in ("parse", "print") and method.body]
    file = _HookFile(module, options, [receiver, *(line for _, method in written for line in method.body)])
    code = render(
        "hook_file",
        written=[file.hook(owner, method, receiver) for owner, method in written],
        outlines=[file.hook(owner, method, receiver) for owner, method in methods if method.is_hook],
    )
    return file.render("Parsers and printers", code)


def dialect_hooks(records: Records, options: Options) -> str:
    file = _HookFile(DialectModule(records, options), options, [])
    has_materializer = file.dialect.record.get("hasConstantMaterializer", 0)
    code = render("dialect_hook_file", module=file.alias, has_constant_materializer=has_materializer)
    return file.render("Hooks", code)


class _HookFile:
    """It imports the dialect's module, under a name that none of its `statements` uses."""

    def __init__(self, module: DialectModule, options: Options, statements: list[str]) -> None:
        if module.dialect is None:
            raise Diagnostic(f"{module.records.main.name} defines no dialect")
        self.dialect, self.scope = module.dialect, module.scope
        self.source = Path(module.records.main.name).name
        used = self.scope.reached_from("\n".join(statements))
        self.alias = self.scope.imported_module(options.module_of(module.name), avoid=used | {"parser", "printer"})
        members = (*self.scope.classes, *(hook.name for hook in self.scope.hooks))
        self.qualified = {name: f"{self.alias}.{name}" for name in members}

    def hook(self, owner: str, method: Function, receiver: str) -> _Hook:
        """A method of the class `owner`, as a function that takes no `cls` and calls `self` the `receiver`."""
        cls = self.qualified[owner]
        spellings = self.qualified | {"self": receiver, "cls": cls, "Self": cls}
        first, *rest = [parameter for parameter in method.parameters if parameter != "/"]
        parameters = [f"self: {owner}", *rest] if first == "self" else rest
        return _Hook(
            f"{cls}.{method.name}",
            f"{method.name}_{names.snake_case(owner)}",
            [*(renamed(parameter, spellings) for parameter in parameters), "/"] if parameters else [],
            renamed(method.returns, spellings),
            [renamed(line, spellings) for line in method.body],
        )

    def render(self, what: str, code: str) -> str:
        notice = f"Written by odsgen from {self.source}. This file is yours: odsgen never updates it."
        doc = [f"{what} of the {self.dialect.name} dialect. Load them with --load."]
        helpers = [renamed(helper, self.qualified) for helper in self.scope.helpers_for(code)]
        return render_module(self.scope, notice, doc, [*helpers, code])
