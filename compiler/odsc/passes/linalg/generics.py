"""Builds a linalg.generic body first, so that its inputs are whatever the body turns out to read."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import affine, arith, linalg
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.linalg.bodies import element_type
from odsc.dialects.linalg.structured import loops_in, projection
from odsc.dialects.tensor.builders import empty, extract_slice
from odsc.passes.linalg.sizes import sizes_of
from odsgen.ir import AffineDim, AffineExpr, AffineMap, Block, InsertionPoint, Value, i8
from odsgen.ir.rewrite import constant_value

Subscripts = tuple[AffineExpr, ...]


class GenericBuilder:
    """Build the ops of one iteration in `body`, and then `finish` where the op is to stand."""

    def __init__(self, ranges: Sequence[Mixed], inits: Sequence[Value], init_maps: Sequence[AffineMap]) -> None:
        self.body = Block(element_type(init.type) for init in inits)
        self.totals = list(self.body.arguments)
        self._ranges, self._inits, self._init_maps = ranges, inits, init_maps
        self._inputs: dict[tuple[Value, Subscripts], Value] = {}

    def element(self, tensor: Value, subscripts: Subscripts) -> Value:
        if (tensor, subscripts) not in self._inputs:
            self._inputs[tensor, subscripts] = self.body.add_argument(element_type(tensor.type))
        return self._inputs[tensor, subscripts]

    def index(self, expr: AffineExpr) -> Value:
        """Each loop stays a dimension of the map, since it is to become an induction variable."""
        if isinstance(expr, AffineDim):
            return linalg.IndexOp(expr.position).result
        loops = [linalg.IndexOp(loop) for loop in range(len(self._ranges))]
        return affine.AffineApplyOp(AffineMap(len(loops), 0, [expr]), loops).results[0]

    def finish(
        self, yielded: Sequence[Value], iterator_types: Sequence[linalg.IteratorType], *, may_take_less: bool = True
    ) -> Sequence[Value]:
        """Without `may_take_less`, each subscript that is a bare loop must be known to cover its dimension."""
        linalg.YieldOp(yielded, ip=InsertionPoint(self.body))
        rank = len(self._ranges)
        inputs = [self._taken_part(*key) if may_take_less else key[0] for key in self._inputs]
        maps = [AffineMap(rank, 0, subscripts) for _, subscripts in self._inputs]
        for loop in sorted(set(range(rank)).difference(*map(loops_in, (*maps, *self._init_maps)))):
            inputs.append(empty([self._ranges[loop]], i8))  # never read: it only gives the trip count
            maps.append(projection(rank, [loop]))
            self.body.add_argument(i8)
        for total in self.totals:
            total.replace_all_uses_with(self.body.add_argument(total.type))
            self.body.erase_argument(0)
        types = [init.type for init in self._inits]
        op = linalg.GenericOp(types, inputs, self._inits, [*maps, *self._init_maps], iterator_types)
        op.regions[0].append(self.body)
        return op.results

    def _taken_part(self, tensor: Value, subscripts: Subscripts) -> Value:
        """A subscript that is a bare loop claims the whole dimension, so a loop that takes less gets a slice."""
        sizes = sizes_of(tensor)
        taken = [
            self._ranges[subscript.position] if isinstance(subscript, AffineDim) else size
            for subscript, size in zip(subscripts, sizes, strict=True)
        ]
        return tensor if taken == sizes else extract_slice(tensor, [0] * len(taken), taken)


def fold_widened_booleans(body: Block) -> None:
    """A boolean that was widened to be stored, and is no longer stored, can stay a mask."""
    for op in body:
        if isinstance(op, arith.CmpIOp) and isinstance(op.lhs.owner, arith.ExtUIOp):
            folded = op.fold([None, constant_value(op.rhs)])
            if isinstance(folded, Value) and folded is not op.result:
                op.result.replace_all_uses_with(folded)
