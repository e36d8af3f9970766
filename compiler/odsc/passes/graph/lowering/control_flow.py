"""Lowers while, if and case to `scf`. Tensors pass in and out of regions through buffers, not as values."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import arith, scf, stablehlo
from odsc.dialects import builders
from odsc.dialects.stablehlo.tensors import returned
from odsc.passes.graph.lowering.emitter import Emitter, lowers
from odsc.passes.graph.lowering.nests import Buffer, new_nest
from odsgen.ir import Block, InsertionPoint, Operation, Region, Value, index


def _ops_of(region: Region) -> list[Operation]:
    return region.entry.operations[:-1]


def _lower_branches(
    emitter: Emitter, branches: Sequence[Region], targets: Sequence[Region], outputs: list[Buffer]
) -> None:
    for branch, target in zip(branches, targets, strict=True):
        with builders.inside(target), emitter.scope():
            emitter.lower_into(_ops_of(branch), returned(branch), outputs)


@lowers(stablehlo.IfOp)
def lower_if(emitter: Emitter, op: stablehlo.IfOp) -> None:
    outputs = list(map(emitter.define, op.results))
    choice = builders.scf_if(emitter.scalar(op.pred).value, with_else=True)
    _lower_branches(emitter, op.regions, choice.regions, outputs)


@lowers(stablehlo.CaseOp)
def lower_case(emitter: Emitter, op: stablehlo.CaseOp) -> None:
    outputs, (*cases, default) = list(map(emitter.define, op.results)), op.branches
    chosen = arith.IndexCastOp(index, emitter.scalar(op.index).value)
    switch = scf.IndexSwitchOp([], chosen, range(len(cases)), num_case_regions=len(cases))
    for region in switch.regions:
        scf.YieldOp([], ip=InsertionPoint(region.append(Block())))
    _lower_branches(emitter, [default, *cases], switch.regions, outputs)


@lowers(stablehlo.WhileOp)
def lower_while(emitter: Emitter, op: stablehlo.WhileOp) -> None:
    carried = []
    for init, argument, new, result in zip(
        op.inits, op.body.entry.arguments, returned(op.body), op.results, strict=True
    ):
        if new is argument:
            emitter.buffers[result] = emitter.stored(init)
        else:
            emitter.write(init, emitter.define(result))
            carried.append((new, emitter.buffers[result]))
        emitter.buffers[argument] = emitter.buffers[op.cond.entry.arguments[result.index]] = emitter.buffers[result]
    loop = scf.WhileOp([], [])
    with InsertionPoint(loop.before.append(Block())):
        with emitter.scope():
            emitter.lower_ops(_ops_of(op.cond))
            goes_on = emitter.scalar(returned(op.cond)[0])
        scf.ConditionOp(goes_on.value, [])
    with InsertionPoint(loop.after.append(Block())):
        with emitter.scope():
            emitter.lower_ops(_ops_of(op.body))
            _carry_over(emitter, carried)
        scf.YieldOp([])


def _carry_over(emitter: Emitter, carried: Sequence[tuple[Value, Buffer]]) -> None:
    """Copies each new value to its buffer, as if all at once: one may be the old value of another."""
    overwritten = {buffer.memref for _, buffer in carried}
    moves = [(new, emitter.stored(new), buffer) for new, buffer in carried]
    moves = [move for move in moves if move[1] != move[2]]
    sources = [emitter.copy(new) if source.memref in overwritten else source for new, source, _ in moves]
    for source, (_, _, buffer) in zip(sources, moves, strict=True):
        with new_nest() as nest:
            at = nest.counters(buffer.shape)
            nest.store(nest.load(source, at), buffer, at)
