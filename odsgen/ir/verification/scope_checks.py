"""Verifies that each operand's definition is in scope: it dominates the use, and no isolated op lies between."""

from __future__ import annotations

from odsgen.diagnostics import Diagnostic
from odsgen.ir import traits
from odsgen.ir.blocks import Block, Region
from odsgen.ir.loading.hooks import hook_name, is_implemented, report_unchecked
from odsgen.ir.operation import Operation, ancestors, is_defined_in
from odsgen.ir.origins import location_of_op
from odsgen.ir.values import BlockArgument, Value
from odsgen.ir.verification.dominance import DominatorTree, is_graph_region


def verify_scopes(root: Operation) -> None:
    """Values from outside `root` are taken on trust."""
    _Scopes(root).enter(root, set())


class _Scopes:
    def __init__(self, root: Operation) -> None:
        self.root = root

    def enter(self, op: Operation, visible: set[Value]) -> None:
        if op.has_trait(traits.IsolatedFromAbove):
            visible = set()
        for region in op.regions:
            if len(region.blocks) > 1:
                self._control_flow(region, visible)
            elif region.blocks:
                early = _definitions(region.blocks) if is_graph_region(region) else []
                visible.update(early)
                visible.difference_update(self._block(region.entry, visible))

    def _control_flow(self, region: Region, visible: set[Value]) -> None:
        tree = DominatorTree(region)
        path: list[tuple[Block, list[Value]]] = []
        for block in tree.preorder:
            while path and path[-1][0] is not tree.parent[block]:
                visible.difference_update(path.pop()[1])
            path.append((block, self._block(block, visible)))
        everything = _definitions(region.blocks)
        visible.update(everything)  # dominance means nothing in a block that cannot run
        for block in region.blocks:
            if block not in tree.preorder:
                self._block(block, visible)
        visible.difference_update(everything)

    def _block(self, block: Block, visible: set[Value]) -> list[Value]:
        """Checks the ops in `block`, and makes visible and returns what it defines."""
        defined: list[Value] = list(block.arguments)
        visible.update(defined)
        op = block.first_op
        while op is not None:
            if not visible.issuperset(op.operands):
                self._check_operands(op, visible)
            if op.regions:
                self.enter(op, visible)
            visible.update(op.results)
            defined += op.results
            op = op.next_op
        return defined

    def _check_operands(self, op: Operation, visible: set[Value]) -> None:
        isolated = next((outer for outer in ancestors(op) if outer.has_trait(traits.IsolatedFromAbove)), None)
        for index, operand in enumerate(op.operands):
            if operand in visible:
                continue
            if operand.parent_block is None:
                raise op.op_error(f"operand #{index} is the result of an op that is in no block")
            if isolated is not None and not is_defined_in(operand, isolated):
                raise op.op_error("using value defined outside the region").note(
                    "required by region isolation constraints", location_of_op(isolated)
                )
            if is_defined_in(operand, self.root) and not _may_be_in_graph(op, operand.parent_block):
                raise _dominance_error(op, index, operand.parent_block)


def _may_be_in_graph(user: Operation, block: Block) -> bool:
    """Whether only a missing hook could tell if what `block` defines may be used early. That is reported."""
    region, kind_of = block.parent_region, getattr(block.parent_op, "get_region_kind", None)
    if kind_of is None or is_implemented(kind_of) or region is None or len(region.blocks) > 1:
        return False
    if is_inside := region.contains(user):
        report_unchecked(hook_name(kind_of), location_of_op(user))
    return is_inside


def _definitions(blocks: list[Block]) -> list[Value]:
    arguments = [argument for block in blocks for argument in block.arguments]
    return [*arguments, *(result for block in blocks for op in block for result in op.results)]


def _dominance_error(op: Operation, index: int, block: Block) -> Diagnostic:
    error = op.error(f"operand #{index} does not dominate this use")
    operand, where = op.operands[index], _relation(op, block)
    if isinstance(operand, BlockArgument) and block.parent_region is not None:
        number = block.parent_region.blocks.index(block)
        location = location_of_op(block.first_op) if block.first_op else None
        return error.note(f"operand defined as a block argument (block #{number} {where})", location)
    definition = operand.defining_op
    location = location_of_op(definition) if definition else None
    where = "in the same block" if block is op.parent_block else where
    return error.note(f"operand defined here (op {where})", location)


def _relation(user: Operation, block: Block) -> str:
    here = None if user.parent_block is None else user.parent_block.parent_region
    there = block.parent_region
    if here is there:
        return "in the same region"
    if there is not None and there.contains(user):
        return "in a parent region"
    if here is not None and block.parent_op is not None and here.contains(block.parent_op):
        return "in a child region"
    return "is neither in a parent nor in a child region"
