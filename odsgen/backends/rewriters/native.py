"""The C++ in a pattern: constraints and native calls. What we cannot translate becomes a hook."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from odsgen.backends.rewriters.body import Body, Bound
from odsgen.cpp import kinds, python
from odsgen.cpp.conditions import Conditions
from odsgen.cpp.python import Expression
from odsgen.cpp.syntax import Call, Name
from odsgen.cpp.translator import Bindings, parse_and
from odsgen.ods.parts import Attribute
from odsgen.ods.predicates import Code, read_predicate
from odsgen.pycode import names
from odsgen.pycode.functions import Function
from odsgen.tablegen import Record

_PARAMETER_NAMES = {"list": "values", "any": "argument", "Operation": "owner"}
_REST = re.compile(r"\$(\d+)\.\.\.")


def condition(body: Body, constraint: Record, subjects: Mapping[str, Bound]) -> Expression:
    """Whether `constraint` holds, where `subjects` gives `$_self`, `$0` and so on. An unknown answer is no."""
    values = {placeholder: bound.whole for placeholder, bound in subjects.items()}
    holds, may_fail = _translate_condition(body, constraint, subjects, values)
    is_plain_hook = bool(holds.call) and holds.call[0] in body.needs and "(" not in "".join(holds.call)
    if not may_fail or is_plain_hook:
        return holds
    namer = names.Namer(body.scope.taken_names)
    parameters = {key: Expression(namer.claim(_name_for(value)), value.kind) for key, value in values.items()}

    def define(name: str) -> str:
        signature = [f"{each.code}: {body.scope.annotation(each.kind)}" for each in parameters.values()]
        test, _ = _translate_condition(body, constraint, subjects, parameters)
        summary = constraint.get("summary", None) or ""
        return Function(name, signature, "bool", [f"return {test.code}"], doc=summary).render()

    key = (constraint, *((value.kind, subjects[placeholder].storage) for placeholder, value in values.items()))
    helper = body.scope.helper(key, f"_{_record_name(constraint, f'{body.pattern.name}_constraint')}", define)
    return Expression(f"satisfies({', '.join([helper, *(value.code for value in values.values())])})", kinds.BOOL)


def _translate_condition(
    body: Body, constraint: Record, subjects: Mapping[str, Bound], values: Mapping[str, Expression]
) -> tuple[Expression, bool]:
    translator = Conditions(body.scope, Code("", constraint.place), allows_hooks=True)
    known = Bindings({key: _as_stored(body, value, subjects[key]) for key, value in values.items()})
    holds = translator.predicate(read_predicate(constraint), known, assumed=None)
    return holds, translator.may_fail or "cast(" in holds.code


def _as_stored(body: Body, value: Expression, bound: Bound) -> Expression:
    """In C++, a matched attribute has the class that its op's definition gives it."""
    if not bound.storage or value.kind.is_nullable:
        return value
    return Conditions(body.scope, Code("", body.pattern.record.place), allows_hooks=False).cast(value, bound.storage)


def expression(body: Body, code: Code, name: str, arguments: Sequence[Bound] = (), returns: int = 1) -> Expression:
    """C++ in which `$0`, `$1`... are `arguments`. If it is beyond us, it is a hook called `name` that takes those."""
    text = _REST.sub(lambda rest: ", ".join(f"${n}" for n in range(int(rest[1]), len(arguments))), code.text)
    for number in map(int, re.findall(r"\$(\d+)", text)):
        if number >= len(arguments):
            raise body.pattern.error(f"`{code.text}` uses ${number}, but is given {len(arguments)} arguments")
    plain = {f"${number}": bound.whole for number, bound in enumerate(arguments)}
    stored = {key: _as_stored(body, plain[key], arguments[int(key[1:])]) for key in plain if f"{key}." in text}
    known = Bindings({**plain, **stored, "$_loc": Expression("op.location", kinds.Kind("Location"))})
    # A call to one unknown function is a hook of that function's name, with the arguments that the C++ passes.
    for allows_hooks in (False, True) if _is_one_call(text) else (False,):
        translator = Conditions(body.scope, code, allows_hooks=allows_hooks)
        if translated := parse_and(lambda node: translator.value(node, known), text):  # noqa: B023
            return translated
    result = {0: "None", 1: "Any"}.get(returns, "Sequence[Any]")
    return hook(body, code, name, list(plain.values()), result)


def _is_one_call(text: str) -> bool:
    def is_call(node: object) -> Expression:
        return python.TRUE if isinstance(node, Call) and isinstance(node.callee, Name) else python.FALSE

    return parse_and(is_call, text) == python.TRUE


def hook(body: Body, code: Code, name: str, arguments: Sequence[Expression], returns: str, doc: str = "") -> Expression:
    """A call to a stub that stands for all of `code`."""
    namer = names.Namer()
    parameters = [f"{namer.claim(_name_for(each))}: {_general_annotation(body, each)}" for each in arguments]
    reason = doc or f"the C++ `{' '.join(code.text.split())}`"
    stub = Function(name, [*parameters, "/"] if parameters else [], returns, doc=f"Stands for {reason}.")
    function = body.scope.hook(stub, reason, code.place, (code.text, *parameters))
    return Expression(f"{function}({', '.join(each.code for each in arguments)})", kinds.ANY)


def hook_name(record: Record) -> str:
    """A native call's own name; for an anonymous one, that of the last C++ function that it starts with."""
    called = re.match(r"[^(]*?(\w+)(?:<[^(]*>)?\(", record["expression"] or "")
    return _record_name(record, called[1] if called else "native_call")


def _record_name(record: Record, otherwise: str) -> str:
    return names.local_name(otherwise if record.is_anonymous else record.name)


def _name_for(value: Expression) -> str:
    return names.local_name(_PARAMETER_NAMES.get(value.kind.root, value.kind.root))


def _general_annotation(body: Body, value: Expression) -> str:
    kind = value.kind if value.kind.name == "list" else kinds.Kind(value.kind.root, is_nullable=value.kind.is_nullable)
    return body.scope.annotation(kind, is_argument=True)


def enum_case(body: Body, case: Record, attribute: Attribute) -> str:
    """The Python member for a case of the attribute's enum."""
    enum = attribute.constraint.enum
    member = next((each for each in (enum.cases if enum else ()) if each.symbol == case["symbol"]), None)
    if enum is None or member is None:
        raise body.pattern.error(f"'{case['symbol']}' is not a case of the attribute '{attribute.name}'", case.name)
    home = body.scope.class_name(enum)
    return f"{home}.{member.member}" if home else str(member.value)
