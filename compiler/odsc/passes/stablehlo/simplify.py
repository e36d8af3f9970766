"""The pass that simplifies a graph, and the hooks that its rules in defs/stablehlo/Patterns.td call."""

from __future__ import annotations

from math import copysign

from ods_dialects import sdy, stablehlo_patterns
from odsc.dialects._utils.tensors import pick, uniform_value
from odsc.passes import Analyses, Pass
from odsc.passes.stablehlo import folding, transposes
from odsc.passes.stablehlo.types import has_plain_types
from odsc.registry import added_patterns
from odsgen.ir import Attribute, DenseArrayAttr, Operation, Value, i64, implements
from odsgen.ir.rewrite import Rewriter, apply_patterns, pattern


class Simplify(Pass):
    """Fold constants, apply algebraic rules and those of installed packages, and fold transposes into contractions."""

    NAME = "stablehlo-simplify"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        own = [*folding.PATTERNS, *stablehlo_patterns.PATTERNS, *transposes.PATTERNS]
        apply_patterns(op, [*added_patterns(), *own, drop_sharding] if has_plain_types(op) else [drop_sharding])
        for mesh in [inner for inner in op.walk() if isinstance(inner, sdy.MeshOp)]:
            mesh.erase()


@pattern(sdy.ShardingConstraintOp)
def drop_sharding(op: sdy.ShardingConstraintOp, rewriter: Rewriter) -> bool:
    rewriter.replace(op, op.input)
    return True


@implements(stablehlo_patterns.is_uniform)
def is_uniform(tensor: Value, number: str, /) -> bool:
    found, wanted = uniform_value(tensor), float(number)
    if isinstance(found, float):
        return found == wanted and copysign(1, found) == copysign(1, wanted)
    return isinstance(found, int) and found == wanted


@implements(stablehlo_patterns.is_in_order)
def is_in_order(dimensions: Attribute, /) -> bool:
    assert isinstance(dimensions, DenseArrayAttr)
    return list(dimensions.values) == sorted(dimensions.values)


@implements(stablehlo_patterns.pick_dimensions)
def pick_dimensions(dimensions: Attribute, positions: Attribute, /) -> DenseArrayAttr:
    assert isinstance(dimensions, DenseArrayAttr) and isinstance(positions, DenseArrayAttr)
    return DenseArrayAttr(i64, pick(dimensions.values, positions.values))
