"""The passes that write each structured op on memrefs as a nest of loops."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from ods_dialects import affine, linalg, memref, scf
from odsc.dialects._utils import builders
from odsc.dialects._utils.builders import as_index
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.affine.maps import AppliedMap, is_affine_expr
from odsc.dialects.affine.scopes import is_valid_symbol, scope_of
from odsc.dialects.linalg.interfaces import has_tensors
from odsc.dialects.linalg.structured import StructuredOp, is_structured, structured
from odsc.passes import Analyses, Pass
from odsc.passes.linalg.rewriting import clone_body, replace_ops
from odsc.passes.linalg.sizes import loop_ranges
from odsgen.ir import AffineDim, AffineMap, AffineSymbol, Block, InsertionPoint, MemRefType, Operation, Value, index
from odsgen.ir.operation import is_defined_in


class ConvertLinalgToLoops(Pass):
    """Write each structured op on memrefs as a nest of scf.for."""

    NAME = "convert-linalg-to-loops"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        replace_ops(op, lambda inner: self._lower if is_structured(inner) and not has_tensors(inner) else None)

    def _lower(self, op: Operation) -> Sequence[Value]:
        view = structured(op)
        ranges = loop_ranges(view)
        with self._loops(view, ranges) as (ivs, is_affine):
            load, store = (builders.affine_load, builders.affine_store) if is_affine else (_load, _store)
            elements: dict[Any, Any] = {}
            for operand, map, argument in zip(op.operands, view.indexing_maps, view.body.arguments, strict=False):
                if argument.use_count:
                    is_indexed = isinstance(operand.type, MemRefType)
                    elements[argument] = load(operand, AppliedMap(map, ivs)) if is_indexed else operand
            yielded = clone_body(view.body, elements, ivs.__getitem__)
            for value, init, map in zip(yielded, view.inits, view.init_maps, strict=True):
                store(value, init, AppliedMap(map, ivs))
        return []

    @contextmanager
    def _loops(self, view: StructuredOp, ranges: Sequence[Mixed]) -> Iterator[tuple[list[Value], bool]]:
        """Builds inside the loops. Gives their induction variables, and whether they are affine."""
        with builders.inside_nested(builders.scf_for(0, extent) for extent in ranges) as ivs:
            yield ivs, False


class ConvertLinalgToAffineLoops(ConvertLinalgToLoops):
    """Write each structured op on memrefs as a nest of affine.for, or of scf.for if a size is no valid symbol."""

    NAME = "convert-linalg-to-affine-loops"

    @contextmanager
    def _loops(self, view: StructuredOp, ranges: Sequence[Mixed]) -> Iterator[tuple[list[Value], bool]]:
        scope = scope_of(view.op)
        is_affine = all(isinstance(extent, int) or is_valid_symbol(extent, scope) for extent in ranges)
        is_affine &= all(_stays_affine(op, view) for op in view.op.walk() if isinstance(op, affine.AffineApplyOp))
        loop = builders.affine_for if is_affine else builders.scf_for
        with builders.inside_nested(loop(0, extent) for extent in ranges) as ivs:
            yield ivs, is_affine
        if is_affine and ivs and (nest := view.op.prev_op):
            # A linalg.index may be a symbol, but an induction variable may not.
            replace_ops(nest, lambda op: _composed if isinstance(op, affine.AffineApplyOp) else None)


def _stays_affine(op: affine.AffineApplyOp, view: StructuredOp) -> bool:
    """Whether it is affine once the symbols that the body computes are dimensions."""
    symbols = enumerate(op.operands[op.map.num_dims :])
    inputs = [AffineDim(number) if is_defined_in(each, view.op) else AffineSymbol(number) for number, each in symbols]
    return is_affine_expr(op.map.results[0].replace((), inputs))


def _composed(op: affine.AffineApplyOp) -> list[Value]:
    return [builders.affine_apply(op.map, op.operands)]


class ConvertLinalgToParallelLoops(ConvertLinalgToLoops):
    """Write each structured op on memrefs as scf.parallel for its parallel loops, and scf.for for the others."""

    NAME = "convert-linalg-to-parallel-loops"

    @contextmanager
    def _loops(self, view: StructuredOp, ranges: Sequence[Mixed]) -> Iterator[tuple[list[Value], bool]]:
        ivs: list[Value] = []
        with ExitStack() as stack:
            for kind, run in itertools.groupby(zip(view.iterator_types, ranges, strict=True), lambda pair: pair[0]):
                extents = [extent for _, extent in run]
                if kind == linalg.IteratorType.parallel:
                    ivs += stack.enter_context(inside_parallel(extents))
                else:
                    ivs += stack.enter_context(builders.inside_nested(builders.scf_for(0, it) for it in extents))
            yield ivs, False


@contextmanager
def inside_parallel(extents: Sequence[Mixed]) -> Iterator[Sequence[Value]]:
    count = len(extents)
    loop = scf.ParallelOp([], [as_index(0)] * count, list(map(as_index, extents)), [as_index(1)] * count, [])
    with InsertionPoint(body := loop.region.append(Block([index] * count))):
        yield body.arguments
        scf.ReduceOp([], num_reductions=0)


def _indices(subscripts: AppliedMap) -> list[Value]:
    map, ivs = subscripts
    return [builders.affine_apply(AffineMap(map.num_dims, 0, [result]), ivs) for result in map.results]


def _load(buffer: Value, subscripts: AppliedMap, /) -> Value:
    return memref.LoadOp(buffer, _indices(subscripts)).result


def _store(value: Value, buffer: Value, subscripts: AppliedMap, /) -> Operation:
    return memref.StoreOp(value, buffer, _indices(subscripts))
