"""`-d`: the rule that tells Make or Ninja which files an output was made from."""

import re
from collections.abc import Iterable

from odsgen.diagnostics import Diagnostic

_NEEDS_BACKSLASH = re.compile(r"(\\*)([ #:])")
# Make reads these as syntax, and Ninja knows no escape for them.
_INEXPRESSIBLE = re.compile(r"[\n\r\t;=|]|\\$")


def rule(target: str, prerequisites: Iterable[str]) -> str:
    return f"{_escaped(target)}:{''.join(f' {_escaped(path)}' for path in prerequisites)}\n"


def _escaped(path: str) -> str:
    if character := _INEXPRESSIBLE.search(path):
        raise Diagnostic(f"a depfile cannot name {path!r}, which holds {character[0]!r}")
    return _NEEDS_BACKSLASH.sub(r"\1\1\\\2", path).replace("$", "$$")
