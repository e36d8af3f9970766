"""Tells the overloads of a `custom<>` directive apart, by the annotations of their stubs."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any


def match_overload(stub: Callable[..., Any], name: str, signature: str) -> re.Match[str] | None:
    """Matches `Parser, str -> Type` against the regex `signature`, unless another directive's name begins alike."""
    if not re.fullmatch(rf"{name}(__\w+|_\d+)?", stub.__name__):
        return None
    *parameters, result = stub.__annotations__.values()
    return re.fullmatch(signature, f"{', '.join(parameters)} -> {result}")
