import random
import sys

import pytest

from odsgen import ir
from odsgen.ir.loading.unregistered import unregistered_op_class
from odsgen.ir.verification.dominance import DominatorTree


def region_of(edges):
    blocks = [ir.Block() for _ in edges]
    for block, targets in zip(blocks, edges, strict=True):
        block.append(unregistered_op_class("ext.br").create(successors=[blocks[target] for target in targets]))
    return ir.Region(blocks)


def reachable(edges, without=None):
    seen, pending = set(), [0]
    while pending:
        if (node := pending.pop()) not in seen and node != without:
            seen.add(node)
            pending += edges[node]
    return seen


@pytest.mark.parametrize("seed", range(4))
def test_a_block_dominates_those_that_cannot_be_reached_without_it(seed):
    chance = random.Random(seed)
    for _ in range(150):
        count = chance.randint(2, 16)
        edges = [chance.choices(range(count), k=chance.randint(1, 3)) for _ in range(count)]
        region = region_of(edges)
        tree = DominatorTree(region)
        for number, block in enumerate(region.blocks):
            free = {other for other, each in enumerate(region.blocks) if not tree.dominates(block, each)}
            assert free == reachable(edges, without=number), edges


def lines_run(edges):
    region, count = region_of(edges), 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        DominatorTree(region)
    finally:
        sys.settrace(None)
    return count


@pytest.mark.parametrize(
    "successors",
    [lambda n, last: [n + 1, last], lambda n, last: [n + 1, 1], lambda n, last: [n + 1, max(n - 1, 1), last - n]],
    ids=["one exit", "one header", "nested loops"],
)
def test_the_work_grows_with_the_blocks(successors):
    small, large = (lines_run([*(successors(n, last) for n in range(last)), []]) for last in (100, 800))
    assert large < 10 * small
