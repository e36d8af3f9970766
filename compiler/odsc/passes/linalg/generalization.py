"""The passes that turn named and elementwise ops into linalg.generic."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ods_dialects import arith, linalg, scf
from odsc.dialects._utils import builders
from odsc.dialects._utils.region_rewrites import recreate
from odsc.dialects._utils.tensors import element_of
from odsc.dialects.linalg.builders import generic
from odsc.dialects.linalg.structured import is_structured, structured
from odsc.dialects.tensor.builders import empty
from odsc.passes import Analyses, Pass
from odsc.passes.linalg.rewriting import clone_body, pointwise, replace_ops
from odsc.passes.linalg.sizes import sizes_of
from odsc.passes.scalar.approximations import has_approximation
from odsgen.ir import InsertionPoint, Operation, RankedTensorType, TensorType, Value, f64, i1, traits

_ANY_ORDER = arith.FastMathFlags.reassoc | arith.FastMathFlags.contract
_WIDENING = (arith.ExtFOp, arith.TruncFOp)


class GeneralizeNamedOps(Pass):
    """Write each named op as a linalg.generic."""

    NAME = "linalg-generalize-named-ops"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        replace_ops(op, lambda inner: _as_generic if is_structured(inner) else None)


def _as_generic(op: Operation) -> Sequence[Value] | None:
    if isinstance(op, linalg.GenericOp):
        return None
    view = structured(op)

    def body(*elements: Value) -> list[Value]:
        return clone_body(view.body, dict(zip(view.body.arguments, elements, strict=False)))

    return generic(view.inputs, view.inits, view.indexing_maps, view.iterator_types, body).results


class ConvertElementwiseToLinalg(Pass):
    """Write each elementwise op on ranked tensors, such as those of arith and math, as a linalg.generic."""

    NAME = "convert-elementwise-to-linalg"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        replace_ops(op, lambda inner: _as_pointwise if _is_elementwise_on_tensors(inner) else None)


def _is_elementwise_on_tensors(op: Operation) -> bool:
    is_on_tensors = bool(op.results) and all(isinstance(each.type, RankedTensorType) for each in op.results)
    return is_on_tensors and op.has_trait(traits.Tensorizable) and op.has_trait(traits.Scalarizable)


def _as_pointwise(op: Operation) -> Sequence[Value]:
    if isinstance(op, arith.SelectOp) and op.condition.type is i1:
        return select_whole(op)
    sizes = sizes_of(next(operand for operand in op.operands if isinstance(operand.type, TensorType)))

    def body(*elements: Value) -> Sequence[Value]:
        return recreate(op, elements, list(map(element_of, op.results))).results

    return pointwise(op.operands, [empty(sizes, element_of(result)) for result in op.results], body)


def select_whole(op: arith.SelectOp) -> Sequence[Value]:
    """With one condition for all elements, the two tensors may differ in size."""
    choice = builders.scf_if(op.condition, [op.result.type])
    for region, value in zip(choice.regions, op.operands[1:], strict=True):
        scf.YieldOp([value], ip=InsertionPoint(region.entry))
    return choice.results


class ReassociateContractions(Pass):
    """Let each sum of products in a structured op be added up in any order, with fused multiply-adds."""

    NAME = "linalg-reassociate-contractions"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for view in map(structured, filter(is_structured, op.walk())):
            totals = view.body.arguments[len(view.inputs) :] if view.reduction_loops else ()
            for total, yielded in zip(totals, view.body.terminator.operands, strict=False):
                if isinstance(add := yielded.owner, arith.AddFOp) and total in add.operands and total.use_count == 1:
                    _allow_any_order(add, add.rhs if add.lhs is total else add.lhs)


def _allow_any_order(add: arith.AddFOp, term: Value) -> None:
    while isinstance(term.owner, _WIDENING):
        term = term.owner.operands[0]
    if isinstance(multiply := term.owner, arith.MulFOp) and multiply.parent_block is add.parent_block:
        for op in (add, multiply):
            op.attributes["fastmath"] = arith.FastMathFlagsAttr(op.fastmath | _ANY_ORDER)


class AllowApproximations(Pass):
    """Mark the math ops of structured ops fastmath<afn>, up to f32, so that they can become vector code."""

    NAME = "linalg-approximate-math"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        calls: Iterable[Any] = (inner for outer in filter(is_structured, op.walk()) for inner in outer.walk())
        for call in filter(has_approximation, calls):
            if call.result.type is not f64:
                call.attributes["fastmath"] = arith.FastMathFlagsAttr(call.fastmath | arith.FastMathFlags.afn)
