"""C++'s arithmetic on `bool`, integers and floats, as on a 64-bit Linux.

The Python for a number always has the value that the C++ has. Each expression knows the `bounds` of that value, so
wrapping is written only where it could change something. Signed overflow is undefined in C++, and is left exact.
"""

from __future__ import annotations

import math
import operator as operators
from collections.abc import Callable
from functools import reduce
from typing import Any

from odsgen.cpp import python
from odsgen.cpp.kinds import BOOL, FLOAT, INT32, INT64, SINGLE, Kind
from odsgen.cpp.python import Bounds, Expression, Facts
from odsgen.cpp.syntax import Meaningless
from odsgen.ir import predicates
from odsgen.ods.enums import Enum

_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operators.add,
    "-": operators.sub,
    "*": operators.mul,
    "/": predicates.quotient,
    "%": predicates.remainder,
    "&": operators.and_,
    "|": operators.or_,
    "^": operators.xor,
    "<<": operators.lshift,
    ">>": operators.rshift,
}
# The low bits of these operators' results depend only on the low bits of their operands.
_MODULAR = ("+", "-", "*", "&", "|", "^")
_SIGNIFICAND_BITS = {SINGLE: 24, FLOAT: 53}


def is_number(value: Expression) -> bool:
    return value.kind.name in ("bool", "int", "float")


def literal(number: float, kind: Kind) -> Expression:
    code = repr(number) if isinstance(number, int) or math.isfinite(number) else f'float("{number}")'
    return Expression(code, kind, python.PREFIX if code.startswith("-") else python.ATOM)


def _constant(value: Expression) -> float | None:
    if value.kind.name == "bool":
        return {"True": 1, "False": 0}.get(value.code)
    if value.kind.name == "int":
        return value.integer
    try:
        return float(value.code.removeprefix('float("').removesuffix('")')) if value.code[-1] not in "fny" else None
    except ValueError:
        return None


def _type(kind: Kind) -> Kind:
    """The type that C++ computes with. A hook's integer, whose type we cannot know, counts as an `int64_t`."""
    if kind.enum:
        return Kind("int", width=kind.enum.width, is_unsigned=True)
    if kind.name == "float":
        return SINGLE if kind.width == SINGLE.width else FLOAT
    if kind.name == "bool":
        return Kind("int", width=1, is_unsigned=True)
    return Kind("int", width=kind.width, is_unsigned=kind.is_unsigned) if kind.width else INT64


def limits(kind: Kind) -> Bounds:
    type = _type(kind)
    low = 0 if type.is_unsigned else -(1 << type.width - 1)
    return low, low + (1 << type.width) - 1


def limit(kind: Kind, end: str) -> Expression:
    """The `min` or `max` of an integer type."""
    least, greatest = limits(kind)
    return literal(greatest if end == "max" else least, kind)


def bounds(value: Expression) -> Bounds:
    return (value.integer, value.integer) if value.integer is not None else value.bounds or limits(value.kind)


def _fits(value: Expression, kind: Kind) -> bool:
    (low, high), (least, most) = bounds(value), limits(kind)
    return least <= low and high <= most


def _promoted(kind: Kind) -> Kind:
    type = _type(kind)
    return INT32 if type.name == "int" and type.width < INT32.width else type


def common_type(left: Kind, right: Kind) -> Kind:
    """The usual arithmetic conversions."""
    types = {_promoted(left), _promoted(right)}
    return max(types, key=lambda type: (type.name == "float", type == FLOAT, type.width, type.is_unsigned))


def convert(value: Expression, kind: Kind) -> Expression:
    """A number as one of another type. An integer of no stated width takes any integer as it is."""
    constant = _constant(value)
    if kind.name == "bool":
        if constant is not None:
            return python.TRUE if constant else python.FALSE
        return value if value.kind.name == "bool" else python.compare(value, "!=", literal(0, INT32))
    if kind.name == "float":
        return _as_float(value, _type(kind))
    if value.kind.name == "float" and constant is not None:
        if not math.isfinite(constant) or not _fits(literal(int(constant), INT64), kind):
            raise Meaningless
        return literal(int(constant), kind)
    if value.kind.name == "float":
        return Expression(f"int({value.code})", kind)
    if value.kind.name == "bool":
        return Expression(f"int({value.code})" if constant is None else str(constant), kind, bounds=(0, 1))
    if not kind.width and not kind.enum:
        return value
    if _fits(value, kind):
        return value._replace(kind=kind, bounds=bounds(value))
    return _wrapped(_before_wrapping(value, kind), kind)


