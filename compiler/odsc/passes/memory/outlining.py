"""Moves loop nests into functions of their own, so that equal ones are compiled once."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence

from ods_dialects import affine, func, memref
from odsc.passes import Analyses, Pass
from odsc.passes.loops.neighbours import is_passable
from odsc.passes.loops.nests import Nest, nest_at
from odsc.passes.loops.padding import as_padded_copy
from odsc.passes.loops.row_fusion import row_loops, shared_bytes
from odsc.passes.loops.space import Space
from odsc.passes.transforms.equivalence import Numbers, ops_key, signature
from odsc.passes.transforms.extract import inputs_and_outputs, numbered_names, outline, without_constants
from odsgen.ir import Block, InsertionPoint, Operation, Value, located_at
from odsgen.ir.symbols import SymbolTables

_LARGE = 2**18  # bytes; anything smaller stays in the cache of any target


class OutlineNests(Pass):
    """Replace the affine nests that fill each buffer with a call. The layers of a model then share their code."""

    NAME = "outline-nests"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        body, names = op.regions[0].entry, numbered_names("nest", SymbolTables().symbols(op))
        blocks = [block for each in body if isinstance(each, func.FuncOp) for block in each.body]
        known: dict[Hashable, str] = {}
        for nests in [group for block in blocks for group in _groups(block)]:
            used = inputs_and_outputs(nests)[0]
            inputs = without_constants(used)
            with InsertionPoint.after(nests[-1]), located_at(nests[0]):
                if (key := _key(nests, used, inputs)) in known:
                    func.CallOp([], known[key], inputs)
                    for nest in reversed(nests):
                        nest.erase()
                else:
                    known[key] = next(names)
                    outline(nests, known[key], InsertionPoint(body), no_inline=True)


def _key(nests: Sequence[Operation], used: Sequence[Value], inputs: Sequence[Value]) -> Hashable:
    """Equal for nests that make the same function. What they use is either an input or a constant."""
    numbers: Numbers = {
        value: signature(value.defining_op) for value in used if value.defining_op and value not in inputs
    }
    numbers |= {value: (number, value.type) for number, value in enumerate(inputs)}
    return ops_key(nests, numbers)


def _written(op: Operation) -> frozenset[Value]:
    """The buffers that a nest stores to. Any other op gives none."""
    inner = op.walk() if isinstance(op, affine.AffineForOp) and not op.results else ()
    return frozenset(each.memref for each in inner if isinstance(each, affine.AffineStoreOp))


def _groups(block: Block) -> Iterator[list[Operation]]:
    """Runs of nests that write the same buffers, such as a fill and the sum after it, with the padding they read."""
    ops = block.operations
    written = {op: _written(op) for op in ops if not is_passable(op)}
    steps, companions = list(written), {}
    for copy in (as_padded_copy(op.result) for op in reversed(ops) if isinstance(op, memref.AllocOp)):
        if copy is not None and (key := written[copy.reader]):
            between = steps[steps.index(copy.fill) + 1 : steps.index(copy.reader)]
            if all(op is copy.copy or written[op] == key for op in between) and copy.ops[-1] is copy.copy:
                written[copy.fill] = written[copy.copy] = key
                companions[copy.fill] = copy.ops
    position = {op: number for number, op in enumerate(ops)}
    for run in _joined_by_rows(list(run) for _, run in itertools.groupby(steps, written.__getitem__)):
        if written[run[0]]:
            yield sorted({each for op in run for each in companions.get(op, [op])}, key=position.__getitem__)
        else:
            regions = [region for op in run if not isinstance(op, affine.AffineForOp) for region in op.regions]
            yield from (group for region in regions for inner in region for group in _groups(inner))


def _joined_by_rows(runs: Iterable[list[Operation]]) -> list[list[Operation]]:
    """Runs that go through the rows of one large buffer stay together, for `affine-fuse-rows`."""
    joined: list[list[Operation]] = []
    earlier: list[Nest] = []
    for run in runs:
        found = [nest for op in run if _written(op) and (nest := nest_at(op, Space()))]
        nests = found if len(found) == len(run) else []
        if nests and earlier and row_loops(earlier + nests) and shared_bytes(earlier, nests) >= _LARGE:
            joined[-1] += run
            earlier += nests
        else:
            joined.append(run)
            earlier = nests
    return joined
