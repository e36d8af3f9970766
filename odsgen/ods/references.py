"""Which records a definition refers to, and what its own files say as opposed to MLIR's base files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from odsgen.diagnostics import Diagnostic, SourceLocation
from odsgen.files import defs_dir
from odsgen.tablegen import Dag, Record, Records

# Getters and casts change how C++ holds a value, and not which value it is.
_PLAIN_READ = r"([\w:]+(<.*>)?[({])?\$_(self|storage)(\.(get|get\w*Value|get[SU]?Int|getAttr|asArrayRef)\(\))*[)}]?"


@cache
def _is_base_file(path: str) -> bool:
    _, folder, name = f"/{path}".rpartition("/mlir/")
    return bool(folder) and not name.startswith("Dialect/") and (defs_dir() / "mlir" / name).is_file()


def is_in_base_file(location: SourceLocation) -> bool:
    """Whether it is in one of our base files, or in MLIR's of the same name."""
    return _is_base_file(location.source.name)


def own_setting(record: Record, field: str) -> SourceLocation | None:
    """Where a file other than a base file gives the field its value."""
    location = record.sources.location_at(record.fields[field].position)
    return None if is_in_base_file(location) else location


def own_code(record: Record, field: str, unless: str = "") -> bool:
    """Whether a definition replaces the base file's text with some that does not match the regex `unless`."""
    text = " ".join(record.get(field, "").split()) if own_setting(record, field) else ""
    return bool(text) and not re.fullmatch(unless, text)


def converts_storage(record: Record) -> bool:
    """Whether C++ sees another value than the one that an attribute, a property or a parameter stores."""
    return own_code(record, "convertFromStorage", _PLAIN_READ)


def references(record: Record) -> Iterator[Record]:
    """The records in the fields of `record`."""
    pending: list[object] = [*record.values.values()][::-1]
    while pending:
        value = pending.pop()
        if isinstance(value, Record):
            yield value
        elif isinstance(value, Dag):
            pending += (*value.args[::-1], value.operator)
        elif isinstance(value, tuple):
            pending += value[::-1]


def reachable(roots: Iterable[Record], step: Callable[[Record], Iterable[Record]]) -> list[Record]:
    """The roots, and every record that `step` leads to from them, once each."""
    seen: dict[Record, None] = {}
    pending = list(roots)[::-1]
    while pending:
        if (record := pending.pop()) not in seen:
            seen[record] = None
            pending += list(step(record))[::-1]
    return list(seen)


def deprecated_uses(records: Records) -> Iterator[Diagnostic]:
    """A warning for each use of a `Deprecated` def by a named one, directly or through anonymous ones."""
    for user in records.defs.values():
        if not user.is_anonymous and not is_in_base_file(user.location):
            for used in reachable(references(user), lambda each: references(each) if each.is_anonymous else ()):
                if used.is_a("Deprecated"):
                    name = used.superclasses[-1] if used.is_anonymous else used.name
                    message = f"Using deprecated def `{name}`: {used['odsDeprecated']}"
                    yield Diagnostic(message, user.location, severity="warning")
