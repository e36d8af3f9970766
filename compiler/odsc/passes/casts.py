"""The casts that join converted and unconverted code, and their removal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from odsgen.ir import Context, Operation, Type, Value
from odsgen.ir.origins import origin_of

_CAST = "builtin.unrealized_conversion_cast"


def is_cast(op: Operation) -> bool:
    return op.OPERATION_NAME == _CAST


def casts_among(ops: Iterable[Operation]) -> list[Operation]:
    return [op for op in ops if op.OPERATION_NAME == _CAST]


def cast_of(values: Sequence[Value], type: Type) -> Operation:
    """A cast that is in no block."""
    cast_class = Context.current().op_class(_CAST)
    assert cast_class is not None
    return cast_class.create(values, [type])


def cast_after(value: Value, type: Type) -> Value:
    """`value` as `type`, through a cast that directly follows its definition."""
    cast, block, definition = cast_of([value], type), value.parent_block, value.defining_op
    assert block is not None
    block.insert(cast, before=definition.next_op if definition else block.first_op)
    if located := definition or block.parent_op:
        cast.location = origin_of(located)
    return cast.results[0]


def reconcile_casts(casts: Sequence[Operation]) -> list[Operation]:
    """Bypasses each chain of casts that returns to its first type, erases the unused casts and returns the rest."""
    for cast in casts:
        if (sources := _round_trip_sources(cast)) is not None:
            for result, source in zip(cast.results, sources, strict=True):
                result.replace_all_uses_with(source)
    pending = list(casts)
    while pending:
        cast = pending.pop()
        if cast.parent_block is not None and not any(result.use_count for result in cast.results):
            pending += [op for operand in cast.operands if (op := operand.defining_op) and is_cast(op)]
            cast.erase()
    return [cast for cast in casts if cast.parent_block is not None]


def _round_trip_sources(cast: Operation) -> Sequence[Value] | None:
    wanted, seen = [result.type for result in cast.results], set()
    while cast.operands and cast not in seen:
        if [operand.type for operand in cast.operands] == wanted:
            return cast.operands
        seen.add(cast)
        inner = cast.operands[0].defining_op
        if inner is None or not is_cast(inner) or inner.results != cast.operands:
            break
        cast = inner
    return None
