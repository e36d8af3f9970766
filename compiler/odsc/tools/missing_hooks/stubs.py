"""Writes a file with a typed function to fill in for each missing hook."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from odsc.tools.missing_hooks.families import Family, find_stub, is_open
from odsc.tools.missing_hooks.ranking import Rank
from odsgen.backends.rendering import render_module
from odsgen.diagnostics import Diagnostic, SourceLocation, counted, report
from odsgen.files import write_atomically
from odsgen.installation import PACKAGE
from odsgen.ir.loading.sites import Site, entity_name
from odsgen.progress import print_message
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function
from odsgen.pycode.scope import Scope, renamed, used_names

_NOTICE = "Written by ods-opt --missing-hooks. This file is yours: odsgen never updates it."
_DOC = [
    "Hooks to fill in, the most needed first. Load them with --load.",
    "A function that only raises NotImplementedError is not used, and its hook stays missing.",
    "A parser reads what follows the op's name, and returns `create(operands, result_types, attributes, regions=...)` "
    "of its class. A printer starts with a space. `odsgen --gen-op-defs FILE.td` shows those of ops with a format.",
]
_RECEIVERS = {"!": ("type", "Type"), "#": ("attribute", "Attribute")}  # by the prefix of the name


def write_stubs(ranks: Sequence[Rank], output: str) -> None:
    file = _StubFile()
    for entry in ranks:
        if stub := find_stub(entry.hook):
            file.add(stub, entry)
        else:
            report(Diagnostic(f"no stub is written for `{entry.hook}`, which no module declares", severity="note"))
    definitions = file.scope.helpers_for(" ".join(file.functions))
    write_atomically(output, render_module(file.scope, _NOTICE, _DOC, definitions))
    print_message(f"Wrote {counted(len(file.functions), 'stub')} to {output}")


class _StubFile:
    def __init__(self) -> None:
        self.scope = Scope("")
        self.functions: set[str] = set()
        self._modules: dict[str, str] = {}
        for name in ("RewritePattern", "Rewriter"):
            self.scope.imported("odsgen.ir.rewrite", name)

    def add(self, stub: Site, entry: Rank) -> None:
        """A parser comes with its printer."""
        self._define(stub, self._function(stub, entry.family, list(_notes(entry))))
        if stub.name.startswith("parse"):
            printer = find_stub(str(stub).removesuffix(stub.name) + stub.name.replace("parse", "print", 1))
            if printer and is_open(printer):
                self._define(printer, self._function(printer, entry.family, []))

    def _define(self, site: Site, function: Function) -> None:
        self.functions.add(self.scope.helper(site, function.name, lambda name: replace(function, name=name).render()))

    def _function(self, site: Site, family: Family | None, notes: list[str]) -> Function:
        is_named = family is not None or not _is_importable(site)
        receiver, root = _RECEIVERS.get(entity_name(site.owner)[:1] if site.owner else "", ("op", "Operation"))
        subject = family.td_class if family else site.owner.__name__ if site.owner else ""
        if is_named:
            owner, target = root, f"{self._family(family) if family else self._hooks_of(site)}.{site.name}"
        else:
            module = self._module(site.dialect_name)
            owner, target = f"{module}.{subject}", f"{module}.{site.generated.__qualname__}"
        written = site.generated.__annotations__
        annotations = {name: self._annotation(text, site, owner) for name, text in written.items()}
        parameters = list(inspect.signature(site.generated).parameters)
        declared = [f"{name}: {annotations[name]}" for name in parameters if name in annotations]
        if parameters[:1] == ["self"]:
            declared.insert(0, f"{names.Namer(parameters).claim(receiver)}: {owner}")
        elif is_named and site.is_class_method:
            declared.insert(0, f"cls: type[{owner}]")
        return Function(
            f"{site.name}_{names.snake_case(subject)}" if subject else site.name,
            [*declared, "/"] if declared else [],
            annotations["return"],
            ["raise NotImplementedError"],
            [f"implements({target})"],
            "\n\n".join(filter(None, [inspect.getdoc(site.generated), *notes])),
        )

    def _hooks_of(self, site: Site) -> str:
        owner = entity_name(site.owner) if site.owner else site.dialect_name
        return f"{self.scope.runtime('hooks_of')}({literals.string(owner)})"

    def _family(self, family: Family) -> str:
        arguments = [literals.string(family.dialect), f"td_class={literals.string(family.td_class)}"]
        if family.excluded:
            arguments.append(f"excluding=[{', '.join(map(literals.string, family.excluded))}]")
        call = f"{self.scope.runtime('hooks_of')}({', '.join(arguments)})"
        wanted = f"{names.snake_case(family.td_class).upper()}_HOOKS"
        return self.scope.helper(call, wanted, lambda name: f"{name} = {call}")

    def _module(self, dialect: str) -> str:
        if dialect not in self._modules:
            self._modules[dialect] = self.scope.imported_module(f"{PACKAGE}.{dialect}")
        return self._modules[dialect]

    def _annotation(self, text: str, site: Site, owner: str) -> str:
        """An annotation of the generated module, as this file must write it."""
        spellings = {"Self": owner}
        for name in used_names(text) & site.namespace.keys() - spellings.keys():
            value = site.namespace[name]
            if isinstance(value, type) and not _is_imported(value):
                spellings[name] = f"{self._module(site.dialect_name)}.{name}" if _is_importable(site) else "Any"
        return renamed(text, spellings)


def _is_importable(site: Site) -> bool:
    """Whether `import` leads to the stub. MLIR's dialects that we do not bundle are not in a project's package."""
    name = site.dialect_name
    module, file = sys.modules.get(f"{PACKAGE}.{name}"), site.namespace["DIALECT"].file
    if module is None or names.identifier(name) != name or "/mlir/Dialect/" in Path(file or "").as_posix():
        return False
    top_level = site.generated.__qualname__.partition(".")[0]
    return vars(module).get(top_level) is site.namespace[top_level]


def _is_imported(cls: type) -> bool:
    package = cls.__module__.partition(".")[0]
    return package == "odsgen" or package in sys.stdlib_module_names


def _notes(entry: Rank) -> Iterator[str]:
    if entry.family:
        yield f"Serves {len(entry.family.ops)} ops of the class {entry.family.td_class}."
        yield "If the syntax of one differs, name it in `excluding`, or give it hooks of its own."
    needed = f"Needed by {counted(entry.chunks, 'chunk')}"
    if isinstance(entry.example, SourceLocation):
        yield f"{needed}, as at {entry.example}:\n\n{entry.example.excerpt()[0].strip()}"
    else:
        yield f"{needed}."
