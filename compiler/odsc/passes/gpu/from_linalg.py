"""`convert-linalg-to-gpu`: each structured op and each copy on buffers becomes a gpu.launch."""

from __future__ import annotations

from math import prod

from ods_dialects import memref
from odsc.dialects.linalg.interfaces import has_tensors
from odsc.dialects.linalg.structured import StructuredOp, is_structured, structured
from odsc.dialects.memref.layouts import memref_type
from odsc.passes import Analyses
from odsc.passes.analysis.aliasing import underlying
from odsc.passes.bufferization.buffers import allocate
from odsc.passes.gpu.computation import Computation, must_keep_order, pointwise_neighbours
from odsc.passes.gpu.contractions import launch_contraction
from odsc.passes.gpu.launches import is_in_kernel
from odsc.passes.gpu.pointwise import launch_pointwise
from odsc.passes.gpu.reductions import launch_reduction
from odsc.passes.linalg.loops import ConvertLinalgToLoops
from odsc.passes.linalg.rewriting import pointwise
from odsc.passes.linalg.sizes import sizes_of
from odsc.passes.target_pass import TargetPass
from odsgen.ir import DYNAMIC, InsertionPoint, MemRefType, Operation, Value, located_at, traits

_FEW_ITERATIONS = 64  # one thread runs these in about the time that a launch takes


class ConvertLinalgToGPU(TargetPass):
    """Write each structured op and copy on memrefs as a gpu.launch, or as loops if threads cannot share it."""

    NAME = "convert-linalg-to-gpu"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for copy in [inner for inner in op.walk() if isinstance(inner, memref.CopyOp)]:
            _expand_copy(copy)
        views = [structured(inner) for inner in op.walk() if is_structured(inner) and not has_tensors(inner)]
        # Reductions come first, since they take their pointwise neighbours along.
        for view in sorted(views, key=lambda view: not view.reduction_loops):
            if view.op.parent_block is not None and not _stays_loops(view):
                self._launch(view)
        ConvertLinalgToLoops().run(op, analyses)

    def _launch(self, view: StructuredOp) -> None:
        if 0 in view.static_loop_ranges():
            view.op.erase()
            return
        prologue, epilogue = pointwise_neighbours(view)
        with InsertionPoint((epilogue or view).op), located_at(view.op):
            computation = Computation(view, prologue, epilogue)
            how = launch_contraction(computation, self.gpu) or launch_reduction(computation, self.gpu)
            self.remark(view.op, how or launch_pointwise(computation, self.gpu))
        for done in filter(None, (prologue, view, epilogue)):
            done.op.erase()


def _stays_loops(view: StructuredOp) -> bool:
    """A small op under control flow does, so that the whole of that can be one kernel."""
    ranges, parent = view.static_loop_ranges(), view.op.parent
    is_small = DYNAMIC not in ranges and prod(ranges) <= _FEW_ITERATIONS
    is_nested = parent is not None and not parent.has_trait(traits.IsolatedFromAbove)
    return is_in_kernel(view.op) or must_keep_order(view) or (is_small and is_nested)


def _expand_copy(op: memref.CopyOp) -> None:
    source, target = _ranked(op, op.source), _ranked(op, op.target)
    with InsertionPoint(op), located_at(op):
        if source is not target and underlying(source) is underlying(target) and not is_in_kernel(op):
            source = _copy(source, allocate(sizes_of(source), memref_type(source).element_type))  # they may overlap
        _copy(source, target)
    op.erase()


def _ranked(op: Operation, buffer: Value) -> Value:
    while not isinstance(buffer.type, MemRefType):
        if not isinstance(buffer.owner, memref.CastOp):
            raise op.op_error("cannot run on a GPU: the rank of an operand is not known")
        buffer = buffer.owner.source
    return buffer


def _copy(source: Value, target: Value) -> Value:
    pointwise([source], [target], lambda element: [element])
    return target
