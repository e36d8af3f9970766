"""What linalg's ops read and write."""

from collections.abc import Iterator, Sequence

from odsc.dialects._utils.hooks import implements
from odsc.dialects.linalg.interfaces import has_buffers, has_tensors
from odsc.dialects.linalg.structured import INTERFACE, inputs_and_inits, is_structured
from odsgen.ir import BaseMemRefType, EffectInstance, Operation, Speculatability, Value, hooks_of

_STRUCTURED = hooks_of("linalg", interface=INTERFACE)


def _buffer_effects(read: Sequence[Value], written: Sequence[Value]) -> Iterator[EffectInstance]:
    yield from (EffectInstance("read", value) for value in read if isinstance(value.type, BaseMemRefType))
    yield from (EffectInstance("write", value) for value in written if isinstance(value.type, BaseMemRefType))


@implements(hooks_of("linalg.*").get_dps_inits_mutable)
def inits_of(op: Operation, /) -> Sequence[Value]:
    return inputs_and_inits(op)[1] if is_structured(op) else op.operands[1:2]


@implements(_STRUCTURED.get_effects)
def structured_effects(op: Operation, /) -> Iterator[EffectInstance]:
    """An init is read only if the body uses its element."""
    inputs, inits = inputs_and_inits(op)
    elements = op.regions[0].entry.arguments[len(inputs) :]
    used = [init for init, element in zip(inits, elements, strict=True) if element.use_count]
    return _buffer_effects([*inputs, *used], inits)


@implements(hooks_of("linalg.softmax").get_effects)
def softmax_effects(op: Operation, /) -> Iterator[EffectInstance]:
    return _buffer_effects(op.operands, op.operands[1:])


@implements(_STRUCTURED.get_speculatability)
def structured_speculatability(op: Operation, /) -> Speculatability:
    is_on_tensors = has_tensors(op) and not has_buffers(op)
    return Speculatability.RecursivelySpeculatable if is_on_tensors else Speculatability.NotSpeculatable


@implements(_STRUCTURED.has_index_semantics)
def has_index_semantics(op: Operation, /) -> bool:
    return any(inner.OPERATION_NAME == "linalg.index" for inner in op.regions[0].entry)
