"""Ops that no loaded dialect defines."""

from __future__ import annotations

from functools import cache
from typing import Any, Self

from odsgen.ir.operation import Operation
from odsgen.ir.uniqued import Attribute


class UnregisteredOp(Operation):
    """An op that nothing defines. `properties` is its `<{...}>`, which may be any attribute."""

    __slots__ = ("properties",)

    properties: Attribute | None

    def _fill(self, *parts: Any, **named_parts: Any) -> None:
        super()._fill(*parts, **named_parts)
        self.properties = None

    def clone(self, mapping: dict[Any, Any] | None = None) -> Self:
        clone = super().clone(mapping)
        clone.properties = self.properties
        return clone


@cache
def unregistered_op_class(name: str, /) -> type[UnregisteredOp]:
    return type("UnregisteredOp", (UnregisteredOp,), {"__slots__": (), "OPERATION_NAME": name})
