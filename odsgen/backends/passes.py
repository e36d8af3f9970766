"""--gen-pass-decls: a dataclass for each pass, with its options and a stub for `run`."""

from __future__ import annotations

from typing import NamedTuple

from odsgen.backends import Options
from odsgen.backends.rendering import render, render_generated
from odsgen.cpp import kinds, translate_constant
from odsgen.cpp.scope import DialectScope
from odsgen.diagnostics import warn
from odsgen.ods.cpp_names import unqualified
from odsgen.ods.passes import PassDefinition, PassOption, read_passes
from odsgen.pycode import literals, names
from odsgen.tablegen import Records

_IMPORTS = {"Analyses": "odsgen.ir.passes", "Pass": "odsgen.ir.passes", "option": "odsgen.ir.passes"}
_IMPORTS |= {"dataclass": "dataclasses", "Literal": "typing"}


class _Field(NamedTuple):
    option: PassOption
    name: str
    annotation: str
    default: str


def pass_decls(records: Records, options: Options) -> str:
    scope, classes = pass_classes(records)
    if not classes:
        warn(f"{records.main.name} defines no passes")
    return render_generated(scope, records, ["Passes."], *classes)


def pass_classes(records: Records) -> tuple[DialectScope, list[str]]:
    namer = names.Namer(_IMPORTS)
    passes = {namer.claim(names.class_name(each.record.name)): each for each in read_passes(records)}
    scope = DialectScope(records, "", passes)
    for name, module in _IMPORTS.items():
        scope.imported(module, name)
    return scope, [_pass_class(name, definition, scope) for name, definition in passes.items()]


def _pass_class(name: str, definition: PassDefinition, scope: DialectScope) -> str:
    scope.need(f"{name}.run", f"the body of the pass '{definition.flag}'", definition.record.location)
    namer = names.Namer(["run", "option"])
    return render(
        "pass",
        name=name,
        definition=definition,
        docstring=literals.docstring(definition.summary, definition.description),
        fields=[_field(namer.claim(names.member_name(each.name)), each, scope) for each in definition.options],
    )


def _field(name: str, option: PassOption, scope: DialectScope) -> _Field:
    """An option of a C++ type that we do not know is its text."""
    kind = scope.kind(option.cpp_type)
    kind = kinds.Kind(kind.name) if kind.name in ("bool", "int", "float") and not kind.enum else kinds.STR
    words = [literals.string(word) for word in option.choices.values()]
    annotation = f"Literal[{', '.join(words)}]" if words else kind.name
    if option.is_list:
        annotation, default = f"tuple[{annotation}, ...]", "()"
    elif (default := _default(option, kind, scope)) == "None":
        annotation += " | None"
    return _Field(option, name, annotation, default)


def _default(option: PassOption, kind: kinds.Kind, scope: DialectScope) -> str:
    if option.choices:
        word = option.choices.get(unqualified(option.default.text)) if option.default else None
        return "None" if word is None else literals.string(word)
    if option.default is None:
        return kinds.ZEROS[kind.name]
    declared = scope.kind(option.cpp_type)
    constant = translate_constant(option.default, scope, declared if declared.width else kind)
    if constant is None:
        warn(f"the default of the option '{option.flag}' needs C++, so it is None", option.default.location)
    return constant.code if constant else "None"
