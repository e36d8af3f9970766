"""What a call means, once its arguments are translated: an overload of the library, or else a hook."""

from __future__ import annotations

import re
from collections.abc import Sequence

from odsgen.cpp import kinds, library
from odsgen.cpp.implicit import ImplicitConversions
from odsgen.cpp.kinds import ANY, BOOL, Kind
from odsgen.cpp.python import Expression
from odsgen.cpp.syntax import Untranslatable
from odsgen.ir import predicates
from odsgen.ods.cpp_names import unqualified
from odsgen.pycode import names
from odsgen.pycode.functions import stub_for

_NAMESPACES = {"", "std", "llvm", "mlir", "OpTrait", "util", "detail"}
# What the library's counts and sizes cannot exceed, whatever their C++ types could hold.
_GREATEST = {
    re.compile(r".*(\.width|width\(.*\)|bit_\w+\(\))"): 2**24,
    re.compile(r"(len|sum|predicates\.size)\(.*|.*\.(rank|num_(dims|symbols|dynamic_dims)|count\(.*)"): 2**31 - 1,
    re.compile(r".*\.num_elements"): 2**63 - 1,
}
_QUESTION = re.compile(r"(is|isa|has|are|supports|can)(?![a-z])")
_ARGUMENT_NAMES = {
    "Operation": "op",
    "list": "items",
    "str": "text",
    "any": "argument",
    "int": "number",
    "bool": "flag",
}


class Lookup(ImplicitConversions):
    def function(self, name: str, arguments: Sequence[Expression]) -> Expression | None:
        *outer, short = name.split("::")
        if outer and (candidates := library.overloads(f"{outer[-1]}::{short}")):
            return self._overloaded(candidates, [], arguments)
        candidates = library.overloads(short)
        # A dialect's function is not LLVM's for having its name.
        is_llvms = {*outer} <= _NAMESPACES or short.startswith(("Builder", "bitEnum"))
        if candidates and not is_llvms and self.scope.allows_corrections():
            return None
        return self._overloaded(candidates, [], arguments)

    def method(self, owner: Expression, name: str, arguments: Sequence[Expression]) -> Expression | None:
        if owner.kind.is_nullable and name in ("has_value", "value"):
            return self.truth(owner) if name == "has_value" else self.present(owner)
        owner = self.present(owner)
        if owner.kind.in_cpp and (owner.kind.name == "float" or self.scope.allows_additions()):
            owner = self.operand(owner)
        # What a hook gives is taken to be of the common class that has the method.
        classes = ("Type", "ShapedType", "any", "list") if owner.kind == ANY else owner.kind.lineage()
        candidates = [overload for each in classes for overload in library.overloads(name, each)]
        return self._overloaded(candidates, [owner], arguments)

    def _overloaded(
        self, candidates: Sequence[library.Overload], owner: list[Expression], arguments: Sequence[Expression]
    ) -> Expression | None:
        for parameters, result, template, is_addition in candidates:
            converted = self.convert_all(arguments, parameters)
            if converted is not None and (not is_addition or self.scope.allows_additions()):
                operands = owner + converted
                if result.name in ("self", "item"):
                    result = operands[0].kind if result.name == "self" else operands[0].kind.element or ANY
                return self._annotated(self.fill(template, result, *operands), template, operands)
        return None

    def _annotated(self, result: Expression, template: str, operands: Sequence[Expression]) -> Expression:
        """Adds what is known of a call's result, beyond its kind."""
        if result.kind.name == "int":
            greatest = next((most for pattern, most in _GREATEST.items() if pattern.fullmatch(template)), None)
            return result._replace(bounds=(0, greatest)) if greatest else result
        if result.kind.is_a("APInt") and (built := re.match(r"\{IntegerAttr\}\((\S+), ", template)):
            is_whole = built[1].count("(") == built[1].count(")")
            members = {"type": self.substituted(built[1], operands)} if is_whole else {}
            width, bits = operands[0].integer, operands[-1].integer
            if width is not None and bits is not None and len(operands) == 2 and width <= 64:
                members["unsigned_value"] = str(predicates.unsigned(bits, width))
            return result._replace(members=tuple(members.items()))
        return result

    def hook(self, cpp_name: str, arguments: Sequence[Expression], expected: Kind, reason: str = "") -> Expression:
        """A call to the stub for C++ that we do not know. Each `reason` has a stub of its own."""
        if not self.allows_hooks:
            raise Untranslatable
        if _QUESTION.match(unqualified(cpp_name)) or (reason and expected == BOOL):
            result = BOOL
        elif expected.root in ("Type", "Attribute", "int"):
            result = Kind(expected.root)
        else:
            result = kinds.TYPE if cpp_name.endswith("Type") else ANY
        # A hook takes an `APInt` that the C++ has computed as an integer.
        arguments = [self.number(each) if each.kind.is_a("APInt") and each.members else each for each in arguments]
        namer = names.Namer()
        parameters = [self._parameter(argument.kind.general, namer) for argument in arguments]
        key = (unqualified(cpp_name), len(parameters), reason)
        reason = reason or f"the C++ function `{cpp_name.lstrip(':')}`"
        stub = stub_for(reason, names.local_name(unqualified(cpp_name)), parameters, self.scope.annotation(result))
        name = self.scope.hook(stub, reason, self.code.location, key)
        return self.unknown(name, [argument.code for argument in arguments], result)

    def unless_defined(self, function: str, name: str | None, hook: Expression) -> Expression:
        """Tries the class or parameter called `name`, which another file may define, before a call to a hook."""
        if name is None:
            return hook
        self.scope.fallback_hooks.add(hook.call[0])
        return self.unknown(f"predicates.{function}", [name, *hook.call], hook.kind)

    def unknown(self, function: str, arguments: Sequence[str], result: Kind) -> Expression:
        """A call that raises `MissingHook` where it cannot answer."""
        self.unknowns += 1
        self.may_fail = True
        return Expression(f"{function}({', '.join(arguments)})", result, call=(function, *arguments))

    def _parameter(self, kind: Kind, namer: names.Namer) -> str:
        name = namer.claim(_ARGUMENT_NAMES.get(kind.name, kind.name.lower()))
        return f"{name}: {self.scope.annotation(kind, is_argument=True)}"
