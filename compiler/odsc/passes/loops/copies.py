"""Writes a strided `memref.copy` as a nest, which the other loop passes then make fast."""

from __future__ import annotations

from ods_dialects import affine, memref
from odsc.dialects._utils import builders
from odsc.dialects.memref.layouts import memref_type
from odsc.passes import Analyses, Pass
from odsc.passes.analysis.aliasing import may_alias
from odsc.passes.loops.coalescing import coalesce
from odsc.passes.loops.space import Space
from odsgen.ir import InsertionPoint, MemRefType, Operation, located_at


class ExpandCopies(Pass):
    """Write each copy of static size to or from a strided memref as affine loops."""

    NAME = "affine-expand-copies"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for copy in [inner for inner in op.walk() if isinstance(inner, memref.CopyOp) and _is_strided(inner)]:
            space, sizes = Space(), memref_type(copy.source).shape
            with InsertionPoint(copy), located_at(copy), space.loops(dict(enumerate(sizes))) as ivs:
                at = space.applied(ivs.values())
                builders.affine_store(builders.affine_load(copy.source, at), copy.target, at)
            if isinstance(copy.prev_op, affine.AffineForOp):
                coalesce(copy.prev_op)
            copy.erase()


def _is_strided(copy: memref.CopyOp) -> bool:
    types = [operand.type for operand in copy.operands]
    static = [type for type in types if isinstance(type, MemRefType) and type.has_static_shape]
    return static == types and not all(type.has_identity_layout for type in static) and not may_alias(*copy.operands)
