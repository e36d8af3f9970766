"""Where IR came from. An origin is a `Location`, or a `SourceLocation` whose line nobody has needed yet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen.diagnostics import Source, SourceLocation, Where
from odsgen.ir.ambient import ambient
from odsgen.ir.builtin.locations import CallSiteLoc, FileLineColLoc, FusedLoc, Location, NameLoc, UnknownLoc

if TYPE_CHECKING:
    from odsgen.ir.operation import Operation

Origin = Location | SourceLocation

# The texts that locations were last made from, by name, so that a message can still show its line.
_recent_sources: dict[str, Source] = {}
_SOURCES_KEPT = 8


def origin_of(op: Operation) -> Origin | None:
    origin = op._origin
    if not isinstance(origin, int):
        return origin
    return SourceLocation(op._source, origin) if isinstance(op._source, Source) else op._source(origin)


def as_location(origin: Origin | None) -> Location:
    if isinstance(origin, SourceLocation):
        _recent_sources[origin.source.name] = origin.source
        if len(_recent_sources) > _SOURCES_KEPT:
            del _recent_sources[next(iter(_recent_sources))]
        return FileLineColLoc(origin.source.name, *origin.source.line_column(origin.offset))
    return UnknownLoc() if origin is None else origin


def source_location_of(origin: Origin | None) -> Where:
    """Where a message about `origin` points."""
    match origin:
        case SourceLocation():
            return origin
        case FileLineColLoc():
            source = _recent_sources.get(origin.file)
            if source is not None and (offset := source.offset(origin.line, origin.column)) is not None:
                return SourceLocation(source, offset)
            return f"{origin.file}:{origin.line}:{origin.column}"
        case NameLoc():
            return source_location_of(origin.child)
        case CallSiteLoc():
            return source_location_of(origin.callee)
        case FusedLoc():
            return next(filter(None, map(source_location_of, origin.locations)), None)
    return None


def location_of_op(op: Operation) -> Where:
    """Where a message about `op` points."""
    return source_location_of(origin_of(op))


class located_at:
    """A `with` block whose new ops take the location of `where`. Unlike `op.location`, it computes no line."""

    __slots__ = ("origin",)

    def __init__(self, where: Operation | Origin) -> None:
        self.origin = where if isinstance(where, Location | SourceLocation) else origin_of(where) or UnknownLoc()

    def __enter__(self) -> None:
        ambient.locations.append(self.origin)

    def __exit__(self, *_: object) -> None:
        ambient.locations.pop()
