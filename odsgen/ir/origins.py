"""Where IR came from. An origin is a `Location`, or a `Place` whose line nobody has needed yet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen.diagnostics import Place, Source
from odsgen.ir.ambient import ambient
from odsgen.ir.builtin.locations import CallSiteLoc, FileLineColLoc, FusedLoc, Location, NameLoc, UnknownLoc

if TYPE_CHECKING:
    from odsgen.ir.operation import Operation

Origin = Location | Place

# The texts that locations were last made from, by name, so that a message can still show its line.
_recent_sources: dict[str, Source] = {}
_SOURCES_KEPT = 8


def origin_of(op: Operation) -> Origin | None:
    origin = op._origin
    return Place(op._source, origin) if isinstance(origin, int) else origin


def as_location(origin: Origin | None) -> Location:
    if isinstance(origin, Place):
        _recent_sources[origin.source.name] = origin.source
        if len(_recent_sources) > _SOURCES_KEPT:
            del _recent_sources[next(iter(_recent_sources))]
        return FileLineColLoc(origin.source.name, *origin.source.line_column(origin.offset))
    return UnknownLoc() if origin is None else origin


def as_place(origin: Origin | None) -> Place | str | None:
    """Where a message about `origin` points."""
    match origin:
        case Place():
            return origin
        case FileLineColLoc():
            source = _recent_sources.get(origin.file)
            if source is not None and (offset := source.offset(origin.line, origin.column)) is not None:
                return Place(source, offset)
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
