"""The hooks of a dialect that parses its types or attributes itself, in C++."""

from __future__ import annotations

import re

from odsgen.cpp.scope import DialectScope
from odsgen.ods.cpp_names import declared_methods
from odsgen.ods.dialects import Dialect
from odsgen.ods.references import own_setting
from odsgen.ods.typedefs import Definition
from odsgen.pycode.functions import Function

# How the names of each kind's classes end, in C++ and in ODS.
_SUFFIXES = {"Type": "Type", "Attribute": "Attr"}


def declare_dialect_syntax(dialect: Dialect, scope: DialectScope) -> list[str]:
    """Declares the hooks for what no mnemonic reads, and returns their names."""
    declared = []
    for kind in _SUFFIXES:
        field = f"useDefault{kind}PrinterParser"
        definitions = [each for each in scope.definitions if each.is_type == (kind == "Type")]
        if not _has_own_parser(dialect, scope, kind, definitions):
            continue
        word, annotation = kind.lower(), scope.runtime(kind)
        location = own_setting(dialect.record, field) or dialect.record.location
        doc = f"Reads what follows the dialect's name, where no {word} has that mnemonic."
        parse = Function(f"parse_dialect_{word}", [f"parser: {scope.runtime('Parser')}", "/"], annotation, doc=doc)
        declared.append(scope.hook(parse, f"the dialect's own parse{kind}, without {field}", location))
        if any(each.mnemonic is None or own_setting(dialect.record, field) for each in definitions):
            parameters = [f"printer: {scope.runtime('Printer')}", f"{word}: {annotation}", "/"]
            doc = "Writes what follows the dialect's name, or nothing, to leave that to the class."
            write = Function(f"print_dialect_{word}", parameters, "None", doc=doc)
            declared.append(scope.hook(write, f"the dialect's own print{kind}, for what no mnemonic writes", location))
    return declared


def _has_own_parser(dialect: Dialect, scope: DialectScope, kind: str, definitions: list[Definition]) -> bool:
    """The field is 0 by default, so that alone does not tell a dialect with a parser from one with nothing to parse."""
    record, field = dialect.record, f"useDefault{kind}PrinterParser"
    if any(each.uses_default_parser for each in definitions):  # with no mnemonic, MLIR leaves even that one to C++
        return False
    return bool(
        definitions
        or (not record[field] and own_setting(record, field))
        or f"parse{kind}" in declared_methods(record.get("extraClassDeclaration"))
        or any(each.get("dialect") is record for each in scope.records.derived_from(f"Dialect{_SUFFIXES[kind]}"))
        or _tests_for_undefined_class(dialect, scope, kind)
    )


def _tests_for_undefined_class(dialect: Dialect, scope: DialectScope, kind: str) -> bool:
    """Whether a predicate has `isa<ns::FooType>`, for a class in the dialect's namespace that only C++ defines."""
    namespace = f"::{dialect.record['cppNamespace'] or ''}"
    code = " ".join(each["predExpr"] or "" for each in scope.records.derived_from("CPred"))
    classes = set(re.findall(rf"isa<\s*(?:::)?([\w:]+)::(\w+{_SUFFIXES[kind]})\s*>", code))
    return any(
        owner != "mlir" and namespace.endswith(f"::{owner}") and scope.find(f"{owner}::{name}") is None
        for owner, name in classes
    )
