"""The C++ in a pattern: constraints and native calls. What we cannot translate becomes a hook."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from odsgen import cpp
from odsgen.backends.rewriters.body import Body, Bound
from odsgen.cpp import kinds
from odsgen.cpp.conditions import Conditions
from odsgen.cpp.python import Expression, Translation
from odsgen.cpp.syntax import Call, Name, Untranslatable, parse
from odsgen.cpp.translator import Bindings
from odsgen.ods.parts import Attribute
from odsgen.ods.predicates import Code, code_in, read_predicate
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function, stub_for
from odsgen.pycode.scope import used_names
from odsgen.tablegen import Record

_PARAMETER_NAMES = {"list": "values", "any": "argument", "Operation": "owner"}
_REST = re.compile(r"\$(\d+)\.\.\.")


def condition(body: Body, constraint: Record, subjects: Mapping[str, Bound]) -> Expression:
    """Whether `constraint` holds, where `subjects` gives `$_self`, `$0` and so on. An unknown answer is no."""
    predicate = read_predicate(constraint)
    if any("$_op" in code.text for code in code_in(predicate)):
        subjects = {"$_op": Bound([Expression(body.owner, kinds.OPERATION)]), **subjects}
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
        summary = constraint.get("summary", "")
        return Function(name, signature, "bool", [f"return {test.code}"], doc=summary).render()

    key = (constraint, *((value.kind, subjects[placeholder].storage) for placeholder, value in values.items()))
    helper = body.scope.helper(key, f"_{_record_name(constraint, f'{body.pattern.name}_constraint')}", define)
    return Expression(f"satisfies({', '.join([helper, *(value.code for value in values.values())])})", kinds.BOOL)


def _translate_condition(
    body: Body, constraint: Record, subjects: Mapping[str, Bound], values: Mapping[str, Expression]
) -> Translation:
    predicate = read_predicate(constraint)

    def translate() -> Translation:
        translator = Conditions(body.scope, Code("", constraint.location), allows_hooks=True)
        stored = {key: _as_stored(body, value, subjects[key]) for key, value in values.items() if key != "$_op"}
        known = cpp.with_op(Bindings(stored), values.get("$_op"), predicate, body.scope)
        holds = translator.predicate(predicate, known, None)
        translator.may_fail |= "cast(" in holds.code
        return translator.translation(holds)

    return _translated(body, translate)


def _translated(body: Body, translate: Callable[[], Translation]) -> Translation:
    """The pattern needs only the hooks of the translation that is chosen."""
    earlier = {*body.needs}
    translation = body.scope.translated(translate)
    for name in body.needs.keys() - earlier - used_names(translation.expression.code):
        del body.needs[name]
    return translation


def _as_stored(body: Body, value: Expression, bound: Bound) -> Expression:
    """In C++, a matched attribute has the class that its op's definition gives it."""
    if not bound.storage or value.kind.is_nullable:
        return value
    return Conditions(body.scope, Code("", body.pattern.record.location), allows_hooks=False).cast(value, bound.storage)


def expression(body: Body, code: Code, name: str, arguments: Sequence[Bound] = (), returns: int = 1) -> Expression:
    """C++ in which `$0`, `$1`... are `arguments`. If it is beyond us, it is a hook called `name` that takes those."""
    text = _REST.sub(lambda rest: ", ".join(f"${n}" for n in range(int(rest[1]), len(arguments))), code.text)
    for number in map(int, re.findall(r"\$(\d+)", text)):
        if number >= len(arguments):
            raise body.pattern.error(f"`{code.text}` uses ${number}, but is given {len(arguments)} arguments")
    plain = {f"${number}": bound.whole for number, bound in enumerate(arguments)}
    stored = {key: _as_stored(body, plain[key], arguments[int(key[1:])]) for key in plain if f"{key}." in text}
    known = Bindings({**plain, **stored, "$_loc": Expression("op.location", kinds.Kind("Location"))})

    def translate() -> Translation:
        # A call to one unknown function is a hook of that function's name, with the arguments that the C++ passes.
        for allows_hooks in (False, True) if _is_one_call(text) else (False,):
            is_constant = not arguments and body.scope.allows_additions()
            translator = Conditions(body.scope, code, allows_hooks=allows_hooks, is_constant=is_constant)
            if value := translator.parse_and(partial(translator.value, known=known), text):
                return Translation(value, translator.translation(value).may_fail and bool(arguments) and not value.call)
        result = {0: "None", 1: "Any"}.get(returns, "Sequence[Any]")
        return Translation(hook(body, code, name, list(plain.values()), result), may_fail=False)

    value, may_fail = _translated(body, translate)
    if may_fail:
        return Expression(f"predicates.evaluate({literals.string(code.one_line)}, lambda: {value.code})", value.kind)
    return value


def _is_one_call(text: str) -> bool:
    with suppress(Untranslatable):
        node = parse(text, allows_additions=lambda: False)
        return isinstance(node, Call) and isinstance(node.callee, Name)
    return False


def hook(body: Body, code: Code, name: str, arguments: Sequence[Expression], returns: str, doc: str = "") -> Expression:
    """A call to a stub that stands for all of `code`."""
    namer = names.Namer()
    annotation = partial(body.scope.annotation, is_argument=True)
    parameters = [f"{namer.claim(_name_for(each))}: {annotation(each.kind.general)}" for each in arguments]
    reason = doc or f"the C++ `{code.one_line}`"
    stub = stub_for(reason, name, parameters, returns)
    function = body.scope.hook(stub, reason, code.location, (code.text, *parameters))
    return Expression(f"{function}({', '.join(each.code for each in arguments)})", kinds.ANY)


def hook_name(record: Record) -> str:
    """A native call's own name; for an anonymous one, that of the last C++ function that it starts with."""
    called = re.match(r"[^(]*?(\w+)(?:<[^(]*>)?\(", record["expression"] or "")
    return _record_name(record, called[1] if called else "native_call")


def _record_name(record: Record, otherwise: str) -> str:
    return names.local_name(otherwise if record.is_anonymous else record.name)


def _name_for(value: Expression) -> str:
    return names.local_name(_PARAMETER_NAMES.get(value.kind.root, value.kind.root))


def enum_case(body: Body, case: Record, attribute: Attribute) -> str:
    """The Python member for a case of the attribute's enum."""
    enum = attribute.constraint.enum
    if enum is None or (member := enum.case_named(case["symbol"])) is None:
        raise body.pattern.error(f"'{case['symbol']}' is not a case of the attribute '{attribute.name}'", case.name)
    return body.scope.enum_case(enum, member)
