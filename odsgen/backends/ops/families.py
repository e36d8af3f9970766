"""Bases for ops that have members in common.

A base holds only what every op below it would have written the same, so no op overrides or hides anything.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import takewhile

from odsgen.backends.ops.op_class import OpClass
from odsgen.backends.rendering import render
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function

_MIN_LINES_SAVED = 12
_MIN_LOOK_ALIKES = 3  # two ops may look alike by chance
_MIN_STUB_COPIES = 7  # with fewer, a stub reads best in the op that asks for it
_MEMBER_USE = re.compile(r"\b(?:self|cls)\.(\w+)")
_NEVER_SHARED = ("TRAITS", "INTERFACES")  # these say what an op is, so they stay beside its name
_DEFINING_STUBS = ("parse", "print", "verify")  # and these stay in its family


@dataclass(eq=False)
class _Class:
    """The class of one op, or with a `summary` a base of `ops`. Its `members` include those of its `bases`."""

    name: str
    bases: list[_Class]
    ops: Sequence[OpClass]
    members: Set[str]
    summary: str = ""

    def own(self) -> tuple[dict[str, str], list[Function]]:
        """The class data and the methods that it does not inherit."""
        op, own = self.ops[0], set(self.members).difference(*(base.members for base in self.bases))
        data = {name: value for name, value in op.class_data.items() if name in own}
        return data, [method for method in op.methods if method.name in own]

    def render(self) -> str:
        data, methods = self.own()
        bases = ", ".join(base.name for base in self.bases) or "Operation"
        if not self.summary:
            return self.ops[0].render(bases, data, methods)
        docstring, methods = literals.docstring(self.summary), list(map(_per_op, methods))
        return render("op_base", name=self.name, bases=bases, docstring=docstring, data=data, methods=methods)


def render_ops(ops: Sequence[OpClass]) -> list[str]:
    """The classes of the ops in their order, each after its bases."""
    namer = names.Namer()
    classes = list(_family_bases(ops, [], 0, namer))
    nearest = {op: [base] for base in classes for op in base.ops}
    classes += [_Class(op.op.class_name, [*nearest.get(op, [])], [op], op.members.keys()) for op in ops]
    position = {op: number for number, op in enumerate(ops)}
    classes.sort(key=lambda each: position[each.ops[0]])
    return [each.render() for each in (*_add_stub_bases(classes, namer), *classes)]


def _family_bases(ops: Sequence[OpClass], bases: list[_Class], depth: int, namer: names.Namer) -> Iterator[_Class]:
    """The `ops` have their first `depth` .td classes in common. They part by the next, or else by how they look."""
    families: dict[tuple[bool, str], list[OpClass]] = defaultdict(list)
    for op in ops:
        is_td_class = depth < len(op.td_classes)
        families[is_td_class, op.td_classes[depth] if is_td_class else _look(op)].append(op)
    for (is_td_class, _), family in families.items():
        if len(family) < (2 if is_td_class else _MIN_LOOK_ALIKES):
            continue
        td_classes, first = _common_td_classes(family), family[0].op.class_name
        name = _name(td_classes[-1]) if is_td_class else f"_Like{first}"
        subject = f"the ops of {td_classes[-1]}" if is_td_class else f"{first} and the ops like it"
        base = _Class(name, [*bases], family, _common_members(family), f"What {subject} have in common.")
        data, methods = base.own()
        lines = len(data) + sum(len(method.body) + 3 for method in methods)
        if is_worthwhile := lines * (len(family) - 1) >= _MIN_LINES_SAVED:
            base.name = namer.claim(name)
            yield base
        if is_td_class:
            yield from _family_bases(family, [base] if is_worthwhile else bases, len(td_classes), namer)


def _add_stub_bases(classes: Sequence[_Class], namer: names.Namer) -> list[_Class]:
    """A stub that many classes have, across families, gets a base of its own."""
    holders: dict[tuple[str, str], list[_Class]] = defaultdict(list)
    for each in classes:
        for method in each.own()[1]:
            if method.is_hook and method.name not in _DEFINING_STUBS:
                holders[method.name, repr(method)].append(each)
    bases = []
    for (stub, _), copies in holders.items():
        if len(copies) >= _MIN_STUB_COPIES:
            name = namer.claim(f"_Has{stub.title().replace('_', '')}")
            bases.append(_Class(name, [], copies[0].ops, {stub}, f"An op that has a hook `{stub}` of its own."))
            for each in copies:
                each.bases.append(bases[-1])
    return bases


def _common_td_classes(family: Sequence[OpClass]) -> list[str]:
    levels = map(set, zip(*(op.td_classes for op in family), strict=False))
    return [name for [name] in takewhile(lambda level: len(level) == 1, levels)]


def _look(op: OpClass) -> str:
    return repr([op.members.get(name) for name in ("__init__", "parse", "print")])


def _name(td_class: str) -> str:
    """`Arith_CastOp` -> `_CastOp`, and `Arith_Op` -> `_ArithOp`. No helper has a capital, and no op an underscore."""
    prefix, _, rest = td_class.partition("_")
    name = names.identifier(prefix + rest if rest in ("", "Op") else rest)
    return f"_{name[0].upper()}{name[1:]}"


def _common_members(family: Sequence[OpClass]) -> set[str]:
    first, *others = family
    common = {name for name, member in first.members.items() if all(op.members.get(name) == member for op in others)}
    common.difference_update(_NEVER_SHARED)
    declared = {name for op in family for name in op.members}
    uses = {each.name: declared.intersection(_MEMBER_USE.findall("\n".join(each.body))) for each in first.methods}
    # A base type-checks by itself, so a method that uses a member which the ops do not share stays with them.
    while staying := {name for name in common & uses.keys() if not uses[name] <= common}:
        common -= staying
    return common


def _per_op(method: Function) -> Function:
    """A class method, an accessor and a constructor have the right type already."""
    if method.decorators or method.name == "__init__":
        return method
    return replace(method, decorators=["ir.per_op"])
