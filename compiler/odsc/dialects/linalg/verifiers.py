"""The verifiers of map, reduce, transpose, broadcast and softmax, and of the ops inside a body."""

from collections.abc import Sequence

from ods_dialects import linalg
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.tensors import others, pick
from odsc.dialects.linalg.bodies import element_type
from odsc.dialects.linalg.interfaces import MEMOIZED_MAPS
from odsc.dialects.linalg.structured import inputs_and_inits, is_structured, shape_of, structured
from odsgen.ir import Attribute, Operation, ShapedType, UnknownLoc, hooks_of
from odsgen.ir.shapes import have_compatible_shapes


def _listed(sizes: Sequence[int]) -> str:
    return ", ".join(map(str, sizes))


@implements(linalg.MapOp.verify)
def verify_map(op: linalg.MapOp, /) -> None:
    arguments = op.mapper.entry.arguments
    if len(arguments) != len(op.operands):
        raise op.op_error(
            f"expects number of operands to match the arity of mapper, but got: {len(op.operands)} and {len(arguments)}"
        )
    for input, argument in zip(op.inputs, arguments, strict=False):
        if (element := element_type(input.type)) is not argument.type:
            raise op.op_error(f"expected element type of input '{element}' to match bbArg type '{argument.type}'")
    for input in op.inputs:
        if shape_of(input) != shape_of(op.init):
            raise op.op_error(
                f"expected shape of input ({_listed(shape_of(input))}) "
                f"to match shape of output ({_listed(shape_of(op.init))})"
            )


@implements(linalg.ReduceOp.verify)
def verify_reduce(op: linalg.ReduceOp, /) -> None:
    if not op.operands:
        raise op.op_error("expects at least one input")
    groups = {"input": op.inputs, "output": op.inits}
    for kind, values in groups.items():
        for position, value in enumerate(values):
            if shape_of(value) != shape_of(values[0]):
                raise op.op_error(
                    f"expects all {kind}s to have the same shapes. "
                    f"Shape at {kind}-index {position} is not equal to the shape at {kind}-index 0."
                )
    shape, init_shape = shape_of(op.inputs[0]), shape_of(op.inits[0])
    if not all(0 <= dimension < len(shape) for dimension in op.dimensions):
        raise op.op_error(f"dimensions for reduction should be in the range [0, {len(shape) - 1}].")
    kept = pick(shape, others(len(shape), op.dimensions))
    if len(kept) != len(init_shape):
        raise op.op_error(
            f"number of dimensions after reduction {len(kept)} doesn't match the init rank {len(init_shape)}"
        )
    if kept != init_shape:
        raise op.op_error(
            f"init dimensions [{_listed(init_shape)}] doesn't match input dimensions after reduction [{_listed(kept)}]"
        )
    if len(op.combiner.entry.arguments) != len(op.operands):
        raise op.op_error("mismatching number of operands and block arguments")
    for operand, argument in zip(op.operands, op.combiner.entry.arguments, strict=True):
        if (element := element_type(operand.type)) is not argument.type:
            kind = "input" if argument.index < len(op.inputs) else "output"
            raise op.op_error(
                f"{kind} element type '{element}' does not match corresponding block argument type '{argument.type}'"
            )


@implements(linalg.TransposeOp.verify)
def verify_transpose(op: linalg.TransposeOp, /) -> None:
    permutation, shape, init_shape = op.permutation, shape_of(op.input), shape_of(op.init)
    if sorted(permutation) != list(range(len(permutation))):
        raise op.op_error("permutation is not valid")
    if len(shape) != len(init_shape):
        raise op.op_error(f"input rank {len(shape)} does not match init rank {len(init_shape)}")
    if len(shape) != len(permutation):
        raise op.op_error(f"size of permutation {len(permutation)} does not match the argument rank {len(shape)}")
    for dimension, (size, source) in enumerate(zip(init_shape, permutation, strict=True)):
        if size != shape[source]:
            raise op.op_error(
                f"dim(result, {dimension}) = {size} doesn't match "
                f"dim(input, permutation[{dimension}]) = {shape[source]}"
            )


@implements(linalg.BroadcastOp.verify)
def verify_broadcast(op: linalg.BroadcastOp, /) -> None:
    added, shape, init_shape = op.dimensions, shape_of(op.input), shape_of(op.init)
    if len(shape) + len(added) != len(init_shape):
        raise op.op_error(
            "input rank plus added dimensions does not match init rank. "
            f"input rank: {len(shape)}, dimensions size: {len(added)}, init rank: {len(init_shape)}"
        )
    for position, dimension in enumerate(added):
        if not 0 <= dimension < len(init_shape):
            raise op.op_error(
                f"dimension {position} is out of range. expected range: [0, {len(init_shape) - 1}], got: {dimension}"
            )
    if len(set(added)) != len(added):
        raise op.op_error("dimensions should not contain duplicates")
    kept = others(len(init_shape), added)
    for position, (size, dimension) in enumerate(zip(shape, kept, strict=True)):
        if size != init_shape[dimension]:
            raise op.op_error(
                f"input dim {position} should match init dim {dimension}. input: {size}, init: {init_shape[dimension]}"
            )


@implements(linalg.SoftmaxOp.verify)
def verify_softmax(op: linalg.SoftmaxOp, /) -> None:
    if not have_compatible_shapes(type := op.input.type, op.output.type):
        raise op.op_error("incompatible output shape")
    if not (isinstance(type, ShapedType) and type.has_rank and 0 <= op.dimension < type.rank):
        raise op.op_error("incorrect dimension specified")


def _enclosing(op: Operation) -> Operation:
    if op.parent is None or not is_structured(op.parent):
        raise op.op_error("expected parent op with LinalgOp interface")
    return op.parent


@implements(linalg.YieldOp.verify)
def verify_yield(op: linalg.YieldOp, /) -> None:
    if op.parent is not None and len(op.parent.regions) != 1:
        raise op.op_error("expected single non-empty parent region")
    parent = _enclosing(op)
    if problem := _yield_mismatch(op, parent):
        # An implied body has no locations.
        located = parent if isinstance(op.location, UnknownLoc) else op
        raise located.error(f"'{op.OPERATION_NAME}' op {problem}")


def _yield_mismatch(op: Operation, parent: Operation) -> str | None:
    _, inits = inputs_and_inits(parent)
    if len(op.operands) != len(inits):
        return (
            f"expected number of yield values ({len(op.operands)}) to match "
            f"the number of inits / outs operands of the enclosing LinalgOp ({len(inits)})"
        )
    for number, (value, init) in enumerate(zip(op.operands, inits, strict=True), 1):
        if value.type is not (element := element_type(init.type)):
            return (
                f"type of yield operand {number} ('{value.type}') doesn't match "
                f"the element type of the enclosing linalg.generic op ('{element}')"
            )
    return None


@implements(linalg.IndexOp.verify)
def verify_index(op: linalg.IndexOp, /) -> None:
    if op.dim >= (count := len(structured(_enclosing(op)).iterator_types)):
        raise op.op_error(
            f"expected dim ({op.dim}) to be lower than the number of loops ({count}) of the enclosing LinalgOp"
        )


@implements(hooks_of("linalg").verify_operation_attribute)
def verify_op_attribute(op: Operation, name: str, value: Attribute, /) -> None:
    if name != MEMOIZED_MAPS:
        raise op.error(f"attribute '\"{name}\"' not supported by the linalg dialect")
