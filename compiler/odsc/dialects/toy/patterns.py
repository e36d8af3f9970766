"""Toy's canonicalization patterns, with the one native call that they make."""

from ods_dialects import toy_patterns
from odsc.dialects._utils.hooks import implements
from odsgen.ir import Attribute, DenseElementsAttr, RankedTensorType, Type

PATTERNS = toy_patterns.PATTERNS


@implements(toy_patterns.reshape_constant)
def reshape_constant(value: Attribute, type: Type, /) -> DenseElementsAttr:
    assert isinstance(value, DenseElementsAttr) and isinstance(type, RankedTensorType)
    return value.resized(type)
