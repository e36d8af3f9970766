"""Takes two steps of a sum of narrow integer products at once, in a form that is one instruction on x86."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ods_dialects import arith, vector
from odsc.passes.loops.contraction import Contraction
from odsc.passes.loops.nests import stored_value
from odsc.passes.loops.space import as_number
from odsc.passes.loops.tile_sums import TileSums
from odsc.passes.loops.widening import Widener, varying_values
from odsc.target import Target
from odsgen.ir import Value, VectorType, i8, i16, i32

_WITHIN_I16 = {(arith.ExtSIOp, i8), (arith.ExtUIOp, i8), (arith.ExtSIOp, i16)}


def takes_pairs(contraction: Contraction, target: Target) -> bool:
    """Whether it only adds products of 16-bit factors to an i32, over an even number of steps."""
    steps = as_number(contraction.depth[-1].extent)
    if target.system.architecture != "x86_64" or steps is None or steps % 2 or len(contraction.arithmetic) != 4:
        return False
    *factors, product, addition = contraction.arithmetic
    loaded = {it.op.result: it.type.element_type for it in contraction.lefts + contraction.rights}
    return (
        isinstance(addition, arith.AddIOp)
        and isinstance(product, arith.MulIOp)
        and stored_value(contraction.store) is addition.result
        and addition.result.type is i32
        and set(addition.operands) == {contraction.load.op.result, product.result}
        and {it.owner for it in product.operands} == set(factors)
        and all((type(it), *(loaded.get(each) for each in it.operands)) in _WITHIN_I16 for it in factors)
    )


class PairSums(TileSums):
    """The vector of an operand has twice the lanes, with the elements of two steps side by side."""

    STEPS = 2

    def from_scalars(self, steps: Sequence[Value]) -> Value:
        pair = vector.FromElementsOp(VectorType((2,), steps[0].type), steps).dest
        return vector.ShuffleOp(pair, pair, [0, 1] * self.columns.lanes).results[0]

    def from_vectors(self, steps: Sequence[Value]) -> Value:
        (first, second), lanes = steps, self.columns.lanes
        return vector.ShuffleOp(first, second, [lane // 2 + lane % 2 * lanes for lane in range(2 * lanes)]).results[0]

    def update(self, partial: Value, operands: Mapping[Value, Value]) -> Value:
        *ops, _addition = self.contraction.arithmetic
        lanes = 2 * self.columns.lanes
        widener = Widener(self.space, lanes, varying_values(ops, operands), has_fma=False)
        widener.vectors.update(operands)
        widener.copy(ops)
        products = widener.vector(ops[-1].result)
        even, odd = (vector.ShuffleOp(products, products, range(start, lanes, 2)) for start in (0, 1))
        return arith.AddIOp(partial, arith.AddIOp(even, odd)).result
