"""What the enclosing `with` blocks have set on this thread."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from odsgen.diagnostics import SourceLocation
    from odsgen.ir.builtin.locations import Location
    from odsgen.ir.insertion import InsertionPoint
    from odsgen.ir.loading.context import Context


class _Ambient(threading.local):
    def __init__(self) -> None:
        self.contexts: list[Context] = []
        self.insertion_points: list[InsertionPoint] = []
        self.locations: list[Location | SourceLocation] = []


ambient = _Ambient()
