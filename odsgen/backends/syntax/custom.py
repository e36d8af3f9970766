"""The pair of hooks behind a `custom<Name>(...)` directive.

As in C++, directives of one name but different arguments are different functions. Each has a full name that follows
from the types of its arguments alone, such as `parse_name__values_types`.
"""

from __future__ import annotations

import re
import zlib
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from odsgen import cpp
from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.ops.accessors import annotation, optional
from odsgen.backends.ops.context import format_of
from odsgen.cpp.scope import DialectScope
from odsgen.diagnostics import Diagnostic
from odsgen.formats.definitions import read_format
from odsgen.formats.elements import Custom, Element, Field, Format, Group, Reference, String, Types, Values, walk
from odsgen.formats.syntax import FIELD
from odsgen.ods.dialects import dialect_of, members_of
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity
from odsgen.ods.typedefs import Definition
from odsgen.pycode import names
from odsgen.pycode.functions import Function, return_annotation
from odsgen.tablegen import Record

_PARSED = {"operand": "UnresolvedOperand", "region": "Region", "successor": "Block"}
_LISTS = {Arity.SINGLE: "{}", Arity.OPTIONAL: "{} | None", Arity.VARIADIC: "list[{}]", Arity.NESTED: "list[list[{}]]"}
_DIRECTIVE_NAME = re.compile(r"\bcustom\s*<\s*([\w-]+)")
_MAX_FULL_NAME = 58  # not counting `parse_`


class Argument(NamedTuple):
    """What a hook takes or gives for an argument of its directive: its type in `parse`, and in `print`."""

    name: str
    parsed: str
    printed: str
    is_input: bool = False


def is_input(argument: Element) -> bool:
    """Whether the parse hook is given this argument; it returns the others."""
    return isinstance(argument, Reference | String)


def argument_for(element: Element, scope: DialectScope) -> Argument:
    match element:
        case Reference():
            return argument_for(element.target, scope)._replace(is_input=True)
        case String():
            type = "str" if element.record.is_a("Op") else "Any"
            return Argument("code", type, type, is_input=True)
        case Field():
            type = scope.annotation(cpp.parameter_value(element.parameter, scope).kind)
            return Argument(names.local_name(element.parameter.name), type, type)
        case Values() if attribute := element.attribute:
            storage = attribute_code(attribute.constraint, scope).storage
            type = storage if attribute.is_required else optional(storage)
            return Argument(names.local_name(attribute.accessor), type, type)
        case Values():
            kind = element.kind.KIND
            parsed = _LISTS[element.arity].format(_PARSED.get(kind))
            if element.every:
                return Argument(f"{kind}s", parsed, f"Sequence[{'Value' if kind == 'operand' else _PARSED.get(kind)}]")
            return Argument(names.local_name(element.parts[0].accessor), parsed, annotation(element.parts[0]))
        case Types():
            stem, type = argument_for(element.of, scope).name.rstrip("_"), _LISTS[element.arity].format("Type")
            return Argument(f"{stem}_type" if element.arity is Arity.SINGLE else f"{stem}_types", type, type)
    return Argument("attributes", "dict[str, Attribute]", "dict[str, Attribute]")


class _Overload:
    """One use of a directive. Uses with the same `full_name` share their hooks."""

    def __init__(self, custom: Custom, scope: DialectScope, begins_group: bool) -> None:
        self.custom, self.is_op = custom, custom.record.is_a("Op")
        self.is_optional = self.is_op and begins_group  # a type's hook is simply tried
        self.arguments = [argument_for(argument, scope) for argument in custom.arguments]
        words = [_word(argument) for argument in self.arguments] or ["none"]
        words = [*([] if self.is_op else ["params"]), *words, *(["if_present"] if self.is_optional else [])]
        self.stem = _stem(custom.name)
        self.full_name = f"{self.stem}__{'_'.join(words)}"
        if len(self.full_name) > _MAX_FULL_NAME:
            self.full_name = f"{self.full_name[: _MAX_FULL_NAME - 9]}_{zlib.crc32(self.full_name.encode()):08x}"

    def declare(self, scope: DialectScope) -> list[str]:
        namer = names.Namer()
        arguments = [each._replace(name=namer.claim(each.name)) for each in self.arguments]
        inputs = [f"{each.name}: {each.parsed}" for each in arguments if each.is_input]
        outputs = [each.parsed for each in arguments if not each.is_input]
        returns = return_annotation(outputs)
        if self.is_optional:
            returns = optional(returns) if outputs else "bool"
        printed = [*(["op: Operation"] if self.is_op else []), *(f"{each.name}: {each.printed}" for each in arguments)]
        # The first overload gets the short name as it is, and the scope numbers it for the others.
        short = self.stem if self.is_op else names.snake_case(self.custom.name)
        is_overloaded = self.stem in scope.memo("overloaded directives", lambda: _overloaded(scope))
        name, alias = (self.full_name, short) if is_overloaded else (short, self.full_name)
        stubs = (
            Function(f"parse_{name}", ["parser: Parser", *inputs, "/"], returns, aliases=[f"parse_{alias}"]),
            Function(f"print_{name}", ["printer: Printer", *printed, "/"], "None", aliases=[f"print_{alias}"]),
        )
        reason = f"custom<{self.custom.name}>"
        return [scope.hook(stub, reason, self.custom.location, (stub.name, self.full_name)) for stub in stubs]


def declare_hooks(format: Format, scope: DialectScope) -> dict[Custom, list[str]]:
    """The names of the parse hook and the print hook for each custom directive."""
    return {overload.custom: overload.declare(scope) for overload in _overloads(format, scope)}


def _overloads(format: Format, scope: DialectScope) -> list[_Overload]:
    elements = walk(format.elements)
    guards = [element.guard for element in elements if isinstance(element, Group)]
    return [_Overload(each, scope, each in guards) for each in elements if isinstance(each, Custom)]


def _stem(directive: str) -> str:
    return names.snake_case(directive).rstrip("_")


def _word(argument: Argument) -> str:
    """`value`, `opt_value`, `values`, `value_lists`, `ref_type`, `string_attr` and so on."""
    *_, item = re.findall(r"\w+", argument.printed.replace("None", ""))
    depth = argument.printed.count("[")
    word = "dict" if argument.printed.startswith("dict") else names.snake_case(item).rstrip("_")
    plural = "_lists" if depth > 1 else "s" if depth else ""
    return f"{'ref_' if argument.is_input else ''}{'opt_' if 'None' in argument.printed else ''}{word}{plural}"


def _overloaded(scope: DialectScope) -> set[str]:
    """The stems with several overloads in the whole dialect, so that selecting ops renames no hook."""
    stems = {
        record: [_stem(name) for name in _DIRECTIVE_NAME.findall(record[FIELD] or "")]
        for record in members_of(scope.records)
        if dialect_of(record)["name"] == scope.dialect
    }
    uses = Counter(stem for own in stems.values() for stem in own)
    ops: dict[Record, Op] = scope.memo("selected ops", dict)  # whose formats need not be read twice
    overloads: dict[str, str] = {}
    for record in (record for record, own in stems.items() if any(uses[stem] > 1 for stem in own)):
        with suppress(Diagnostic):  # it is reported if that op is selected
            op = (ops.get(record) or Op(record)) if record.is_a("Op") else None
            format = format_of(op, scope) if op else read_format(Definition(record))
            overloads |= {each.full_name: each.stem for each in _overloads(format, scope)} if format else {}
    return {stem for stem, count in Counter(overloads.values()).items() if count > 1}
