"""odsgen.toml: a project's include folders and macros, so that its commands need no flags. It names no code."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, suggest, warn
from odsgen.files import StrPath

FILE_NAME = "odsgen.toml"
_KEYS = ("include", "defines")
_POSITION = r" \(at (?:line (\d+), column (\d+)|end of document)\)$"


class Configuration(NamedTuple):
    file: str | None
    include_dirs: list[str]
    defines: list[str]


def configuration_for(path: StrPath) -> Configuration:
    """From the nearest odsgen.toml in the folder of `path` or above. The input `-` is in the working folder."""
    folder = os.path.abspath(path)
    while not os.path.isfile(file := os.path.join(folder, FILE_NAME)):
        if folder == os.path.dirname(folder):
            return Configuration(None, [], [])
        folder = os.path.dirname(folder)
    return _read(Source.read(file))


def _read(source: Source) -> Configuration:
    import tomllib  # most runs have no such file

    try:
        table = tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as problem:
        message, line, column, _ = re.split(_POSITION, str(problem))
        offset = source.offset(int(line), int(column)) if line else None
        raise Diagnostic(message, SourceLocation(source, len(source.text) if offset is None else offset)) from None
    for key, value in table.items():
        if key not in _KEYS:
            hint = suggest(key, _KEYS) or "; the keys are 'include' and 'defines'"
            raise Diagnostic(f"unknown key '{key}'{hint}", _location_of(key, source))
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            raise Diagnostic(f"'{key}' must be a list of strings", _location_of(key, source))
    for name in table.get("defines", ()):
        if not (name.isascii() and name.isidentifier()):
            raise Diagnostic(f"invalid macro name '{name}'; a TableGen macro has no value", _location_of(name, source))
    folders = []
    for written in table.get("include", ()):
        if os.path.isdir(folder := os.path.join(os.path.dirname(source.name), written)):
            folders.append(os.path.normpath(folder))
        else:
            warn(f"there is no folder '{written}'", _location_of(written, source))
    return Configuration(source.name, folders, table.get("defines", []))


def _location_of(text: str, source: Source) -> SourceLocation:
    found = re.search(rf"^[^#\n]*?(?<!\w)({re.escape(text)})(?!\w)", source.text, re.MULTILINE)
    return SourceLocation(source, found.start(1) if found else 0)
