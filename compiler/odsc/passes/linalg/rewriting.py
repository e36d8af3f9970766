"""What the passes of this level share: replacing ops one by one, and building pointwise ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ods_dialects import linalg
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.linalg import builders
from odsc.dialects.linalg.structured import projection, shape_of
from odsc.dialects.tensor.builders import empty
from odsc.dialects.tensor.shapes import cast_to
from odsgen.ir import Block, InsertionPoint, Operation, Type, Value, located_at

Replacement = Callable[[Any], Sequence[Value] | None]


def replace_ops(root: Operation, replacement_for: Callable[[Operation], Replacement | None]) -> None:
    """Replaces each op with the values that its function builds, inner ops first. None leaves the op."""
    for op in reversed(list(root.walk())):
        if build := replacement_for(op):
            with InsertionPoint(op), located_at(op):
                if (values := build(op)) is not None:
                    for result, value in zip(op.results, values, strict=True):
                        result.replace_all_uses_with(cast_to(value, result.type))
                    op.erase()


def pointwise(inputs: Sequence[Value], inits: Sequence[Value], body: builders.BodyBuilder) -> Sequence[Value]:
    """`body` gets an element of each input. A scalar input is the same at every point."""
    rank = len(shape_of(inits[0]))
    maps = [projection(rank, range(len(shape_of(operand)))) for operand in (*inputs, *inits)]
    loops = [linalg.IteratorType.parallel] * rank
    return builders.generic(inputs, inits, maps, loops, lambda *elements: body(*elements[: len(inputs)])).results


def copied(source: Value, init: Value) -> Value:
    """`init`, with the elements of a tensor or with one scalar everywhere."""
    return pointwise([source], [init], lambda element: [element])[0]


def generated(sizes: Sequence[Mixed], element_type: Type, element_at: Callable[[list[Value]], Value]) -> Value:
    def body() -> list[Value]:
        return [element_at([linalg.IndexOp(dimension).result for dimension in range(len(sizes))])]

    return pointwise([], [empty(sizes, element_type)], body)[0]


def clone_body(block: Block, mapping: dict[Any, Any], index_of: Callable[[int], Value] | None = None) -> list[Value]:
    """Builds the ops of a block again, and gives what it yields. `index_of` stands in for linalg.index."""
    for op in block.operations[:-1]:
        if index_of and isinstance(op, linalg.IndexOp):
            mapping[op.result] = index_of(op.dim)
        else:
            InsertionPoint.current().insert(op.clone(mapping))
    return [mapping.get(value, value) for value in block.terminator.operands]
