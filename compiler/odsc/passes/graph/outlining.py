"""Moves loop nests into functions of their own, so that equal ones are compiled once."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ods_dialects import affine, func
from odsc.passes import Analyses, Pass
from odsc.passes.transforms.extract import inputs_and_outputs
from odsgen.ir import Block, FunctionType, InsertionPoint, Operation, StringAttr, Value, located_at, to_text
from odsgen.ir.symbols import SymbolTables


@dataclass
class OutlineNests(Pass):
    """Replace the affine nests that fill each buffer with a call. The layers of a model then share their code."""

    NAME = "outline-nests"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        body, taken = op.regions[0].entry, SymbolTables().symbols(op)
        names = (name for number in itertools.count() if (name := f"nest_{number}") not in taken)
        blocks = [block for each in body if isinstance(each, func.FuncOp) for block in each.body]
        known: dict[str, str] = {}
        for nests in [group for block in blocks for group in _groups(block)]:
            inputs, _ = inputs_and_outputs(nests)
            with located_at(nests[0]):
                where = InsertionPoint(nests[-1].next_op or body)
                function = _function_of(nests, inputs)
                text = to_text(function, generic=True, local_scope=True)
                if text not in known:
                    known[text] = next(names)
                    function.attributes["sym_name"] = StringAttr(known[text])
                    body.append(function)
                func.CallOp([], known[text], inputs, ip=where)


def _written(op: Operation) -> frozenset[Value]:
    """The buffers that a nest stores to. Any other op gives none."""
    inner = op.walk() if isinstance(op, affine.AffineForOp) and not op.results else ()
    return frozenset(each.memref for each in inner if isinstance(each, affine.AffineStoreOp))


def _groups(block: Block) -> Iterator[list[Operation]]:
    """Runs of nests that write the same buffers, such as a fill and the sum after it."""
    for written, run in itertools.groupby(block, _written):
        if written:
            yield list(run)
        else:
            regions = [region for op in run if not isinstance(op, affine.AffineForOp) for region in op.regions]
            yield from (group for region in regions for inner in region for group in _groups(inner))


def _function_of(nests: Sequence[Operation], inputs: Sequence[Value]) -> func.FuncOp:
    """Moves the nests into a new function that is in no module."""
    signature = FunctionType([input.type for input in inputs], [])
    function = func.FuncOp("nest", signature, sym_visibility="private", no_inline=True)
    block = function.body.append(Block(signature.inputs))
    arguments = dict(zip(inputs, block.arguments, strict=True))
    for nest in nests:
        block.append(nest.detach())
        for inner in nest.walk():
            inner.set_operands([arguments.get(operand, operand) for operand in inner.operands])
    func.ReturnOp([], ip=InsertionPoint(block))
    return function
