"""Expressions that join operands, types, regions or successors into lists."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from odsgen.ods.parts import Arity

Items = tuple[str, Arity]  # an expression, and whether it is one item, perhaps one, a list, or a list of lists

_AS_LIST = {
    Arity.SINGLE: "[{}]",
    Arity.OPTIONAL: "support.listed({})",
    Arity.VARIADIC: "{}",
    Arity.NESTED: "support.flattened({})",
}


def as_list(expression: str, arity: Arity) -> str:
    return _AS_LIST[arity].format(expression)


def concatenated(groups: Sequence[Items]) -> str:
    if len(groups) == 1:
        return as_list(*groups[0])
    return f"[{', '.join(item if arity is Arity.SINGLE else '*' + as_list(item, arity) for item, arity in groups)}]"


def segment_sizes(groups: Sequence[Items]) -> str:
    sizes = ("1" if arity is Arity.SINGLE else as_list(item, arity) for item, arity in groups)
    return f"support.sizes({', '.join(sizes)})"


def call_arguments(first: Sequence[str], rest: Mapping[str, str]) -> str:
    """Leaves out the empty ones of `rest`, and names those that come after such a gap."""
    arguments, has_gap = list(first), False
    for name, value in rest.items():
        if value in ("[]", "{}"):
            has_gap = True
        else:
            arguments.append(f"{name}={value}" if has_gap else value)
    return ", ".join(arguments)
