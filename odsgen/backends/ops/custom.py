"""The pair of hooks behind a `custom<Name>(...)` directive."""

from __future__ import annotations

from typing import NamedTuple

from odsgen.backends.ops.accessors import annotation, optional
from odsgen.backends.ops.context import OpContext
from odsgen.formats.elements import AttrDict, Custom, Element, Group, OpFormat, PropDict, Reference, Types, Values, walk
from odsgen.formats.syntax import String
from odsgen.ods.parts import Arity, Operand
from odsgen.pycode import names
from odsgen.pycode.functions import Function, return_annotation

_PARSED = {"operand": "UnresolvedOperand", "region": "Region", "successor": "Block"}
_LISTS = {Arity.SINGLE: "{}", Arity.OPTIONAL: "{} | None", Arity.VARIADIC: "list[{}]", Arity.NESTED: "list[list[{}]]"}


class CustomHooks(NamedTuple):
    parse: str
    print: str


def is_input(argument: Element) -> bool:
    """Whether the parse hook is given this argument; it returns the others."""
    return isinstance(argument, Reference | String)


def custom_hooks(context: OpContext, format: OpFormat) -> dict[Custom, CustomHooks]:
    elements = list(walk(format.elements))
    guards = [element.guard for element in elements if isinstance(element, Group)]
    return {each: _declare(context, each, each in guards) for each in elements if isinstance(each, Custom)}


def _declare(context: OpContext, custom: Custom, leads_group: bool) -> CustomHooks:
    """As in C++, directives of one name but different arguments are different functions."""
    namer = names.Namer()
    named = [(namer.claim(_parameter(argument)), argument) for argument in custom.arguments]
    inputs = [f"{name}: {parsed_annotation(context, argument)}" for name, argument in named if is_input(argument)]
    outputs = [parsed_annotation(context, argument) for argument in custom.arguments if not is_input(argument)]
    returns = return_annotation(outputs)
    if leads_group:
        returns = optional(returns) if outputs else "bool"
    printed = [f"{name}: {_printed_annotation(context, argument)}" for name, argument in named]
    name, signature = names.snake_case(custom.name).rstrip("_"), [each.partition(": ")[2] for each in printed]
    stubs = (
        Function(f"parse_{name}", ["parser: Parser", *inputs, "/"], returns),
        Function(f"print_{name}", ["printer: Printer", "op: Operation", *printed, "/"], "None"),
    )
    reason, place = f"custom<{custom.name}>", custom.node.place
    return CustomHooks(*(context.scope.hook(stub, reason, place, (stub.name, returns, *signature)) for stub in stubs))


def parsed_annotation(context: OpContext, element: Element) -> str:
    """The type of what the parser holds for an element."""
    match element:
        case Reference():
            return parsed_annotation(context, element.target)
        case Values() if attribute := element.attribute:
            storage = context.code[attribute].storage
            return storage if attribute.is_required else optional(storage)
        case Values():
            return _LISTS[element.arity].format(_PARSED[element.kind.KIND])
        case Types():
            return _LISTS[element.arity].format("Type")
        case AttrDict() | PropDict():
            return "dict[str, Attribute]"
    return "str"


def _printed_annotation(context: OpContext, element: Element) -> str:
    match element:
        case Reference():
            return _printed_annotation(context, element.target)
        case Values(every=True):
            return f"Sequence[{'Value' if element.kind is Operand else _PARSED[element.kind.KIND]}]"
        case Values() if not element.attribute:
            return annotation(element.parts[0])
    return parsed_annotation(context, element)


def _parameter(element: Element) -> str:
    match element:
        case Reference():
            return _parameter(element.target)
        case Values():
            return f"{element.kind.KIND}s" if element.every else names.local_name(element.parts[0].accessor)
        case Types():
            stem = _parameter(element.of).rstrip("_")
            return f"{stem}_type" if element.arity is Arity.SINGLE else f"{stem}_types"
    return "code" if isinstance(element, String) else "attributes"
