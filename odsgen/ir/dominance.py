"""Which blocks and values every path passes through."""

from __future__ import annotations

from odsgen.ir import traits
from odsgen.ir.blocks import Block, Region
from odsgen.ir.operation import Operation
from odsgen.ir.unregistered import UnregisteredOp
from odsgen.ir.values import Value


def is_graph_region(region: Region) -> bool:
    """Whether a use in `region` may come before its definition."""
    op = region.parent_op
    if op is None or len(region.blocks) > 1:
        return False
    return isinstance(op, UnregisteredOp) or op.has_trait(traits.HasOnlyGraphRegion)


def reverse_postorder(region: Region) -> list[Block]:
    """The reachable blocks, each before those that it dominates."""
    order: list[Block] = []
    seen = set(region.blocks[:1])
    stack = [(block, iter(block.successors)) for block in seen]
    while stack:
        successors = stack[-1][1]
        following = next((successor for successor in successors if successor not in seen), None)
        if following is None:
            order.append(stack.pop()[0])
        else:
            seen.add(following)
            stack.append((following, iter(following.successors)))
    return order[::-1]


class DominatorTree:
    """The dominator tree of a region's reachable blocks, by Cooper, Harvey and Kennedy's iteration."""

    def __init__(self, region: Region) -> None:
        order = reverse_postorder(region)
        self.parent = _immediate_dominators(order, region.predecessors())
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


def _immediate_dominators(order: list[Block], predecessors: dict[Block, list[Block]]) -> dict[Block, Block]:
    rank = {block: index for index, block in enumerate(order)}
    parent = {block: block for block in order[:1]}

    def common_dominator(first: Block, second: Block) -> Block:
        while first is not second:
            if rank[first] > rank[second]:
                first = parent[first]
            else:
                second = parent[second]
        return first

    changed = True
    while changed:
        changed = False
        for block in order[1:]:
            dominator, *others = [source for source in predecessors[block] if source in parent]
            for other in others:
                dominator = common_dominator(dominator, other)
            changed |= parent.get(block) is not dominator
            parent[block] = dominator
    return parent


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
