"""Verifiers and result types of the ops that make vectors and masks, and that move or reduce single lanes."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from ods_dialects import vector
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects.vector.types import Dimension, can_combine, dimensions, vector_of, vector_type
from odsgen.ir import (
    DYNAMIC,
    Attribute,
    DenseArrayAttr,
    Diagnostic,
    Operation,
    Parser,
    Printer,
    Region,
    TensorType,
    Type,
    UnresolvedOperand,
    Value,
    VectorType,
    hooks_of,
)

POISON_INDEX = -1

_MOST_RESULTS = 1 << 20  # a short type can ask for more than memory holds

Attributes = Mapping[str, Attribute]


def _first_vector(operands: Sequence[Value]) -> VectorType:
    if not isinstance(type := operands[0].type, VectorType):
        raise Diagnostic(f"expected a vector, but got '{type}'")
    return type


def _extracted(operands: Sequence[Value], attributes: Attributes) -> list[Type]:
    source = _first_vector(operands)
    rest = dimensions(source)[len(cast(DenseArrayAttr, attributes["static_position"])) :]
    return [vector_of(rest, source.element_type) if rest else source.element_type]


def _shuffled(operands: Sequence[Value], attributes: Attributes) -> list[Type]:
    source, mask = _first_vector(operands), attributes["mask"]
    if not isinstance(mask, DenseArrayAttr) or not len(mask):
        raise Diagnostic("'vector.shuffle' op invalid mask length")
    return [VectorType((len(mask), *source.shape[1:]), source.element_type)]


def _elements(operands: Sequence[Value], attributes: Attributes) -> list[Type]:
    source = _first_vector(operands)
    if source.num_elements > _MOST_RESULTS:
        raise Diagnostic(f"'vector.to_elements' op cannot have more than {_MOST_RESULTS} results")
    return [source.element_type] * source.num_elements


_RESULT_TYPES: dict[str, Callable[[Sequence[Value], Attributes], list[Type]]] = {
    "vector.extract": _extracted,
    "vector.shuffle": _shuffled,
    "vector.to_elements": _elements,
    "vector.scatter": lambda operands, _: [operands[0].type] if isinstance(operands[0].type, TensorType) else [],
    **dict.fromkeys(
        ("vector.maskedload", "vector.expandload", "vector.gather"), lambda operands, _: [operands[-1].type]
    ),
}


@implements(hooks_of("vector.*").infer_return_types)
def infer_return_types(
    cls: type[Operation], operands: Sequence[Value], attributes: Attributes, regions: Sequence[Region], /
) -> list[Type]:
    return _RESULT_TYPES[cls.OPERATION_NAME](operands, attributes)


@implements(hooks_of("vector.*").is_compatible_return_types)
def is_compatible(cls: type[Operation], inferred: Sequence[Type], actual: Sequence[Type], /) -> bool:
    """A scalar may be extracted as a vector of one lane. MLIR puts no constraint on the result of a scatter."""
    if cls.OPERATION_NAME == "vector.scatter":
        return True
    (result,) = actual
    return isinstance(result, VectorType) and result.shape == (1,) and [result.element_type] == list(inferred)


def broadcast_problem(source: Type, result: VectorType) -> str | None:
    if not isinstance(source, VectorType):
        return None if source is result.element_type else "source type is not a vector"
    if source.rank > result.rank:
        return "source rank higher than destination rank"
    for before, after in zip(dimensions(source), dimensions(result)[result.rank - source.rank :], strict=True):
        if before not in (after, Dimension(1)):
            return f"dimension mismatch ({before} vs. {after})"
    return None


@implements(vector.BroadcastOp.verify)
def verify_broadcast(op: vector.BroadcastOp, /) -> None:
    if problem := broadcast_problem(op.source.type, vector_type(op.vector)):
        raise op.op_error(problem)


@implements(vector.CreateMaskOp.verify)
def verify_create_mask(op: vector.CreateMaskOp, /) -> None:
    rank = vector_type(op.result).rank
    if rank == 0 and len(op.operands) != 1:
        raise op.op_error("must specify exactly one operand for 0-D create_mask")
    if rank and len(op.operands) != rank:
        raise op.op_error("must specify an operand for each result vector dimension")


@implements(vector.ConstantMaskOp.verify)
def verify_constant_mask(op: vector.ConstantMaskOp, /) -> None:
    sizes, shape = op.mask_dim_sizes, dimensions(op.result.type)
    if not shape:
        if len(sizes) != 1:
            raise op.error("array attr must have length 1 for 0-D vectors")
        if sizes[0] not in (0, 1):
            raise op.error("mask dim size must be either 0 or 1 for 0-D vectors")
        return
    if len(sizes) != len(shape):
        raise op.op_error("must specify array attr of size equal vector result rank")
    for size, dimension in zip(sizes, shape, strict=True):
        if not 0 <= size <= dimension.size:
            raise op.op_error("array attr of size out of bounds of vector result dimension size")
        if dimension.is_scalable and size not in (0, dimension.size):
            raise op.op_error("only supports 'none set' or 'all set' scalable dimensions")
    if any(sizes) and not all(sizes):
        raise op.op_error("expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim")


def _is_zero_dimensional(value: Value) -> bool:
    return isinstance(value.type, VectorType) and value.type.rank == 0


def _verify_dynamic_count(op: vector.ExtractOp | vector.InsertOp) -> None:
    if op.static_position.count(DYNAMIC) != len(op.dynamic_position):
        raise op.op_error(
            "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) "
            "-- this can only happen due to an incorrect fold/rewrite"
        )


def _verify_position(op: vector.ExtractOp | vector.InsertOp, shape: Sequence[int], bound: str) -> None:
    for number, (position, size) in enumerate(zip(op.static_position, shape, strict=False), 1):
        if position != DYNAMIC and not POISON_INDEX <= position < size:
            raise op.op_error(
                f"expected position attribute #{number} to be a non-negative integer smaller than "
                f"the corresponding {bound}"
            )


@implements(vector.ExtractOp.verify)
def verify_extract(op: vector.ExtractOp, /) -> None:
    source = vector_type(op.source)
    if _is_zero_dimensional(op.result):
        raise op.error("expected a scalar instead of a 0-d vector as the result type")
    _verify_dynamic_count(op)
    if len(op.static_position) > source.rank:
        raise op.op_error("expected position attribute of rank no greater than vector rank")
    _verify_position(op, source.shape, "vector dimension or poison (-1)")


@implements(vector.InsertOp.verify)
def verify_insert(op: vector.InsertOp, /) -> None:
    stored, dest, count = op.value_to_store.type, vector_type(op.dest), len(op.static_position)
    if _is_zero_dimensional(op.value_to_store):
        raise op.error("expected a scalar instead of a 0-d vector as the source operand")
    _verify_dynamic_count(op)
    if count > dest.rank:
        raise op.op_error("expected position attribute of rank no greater than dest vector rank")
    if isinstance(stored, VectorType):
        if stored.rank + count != dest.rank:
            raise op.op_error("expected position attribute rank + source rank to match dest vector rank")
    elif count != dest.rank:
        raise op.op_error("expected position attribute rank to match the dest vector rank")
    _verify_position(op, dest.shape, "dest vector dimension")


@implements(vector.ShuffleOp.verify)
def verify_shuffle(op: vector.ShuffleOp, /) -> None:
    first, second, result = (vector_type(value).shape for value in (op.v1, op.v2, op.vector))
    if not first and not second:
        first = second = (1,)
    if not len(first) == len(second) == len(result):
        raise op.op_error("rank mismatch")
    if not first[1:] == second[1:] == result[1:]:
        raise op.op_error("dimension mismatch")
    if not op.mask:
        raise op.op_error("invalid mask length")
    if len(op.mask) != result[0]:
        raise op.op_error("mask length mismatch")
    for number, lane in enumerate(op.mask, 1):
        if not POISON_INDEX <= lane < first[0] + second[0]:
            raise op.op_error(f"mask index #{number} out of range")


@implements(vector.BitCastOp.verify)
def verify_bitcast(op: vector.BitCastOp, /) -> None:
    source, result = vector_type(op.source), vector_type(op.result)
    for position, (before, after) in enumerate(zip(source.shape[:-1], result.shape[:-1], strict=True)):
        if before != after:
            raise op.op_error(f"dimension size mismatch at: {position}")
    before, after = bit_width(source.element_type), bit_width(result.element_type)
    if source.rank == 0 and before != after:
        raise op.op_error("source/result bitwidth of the 0-D vector element types must be equal")
    if source.rank and before * source.shape[-1] != after * result.shape[-1]:
        raise op.op_error("source/result bitwidth of the minor 1-D vectors must be equal")


@implements(vector.parse_accumulator_type)
def parse_accumulator_type(parser: Parser, accumulator: UnresolvedOperand | None, type: Type, /) -> Type | None:
    return None if accumulator is None else type


@implements(vector.print_accumulator_type)
def print_accumulator_type(printer: Printer, op: Operation, /, *types: object) -> None:
    """The type of the result implies it."""


@implements(vector.ReductionOp.verify)
def verify_reduction(op: vector.ReductionOp, /) -> None:
    if (rank := vector_type(op.vector).rank) > 1:
        raise op.op_error(f"unsupported reduction rank: {rank}")
    if not can_combine(op.kind, op.dest.type):
        raise op.op_error(f"unsupported reduction type ''{op.dest.type}'' for kind '{op.kind.name.lower()}'")
