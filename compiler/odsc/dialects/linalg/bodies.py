"""The regions of the ops whose text leaves them out."""

from collections.abc import Hashable, Sequence
from enum import Enum

from odsc.dialects.linalg.named import NAMED_OPS, NamedOp, pointwise
from odsc.dialects.linalg.scalars import ScalarBuilder, op_class
from odsgen.diagnostics import SourceLocation, collect
from odsgen.ir import Attribute, Block, Diagnostic, MemRefType, Operation, RankedTensorType, Type, Value, traits
from odsgen.ir.rewrite import constant_value
from odsgen.ir.rewrite.folding import folders_of

_CASTS = ("arith.trunci", "arith.sitofp")  # those that a named op applies to its constants


def element_type(type: Type) -> Type:
    """What a body sees of an operand. A vector comes whole, like a scalar."""
    return type.element_type if isinstance(type, RankedTensorType | MemRefType) else type


def tensor_types(inits: Sequence[Value]) -> list[Type]:
    return [init.type for init in inits if isinstance(init.type, RankedTensorType)]


def empty_body(operands: Sequence[Value]) -> Block:
    return Block(element_type(operand.type) for operand in operands)


def _case(op: Operation, name: str) -> str:
    """The case that an inherent attribute holds. The op may not be verified yet."""
    case = getattr(op.attributes.get(name), "value", None)
    return case.name if name in op.INHERENT and isinstance(case, Enum) else ""


def definition(op: Operation) -> NamedOp:
    return NAMED_OPS.get(op.OPERATION_NAME) or pointwise(_case(op, "kind"))


def implied_body(op: Operation, location: SourceLocation | str | None = None) -> Block:
    """The body that follows from an op's name, attributes and element types."""
    named, block = definition(op), empty_body(op.operands)
    if len(block.arguments) != named.num_inputs + 1:
        raise Diagnostic(
            "[parseNamedStructuredOpRegion] ods-gen generated region expects "
            f"{named.num_inputs + 1} args, got {len(block.arguments)}"
        )
    value = named.body(ScalarBuilder(block, location), block.arguments, _case(op, "cast") == "cast_unsigned")
    block.append(op_class("linalg.yield").create([value]))
    return block


def has_implied_body(op: Operation) -> bool:
    """Whether reading the custom form back would give a body that computes the same."""
    try:
        with collect():
            implied = implied_body(op)
    except Diagnostic:
        return False
    numbers: dict[Hashable, int] = {}
    return _value_numbers(op.regions[0].entry, numbers) == _value_numbers(implied, numbers)


def _constant(op: Operation | None) -> Attribute | None:
    """The value of a constant, or of a cast of one."""
    if op and op.OPERATION_NAME in _CASTS and (operand := constant_value(op.operands[0])) is not None:
        folded = (fold(op, [operand]) for fold in folders_of(type(op)))
        return next((each for each in folded if isinstance(each, Attribute)), None)
    return op.attributes.get("value") if op and op.has_trait(traits.ConstantLike) else None


def _value_numbers(body: Block, numbers: dict[Hashable, int]) -> set[int]:
    """Numbers each op by what it computes. Constants may be folded and hoisted, and commutative operands swapped."""
    keys: dict[Value, Hashable] = {argument: argument.index for argument in body.arguments}
    found = set()

    def number_of(value: Value) -> int:
        constant = _constant(value.defining_op)
        return numbers.setdefault(keys.get(value, value) if constant is None else constant, len(numbers))

    for op in body:
        if _constant(op) is None:
            operands = [number_of(operand) for operand in op.operands]
            if op.has_trait(traits.Commutative):
                operands.sort()
            key = (op.OPERATION_NAME, frozenset(op.attributes.items()), *operands, *(each.type for each in op.results))
            keys.update(dict.fromkeys(op.results, key))
            found.add(numbers.setdefault(key, len(numbers)))
    return found
