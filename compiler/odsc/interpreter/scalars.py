"""The arithmetic of single numbers, which several dialects share.

Each function takes the first operand's element type, then scalars. Its result is wrapped or rounded afterwards.
"""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

import numpy as np

from odsc.interpreter.data import Datum, Fault, Scalar, from_bits, lanewise, to_bits, width_of
from odsc.interpreter.machine import Interpreter, Results, interprets
from odsgen.ir import BaseMemRefType, FloatType, Operation, Type, element_type_or_self

ScalarFunction = Callable[..., Scalar]
Elementwise = ScalarFunction | tuple[ScalarFunction, ...]  # a function for each result of an op

_RELATIONS = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}


def apply(function: ScalarFunction, op: Operation, *operands: Datum, result: int = 0) -> Datum:
    """Runs a scalar function on each lane of the operands of `op`."""
    if isinstance(op.operands[0].type, BaseMemRefType):
        raise Fault("cannot be interpreted on a memref")
    on_lane = functools.partial(function, element_type_or_self(op.operands[0].type))
    return lanewise(on_lane, op.results[result].type, *operands)


def bitcast(op: Operation, operand: Datum) -> Datum:
    """The bits of each lane, as an element of the result's type."""
    target = element_type_or_self(op.results[0].type)
    return apply(lambda source, lane: from_bits(target, to_bits(source, lane)), op, operand)


def define(dialect: str, table: Mapping[str, Elementwise]) -> None:
    """Makes hooks for elementwise ops from a table."""
    for name, function in table.items():
        interprets(f"{dialect}.{name}")(functools.partial(_run, function))


def _run(function: Elementwise, interpreter: Interpreter, op: Operation, *operands: Datum) -> Results:
    if isinstance(function, tuple):
        return [apply(each, op, *operands, result=index) for index, each in enumerate(function)]
    return apply(function, op, *operands)


def as_unsigned(type: Type, number: int) -> int:
    return number & ((1 << width_of(type)) - 1)


def as_signed(type: Type, number: int) -> int:
    sign = 1 << (width_of(type) - 1)
    return (as_unsigned(type, number) ^ sign) - sign


def signless(function: Callable[..., Scalar]) -> ScalarFunction:
    return lambda type, *numbers: function(*numbers)


def signed(function: Callable[..., Scalar]) -> ScalarFunction:
    return lambda type, *numbers: function(*[as_signed(type, number) for number in numbers])


def unsigned(function: Callable[..., Scalar]) -> ScalarFunction:
    return lambda type, *numbers: function(*[as_unsigned(type, number) for number in numbers])


def floating(function: Callable[..., Scalar]) -> ScalarFunction:
    """Computes in f64. For `+ - * /` and `sqrt`, rounding that to a narrower type gives the exact IEEE result."""
    return lambda type, *numbers: function(*map(np.float64, numbers))


def division(read: Callable[[Type, int], int], divide: Callable[[int, int], int]) -> ScalarFunction:
    def compute(type: Type, lhs: int, rhs: int) -> int:
        if rhs == 0:
            raise Fault("divides by zero")
        result = divide(read(type, lhs), read(type, rhs))
        if read(type, result) != result:
            raise Fault("overflows: it divides the least integer by -1")
        return result

    return compute


def shift(read: Callable[[Type, int], int], move: Callable[[int, int], int]) -> ScalarFunction:
    """A shift by the width or more gives poison, for which any number will do."""
    return lambda type, lhs, rhs: move(read(type, lhs), min(as_unsigned(type, rhs), width_of(type)))


def extremum(choose: Callable[..., Scalar], *, keeps_nan: bool) -> ScalarFunction:
    """The greater or lesser float, with -0.0 below 0.0."""

    def compute(lhs: float, rhs: float) -> Scalar:
        if math.isnan(lhs) or math.isnan(rhs):
            return lhs if math.isnan(lhs) == keeps_nan else rhs
        return choose(lhs, rhs, key=lambda number: (number, math.copysign(1, number)))

    return floating(compute)


def fused_multiply_add(type: FloatType, *operands: Scalar) -> Scalar:
    a, b, c = map(float, operands)
    if not (math.isfinite(a) and math.isfinite(b)) or a == 0 or b == 0:
        return a * b + c
    if not math.isfinite(c):
        return c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    return from_bits(type, type.format.encode_ratio(exact < 0, *abs(exact).as_integer_ratio())) if exact else 0.0


@functools.cache
def integer_comparison(predicate: str) -> ScalarFunction:
    """`eq`, `slt`, `uge` and the like."""
    return (signed if predicate[0] == "s" else unsigned)(_RELATIONS[predicate[-2:]])


@functools.cache
def float_comparison(predicate: str) -> ScalarFunction:
    """`oeq`, `une` and the like: the first letter says whether a NaN makes it false or true."""
    name = predicate.lower().strip("_").removeprefix("always")
    if_nan = name[0] in "ut"
    relation = _RELATIONS.get(name[1:], lambda lhs, rhs: name in ("ord", "true"))
    return floating(lambda lhs, rhs: if_nan if math.isnan(lhs) or math.isnan(rhs) else relation(lhs, rhs))


# The ways to combine two values, by the names of arith's ops.
COMBINERS: dict[str, ScalarFunction] = {
    "addi": signless(operator.add),
    "muli": signless(operator.mul),
    "andi": signless(operator.and_),
    "ori": signless(operator.or_),
    "xori": signless(operator.xor),
    "maxsi": signed(max),
    "minsi": signed(min),
    "maxui": unsigned(max),
    "minui": unsigned(min),
    "addf": floating(operator.add),
    "mulf": floating(operator.mul),
    "maximumf": extremum(max, keeps_nan=True),
    "minimumf": extremum(min, keeps_nan=True),
    "maxnumf": extremum(max, keeps_nan=False),
    "minnumf": extremum(min, keeps_nan=False),
}


def combine(kind: str, type: Type, lhs: Datum, rhs: Datum) -> Datum:
    """One step of a reduction or an atomic update. `kind` may lack the final `i` or `f` of arith's name."""
    if kind == "assign":
        return rhs
    element = element_type_or_self(type)
    function = COMBINERS.get(kind) or COMBINERS.get(kind + ("f" if isinstance(element, FloatType) else "i"))
    if function is None:
        raise Fault(f"combines by '{kind}', which the interpreter does not know")
    return lanewise(functools.partial(function, element), type, lhs, rhs)


def neutral_element(kind: str, type: Type) -> Datum:
    """What a reduction of nothing gives."""
    sign = 1 << (width_of(element_type_or_self(type)) - 1)
    integers = {"mul": 1, "and": -1, "minu": -1, "maxs": -sign, "mins": sign - 1}
    floats = {"maximum": -math.inf, "minimum": math.inf, "maxnum": math.nan, "minnum": math.nan}
    number = next((it for prefix, it in (integers | floats).items() if kind.startswith(prefix)), 0)
    return lanewise(lambda lane: lane, type, number)
