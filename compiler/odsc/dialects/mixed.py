"""Lists of indices where each entry is a number or an operand, such as `[0, %i, 4]`."""

from collections.abc import Iterable, Sequence

from odsgen.ir import DYNAMIC, IntegerAttr, Operation, Parser, Printer, UnresolvedOperand, Value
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


def parse_mixed(parser: Parser, open: str = "[") -> tuple[list[UnresolvedOperand], list[int]]:
    dynamic = []

    def entry() -> int:
        if operand := parser.accept_operand():
            dynamic.append(operand)
            return DYNAMIC
        start = parser.mark()
        number = parser.accept_integer()
        if number is None:
            raise parser.error("expected SSA value or integer")
        if not DYNAMIC < number < -DYNAMIC:
            raise parser.error("integer value too large", start)
        return number

    return dynamic, parser.separated(entry, open)


def print_mixed(printer: Printer, entries: Iterable[Mixed], brackets: str = "[]") -> None:
    printer.write(brackets[0])
    printer.separated(entries, lambda it: printer.write(str(it)) if isinstance(it, int) else printer.operand(it))
    printer.write(brackets[1])


def verify_mixed(op: Operation, name: str, count: int, static: Sequence[int], dynamic: Sequence[Value]) -> None:
    if len(static) != count:
        raise op.error(f"expected {count} {name} values, got {len(static)}")
    if static.count(DYNAMIC) != len(dynamic):
        raise op.error(f"expected {static.count(DYNAMIC)} dynamic {name} values")
