"""A typed property for each operand, attribute, result, region and successor."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.backends.ops.context import OpContext, key
from odsgen.backends.ops.lists import as_list
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Part, ValuePart
from odsgen.pycode.functions import Function
from odsgen.pycode.literals import string, tuple_of

_CLASSES = {"operand": "Value", "result": "OpResult", "region": "Region", "successor": "Block"}
_ANNOTATIONS = {
    Arity.SINGLE: "{}",
    Arity.OPTIONAL: "{} | None",
    Arity.VARIADIC: "tuple[{}, ...]",
    Arity.NESTED: "tuple[tuple[{}, ...], ...]",
}


def accessors(context: OpContext) -> Iterator[Function]:
    for part in context.op.parts:
        if isinstance(part, Attribute):
            returns, body = _attribute(context, part)
        else:
            returns, body = annotation(part), [f"return {_lookup(context.op, part)}"]
        yield Function(part.accessor, ["self"], returns, body, ["property"], part.summary)


def result_names(op: Op) -> Iterator[Function]:
    """As in MLIR, several results are printed under their own names, unless the op names them in a hook."""
    if len(op.results) < 2 or op.has_interface("mlir::OpAsmOpInterface") or not any(part.name for part in op.results):
        return
    names = [string(result.name) if result.name else "None" for result in op.results]
    if all(result.is_single for result in op.results):
        value = tuple_of(names)
    else:
        groups = [as_list(f"self.{result.accessor}", result.arity) for result in op.results]
        value = f"support.result_names({', '.join(map(tuple_of, zip(names, groups, strict=True)))})"
    yield Function("get_asm_result_names", ["self", "/"], "Sequence[str | None]", [f"return {value}"])


def annotation(part: Part) -> str:
    return _ANNOTATIONS[part.arity].format(_CLASSES[part.KIND])


def _lookup(op: Op, part: Part) -> str:
    if (position := op.position(part)) is not None:
        return f"self.{part.KIND}s[{position}]"
    group = _group(op, part)
    if isinstance(part, ValuePart) and part.arity is Arity.NESTED:
        return f"support.split({group}, self.attributes[{string(part.constraint.segment_attribute or '')}])"
    return {Arity.SINGLE: "{}[0]", Arity.OPTIONAL: "support.first({})"}.get(part.arity, "{}").format(group)


def _group(op: Op, part: Part) -> str:
    """The tuple of all values of a part whose position varies."""
    items, siblings = f"self.{part.KIND}s", op.siblings(part)
    variadic = [str(sibling.index) for sibling in siblings if not sibling.is_single]
    if isinstance(part, ValuePart) and op.segment_sizes(type(part)):
        return f"support.{part.KIND}_segment(self, {part.index})"
    if len(variadic) > 1:
        return f"support.split_evenly({items}, {len(siblings)}, variadic={tuple_of(variadic)})[{part.index}]"
    start, end = part.index or "", part.index + 1 - len(siblings) or ""
    return f"{items}[{start}:{end}]" if start or end else items


def _attribute(context: OpContext, attribute: Attribute) -> tuple[str, list[str]]:
    code, name = context.code[attribute], key(attribute)
    if attribute.is_unit:
        return "bool", [f"return {name} in self.attributes"]
    if context.is_always_there(attribute):
        return code.python_type, [f"return {code.unwrap(code.cast(f'self.attributes[{name}]'))}"]
    if default := context.default(attribute):
        found = code.cast(f"self.attributes.get({name}, {default})")
        return code.python_type, [f"return {code.unwrap(found)}"]
    returns, found = optional(code.python_type), f"self.attributes.get({name})"
    if code.conversion is None:
        return returns, [f"return {code.cast(found, may_be_none=True)}"]
    value = code.unwrap(code.cast("attribute"))
    return returns, [f"attribute = {found}", f"return None if attribute is None else {value}"]


def optional(annotation: str) -> str:
    return annotation if annotation == "Any" or annotation.endswith("| None") else f"{annotation} | None"
