"""`erase-memory-spaces`, for machines that have only one."""

from __future__ import annotations

from ods_dialects import memref
from odsc.passes import Analyses, Pass
from odsc.passes.traversal import defined_values
from odsgen.ir import FunctionType, MemRefType, Operation, Type, TypeAttr, UnrankedMemRefType
from odsgen.ir.rewrite import Rewriter


def _erased(type: Type) -> Type:
    match type:
        case MemRefType():
            return MemRefType(type.shape, _erased(type.element_type), type.layout)
        case UnrankedMemRefType():
            return UnrankedMemRefType(_erased(type.element_type))
        case FunctionType():
            return FunctionType(map(_erased, type.inputs), map(_erased, type.results))
    return type


class EraseMemorySpaces(Pass):
    """Put every memref in the default memory space"""

    NAME = "erase-memory-spaces"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for inner in list(op.walk()):
            for value in defined_values(inner):
                value.type = _erased(value.type)
            for name, attribute in inner.attributes.items():
                if isinstance(attribute, TypeAttr):
                    inner.attributes[name] = TypeAttr(_erased(attribute.value))
            if isinstance(inner, memref.MemorySpaceCastOp):
                Rewriter().replace(inner, inner.source)
