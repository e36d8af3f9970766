"""What the vector dialect's hooks ask of types and ops."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from ods_dialects import vector
from odsc.dialects._utils.reductions import BY_COMBINING_KIND
from odsgen.ir import FloatType, IndexType, IntegerType, Operation, Type, Value, VectorType, i1


class Dimension(NamedTuple):
    size: int
    is_scalable: bool = False

    def __str__(self) -> str:
        return f"[{self.size}]" if self.is_scalable else str(self.size)


def vector_type(value: Value) -> VectorType:
    """The type of a value that an op's constraints say is a vector."""
    return cast(VectorType, value.type)


def dimensions(type: Type) -> list[Dimension]:
    """A scalar has none."""
    return list(map(Dimension, type.shape, type.scalable_dims)) if isinstance(type, VectorType) else []


def vector_of(shape: Iterable[Dimension], element_type: Type) -> VectorType:
    shape = list(shape)
    return VectorType([each.size for each in shape], element_type, [each.is_scalable for each in shape])


def mask_of(value: Value) -> VectorType:
    return vector_type(value).with_element_type(i1)


def is_masked(op: Operation) -> bool:
    return op.parent is not None and "mlir::vector::MaskingOpInterface" in op.parent.INTERFACES


def can_combine(kind: vector.CombiningKind, type: Type) -> bool:
    is_number = isinstance(type, IntegerType | IndexType | FloatType)
    return is_number and (kind, isinstance(type, FloatType)) in BY_COMBINING_KIND