def _before_wrapping(value: Expression, kind: Kind) -> Expression:
    """The plainest code that has the same bits as `value` in the width of `kind`."""
    inner = value.unwrapped
    return inner if inner and _type(inner.kind).width >= _type(kind).width else value


def _wrapped(exact: Expression, kind: Kind) -> Expression:
    type = _type(kind)
    wrap = predicates.unsigned if type.is_unsigned else predicates.signed
    if exact.integer is not None:
        return literal(wrap(exact.integer, type.width), kind)
    exact = exact._replace(kind=kind, bounds=bounds(exact))
    if _fits(exact, kind):
        return exact
    return Expression(f"predicates.{wrap.__name__}({exact.code}, {type.width})", kind, unwrapped=exact)


def _as_float(value: Expression, type: Kind) -> Expression:
    if (constant := _constant(value)) is not None:
        return literal(predicates.single(constant) if type == SINGLE else float(constant), type)
    if value.kind.name == "float":
        is_exact = type in (FLOAT, _type(value.kind))
    else:
        value = convert(value, Kind("int"))
        is_exact = max(map(abs, bounds(value))) <= 1 << _SIGNIFICAND_BITS[type]
    if is_exact and value.kind.name == "float":
        return value.as_kind(type)
    return Expression(f"{'float' if is_exact or type == FLOAT else 'predicates.single'}({value.code})", type)


def shortest_single(value: Expression) -> Expression:
    """The shortest decimal that rounds to the same `float`, if the value is a literal."""
    if (constant := _constant(value)) is None:
        return value
    decimals = (float(f"{constant:.{digits}g}") for digits in range(1, 10))
    return literal(next((each for each in decimals if predicates.single(each) == constant), constant), value.kind)


def every_flag(enum: Enum) -> int:
    return reduce(operators.or_, (case.value for case in enum.cases), 0)


def unary(operator: str, operand: Expression) -> Expression:
    if operator == "~" and (enum := operand.kind.enum) and enum.is_bit_enum:
        return python.infix(operand, "^", literal(every_flag(enum), INT64), operand.kind)
    type = _promoted(operand.kind)
    operand = convert(operand, type)
    if operator == "+":
        return operand
    if type.name == "float":
        if operator == "~":
            raise Meaningless
        constant = _constant(operand)
        return python.prefix("-", operand, type) if constant is None else literal(-constant, type)
    low, high = (-bound if operator == "-" else ~bound for bound in reversed(bounds(operand)))
    exact = python.prefix(operator, operand, type) if operand.integer is None else literal(low, type)
    return _result(exact._replace(bounds=(low, high)), wraps=type.is_unsigned)


def binary(left: Expression, operator: str, right: Expression) -> Expression:
    if operator in "&|^" and left.kind.enum and right.kind.enum:
        return python.infix(left, operator, right, left.kind)
    is_shift, type = operator in ("<<", ">>"), common_type(left.kind, right.kind)
    if type.name == "float":
        return _float_binary(convert(left, type), operator, convert(right, type))
    type = _promoted(left.kind) if is_shift else type
    left, right = convert(left, type), _shift_count(right, type) if is_shift else convert(right, type)
    if operator in "/%" and right.integer == 0:
        raise Meaningless
    wraps = type.is_unsigned or operator == "<<"
    if left.integer is not None and right.integer is not None:
        return _result(literal(_OPERATIONS[operator](left.integer, right.integer), type), wraps=wraps)
    if operator == "+" and right.integer is not None and right.integer < 0:
        operator, right = "-", literal(-right.integer, type)
    exact = _exact(left, operator, right, type)
    if operator in _MODULAR and wraps and (left.unwrapped or right.unwrapped):
        plain = _exact(_before_wrapping(left, type), operator, _before_wrapping(right, type), type)
        exact = plain if _fits(plain, type) or not _fits(exact, type) else exact
    return _result(exact, wraps=wraps)


def _result(exact: Expression, *, wraps: bool) -> Expression:
    if wraps:
        return _wrapped(exact, exact.kind)
    if exact.integer is not None and not _fits(exact, exact.kind):
        raise Meaningless
    (low, high), (least, most) = bounds(exact), limits(exact.kind)
    return exact._replace(bounds=(max(low, least), min(high, most)))


