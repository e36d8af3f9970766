"""Batch normalisation, as sums and elementwise ops."""

from __future__ import annotations

from collections.abc import Callable
from math import prod

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import element_of, others, pick, shape_of
from odsc.passes.stablehlo.expansion.arrays import Array, expands
from odsgen.ir import f32, f64

BatchNorm = stablehlo.BatchNormInferenceOp | stablehlo.BatchNormTrainingOp | stablehlo.BatchNormGradOp


class _Features:
    """Moves between an op's operand and its vectors with an element for each feature."""

    def __init__(self, op: BatchNorm) -> None:
        self.op, self.shape = op, shape_of(op.operand)
        self.batch = others(len(self.shape), [op.feature_index])
        self.count = prod(pick(self.shape, self.batch))

    def spread(self, vector: Array) -> Array:
        return vector.broadcast(self.shape, [self.op.feature_index])

    def deviation(self, variance: Array) -> Array:
        return (variance + self.op.epsilon).sqrt()

    def normalized(self, x: Array, scale: Array, offset: Array, mean: Array, variance: Array) -> Array:
        return (x - self.spread(mean)) * self.spread(scale / self.deviation(variance)) + self.spread(offset)

    def training(self, x: Array, scale: Array, offset: Array) -> list[Array]:
        mean = x.sum(self.batch) / self.count
        centred = x - self.spread(mean)
        variance = (centred * centred).sum(self.batch) / self.count
        return [self.normalized(x, scale, offset, mean, variance), mean, variance]

    def gradients(self, x: Array, scale: Array, mean: Array, variance: Array, outer: Array) -> list[Array]:
        centred, deviation = x - self.spread(mean), self.deviation(variance)
        of_offset, of_scale = outer.sum(self.batch), (outer * centred).sum(self.batch) / deviation
        inner = outer - self.spread(of_offset / self.count) - centred * self.spread(of_scale / deviation / self.count)
        return [inner * self.spread(scale / deviation), of_scale, of_offset]


_FORMULAS: dict[str, Callable[..., list[Array]]] = {
    "stablehlo.batch_norm_inference": lambda features, *operands: [features.normalized(*operands)],
    "stablehlo.batch_norm_training": _Features.training,
    "stablehlo.batch_norm_grad": _Features.gradients,
}


@expands(*_FORMULAS)
def _batch_norm(op: BatchNorm, *operands: Array) -> list[Array]:
    element = element_of(op.operand)
    widened = [each.to(f64 if element is f64 else f32) for each in operands]
    return [each.to(element) for each in _FORMULAS[op.OPERATION_NAME](_Features(op), *widened)]
