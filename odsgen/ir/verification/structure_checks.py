"""What the traits about an op's position, blocks and segments verify."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.ir.builtin.attributes import DenseArrayAttr, StringAttr
from odsgen.ir.builtin.types import i32
from odsgen.ir.operation import Operation, ancestors
from odsgen.ir.origins import location_of_op


def _is_named(op: Operation, name: str) -> bool:
    """An op that the `.td` mentions but does not include is known only by its C++ name, such as `func::FuncOp`."""
    if "." in name:
        return name == op.OPERATION_NAME
    return type(op).__name__ == name.rpartition("::")[2]


def has_parent(op: Operation, names: Sequence[str]) -> None:
    parent = op.parent
    if parent is None or not (parent.OPERATION_NAME in names or any(_is_named(parent, name) for name in names)):
        raise op.op_error(f"expects parent op {_choice(names)}")


def has_ancestor(op: Operation, names: Sequence[str]) -> None:
    if not any(_is_named(ancestor, name) for ancestor in ancestors(op) for name in names):
        raise op.op_error(f"expects ancestor op {_choice(names)}")


def _choice(names: Sequence[str]) -> str:
    listed = f"'{', '.join(names)}'"
    return f"to be one of {listed}" if len(names) > 1 else listed


def is_last(op: Operation) -> None:
    if op.parent_block is None or op.next_op is not None:
        raise op.op_error("must be the last operation in the parent block")


def has_regions(op: Operation) -> None:
    if not op.regions:
        raise op.op_error("is expected to have regions")


def single_block(op: Operation, may_be_empty: bool) -> None:
    for index, region in enumerate(op.regions):
        if len(region.blocks) > 1:
            raise op.op_error(f"expects region #{index} to have 0 or 1 blocks")
        if region.blocks and not may_be_empty and region.entry.first_op is None:
            raise op.op_error("expects a non-empty block")


def ends_with(op: Operation, terminator: str) -> None:
    for region in op.regions:
        if region.blocks and not _is_named(region.entry.terminator, terminator):
            found = region.entry.terminator.OPERATION_NAME
            raise op.op_error(f"expects regions to end with '{terminator}', found '{found}'").note(
                f"in custom textual format, the absence of terminator implies '{terminator}'",
                location_of_op(op),
            )


def no_region_arguments(op: Operation) -> None:
    for index, region in enumerate(op.regions):
        if region.blocks and region.entry.arguments:
            which = f"region #{index}" if len(op.regions) > 1 else "region"
            raise op.op_error(f"{which} should have no arguments")


def operand_segments(op: Operation) -> None:
    _segments(op, "operand", len(op.operands))


def result_segments(op: Operation) -> None:
    _segments(op, "result", len(op.results))


def _segments(op: Operation, kind: str, count: int) -> None:
    name = f"{kind}SegmentSizes"
    sizes = op.attributes.get(name)
    if sizes is None:
        total = 0  # as a property, the sizes start at zero
    elif not isinstance(sizes, DenseArrayAttr) or sizes.element_type is not i32:
        raise op.op_error(f"requires dense i32 array attribute '{name}'")
    elif min(sizes.values, default=0) < 0:
        raise op.op_error(f"'{name}' attribute cannot have negative elements")
    else:
        total = int(sum(sizes.values))
    if total != count:
        raise op.op_error(
            f"{kind} count ({count}) does not match with the total size ({total}) specified in attribute '{name}'"
        )


def symbol_table(op: Operation) -> None:
    if len(op.regions) != 1:
        raise op.op_error("Operations with a 'SymbolTable' must have exactly one region")
    if len(op.regions[0].blocks) != 1:
        raise op.op_error("Operations with a 'SymbolTable' must have exactly one block")
    symbols: dict[StringAttr, Operation] = {}
    for inner in op.regions[0].entry:
        name = inner.attributes.get("sym_name")
        if isinstance(name, StringAttr) and (first := symbols.setdefault(name, inner)) is not inner:
            raise inner.error(f"redefinition of symbol named '{name.value}'").note(
                "see existing symbol definition here", location_of_op(first)
            )
