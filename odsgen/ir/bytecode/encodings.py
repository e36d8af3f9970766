"""The tables that `odsgen --gen-bytecode` makes of a dialect's `*Bytecode.td`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from odsgen.ir.bytecode.members import Kind

__all__ = ["Encoding"]


class Encoding(NamedTuple):
    """A `DialectAttribute` or a `DialectType`. Its members are in the order written, or None if only C++ knows them."""

    name: str
    class_name: str
    members: Mapping[str, Kind] | None


Encodings = Sequence[Encoding | None]
"""By the code that starts each entry. None is a code that is reserved or dead."""

Members = dict[str, Any]
