"""Which blocks and values every path passes through."""

from __future__ import annotations

from itertools import pairwise

from odsgen.ir import traits
from odsgen.ir.blocks import Block, Region
from odsgen.ir.loading.hooks import is_implemented
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.operation import Operation
from odsgen.ir.values import Value


def is_graph_region(region: Region) -> bool:
    """Whether a use in `region` may come before its definition. False where only a missing hook could tell."""
    op = region.parent_op
    if op is None or len(region.blocks) > 1:
        return False
    return isinstance(op, UnregisteredOp) or is_declared_graph(op, region)


def is_declared_graph(op: Operation, region: Region) -> bool:
    if op.has_trait(traits.HasOnlyGraphRegion):
        return True
    kind_of = getattr(op, "get_region_kind", None)
    return kind_of is not None and is_implemented(kind_of) and kind_of(op.regions.index(region)) == "Graph"


def reverse_postorder(region: Region) -> list[Block]:
    """The reachable blocks, each before those that it dominates."""
    return _depth_first(region)[1]


def _depth_first(region: Region) -> tuple[dict[Block, Block], list[Block]]:
    """The block from which each was reached, in preorder; and the blocks in reverse postorder."""
    postorder: list[Block] = []
    search_tree = {block: block for block in region.blocks[:1]}
    stack = [(block, iter(block.successors)) for block in search_tree]
    while stack:
        block, successors = stack[-1]
        following = next((successor for successor in successors if successor not in search_tree), None)
        if following is None:
            postorder.append(stack.pop()[0])
        else:
            search_tree[following] = block
            stack.append((following, iter(following.successors)))
    return search_tree, postorder[::-1]


class DominatorTree:
    """The dominator tree of a region's reachable blocks."""

    def __init__(self, region: Region) -> None:
        search_tree, order = _depth_first(region)
        self.parent = _immediate_dominators(region, search_tree)
        self.children: dict[Block, list[Block]] = {block: [] for block in order}
        self._size = dict.fromkeys(order, 1)
        for block in order[1:]:
            self.children[self.parent[block]].append(block)
        for block in reversed(order[1:]):
            self._size[self.parent[block]] += self._size[block]
        self.preorder: dict[Block, int] = {}
        pending = order[:1]
        while pending:
            block = pending.pop()
            self.preorder[block] = len(self.preorder)
            pending += reversed(self.children[block])

    def dominates(self, first: Block, second: Block) -> bool:
        """A block dominates itself, and every block dominates an unreachable one."""
        if second not in self.preorder:
            return True
        return first in self.preorder and 0 <= self.preorder[second] - self.preorder[first] < self._size[first]


def _immediate_dominators(region: Region, search_tree: dict[Block, Block]) -> dict[Block, Block]:
    """Lengauer and Tarjan's simple algorithm, on the blocks' numbers in preorder. The entry is its own dominator."""
    blocks = list(search_tree)
    number = {block: index for index, block in enumerate(blocks)}
    predecessors = region.predecessors()
    semidominator, best = list(range(len(blocks))), list(range(len(blocks)))
    dominator = [0] * len(blocks)
    ancestor = [number[parent] for parent in search_tree.values()]
    waiting: list[list[int]] = [[] for _ in blocks]

    def evaluate(node: int, done: int) -> int:
        """The node with the least semidominator on the way up through nodes after `done`. It shortens that way."""
        path = [node]
        while ancestor[path[-1]] > done:
            path.append(ancestor[path[-1]])
        for upper, lower in pairwise(reversed(path)):
            best[lower] = min(best[lower], best[upper], key=semidominator.__getitem__)
            ancestor[lower] = ancestor[upper]
        return best[node]

    for node in reversed(range(len(blocks))):
        for dominated in waiting[node]:
            least = evaluate(dominated, node)
            dominator[dominated] = least if semidominator[least] < node else node
        sources = [number[block] for block in predecessors[blocks[node]] if block in number]
        semidominator[node] = min(
            (source if source <= node else semidominator[evaluate(source, node)] for source in sources), default=0
        )
        waiting[semidominator[node]].append(node)
    for node in range(1, len(blocks)):
        if dominator[node] != semidominator[node]:
            dominator[node] = dominator[dominator[node]]
    return {block: blocks[index] for block, index in zip(blocks, dominator, strict=True)}


class DominanceInfo:
    """Answers questions about any ops. It caches what it learns, so make a new one after changing the IR."""

    def __init__(self) -> None:
        self._trees: dict[Region, DominatorTree] = {}
        self._positions: dict[Operation, int] = {}

    def tree(self, region: Region) -> DominatorTree:
        if region not in self._trees:
            self._trees[region] = DominatorTree(region)
        return self._trees[region]

    def dominates(self, definition: Value | Operation, user: Operation) -> bool:
        """Whether the value, or the op's results, can be used by `user`."""
        block = definition.parent_block
        region = None if block is None else block.parent_region
        sibling = None if region is None else region.ancestor_of(user)
        if block is None or region is None or sibling is None or sibling.parent_block is None:
            return False
        if sibling.parent_block is not block:
            return self.tree(region).dominates(block, sibling.parent_block)
        op = definition if isinstance(definition, Operation) else definition.defining_op
        return op is None or is_graph_region(region) or self._position(op, block) < self._position(sibling, block)

    def _position(self, op: Operation, block: Block) -> int:
        if op not in self._positions:
            self._positions.update((each, index) for index, each in enumerate(block))
        return self._positions[op]
