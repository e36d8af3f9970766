"""Loops and branches on tensors, and the rules for while, if and case."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import prod

from ods_dialects import arith, bufferization, scf, stablehlo
from odsc.dialects._utils.tensors import Shape, element_of, pick, returned, shape_of
from odsc.passes.linalg.rewriting import copied
from odsc.passes.scalar.numbers import Integer, Number
from odsc.passes.stablehlo.to_linalg.legalizer import RULES, Legalizer
from odsc.passes.stablehlo.to_linalg.tensors import Tensor
from odsgen.ir import Block, InsertionPoint, Operation, Region, TensorType, Type, Value, index


def _carriers(tensors: Iterable[Tensor]) -> list[Value]:
    """The values in which tensors enter or leave a region. A single element goes as a scalar."""
    return [part for it in tensors for part in (it.number.parts if prod(it.shape) == 1 else it.materialized())]


def _carried(values: Iterable[Value], like: Iterable[Tensor]) -> list[Tensor]:
    pending, tensors = iter(values), []
    for old in like:
        parts = tuple(islice(pending, len(old.parts or old.number.parts)))
        if prod(old.shape) == 1:
            tensors.append(Tensor.splat(old.shape, Number.kind_of(old.element)(old.element, *parts)))
        else:
            tensors.append(Tensor.of(old.shape, old.element, parts))
    return tensors


def while_loop(
    inits: Sequence[Tensor],
    goes_on: Callable[[list[Tensor]], Integer],
    step: Callable[[list[Tensor]], Iterable[Tensor]],
) -> list[Tensor]:
    """The tensors after the last step. A step that only inserts into one of them copies nothing."""
    values = _carriers(inits)
    types = [value.type for value in values]
    loop = scf.WhileOp(types, values)
    with InsertionPoint(before := loop.before.append(Block(types))):
        scf.ConditionOp(goes_on(_carried(before.arguments, inits)).value, before.arguments)
    with InsertionPoint(after := loop.after.append(Block(types))):
        scf.YieldOp(_carriers(step(_carried(after.arguments, inits))))
    return _carried(loop.results, inits)


@RULES(stablehlo.WhileOp)
def _while(legalizer: Legalizer, op: stablehlo.WhileOp, *inits: Tensor) -> list[Tensor]:
    """What the body passes on as it is need not be carried."""
    changed = [it.index for it, new in zip(op.body.entry.arguments, returned(op.body), strict=True) if new is not it]

    def with_others(carried: Sequence[Tensor]) -> list[Tensor]:
        by_position = dict(zip(changed, carried, strict=True))
        return [by_position.get(position, init) for position, init in enumerate(inits)]

    results = while_loop(
        pick(inits, changed),
        lambda carried: legalizer.inline(op.cond, with_others(carried))[0].number,
        lambda carried: pick(legalizer.inline(op.body, with_others(carried)), changed),
    )
    return with_others(results)


def _branch(
    legalizer: Legalizer, op: Operation, branches: Sequence[Region], build: Callable[[list[Type]], Operation]
) -> list[Tensor]:
    """All the branches write a result to one destination, so that none has to allocate it."""
    outputs = [_destination(shape_of(result), element_of(result)) for result in op.results]
    destinations = _carriers(outputs)
    choice = build([value.type for value in destinations])
    for branch, region in zip(branches, choice.regions, strict=True):
        with InsertionPoint(region.append(Block())):
            pairs = zip(_carriers(legalizer.inline(branch)), destinations, strict=True)
            scf.YieldOp([copied(new, to) if isinstance(to.type, TensorType) else new for new, to in pairs])
    return _carried(choice.results, outputs)


def _destination(shape: Shape, element: Type) -> Tensor:
    """Unlike a tensor.empty, an alloc_tensor is never traded for another buffer."""
    if prod(shape) == 1:
        return Tensor.zeros(shape, element)
    parts = Tensor.empty(shape, element).parts
    return Tensor.of(shape, element, (bufferization.AllocTensorOp(part.type, []).result for part in parts))


@RULES(stablehlo.IfOp)
def _if(legalizer: Legalizer, op: stablehlo.IfOp, condition: Tensor) -> list[Tensor]:
    return _branch(legalizer, op, op.regions, lambda types: scf.IfOp(types, condition.number.value))


@RULES(stablehlo.CaseOp)
def _case(legalizer: Legalizer, op: stablehlo.CaseOp, choice: Tensor) -> list[Tensor]:
    (*cases, default), chosen = op.branches, arith.IndexCastOp(index, choice.number.value)

    def switch(types: list[Type]) -> Operation:
        return scf.IndexSwitchOp(types, chosen, range(len(cases)), num_case_regions=len(cases))

    return _branch(legalizer, op, [default, *cases], switch)
