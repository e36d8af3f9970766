"""Source locations."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from odsgen.ir.ambient import ambient
from odsgen.ir.builtin import arguments
from odsgen.ir.uniqued import Attribute


class Location(Attribute):
    """Where an op came from. Ops built inside `with location:` get it."""

    __slots__ = ()

    def __enter__(self) -> Self:
        ambient.locations.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        ambient.locations.pop()


class UnknownLoc(Location):
    """`loc(unknown)`"""

    __slots__ = ()
    NAME = "builtin.unknown_loc"

    def __new__(cls) -> Self:
        return cls.intern()


class FileLineColLoc(Location):
    """`loc("file":1:2)`, or the range `loc("file":1:2 to 3:4)`."""

    __slots__ = ("file", "line", "column", "end_line", "end_column")
    NAME = "builtin.file_line_range"
    file: str
    line: int
    column: int
    end_line: int
    end_column: int

    def __new__(
        cls, file: str, line: int, column: int = 0, end_line: int | None = None, end_column: int | None = None
    ) -> Self:
        end = (line if end_line is None else end_line, column if end_column is None else end_column)
        return cls.intern(arguments.one(str, file), *map(arguments.natural, (line, column, *end)))


class NameLoc(Location):
    """`loc("name"("file":1:2))`"""

    __slots__ = ("name", "child")
    NAME = "builtin.name_loc"
    name: str
    child: Location

    def __new__(cls, name: str, child: Location | None = None) -> Self:
        return cls.intern(arguments.one(str, name), arguments.optional(Location, child) or UnknownLoc())


class CallSiteLoc(Location):
    """`loc(callsite(callee at caller))`"""

    __slots__ = ("callee", "caller")
    NAME = "builtin.call_site_loc"
    callee: Location
    caller: Location

    def __new__(cls, callee: Location, caller: Location) -> Self:
        return cls.intern(*arguments.each(Location, (callee, caller)))


class FusedLoc(Location):
    """`loc(fused<metadata>[a, b])`. `FusedLoc.of` drops what is redundant, as MLIR does."""

    __slots__ = ("locations", "metadata")
    NAME = "builtin.fused_loc"
    locations: tuple[Location, ...]
    metadata: Attribute | None

    def __new__(cls, locations: Iterable[Location], metadata: Attribute | None = None) -> Self:
        return cls.intern(arguments.each(Location, locations), arguments.optional(Attribute, metadata))

    @classmethod
    def of(cls, locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
        """The simplest location that stands for all of these."""
        parts: dict[Location, None] = {}
        for location in locations:
            if isinstance(location, FusedLoc) and location.metadata is metadata:
                parts.update(dict.fromkeys(location.locations))
            elif not isinstance(location, UnknownLoc):
                parts[location] = None
        if len(parts) > 1 or metadata:
            return cls(parts or [UnknownLoc()], metadata)
        return next(iter(parts), UnknownLoc())
