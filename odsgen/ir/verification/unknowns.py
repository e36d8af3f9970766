"""Runs translated C++ that may need a missing hook, or meet a value that it took for granted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar, TypeVarTuple

from odsgen.diagnostics import Diagnostic
from odsgen.ir.loading.hooks import MissingHook, report_unchecked

_T = TypeVar("_T")
_Source = TypeVar("_Source")
_Arguments = TypeVarTuple("_Arguments")

# What Python raises where the C++ would assert, or read past the end: the rank of an unranked tensor, say.
UNDEFINED = (ArithmeticError, AttributeError, IndexError, TypeError, ValueError)


class Mismatch(Diagnostic):
    """A value is not of the kind that C++ took for granted."""


class Absent(Diagnostic):
    """C++ used an optional part of an op that is not there."""


class Questions:
    """Counts the questions put to hooks, and those left unanswered, so that a caller can tell if it asked any."""

    asked = 0
    unanswered = 0
    lacking_interface = ""  # the last that a class was found to lack, though another dialect could attach it


def possibly(question: Callable[[*_Arguments], object], *arguments: *_Arguments) -> bool:
    """The answer, or True if a hook is missing."""
    return _ask(question, arguments) is not False


def certainly(question: Callable[[*_Arguments], object], *arguments: *_Arguments) -> bool:
    """The answer, or False if a hook is missing."""
    return _ask(question, arguments) is True


def _ask(question: Callable[..., object], arguments: Sequence[object]) -> bool | None:
    Questions.asked += 1
    try:
        return bool(question(*arguments))
    except MissingHook as missing:
        Questions.unanswered += 1
        report_unchecked(missing.hook_name)
        return None


def holds(test: Callable[[*_Arguments], bool], *arguments: *_Arguments) -> bool:
    """Runs a whole predicate. Where C++ would have crashed it is false, unless an unknown let it get that far."""
    unanswered = Questions.unanswered
    try:
        return test(*arguments)
    except MissingHook as missing:
        Questions.asked += 1
        report_unchecked(missing.hook_name)
    except Absent:
        pass
    except (Mismatch, *UNDEFINED) as problem:
        if _comes_from_hook(problem):
            raise
        return Questions.unanswered != unanswered
    return True


def compute(function: Callable[[_Source], _T], type: _Source) -> _T:
    """Works out one type from another, as `TypesMatchWith` does."""
    try:
        return function(type)
    except UNDEFINED as problem:
        _refuse(problem, f"cannot infer a type from '{type}'")


def evaluate(code: str, function: Callable[[], _T]) -> _T:
    """Runs the translation of the C++ `code`, in the result of a pattern."""
    try:
        return function()
    except UNDEFINED as problem:
        _refuse(problem, f"the C++ `{code}` has no value here: {problem}")


def _refuse(problem: Exception, message: str) -> NoReturn:
    if _comes_from_hook(problem):
        raise problem
    raise Mismatch(message) from None


def _comes_from_hook(problem: Exception) -> bool:
    """A bug in a user's hook must not pass for a fault in the input."""
    trace = problem.__traceback__
    while trace:
        module = trace.tb_frame.f_globals
        if "require_runtime" not in module and not module.get("__name__", "").startswith("odsgen."):
            return not isinstance(problem, Mismatch)
        trace = trace.tb_next
    return False


def present(value: _T | None) -> _T:
    if value is None:
        raise Absent("a value that this op needs is missing")
    return value
