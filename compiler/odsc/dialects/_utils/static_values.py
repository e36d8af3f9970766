"""Lists of indices where each entry is a number or an operand, such as `[0, %i, 4]`."""

from collections.abc import Iterable, Sequence

from odsgen.ir import DYNAMIC, IntegerAttr, Value
from odsgen.ir.rewrite import constant_value

Mixed = int | Value


def mixed(static: Iterable[int], dynamic: Iterable[Value]) -> list[Mixed]:
    """Joins the two halves in which an op stores a list: each DYNAMIC stands for the next operand."""
    operands = iter(dynamic)
    return [next(operands) if number == DYNAMIC else number for number in static]


def split(entries: Sequence[Mixed]) -> tuple[list[int], list[Value]]:
    """The inverse of `mixed`."""
    static = [entry if isinstance(entry, int) else DYNAMIC for entry in entries]
    return static, [entry for entry in entries if isinstance(entry, Value)]


def constant_int(entry: Mixed) -> int | None:
    """The signed value of a number or a scalar constant."""
    if isinstance(entry, int):
        return entry
    constant = constant_value(entry)
    return constant.signed_value if isinstance(constant, IntegerAttr) else None


def with_constants(entries: Iterable[Mixed], minimum: int = DYNAMIC + 1) -> list[Mixed]:
    """Puts its number in place of each constant operand, unless the op would refuse one so low."""
    return [entry if (number := constant_int(entry)) is None or number < minimum else number for entry in entries]


def fold_into_static(static: Iterable[int], dynamic: Iterable[Value], minimum: int) -> tuple[list[int], list[Value]]:
    """The two halves of a list, once its constant operands have moved to the static one."""
    return split(with_constants(mixed(static, dynamic), minimum))
