"""Toy's canonicalization patterns, with the one native call that they make."""

from ods_dialects import toy_patterns
from odsgen.ir import Attribute, DenseElementsAttr, RankedTensorType, Type, implements

TRANSPOSE = [toy_patterns.transpose_twice]
RESHAPE = [toy_patterns.reshape_twice, toy_patterns.reshape_to_same_shape, toy_patterns.fold_reshaped_constant]


@implements(toy_patterns.reshape_constant)
def reshape_constant(value: Attribute, type: Type, /) -> DenseElementsAttr:
    assert isinstance(value, DenseElementsAttr) and isinstance(type, RankedTensorType)
    return value.resized(type)
