"""The bang operators that need all their operands. Each declares what it takes and what it gives."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import chain, repeat
from typing import Any, NamedTuple

from odsgen.diagnostics import suggest
from odsgen.posix_regex import compile_posix
from odsgen.tablegen import limits
from odsgen.tablegen.conversion import NUMBER, Mismatch, convert, described
from odsgen.tablegen.expressions import FINISHED, Environment, Expr, Operator, any_unknown, shared_type, type_of
from odsgen.tablegen.records import Record
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.types import ANY, BIT, DAG, INT, STRING, ListType, RecordType, Type, element_type
from odsgen.tablegen.values import Code, Dag, Unfinished, Value, brief, check_elements, measure, spell, wrapped

Items = tuple[Value, ...]
Fold = Callable[..., Value]

UNSET = type(None)
DAG_KEY = (int, str)


class Bang(NamedTuple):
    operator: Operator
    least: int
    most: int | None
    result: Type | Callable[..., Type | None]
    """Or a function of the operands, which gives None where they do not agree."""

    @property
    def takes_type(self) -> bool:
        return next(iter(self.operator.accepts)) is Type


BANGS: dict[str, Bang] = {}


def bang(
    name: str, *accepts: Any, gives: Type | Callable[..., Type | None], optional: int = 0, environment: bool = False
) -> Callable[[Fold], Fold]:
    """Declares an operator. `...` after one class means two or more operands of it."""

    def declare(fold: Fold) -> Fold:
        if accepts[-1] is ...:
            BANGS[name] = Bang(Operator(name, fold, repeat(accepts[0])), 2, None, gives)
        else:
            BANGS[name] = Bang(Operator(name, fold, accepts, environment), len(accepts) - optional, len(accepts), gives)
        return fold

    return declare


def _given_type(type_: Type, *_: Value) -> Type:
    return type_


def _type_of_first(first: Value, *_: Value) -> Type:
    return type_of(first)


def _type_of_all(*operands: Value) -> Type | None:
    return shared_type(operands)


# Numbers


def _arithmetic(function: Callable[[int, int], int]) -> Fold:
    return lambda *numbers: wrapped(reduce(function, map(int, numbers)))


def _divide(dividend: int, divisor: int) -> int:
    if divisor == 0:
        raise Failure("illegal operation: division by zero")
    if (dividend, divisor) == (-(1 << 63), -1):
        raise Failure("illegal operation: INT64_MIN / -1")
    return abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1)


def _shift_count(count: int) -> int:
    if not 0 <= count < 64:
        raise Failure(f"illegal operation: out of bounds shift by {count}")
    return count


def _comparison(function: Callable[[Any, Any], bool]) -> Fold:
    def compare(left: Value, right: Value) -> int:
        if isinstance(left, NUMBER) and isinstance(right, NUMBER):
            return int(function(int(left), int(right)))
        if isinstance(left, str) != isinstance(right, str) or isinstance(left, Record) != isinstance(right, Record):
            raise Unfinished
        return int(function(left, right))

    return compare


def _bit_if_comparable(left: Value, right: Value) -> Type | None:
    return shared_type((left, right)) and BIT


for _name in ("add", "mul", "and", "or", "xor"):
    bang(_name, NUMBER, ..., gives=INT)(_arithmetic(getattr(operator, f"__{_name}__")))
for _name, _function in {
    "sub": operator.sub,
    "div": _divide,
    "shl": lambda number, count: number << _shift_count(count),
    "sra": lambda number, count: number >> _shift_count(count),
    "srl": lambda number, count: number % (1 << 64) >> _shift_count(count),
}.items():
    bang(_name, NUMBER, NUMBER, gives=INT)(_arithmetic(_function))
for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    _comparable = (*NUMBER, str, Record) if _name in ("eq", "ne") else (*NUMBER, str)
    bang(_name, _comparable, _comparable, gives=_bit_if_comparable)(_comparison(getattr(operator, _name)))


@bang("not", NUMBER, gives=INT)
def _not(number: int) -> int:
    return int(int(number) == 0)


@bang("logtwo", NUMBER, gives=INT)
def _logtwo(number: int) -> int:
    if int(number) <= 0:
        raise Failure("illegal operation: logtwo is undefined on arguments less than or equal to 0")
    return int(number).bit_length() - 1


# Strings. Lengths and offsets count bytes of UTF-8.


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _decoded(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _check_length(length: int) -> None:
    if length > limits.MAX_STRING_LENGTH:
        raise Failure(f"this string would be longer than {limits.MAX_STRING_LENGTH} characters")


def _joined(parts: Sequence[str], separator: str = "") -> str:
    _check_length(sum(map(len, parts)) + len(separator) * len(parts))
    text = separator.join(parts)
    return Code.at(text, None) if Code in map(type, parts) else text


def _regex(pattern: str) -> re.Pattern[str]:
    try:
        return compile_posix(pattern)
    except ValueError as problem:
        raise Failure(f"invalid regex '{pattern}': {problem}") from None


@bang("strconcat", str, ..., gives=STRING)
def _strconcat(*parts: str) -> str:
    return _joined(parts)


@bang("interleave", tuple, str, gives=STRING)
def _interleave(items: Items, separator: str) -> str:
    if not all(isinstance(item, (str, *NUMBER)) for item in items):
        raise Unfinished
    return _joined([item if isinstance(item, str) else str(int(item)) for item in items], separator)


@bang("substr", str, int, int, optional=1, gives=STRING)
def _substr(text: str, start: int, length: int = 1 << 63) -> str:
    data = _encoded(text)
    if not 0 <= start <= len(data):
        raise Failure(f"!substr start position is out of range 0...{len(data)}: {start}")
    if length < 0:
        raise Failure("!substr length must be nonnegative")
    part = _decoded(data[start : start + length])
    return Code.at(part, None) if isinstance(text, Code) else part


@bang("find", str, str, int, optional=1, gives=INT)
def _find(text: str, target: str, start: int = 0) -> int:
    data = _encoded(text)
    if not 0 <= start <= len(data):
        raise Failure(f"!find start position is out of range 0...{len(data)}: {start}")
    return data.find(_encoded(target), start)


@bang("subst", (str, Record), (str, Record), (str, Record), gives=lambda _, __, value: type_of(value))
def _subst(target: Value, replacement: Value, value: Value) -> Value:
    if isinstance(target, Record) and isinstance(replacement, Record) and isinstance(value, Record):
        return replacement if value is target else value
    if not (isinstance(target, str) and isinstance(replacement, str) and isinstance(value, str)):
        raise Unfinished
    if not target:
        raise Failure("!subst cannot replace the empty string")
    _check_length(len(value) + value.count(target) * (len(replacement) - len(target)))
    return str(value).replace(target, replacement)


bang("tolower", str, gives=STRING)(lambda text: _decoded(_encoded(text).lower()))
bang("toupper", str, gives=STRING)(lambda text: _decoded(_encoded(text).upper()))
bang("match", str, str, gives=BIT)(lambda text, pattern: int(_regex(pattern).search(text) is not None))
bang("repr", FINISHED, gives=STRING)(lambda value: value.describe() if isinstance(value, Record) else spell(value))


# Lists


@bang("size", (tuple, str, Dag), gives=INT)
def _size(value: Items | str | Dag) -> int:
    if isinstance(value, Dag):
        return len(value.args)
    return len(_encoded(value) if isinstance(value, str) else value)


@bang("empty", (tuple, str, Dag), gives=INT)
def _empty(value: Items | str | Dag) -> int:
    return int(not (value.args if isinstance(value, Dag) else value))


@bang("head", tuple, gives=lambda items: element_type(type_of(items)))
def _head(items: Items) -> Value:
    if not items:
        raise Failure("!head of an empty list")
    return items[0]


@bang("tail", tuple, gives=_type_of_first)
def _tail(items: Items) -> Items:
    if not items:
        raise Failure("!tail of an empty list")
    return items[1:]


@bang("listconcat", tuple, ..., gives=_type_of_all)
def _listconcat(*lists: Items) -> Items:
    check_elements(sum(map(len, lists)))
    return tuple(chain(*lists))


@bang("listsplat", FINISHED, int, gives=lambda item, _: ListType(type_of(item)))
def _listsplat(item: Value, count: int) -> Items:
    if count < 0:
        raise Failure(f"!listsplat count {count} is negative")
    check_elements(measure((item,))[0] * count)
    return (item,) * count


@bang("listremove", tuple, tuple, gives=_type_of_all)
def _listremove(items: Items, unwanted: Items) -> Items:
    if any_unknown((*items, *unwanted)):
        raise Unfinished
    # Only what !eq can compare is ever removed.
    removed = {item for item in unwanted if isinstance(item, (*NUMBER, str, Record))}
    return tuple(item for item in items if item not in removed)


def _flattened_type(items: Value) -> Type:
    inner = element_type(type_of(items))
    return inner if isinstance(inner, ListType) else type_of(items)


@bang("listflatten", tuple, gives=_flattened_type)
def _listflatten(items: Items) -> Items:
    if not any(isinstance(item, (tuple, Expr)) for item in items):
        return items
    if not all(isinstance(item, tuple) for item in items):
        raise Unfinished
    return tuple(_listconcat(*items))


@bang("range", (int, tuple), int, int, optional=2, gives=ListType(INT))
def _range(first: int | Items, *rest: int) -> Items:
    if isinstance(first, tuple) and rest:
        raise Failure("!range takes one list, or up to three integers")
    if rest[1:] == (0,):
        raise Failure("the step of !range can't be 0")
    numbers = range(len(first) if isinstance(first, tuple) else first, *rest)
    check_elements(len(numbers[: limits.MAX_ELEMENTS + 1]))
    return tuple(numbers)


# Dags


def _replaced(items: Items, index: int, item: Value) -> Items:
    return (*items[:index], item, *items[index + 1 :])


def _argument_index(dag: Dag, key: int | str) -> int:
    if isinstance(key, str):
        if key not in dag.names:
            raise Failure(f"key '{key}' is not found in {brief(dag)}{suggest(key, filter(None, dag.names))}")
        return dag.names.index(key)
    if not 0 <= key < len(dag.args):
        raise Failure(f"index {key} is out of range (dag has {len(dag.args)} arguments)")
    return key


@bang("con", Dag, ..., gives=DAG)
def _con(*dags: Dag) -> Dag:
    operators = list(dict.fromkeys(dag.operator for dag in dags if dag.operator is not None))
    if len(operators) > 1:
        raise Failure(f"concatenated dag operators do not match: '{brief(operators[0])}' vs. '{brief(operators[1])}'")
    name = next((dag.name for dag in dags if dag.name is not None), None)
    args, names = _listconcat(*(dag.args for dag in dags)), _listconcat(*(dag.names for dag in dags))
    return Dag(operators[0] if operators else None, name, args, names)


@bang("dag", FINISHED, (tuple, UNSET), (tuple, UNSET), gives=DAG)
def _dag(operator: Value, args: Items | None, names: Items | None) -> Dag:
    if args is None and names is None:
        raise Failure("cannot have both unset children and unset names")
    args = (None,) * len(names or ()) if args is None else tuple(args)
    names = (None,) * len(args) if names is None else tuple(names)
    if len(args) != len(names):
        raise Failure(f"!dag has {len(args)} arguments and {len(names)} names")
    if not all(isinstance(name, (str, UNSET)) for name in names):
        raise Failure("the names of !dag must be strings")
    return Dag(operator, None, args, names)


@bang("getdagop", Type, Dag, gives=_given_type)
def _getdagop(type_: Type, dag: Dag) -> Value:
    if not type_of(dag.operator).is_a(type_):
        raise Failure(f"expected type '{type_}', got {described(dag.operator)}")
    return dag.operator


@bang("getdagarg", Type, Dag, DAG_KEY, gives=_given_type)
def _getdagarg(type_: Type, dag: Dag, key: int | str) -> Value:
    try:
        return convert(dag.args[_argument_index(dag, key)], type_, 0)
    except Mismatch:
        return None


@bang("setdagarg", Dag, DAG_KEY, FINISHED, gives=DAG)
def _setdagarg(dag: Dag, key: int | str, arg: Value) -> Dag:
    return Dag(dag.operator, dag.name, _replaced(dag.args, _argument_index(dag, key), arg), dag.names)


@bang("setdagname", Dag, DAG_KEY, (str, UNSET), gives=DAG)
def _setdagname(dag: Dag, key: int | str, name: str | None) -> Dag:
    return Dag(dag.operator, dag.name, dag.args, _replaced(dag.names, _argument_index(dag, key), name))


bang("getdagname", Dag, int, gives=STRING)(lambda dag, index: dag.names[_argument_index(dag, index)])
bang("getdagopname", Dag, gives=STRING)(lambda dag: dag.name)
bang("setdagop", Dag, Record, gives=DAG)(lambda dag, operator: Dag(operator, None, dag.args, dag.names))
bang("setdagopname", Dag, (str, UNSET), gives=DAG)(lambda dag, name: Dag(dag.operator, name, dag.args, dag.names))


# Types and records


def _record_named(environment: Environment, name: str) -> Record | None:
    """A def that is still to come may bear the name, so only the final pass can say that none does."""
    if record := environment.world.defs.get(name):
        return record
    if not environment.is_final:
        raise Unfinished
    return environment.record if environment.record and environment.record.name == name else None


def _instances_of(type_: Type, records: Iterable[Record]) -> list[Record]:
    return [record for record in records if type_of(record).is_a(type_)]


def _numeric_order(record: Record) -> str:
    """Puts `r2` before `r16`."""
    return re.sub(r"[0-9]+", lambda digits: f"0{chr(len(digits[0]))}{digits[0]}", record.name)


@bang("cast", Type, FINISHED, gives=_given_type, environment=True)
def _cast(environment: Environment, type_: Type, value: Value) -> Value:
    if type_ is STRING and isinstance(value, (Record, *NUMBER)):
        return value.name if isinstance(value, Record) else str(int(value))
    if isinstance(type_, RecordType) and isinstance(value, str):
        name, value = value, _record_named(environment, value)
        if value is None:
            nearest = suggest(name, map(str, _instances_of(type_, environment.world.defs.values())))
            raise Failure(f"undefined reference to record: '{name}'{nearest}")
        if not type_of(value).is_a(type_):
            raise Failure(f"expected type '{type_}', got {described(value)}")
    try:
        return convert(value, type_, 0)
    except Mismatch:
        raise Unfinished from None


@bang("isa", Type, FINISHED, gives=INT)
def _isa(type_: Type, value: Value, declared: Type = ANY) -> int:
    if value is None and declared is ANY:
        raise Unfinished
    return int((declared if value is None else type_of(value)).converts_to(type_))


@bang("exists", Type, str, gives=INT, environment=True)
def _exists(environment: Environment, type_: Type, name: str) -> int:
    record = _record_named(environment, name)
    return int(record is not None and type_of(record).is_a(type_))


@bang("instances", Type, str, optional=1, gives=lambda type_, *_: ListType(type_), environment=True)
def _instances(environment: Environment, type_: Type, pattern: str = "") -> Items:
    if not environment.is_final:
        raise Unfinished
    environment.world.spend(len(environment.world.defs) // limits.ELEMENTS_PER_STEP)
    records = _instances_of(type_, environment.world.defs.values())
    return tuple(sorted((record for record in records if _regex(pattern).search(record.name)), key=_numeric_order))


bang("initialized", FINISHED, gives=INT)(lambda value: int(value is not None))
