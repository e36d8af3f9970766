"""`gpu-map-parallel-loops`: a thread for each iteration of a program's own parallel loops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ods_dialects import affine, arith, scf
from odsc.dialects._utils.builders import index_constant
from odsc.dialects._utils.region_rewrites import inline_before
from odsc.dialects.affine.maps import lower_bound, upper_bound
from odsc.dialects.scf.loops import trip_count
from odsc.passes import Analyses
from odsc.passes.conversion import convert
from odsc.passes.gpu.launches import block_size, is_in_kernel, is_inside, launch, only_if
from odsc.passes.gpu.naturals import Natural, delinearize, estimated_product, product
from odsc.passes.gpu.placement import holds_host_work, host_functions, make_small_buffers_private
from odsc.passes.loops.nests import affine_loops
from odsc.passes.loops.parallel import AffineRange, affine_parallel, is_parallel
from odsc.passes.loops.space import Space
from odsc.passes.lowering.affine import lowers as affine_lowers
from odsc.passes.lowering.parallel import bounds_of, count_trips
from odsc.passes.lowering.structured import forall_lowers
from odsc.passes.target_pass import TargetPass
from odsc.passes.traversal import child_ops
from odsc.rounding import next_power_of_two
from odsgen.ir import (
    InsertionPoint,
    Operation,
    located_at,
    traits,
)
from odsgen.ir.operation import is_defined_in
from odsgen.ir.rewrite import Rewriter

_FEW_ITERATIONS = 64  # under control flow, these are not worth a launch of their own


class MapParallelLoops(TargetPass):
    """Launch each outermost scf.parallel, scf.forall, affine.parallel, or affine.for that carries no dependence."""

    NAME = "gpu-map-parallel-loops"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for loop in [each for each in affine_loops(op) if not is_in_kernel(each) and is_parallel(each, Space())]:
            _as_parallel(loop)
        convert(op, affine_lowers | forall_lowers)
        for function in host_functions(op):
            make_small_buffers_private(function)
            for nest in list(_nests(function)):
                with InsertionPoint(nest[0]), located_at(nest[0]):
                    self._launch(nest)

    def _launch(self, nest: Sequence[scf.ParallelOp]) -> None:
        bounds = [bound for loop in nest for bound in bounds_of(loop)]
        counts = [Natural(count_trips(*bound)) for bound in bounds]
        total, threads = product(counts), min(block_size(self.gpu), next_power_of_two(estimated_product(counts)))
        with launch(total.ceildiv(threads), threads) as thread:
            position = thread.block * threads + thread.id
            with only_if(is_inside(position, total, threads)):
                steps = zip(bounds, delinearize(position, counts), strict=True)
                ivs = [arith.AddIOp(lower, arith.MulIOp(at.value, step)).result for (lower, _, step), at in steps]
                end = index_constant(0).owner
        assert isinstance(end, Operation)
        for old, new in zip((iv for loop in nest for iv in loop.region.entry.arguments), ivs, strict=True):
            old.replace_all_uses_with(new)
        innermost = nest[-1].region.entry
        inline_before(end, innermost, innermost.arguments, Rewriter())
        self.remark(nest[0], f"{threads} threads a block, each with one iteration")
        nest[0].erase()
        end.erase()


def _as_parallel(loop: affine.AffineForOp) -> None:
    with InsertionPoint(loop), located_at(loop):
        parallel = affine_parallel([AffineRange(lower_bound(loop), upper_bound(loop), loop.step)])
    parallel.region.set_blocks(loop.region.take_blocks())
    loop.erase()


def _is_mappable(op: Operation) -> bool:
    if not isinstance(op, scf.ParallelOp) or op.results:
        return False
    return all(trip_count(*bound) != 0 for bound in bounds_of(op)) and not holds_host_work(op)


def _nests(parent: Operation) -> Iterator[list[scf.ParallelOp]]:
    """The outermost loops that can be launched, each with those that it only holds."""
    for op in list(child_ops(parent)):
        nest = _perfect_nest(op) if isinstance(op, scf.ParallelOp) and _is_mappable(op) else []
        if nest and (parent.has_trait(traits.IsolatedFromAbove) or not _is_small(nest)):
            yield nest
        elif op.OPERATION_NAME != "gpu.launch":
            yield from _nests(op)


def _is_small(nest: Sequence[scf.ParallelOp]) -> bool:
    counts = [trip_count(*bound) for loop in nest for bound in bounds_of(loop)]
    known = [Natural(count) for count in counts if count is not None]
    return len(known) == len(counts) and estimated_product(known) <= _FEW_ITERATIONS


def _perfect_nest(outermost: scf.ParallelOp) -> list[scf.ParallelOp]:
    nest = [outermost]
    while True:
        body = nest[-1].region.entry.operations[:-1]
        for constant in [op for op in body if op.has_trait(traits.ConstantLike)]:
            constant.move_before(outermost)
            body.remove(constant)
        if len(body) != 1 or not isinstance(inner := body[0], scf.ParallelOp) or not _is_mappable(inner):
            return nest
        if any(is_defined_in(bound, outermost) for bound in inner.operands):
            return nest
        nest.append(inner)
