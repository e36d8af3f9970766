"""Enums, as Python's `IntEnum` and `IntFlag`."""

from __future__ import annotations

from odsgen.backends.rendering import render
from odsgen.cpp.scope import DialectScope
from odsgen.ods.enums import Enum
from odsgen.pycode import literals, names


def enum_class(enum: Enum, scope: DialectScope) -> str:
    """The name of the enum's class. A module has a copy of another dialect's enum, whose members are equal."""
    wanted = names.class_name(enum.class_name)
    return scope.class_name(enum) or scope.helper(enum.cpp_name, wanted, lambda name: _render(enum, name))


def render_enum(enum: Enum, scope: DialectScope) -> str:
    return _render(enum, enum_class(enum, scope))


def _render(enum: Enum, name: str) -> str:
    members, first_with = [], dict[int, str]()
    for case in enum.cases:
        first = first_with.setdefault(case.value, case.member)
        members.append((case.member, case.value if first == case.member else first))
    # For an enum with no summary, MLIR's base files make one up that only lists the values.
    docstring = [] if enum.summary.startswith("allowed ") else literals.docstring(enum.summary)
    return render("enum", enum=enum, name=name, docstring=docstring, members=members, syntax=_syntax(enum))


def _syntax(enum: Enum) -> dict[str, object]:
    respelt = [case for case in enum.cases if case.spelling != case.member]
    spellings = ", ".join(f"{literals.string(case.member)}: {literals.string(case.spelling)}" for case in respelt)
    groups = [literals.string(case.spelling) for case in enum.cases if case.is_group and enum.prints_groups_alone]
    return {
        "width": None if enum.width == 32 else enum.width,
        "spellings": spellings and f"{{{spellings}}}",
        "separator": enum.separator and literals.string(enum.separator),
        "groups": groups and literals.tuple_of(groups),
        "quoted": enum.quotes_combinations,
    }
