"""How IR is pickled and deep-copied, without recursing along a block or a chain of uses.

The outermost op, block or region is written whole. Anything inside it is written as the way to reach it from there.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from odsgen.ir.blocks import Block, Region
from odsgen.ir.loading.unregistered import UnregisteredOp, unregistered_op_class
from odsgen.ir.operation import Operation
from odsgen.ir.origins import Origin, origin_of
from odsgen.ir.uniqued import Type
from odsgen.ir.values import BlockArgument, OpResult, Value

Part = Operation | Block | Region | Value


def reduce(part: Part) -> tuple[Any, ...]:
    parent, field = _parent(part)
    if parent is not None:
        return _child, (parent, field, getattr(parent, field).index(part))
    parts = list(_inside(part))
    numbers = {each: number for number, each in enumerate(parts)}
    return _rebuild, ([(numbers.get(_parent(each)[0]), *_describe(each, numbers)) for each in parts],)


def _parent(part: Part) -> tuple[Any, str]:
    """What holds `part`, and in which list."""
    match part:
        case Value():
            return part.owner, "results" if isinstance(part, OpResult) else "arguments"
        case Operation():
            return part.parent_block, "operations"
        case Block():
            return part.parent_region, "blocks"
    return part.parent_op, "regions"


def _child(parent: Part, field: str, index: int) -> Any:
    return getattr(parent, field)[index]


def _inside(part: Part) -> Iterator[Part]:
    """`part` and all that it holds, parents first."""
    pending = [part]
    while pending:
        yield (part := pending.pop())
        match part:
            case Operation():
                pending += reversed([*part.results, *part.regions])
            case Block():
                pending += reversed([*part.arguments, *part])
            case Region():
                pending += reversed(part.blocks)


def _describe(part: Part, numbers: dict[Any, int]) -> tuple[Any, tuple[Any, ...]]:
    """A class, or the name of an unregistered op, and the fields. What is used from outside stands for itself."""
    if isinstance(part, Operation):
        uses = [[numbers.get(each, each) for each in used] for used in (part.operands, part.successors)]
        if isinstance(part, UnregisteredOp):
            return part.OPERATION_NAME, (part.attributes, origin_of(part), uses, part.properties)
        return type(part), (part.attributes, origin_of(part), uses, None)
    return type(part), (part.type, getattr(part, "origin", None), part._name) if isinstance(part, Value) else ()


def _rebuild(rows: list[tuple[int | None, Any, tuple[Any, ...]]]) -> Any:
    parts: list[Any] = []
    for parent, kind, fields in rows:
        parts.append(_create(kind, fields, None if parent is None else parts[parent]))
    for op, (_, _, fields) in zip(parts, rows, strict=True):
        if isinstance(op, Operation):
            operands, successors = ([parts[n] if isinstance(n, int) else n for n in used] for used in fields[2])
            op.set_operands(operands)
            op.successors = tuple(successors)
            for successor in successors:
                successor._branches[op] = None
    return parts[0]


def _create(kind: Any, fields: tuple[Any, ...], parent: Any) -> Part:
    if kind is Region:
        region = Region()
        if parent is not None:
            parent.regions, region.parent_op = (*parent.regions, region), parent
        return region
    if kind is Block:
        return Block() if parent is None else Region.append(parent, Block())
    if kind in (OpResult, BlockArgument):
        return _create_value(parent, *fields)
    return _create_op(kind, fields, parent)


def _create_value(owner: Operation | Block, type: Type, origin: Origin | None, name: str | None = None) -> Value:
    """An earlier release wrote no `name`."""
    value: Value
    if isinstance(owner, Block):
        value = owner.add_argument(type, origin)
    else:
        value = OpResult(type, owner, len(owner.results))
        owner.results += (value,)
    value._name = name
    return value


def _create_op(kind: type[Operation] | str, fields: tuple[Any, ...], block: Block | None) -> Operation:
    attributes, origin, _, properties = fields
    op = (unregistered_op_class(kind) if isinstance(kind, str) else kind).create()
    op.attributes, op.location = dict(attributes), origin
    if isinstance(op, UnregisteredOp):
        op.properties = properties
    if block is not None:
        block.append(op)
    return op
