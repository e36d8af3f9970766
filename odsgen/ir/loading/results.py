"""Holds what a user's hook returns against its stub's annotation, so that a wrong result names the hook."""

from __future__ import annotations

import builtins
import functools
import reprlib
from collections import abc
from numbers import Integral
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from odsgen.diagnostics import Diagnostic, Where
from odsgen.ir.loading.sites import Function, Namespace, Site
from odsgen.ir.operation import Operation
from odsgen.ir.origins import location_of_op
from odsgen.ir.uniqued import Attribute, Type
from odsgen.ir.values import Value

Test = abc.Callable[[Any], bool]

# Which op, type or attribute it is, the verifier judges.
_ROOTS = (Operation, Type, Attribute, Value)


def checked(body: Function, hook: Site | str, returns: str) -> Function:
    """`body`, raising a `Diagnostic` for a result that is not what the annotation `returns` says."""
    member = str(hook).rpartition(".")[2]
    if returns == "Any" or (returns == "None" and not member.startswith("verify")):
        return body
    if member == "get_asm_result_names":
        returns += " | None"

    @functools.cache
    def test() -> Test:
        if returns == "None":  # a verifier that returns its complaint would let everything pass
            return lambda result: result is None or result is True
        return _test_for(eval(returns, {}, _Names(hook)))

    @functools.wraps(body, updated=())
    def call(*arguments: Any, **named: Any) -> Any:
        result = body(*arguments, **named)
        if isinstance(result, abc.Iterator):
            result = list(result)
        if test()(result):
            return result
        expected = "raise its error, and return None" if returns == "None" else f"return {returns}"
        error = Diagnostic(
            f"the hook `{hook}` must {expected}, but returned {_shown(result)}", _location_among(arguments)
        )
        if code := getattr(body, "__code__", None):
            error.note("the hook is defined here", f"{code.co_filename}:{code.co_firstlineno}")
        raise error

    return call


class _Names(dict[str, Any]):
    """The names in an annotation. Generated modules import some of them for type checkers only."""

    def __init__(self, hook: Site | str) -> None:
        from odsgen import ir
        from odsgen.ir import rewrite

        own: Namespace = {} if isinstance(hook, str) else {**hook.namespace, "Self": hook.owner}
        super().__init__(vars(builtins) | vars(abc) | vars(ir) | vars(rewrite) | own)

    def __missing__(self, name: str) -> Any:
        return Any


def _test_for(annotation: Any) -> Test:
    origin, arguments = get_origin(annotation), get_args(annotation)
    tests = [_test_for(argument) for argument in arguments if argument is not ...]
    if origin in (Union, UnionType):
        return lambda result: any(test(result) for test in tests)
    if origin is tuple and ... not in arguments:
        return lambda result: (
            isinstance(result, tuple | list)
            and len(result) == len(tests)
            and all(test(item) for test, item in zip(tests, result, strict=True))
        )
    if origin in (tuple, list, abc.Sequence, abc.Iterable):
        return lambda result: _is_collection(result) and all(map(tests[0], result))
    if annotation is bool:  # Python has many ways to say yes or no, but an error is neither
        return lambda result: not isinstance(result, Diagnostic)
    cls = {None: NoneType, int: Integral, float: (Integral, float)}.get(annotation, origin or annotation)
    if cls is Any or not isinstance(cls, type | tuple):
        return lambda result: True
    root = next((root for root in _ROOTS if isinstance(cls, type) and issubclass(cls, root)), cls)
    return lambda result: isinstance(result, root)


def _is_collection(result: object) -> bool:
    return isinstance(result, abc.Iterable) and not isinstance(result, str)


def _shown(result: object) -> str:
    return f"the error '{result.message}'" if isinstance(result, Diagnostic) else reprlib.repr(result)


def _location_among(arguments: tuple[Any, ...]) -> Where:
    from odsgen.ir.syntax.entity_parser import EntityParser

    for argument in arguments:
        if isinstance(argument, Operation):
            return location_of_op(argument)
        if isinstance(argument, EntityParser):
            return argument.location_at()
    return None
