"""Folding: an op's own `fold` hook, and the folds that follow from its traits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from odsgen.ir import traits
from odsgen.ir.interfaces import CastOpInterface
from odsgen.ir.operation import Operation
from odsgen.ir.rewrite.patterns import is_available
from odsgen.ir.uniqued import Attribute
from odsgen.ir.values import Value

Constants = Sequence[Attribute | None]
Folded = Attribute | Value | Sequence[Attribute | Value] | None
Folder = Callable[[Any, Constants], Folded]


def folders_of(op_class: type[Operation]) -> list[Folder]:
    """The folds to try on ops of this class, in order."""
    if op_class.has_trait(traits.ConstantLike):
        return []
    own: Any = getattr(op_class, "fold", None)
    folders: list[Folder] = [own] if is_available(own) else []
    folders += [folder for trait, folder in _TRAIT_FOLDERS if op_class.has_trait(trait)]
    if issubclass(op_class, CastOpInterface):
        folders.append(_fold_identity_cast)
    return folders


def materialize(op: Operation, folded: Sequence[Attribute | Value]) -> list[Value] | None:
    """Builds a constant for each attribute that `op` folded to, or nothing if its dialect cannot build one."""
    build = op.DIALECT.materialize_constant if op.DIALECT else None
    values: list[Value] = []
    built: list[Operation] = []
    for result, each in zip(op.results, folded, strict=True):
        if isinstance(each, Value):
            values.append(each)
        elif build is not None and (constant := build(each, result.type)) is not None:
            built.append(constant)
            values.append(constant.results[0])
        else:
            for constant in built:
                constant.erase()
            return None
    return values


def _move_constants_right(op: Operation, constants: Constants) -> Folded:
    if constants.count(None) == len(constants):
        return None
    is_constant = [constant is not None for constant in constants]
    if is_constant == sorted(is_constant):
        return None
    op.set_operands([op.operands[i] for i in sorted(range(len(constants)), key=is_constant.__getitem__)])
    return op.results


def _repeats(op: Operation) -> Operation | None:
    """The op that defines the only operand of `op`, if it does the same thing."""
    inner = op.operands[0].defining_op if len(op.operands) == 1 else None
    return inner if inner is not None and type(inner) is type(op) and inner.attributes == op.attributes else None


def _fold_idempotent(op: Operation, _: Constants) -> Folded:
    is_pair = len(op.operands) == 2 and op.operands[0] is op.operands[1]
    return op.operands[0] if is_pair or _repeats(op) else None


def _fold_involution(op: Operation, _: Constants) -> Folded:
    inner = _repeats(op)
    return inner.operands[0] if inner and inner.operands[0].type is op.results[0].type else None


def _fold_identity_cast(op: Operation, _: Constants) -> Folded:
    is_identity = [value.type for value in op.operands] == [value.type for value in op.results]
    return op.operands if is_identity and op.operands else None


_TRAIT_FOLDERS = (
    (traits.Commutative, _move_constants_right),
    (traits.Idempotent, _fold_idempotent),
    (traits.Involution, _fold_involution),
)
