"""Keeps both forms of a convolution's dimension numbers: three layouts in the earlier release, nine fields today."""

import functools
from collections.abc import Sequence
from typing import Any

from odsgen.ir.loading.sites import Namespace

_LAYOUTS = {
    "input": ("input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"),
    "kernel": ("kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions"),
    "output": ("output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"),
}
_POSITIONS: Sequence[int | slice] = (0, 1, slice(2, None))


def _layout(names: Sequence[str], numbers: Any) -> tuple[int, ...]:
    first, second, spatial = (getattr(numbers, name) for name in names)
    return first, second, *spatial


def _field(layout: str, position: int | slice, numbers: Any) -> Any:
    return getattr(numbers, layout)[position]


def _take_layouts(cls: Any) -> None:
    construct = cls.__new__

    def as_before(cls: Any, input: Sequence[int], kernel: Sequence[int], output: Sequence[int]) -> Any:
        return construct(cls, *(field for it in (input, kernel, output) for field in (it[0], it[1], it[2:])))

    @functools.wraps(as_before)
    def __new__(cls: Any, *arguments: Any, **named: Any) -> Any:
        return (as_before if len(arguments) + len(named) == 3 else construct)(cls, *arguments, **named)

    cls.__new__ = __new__
    for layout, names in _LAYOUTS.items():
        setattr(cls, layout, property(functools.partial(_layout, names)))


def _take_fields(cls: Any) -> None:
    construct = cls.__new__

    def __new__(cls: Any, *fields: Any, **named: Any) -> Any:
        if len(fields) == 9:
            fields = tuple((*fields[at : at + 2], *fields[at + 2]) for at in (0, 3, 6))
        return construct(cls, *fields, **named)

    cls.__new__ = __new__
    for layout, names in _LAYOUTS.items():
        for name, position in zip(names, _POSITIONS, strict=True):
            setattr(cls, name, property(functools.partial(_field, layout, position)))


def restore(namespace: Namespace) -> None:
    if cls := namespace.get("ConvDimensionNumbersAttr"):
        (_take_fields if "kernel" in cls.PARAMETERS else _take_layouts)(cls)
