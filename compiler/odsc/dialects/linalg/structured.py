"""One view of every structured op, named or generic: its operands, its loops and its body."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from ods_dialects.linalg import IteratorType
from odsc.dialects._utils.tensors import others
from odsc.dialects.linalg.named import NAMED_OPS, maps_of
from odsgen.ir import (
    AffineDim,
    AffineMap,
    AffineMapAttr,
    ArrayAttr,
    Block,
    MemRefType,
    MissingHook,
    Operation,
    RankedTensorType,
    Value,
    is_implemented,
)

__all__ = ["StructuredOp", "is_structured", "structured"]

INTERFACE = "mlir::linalg::LinalgOp"


class StructuredOp(NamedTuple):
    """A loop nest. There is one indexing map and one argument of the body for each operand, inputs first."""

    op: Operation
    inputs: tuple[Value, ...]
    inits: tuple[Value, ...]
    indexing_maps: tuple[AffineMap, ...]
    iterator_types: tuple[IteratorType, ...]

    @property
    def body(self) -> Block:
        """It ends in a `linalg.yield` of one value for each init."""
        return self.op.regions[0].entry

    @property
    def init_maps(self) -> tuple[AffineMap, ...]:
        return self.indexing_maps[len(self.inputs) :]

    @property
    def reduction_loops(self) -> list[int]:
        return [loop for loop, kind in enumerate(self.iterator_types) if kind == IteratorType.reduction]

    def loop_sources(self) -> dict[int, tuple[Value, int]]:
        """For each loop, the first operand and dimension whose size is its trip count."""
        sources: dict[int, tuple[Value, int]] = {}
        for operand, map in zip(self.op.operands, self.indexing_maps, strict=True):
            for dimension, result in enumerate(map.results):
                if isinstance(result, AffineDim):
                    sources.setdefault(result.position, (operand, dimension))
        return sources

    def static_loop_ranges(self) -> list[int]:
        """The size of each loop's source, which may be DYNAMIC."""
        return [shape_of(operand)[dimension] for _, (operand, dimension) in sorted(self.loop_sources().items())]


def is_structured(op: Operation | type[Operation] | None) -> bool:
    return op is not None and INTERFACE in op.INTERFACES


def structured(op: Operation) -> StructuredOp:
    """The op as it is now: the view does not follow later changes."""
    if not is_structured(op):
        raise op.op_error("is not a structured op")
    inputs, inits = inputs_and_inits(op)
    maps = indexing_maps(op)
    return StructuredOp(op, inputs, inits, maps, _iterator_types(op, inits, maps))


def shape_of(operand: Value) -> tuple[int, ...]:
    """Empty for a scalar or a vector, which the loops do not index."""
    return operand.type.shape if isinstance(operand.type, RankedTensorType | MemRefType) else ()


def is_projected_permutation(map: AffineMap) -> bool:
    dims = {result for result in map.results if isinstance(result, AffineDim)}
    return len(dims) == len(map.results) and not map.num_symbols


def reads_init(view: StructuredOp, position: int) -> bool:
    """Whether what the operand holds before the op can show in the result."""
    return bool(view.body.arguments[position].use_count) or not view.indexing_maps[position].is_permutation


def loops_in(map: AffineMap) -> list[int]:
    """The loops that are subscripts by themselves."""
    return [result.position for result in map.results if isinstance(result, AffineDim)]


def inputs_and_inits(op: Any) -> tuple[tuple[Value, ...], tuple[Value, ...]]:
    if op.OPERATION_NAME in ("linalg.map", "linalg.transpose", "linalg.broadcast"):
        count = 1
    elif op.OPERATION_NAME == "linalg.reduce":
        count = len(op.inits)
    else:
        count = len(op.outputs if hasattr(type(op), "outputs") else _ask(op, "get_dps_inits_mutable"))
    split = len(op.operands) - count
    return op.operands[:split], op.operands[split:]


