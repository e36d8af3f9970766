"""Qualified C++ names, by which `.td` files refer to each other's classes."""

from __future__ import annotations

from collections.abc import Iterator


def qualify(namespace: str | None, name: str = "") -> str:
    """Joins a namespace and a name, with no leading `::`."""
    parts = f"{namespace or ''}::{name}".split("::")
    return "::".join(filter(None, map(str.strip, parts)))


def unqualified(name: str) -> str:
    return name.rpartition("::")[2]


def lookup_order(name: str, namespace: str) -> Iterator[str]:
    """What `name` may mean inside `namespace`, from the innermost scope outwards."""
    while namespace and not name.startswith("::"):
        yield qualify(namespace, name)
        namespace = namespace.rpartition("::")[0]
    yield qualify("", name)
    # Nearly every dialect's C++ says `using namespace mlir`.
    yield qualify("mlir", name)
