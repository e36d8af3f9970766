"""Qualified C++ names, by which `.td` files refer to each other's classes."""

from __future__ import annotations

import re
from collections.abc import Iterator

_COMMENT = re.compile(r"//.*|/\*(?s:.*?)\*/")
_INNERMOST_BODY = re.compile(r"\{[^{}]*\}")
_ONE_RETURN = re.compile(r"(\w+)\s*\([^(){};]*\)\s*(?:const\s*)?\{\s*return\b\s*([^{};]*?)\s*;\s*\}")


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


def declared_methods(declarations: str | None) -> frozenset[str]:
    """The names of the methods that an `extraClassDeclaration` declares, and not of those that it only calls."""
    text = _COMMENT.sub("", declarations or "")
    while (shorter := _INNERMOST_BODY.sub(";", text)) != text:
        text = shorter
    return frozenset(re.findall(r"(\w+)\s*\([^;]*", text))


def returned_expressions(declarations: str | None) -> dict[str, str]:
    """By name, what each method returns whose body in an `extraClassDeclaration` is one `return`."""
    return dict(_ONE_RETURN.findall(_COMMENT.sub("", declarations or "")))


def split_template(name: str) -> tuple[str, list[str]]:
    """`isa<A, B<C, D>>` -> `isa`, [`A`, `B<C, D>`]. In `A<B>::c`, which ends in no arguments, they are dropped."""
    plain, arguments, depth = "", [""], 0
    for character in name:
        if character == ">":
            depth -= 1
        if depth == 0:
            plain += character.strip("<>")
        elif depth == 1 and character == ",":
            arguments.append("")
        else:
            arguments[-1] += character
        if character == "<":
            depth += 1
    is_template = name.rstrip().endswith(">")
    return plain.strip(), [text.strip() for text in arguments if is_template and text.strip()]
