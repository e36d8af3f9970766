"""A linalg.generic, written as loops around a body that computes with numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from math import prod
from typing import Any

from ods_dialects import arith, linalg
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects._utils.tensors import Shape
from odsc.dialects.affine.simplify import simplify
from odsc.passes.linalg.generics import GenericBuilder
from odsc.passes.scalar.numbers import Integer, Number
from odsc.passes.stablehlo.to_linalg.tensors import Tensor, from_cells, squeezed, to_cells
from odsgen.ir import AffineConstant, AffineDim, AffineExpr, AffineMap, InsertionPoint, Type, Value, i1, i8, i32, i64

Subscripts = Sequence[AffineExpr]
Output = tuple[Tensor, Subscripts]

ZERO = AffineConstant(0)


class Generic:
    """Add the loops, and then `run` a body. A generic whose loops all run once is built as plain scalar code."""

    _builder: GenericBuilder
    _outputs: Sequence[Output]
    _totals: list[list[Value]]

    def __init__(self) -> None:
        self._extents: list[int] = []

    def loops(self, extents: Iterable[int]) -> list[AffineExpr]:
        """Adds inner loops, and gives their induction variables."""
        return [self._loop(extent) for extent in extents]

    def _loop(self, extent: int) -> AffineExpr:
        if extent == 1:
            return ZERO
        self._extents.append(extent)
        return AffineDim(len(self._extents) - 1)

    def run(self, outputs: Sequence[Output], body: Callable[[], Sequence[Number]]) -> list[Tensor]:
        """The outputs, after each iteration has put one number of `body` into each."""
        self._outputs = outputs
        if 0 in self._extents:
            return [tensor for tensor, _ in outputs]
        if not self._extents:
            return [tensor.insert(new, _constants(at)) for (tensor, at), new in zip(outputs, body(), strict=True)]
        inits = [tensor.materialized() for tensor, _ in outputs]
        maps = [AffineMap(len(self._extents), 0, _in_parts(*output)) for output in outputs]
        part_maps = [map for map, parts in zip(maps, inits, strict=True) for _ in parts]
        self._builder = GenericBuilder(self._extents, [part for parts in inits for part in parts], part_maps)
        totals = iter(self._builder.totals)
        self._totals = [list(islice(totals, len(parts))) for parts in inits]
        with InsertionPoint(self._builder.body):
            yielded = [cell for number in body() for cell in to_cells(number)]
        results = iter(self._builder.finish(yielded, self._iterator_types(maps)))
        pairs = zip(outputs, inits, strict=True)
        return [Tensor.of(old.shape, old.element, islice(results, len(parts))) for (old, _), parts in pairs]

    def _iterator_types(self, maps: Sequence[AffineMap]) -> list[linalg.IteratorType]:
        moved = [{part for result in map.results for part in result.walk()} for map in maps]
        return [
            linalg.IteratorType.parallel if all(loop in each for each in moved) else linalg.IteratorType.reduction
            for loop in map(AffineDim, range(len(self._extents)))
        ]

    # The rest is for the body.

    def read(self, tensor: Tensor, at: Subscripts) -> Any:
        if tensor.number is not None:
            return tensor.number
        if not self._extents:
            return tensor.extract(_constants(at))
        subscripts = _in_parts(tensor, at)
        return from_cells(tensor.element, [self._builder.element(part, subscripts) for part in tensor.parts])

    def total(self, output: int = 0) -> Any:
        """What an output holds so far, where this iteration writes."""
        tensor, at = self._outputs[output]
        return from_cells(tensor.element, self._totals[output]) if self._extents else self.read(tensor, at)

    def number(self, expr: AffineExpr, limit: int) -> Integer:
        """The value of `expr`, which is below `limit`."""
        type = i32 if limit <= 2**31 else i64
        if isinstance(expr, AffineConstant):
            return Integer.constant(type, expr.value)
        return Integer(type, arith.IndexCastOp(type, self._builder.index(expr)).result)

    def index(self, expr: AffineExpr) -> Mixed:
        return expr.value if isinstance(expr, AffineConstant) else self._builder.index(expr)


def _in_parts(tensor: Tensor, at: Subscripts) -> tuple[AffineExpr, ...]:
    return tuple(map(simplify, squeezed(at, tensor.shape)))


def _constants(at: Subscripts) -> list[int]:
    return [subscript.evaluate() for subscript in at]


def generate_all(
    shape: Shape, elements: Sequence[Type], numbers_at: Callable[[Generic, Subscripts], Sequence[Number]]
) -> list[Tensor]:
    """Tensors of one shape, from a function that gives an element of each."""
    generic = Generic()
    at = generic.loops(shape)
    if prod(shape) == 1:
        return [Tensor.splat(shape, number) for number in numbers_at(generic, at)]
    return generic.run([(Tensor.empty(shape, element), at) for element in elements], lambda: numbers_at(generic, at))


def generate(shape: Shape, element: Type, number_at: Callable[[Generic, Subscripts], Number]) -> Tensor:
    return generate_all(shape, [element], lambda generic, at: [number_at(generic, at)])[0]


def view(tensor: Tensor, shape: Shape, source: Callable[[Subscripts], Iterable[AffineExpr]]) -> Tensor:
    """The same elements in other places, which fusion never stores. `source` says where each comes from."""
    if tensor.number is not None:
        return Tensor.splat(shape, tensor.number)
    at = Generic().loops(shape)
    wanted = list(source(at))
    if prod(shape) == prod(tensor.shape) and _in_parts(tensor, wanted) == squeezed(at, shape):
        return tensor.reshape(shape)
    # Booleans are moved as the bytes that they are.
    cells = replace(tensor, element=i8) if tensor.element is i1 and prod(shape) > 1 else tensor
    return replace(
        generate(shape, cells.element, lambda generic, _: generic.read(cells, wanted)), element=tensor.element
    )