def _shift_count(count: Expression, type: Kind) -> Expression:
    count = convert(count, _promoted(count.kind))
    low, high = bounds(count)
    if low >= 0 and high < type.width:
        return count
    if count.integer is not None:
        raise Meaningless
    return Expression(f"predicates.shift_count({count.code}, {type.width})", INT32, bounds=(0, type.width - 1))


def _exact(left: Expression, operator: str, right: Expression, type: Kind) -> Expression:
    """The result as if integers had no width."""
    ends = [*bounds(left), *bounds(right)]
    if operator in "/%":
        largest = max(map(abs, bounds(left)))
        if min(ends) >= 0 and bounds(right)[0] > 0:
            result = python.infix(left, "//" if operator == "/" else "%", right, type)
        else:
            result = Expression(f"predicates.{_OPERATIONS[operator].__name__}({left.code}, {right.code})", type)
        if operator == "%":
            largest = min(largest, max(map(abs, bounds(right))) - 1)
        return result._replace(bounds=(0 if min(ends) >= 0 else -largest, largest))
    masks = [high for low, high in (bounds(left), bounds(right)) if low >= 0]
    if operator == "&" and masks:
        extremes = [0, min(masks)]
    elif operator in "&|^":
        ones = (1 << max(end.bit_length() if end >= 0 else (~end).bit_length() for end in ends)) - 1
        extremes = [0 if min(ends) >= 0 else ~ones, ones]
    else:
        extremes = [_OPERATIONS[operator](one, other) for one in bounds(left) for other in bounds(right)]
    return python.infix(left, operator, right, type)._replace(bounds=(min(extremes), max(extremes)))


def _float_binary(left: Expression, operator: str, right: Expression) -> Expression:
    if operator not in "+-*/":
        raise Meaningless
    one, other = _constant(left), _constant(right)
    if one is not None and other is not None:
        exact = literal((predicates.divide if operator == "/" else _OPERATIONS[operator])(one, other), FLOAT)
    elif operator == "/" and not other:
        exact = Expression(f"predicates.divide({left.code}, {right.code})", FLOAT)
    else:
        exact = python.infix(left, operator, right, FLOAT)
    return convert(exact, left.kind)


def compare(left: Expression, operator: str, right: Expression) -> Expression:
    if left.kind == right.kind == BOOL:
        return python.compare(left, operator, right)
    type = common_type(left.kind, right.kind)
    left, right = convert(left, type), convert(right, type)
    if operator == "==" and type.name == "int":
        # Numbers that are less than a whole turn apart are equal after wrapping only if they are equal before.
        one, other = _unwrapped(left, type), _unwrapped(right, type)
        (low, high), (least, most) = bounds(one), bounds(other)
        if max(high - least, most - low) < 1 << type.width:
            left, right = one, other
    holds = python.compare(left, operator, right)
    if type.name == "float":  # With a NaN, `!(a < b)` is not `a >= b`.
        return holds if operator == "==" else holds._replace(opposite=None)
    if operator == "==":
        is_least = right.integer == bounds(left)[0]
        return holds._replace(if_false=_ordered(right, left, is_strict=True)) if is_least else holds
    less, greater = (left, right) if "<" in operator else (right, left)
    is_strict = "=" not in operator
    return holds._replace(if_true=_ordered(less, greater, is_strict), if_false=_ordered(greater, less, not is_strict))


def _unwrapped(value: Expression, type: Kind) -> Expression:
    return value.unwrapped if value.unwrapped and value.unwrapped.kind == type else value


def _ordered(less: Expression, greater: Expression, is_strict: bool) -> Facts:
    """What follows for the bounds of two integers from their order."""
    (low, high), (least, most), gap = bounds(less), bounds(greater), 1 if is_strict else 0
    if low + gap > most:
        return ()
    return (less.bounds_key, (low, min(high, most - gap))), (greater.bounds_key, (max(least, low + gap), most))


def unify(left: Expression, right: Expression) -> tuple[Expression, Expression]:
    """The two arms of `?:`, with the type of the whole."""
    if left.kind == right.kind:
        return left, right
    type = _type(left.kind) if _type(left.kind) == _type(right.kind) else common_type(left.kind, right.kind)
    return convert(left, type), convert(right, type)