def _ask(op: Operation, method: str) -> Any:
    """An op of another dialect answers through its hooks."""
    if not hasattr(op, method):
        raise MissingHook(f"{type(op).__name__}.{method}")
    return getattr(op, method)()


def projection(rank: int, loops: Iterable[int]) -> AffineMap:
    return AffineMap(rank, 0, map(AffineDim, loops))


def _init_rank(inits: Sequence[Value]) -> int:
    return len(shape_of(inits[0])) if inits else 0


def _pointwise_maps(op: Operation) -> list[AffineMap]:
    """An operand of rank 0 is the same at every point."""
    rank = _init_rank(inputs_and_inits(op)[1])
    return [projection(rank, range(rank) if shape_of(operand) else ()) for operand in op.operands]


def _reduce_maps(op: Any) -> list[AffineMap]:
    rank = len(shape_of(op.inputs[0]))
    return [AffineMap.identity(rank)] * len(op.inputs) + [projection(rank, others(rank, op.dimensions))] * len(op.inits)


def _transpose_maps(op: Any) -> list[AffineMap]:
    rank = len(op.permutation)
    return [projection(rank, map(op.permutation.index, range(rank))), AffineMap.identity(rank)]


def _broadcast_maps(op: Any) -> list[AffineMap]:
    rank = len(shape_of(op.init))
    return [projection(rank, others(rank, op.dimensions)), AffineMap.identity(rank)]


_MAPS_BY_SHAPE: dict[str, Callable[[Any], list[AffineMap]]] = {
    "linalg.map": _pointwise_maps,
    "linalg.reduce": _reduce_maps,
    "linalg.transpose": _transpose_maps,
    "linalg.broadcast": _broadcast_maps,
}


def indexing_maps(op: Any) -> tuple[AffineMap, ...]:
    if "indexing_maps" in op.INHERENT and (listed := op.indexing_maps) is not None:
        return tuple(listed)
    if derive := _MAPS_BY_SHAPE.get(op.OPERATION_NAME):
        return tuple(derive(op))
    if (named := NAMED_OPS.get(op.OPERATION_NAME)) is None:
        return tuple(each.value for each in _ask(op, "get_indexing_maps").elements)
    if "strides" in op.INHERENT:
        return maps_of(named.loops, tuple(op.strides.values), tuple(op.dilations.values))
    return maps_of(named.loops) if named.loops else tuple(_pointwise_maps(op))


def default_maps(cls: type[Operation], operands: Sequence[Value]) -> ArrayAttr | None:
    """The `indexing_maps` that the custom form leaves out."""
    if cls.OPERATION_NAME == "linalg.elementwise":
        maps: Sequence[AffineMap] = [AffineMap.identity(len(shape_of(operands[-1]))) for _ in operands]
    elif loops := NAMED_OPS[cls.OPERATION_NAME].loops:
        maps = maps_of(loops)
    else:
        return None
    return ArrayAttr(map(AffineMapAttr, maps))


@cache
def _as_iterator_types(*kinds: int) -> tuple[IteratorType, ...]:
    return tuple(map(IteratorType, kinds))


def _iterator_types(op: Any, inits: Sequence[Value], maps: Sequence[AffineMap]) -> tuple[IteratorType, ...]:
    """Unless the op lists them, a loop reduces if it does not index the init."""
    if "iterator_types" in op.INHERENT:
        return _as_iterator_types(*op.iterator_types)
    if is_implemented(getattr(type(op), "get_iterator_types_array", None)):
        return tuple(map(IteratorType, op.get_iterator_types_array()))
    if op.OPERATION_NAME == "linalg.elementwise":
        return (IteratorType.parallel,) * _init_rank(inits)
    if (named := NAMED_OPS.get(op.OPERATION_NAME)) and named.loops:
        maps = maps_of(named.loops)  # a matmul's own maps do not change which loop reduces
    if not maps:
        return ()
    indexed = loops_in(maps[-1])
    return tuple(
        IteratorType.parallel if loop in indexed else IteratorType.reduction for loop in range(maps[-1].num_dims)
    )
