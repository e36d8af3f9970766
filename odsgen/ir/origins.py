"""Where IR came from. An origin is a `Location`, or a `Place` whose line nobody has needed yet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen.diagnostics import Place
from odsgen.ir.ambient import ambient
from odsgen.ir.builtin.locations import CallSiteLoc, FileLineColLoc, FusedLoc, Location, NameLoc, UnknownLoc

if TYPE_CHECKING:
    from odsgen.ir.operation import Operation

Origin = Location | Place


def origin_of(op: Operation) -> Origin | None:
    origin = op._origin
    return Place(op._source, origin) if isinstance(origin, int) else origin


def as_location(origin: Origin | None) -> Location:
    if isinstance(origin, Place):
        return FileLineColLoc(origin.source.name, *origin.source.line_column(origin.offset))
    return UnknownLoc() if origin is None else origin


def as_place(origin: Origin | None) -> Place | str | None:
    """Where a message about `origin` points."""
    match origin:
        case Place():
            return origin
        case FileLineColLoc():
            return f"{origin.file}:{origin.line}:{origin.column}"
        case NameLoc():
            return as_place(origin.child)
        case CallSiteLoc():
            return as_place(origin.callee)
        case FusedLoc():
            return next(filter(None, map(as_place, origin.locations)), None)
    return None


class located_at:
    """A `with` block whose new ops take the place of `where`. Unlike `op.location`, it computes no line."""

    __slots__ = ("origin",)

    def __init__(self, where: Operation | Origin) -> None:
        self.origin = where if isinstance(where, Location | Place) else origin_of(where) or UnknownLoc()

    def __enter__(self) -> None:
        ambient.locations.append(self.origin)

    def __exit__(self, *_: object) -> None:
        ambient.locations.pop()
