"""`custom<Name>` in the format of a type or an attribute."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from odsgen import cpp
from odsgen.backends.typedefs.parameters import Slot
from odsgen.cpp import kinds
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.translator import Bindings
from odsgen.formats.definitions import Custom, Field
from odsgen.ods.predicates import Code
from odsgen.ods.typedefs import Parameter
from odsgen.pycode import names
from odsgen.pycode.functions import Function, return_annotation


class _Argument(NamedTuple):
    declaration: str
    in_parse: str
    in_print: str


class CustomCalls:
    """The calls to the two hooks of a directive. `parse` gives the values of `bound`: one, or a tuple."""

    def __init__(self, custom: Custom, slots: Mapping[Parameter, Slot], scope: DialectScope) -> None:
        self.bound = [slots[each.parameter] for each in custom.arguments if isinstance(each, Field)]
        arguments = [_argument(each, at, slots, scope) for at, each in enumerate(custom.arguments)]
        given = [each for each, node in zip(arguments, custom.arguments, strict=True) if not isinstance(node, Field)]
        results = [scope.annotation(slot.kind, is_argument=False) for slot in self.bound]
        returns = return_annotation(results)

        def hook(verb: str, first: str, taken: list[_Argument], returns: str) -> str:
            parameters = [first, *(each.declaration for each in taken), "/"]
            reason = f"`custom<{custom.node.name}>`"
            stub = Function(
                f"{verb}_{names.snake_case(custom.node.name)}", parameters, returns, doc=f"Stands for {reason}."
            )
            types = [each.declaration.partition(": ")[2] for each in arguments]
            return scope.hook(stub, reason, custom.node.place, (stub.name, *types))

        reader = hook("parse", "parser: Parser", given, returns)
        writer = hook("print", "printer: Printer", arguments, "None")
        self.parse = f"{reader}({', '.join(['parser', *(each.in_parse for each in given)])})"
        self.print = f"{writer}({', '.join(['printer', *(each.in_print for each in arguments)])})"


def _argument(
    argument: Field | Parameter | Code, position: int, slots: Mapping[Parameter, Slot], scope: DialectScope
) -> _Argument:
    if isinstance(argument, Code):
        value = cpp.translate_value(argument, scope, Bindings({}), kinds.ANY).expression
        code = value.code or "None"  # A builder or a context has no counterpart.
        return _Argument(f"argument{position}: Any", code, code)
    slot = slots[argument.parameter if isinstance(argument, Field) else argument]
    return _Argument(f"{slot.variable}: {slot.annotation}", slot.variable, slot.member.code)
