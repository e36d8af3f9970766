"""The table of rules, and the walk that applies them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from odsc.dialects._utils.tensors import element_of, returned, shape_of
from odsc.passes.scalar.numbers import Number
from odsc.passes.stablehlo.to_linalg.tensors import Tensor
from odsc.registry import has_kernels
from odsc.rules import Rules
from odsc.target import Target
from odsgen.ir import Operation, Region, Value, located_at

# `rule(legalizer, op, *operands)` gets a Tensor for each operand, and gives one for each result.
RULES = Rules[Callable[..., Tensor | Sequence[Tensor]]]()
KERNEL = "a kernel"  # stands in the table for every op that has kernels


class Legalizer:
    """Builds at the current insertion point. It leaves the old ops as they are, since a kernel may look at them."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.tensors: dict[Value, Tensor] = {}

    def legalize(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            with located_at(op):
                self.tensors.update(zip(op.results, self._results(op), strict=True))

    def _results(self, op: Operation) -> Sequence[Tensor]:
        if all(0 in shape_of(result) for result in op.results):
            return [Tensor.empty(shape_of(result), element_of(result)) for result in op.results]
        rule = RULES.table[KERNEL if has_kernels(op) else op.OPERATION_NAME]
        results = rule(self, op, *(self.tensors[operand] for operand in op.operands))
        return [results] if isinstance(results, Tensor) else results

    def inline(self, region: Region, arguments: Sequence[Tensor] = ()) -> list[Tensor]:
        """What a region returns for these arguments."""
        self.tensors.update(zip(region.entry.arguments, arguments, strict=True))
        self.legalize(region.entry.operations[:-1])
        return [self.tensors[value] for value in returned(region)]

    def apply(self, region: Region, numbers: Iterable[Number]) -> list[Number]:
        """The same for a region on scalars, such as the body of a reduction."""
        return [each.number for each in self.inline(region, [Tensor.splat((), number) for number in numbers])]
