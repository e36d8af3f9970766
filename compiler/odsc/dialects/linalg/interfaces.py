"""What the structured, contraction, convolution and fill interfaces verify, for an op of any dialect."""

from collections.abc import Sequence

from odsc.dialects._utils.hooks import implements
from odsc.dialects.linalg.bodies import element_type
from odsc.dialects.linalg.named import NAMED_OPS
from odsc.dialects.linalg.scalars import MULTIPLY_ADD
from odsc.dialects.linalg.structured import (
    StructuredOp,
    inputs_and_inits,
    is_projected_permutation,
    is_structured,
    loops_in,
    shape_of,
    structured,
)
from odsgen.ir import (
    DYNAMIC,
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineKind,
    AffineMap,
    AffineMapAttr,
    AffineSymbol,
    ArrayAttr,
    BaseMemRefType,
    Block,
    Operation,
    TensorType,
    Value,
    effects,
    element_type_or_self,
    hooks_of,
    is_implemented,
)
from odsgen.ir.interfaces import DestinationStyleOpInterface
from odsgen.ir.verification.slice_checks import verify_destination_style

MEMOIZED_MAPS = "linalg.memoized_indexing_maps"


def has_tensors(op: Operation) -> bool:
    return any(isinstance(operand.type, TensorType) for operand in op.operands)


def has_buffers(op: Operation) -> bool:
    return any(isinstance(operand.type, BaseMemRefType) for operand in op.operands)


@implements(hooks_of().verify_linalg_op)
def verify_structured(op: Operation, /) -> None:
    if isinstance(op, DestinationStyleOpInterface) and is_implemented(getattr(op, "get_dps_inits_mutable", None)):
        verify_destination_style(op)  # its errors come first in MLIR
    if op.operands and has_tensors(op) == has_buffers(op):
        raise op.op_error("expected to have pure tensor or buffer semantics")
    view = structured(op)
    _verify_ranks(view)
    _verify_sizes(view)
    for position, map in enumerate(view.indexing_maps):
        if map.num_dims != (count := len(view.iterator_types)):
            raise op.op_error(f"expected indexing_map #{position} to have {count} dim(s) to match the number of loops")
    _verify_body_arguments(op)
    if (named := NAMED_OPS.get(op.OPERATION_NAME)) and named.loops and "indexing_maps" not in op.INHERENT:
        # MLIR's verifier leaves this cache behind, where the generic form shows it. Nothing here reads it.
        op.attributes[MEMOIZED_MAPS] = ArrayAttr(AffineMapAttr(map) for map in view.indexing_maps)


def _verify_ranks(view: StructuredOp) -> None:
    op, maps = view.op, view.indexing_maps
    if len(maps) != len(op.operands):
        raise op.op_error(
            f"expected the number of indexing_map ({len(maps)}) to be equal to "
            f"the number of input/output operands ({len(op.operands)})"
        )
    for position, (operand, map) in enumerate(zip(op.operands, maps, strict=True)):
        if map.num_symbols:
            raise op.op_error(f"unexpected symbols in indexing_map #{position}")
        if (rank := len(shape_of(operand))) != len(map.results):
            raise op.op_error(
                f"expected operand #{position} rank ({rank}) to match "
                f"the result rank of indexing_map ({len(map.results)})"
            )


def _verify_sizes(view: StructuredOp) -> None:
    """Each loop must get its trip count from some operand. If all are static, the first and last points are checked."""
    op, maps, ranges = view.op, view.indexing_maps, view.static_loop_ranges()
    if len(ranges) != (num_loops := max((map.num_dims for map in maps), default=0)):
        joined = AffineMap(num_loops, 0, (result for map in maps for result in map.results))
        raise op.op_error(f"invalid indexing maps are non-invertible: ({joined})")
    if DYNAMIC in ranges:
        return
    corners = [0] * num_loops, [size - 1 for size in ranges]
    for position, (operand, map) in enumerate(zip(op.operands, maps, strict=True)):
        for dimension, (size, subscript) in enumerate(zip(shape_of(operand), map.results, strict=True)):
            if size in (DYNAMIC, 0):
                continue
            try:
                lowest, highest = sorted(subscript.evaluate(corner) for corner in corners)
            except ZeroDivisionError:
                raise op.op_error(f"division by zero at expression #{dimension} in {map}") from None
            if lowest < 0:
                raise op.op_error(f"unexpected result less than 0 at expression #{dimension} in {map}")
            is_exact = isinstance(subscript, AffineDim)
            if highest >= size or (is_exact and highest + 1 != size):
                raise op.op_error(
                    f"inferred input/output operand #{position} has shape's dimension #{dimension} to be "
                    f"{'' if is_exact else 'greater than or equal to '}{highest + 1}, but found {size}"
                )


def _verify_body_arguments(op: Operation) -> None:
    if len(op.regions) != 1 or len(op.regions[0].blocks) != 1:
        raise op.op_error("expects to have 1 region with 1 block")
    arguments = op.regions[0].entry.arguments
    if len(arguments) != len(op.operands):
        raise op.op_error(
            "expected as many non-induction variable region arguments as the number of input/output operands"
        )
    for argument, operand in zip(arguments, op.operands, strict=True):
        if argument.type is not (expected := element_type(operand.type)):
            raise op.op_error(
                f"expected type of bb argument #{argument.index} ('{argument.type}') to match "
                f"element or self type of the corresponding operand ('{expected}')"
            )


def _view(op: Operation) -> StructuredOp:
    if not is_structured(op):
        raise op.error("expected a LinalgOp")
    return structured(op)


@implements(hooks_of().verify_contraction_op_interface)
def verify_contraction(op: Operation, /) -> None:
    view = _view(op)
    if len(view.inputs) != 2 or len(view.inits) != 1:
        raise op.error("expected op with 2 inputs and 1 output")
    if not view.reduction_loops:
        raise op.error("expected at least 1 reduction")
    if not all(map(is_projected_permutation, view.indexing_maps)):
        raise op.error("expected indexing maps to be projected permutations")
    if not is_multiply_add(view.body):
        raise op.error("expected add/mul op in the body")


def _before_casts(value: Value) -> Value:
    while (op := value.defining_op) and len(op.operands) == 1 and effects.own_effects(op) == []:
        value = op.operands[0]
    return value


def _binary_source(value: Value) -> tuple[str, list[Value]]:
    op = _before_casts(value).defining_op
    if op is None or len(op.operands) != 2 or len(op.results) != 1:
        return "", []
    return op.OPERATION_NAME, [_before_casts(operand) for operand in op.operands]


def is_multiply_add(body: Block) -> bool:
    """Whether it yields its third argument plus the product of the other two, casts aside."""
    if len(body.arguments) != 3 or len(body.terminator.operands) != 1:
        return False
    lhs, rhs, total = body.arguments
    add, terms = _binary_source(body.terminator.operands[0])
    if total not in terms:
        return False
    terms.remove(total)
    multiply, factors = _binary_source(terms[0])
    return (multiply, add) in MULTIPLY_ADD and set(factors) == {lhs, rhs}


@implements(hooks_of().verify_convolution_op_interface)
def verify_convolution(op: Operation, /) -> None:
    view = _view(op)
    if len(view.inputs) < 2 or len(view.inits) != 1:
        raise op.error("expected op with 2 inputs and 1 output")
    if len(view.indexing_maps) < 2:
        return  # the structured interface reports it
    image_map, filter_map, init_map = *view.indexing_maps[:2], view.indexing_maps[-1]
    plain, convolved = loops_in(image_map), _convolved_loops(image_map.results)
    if convolved is None or len({*plain, *convolved}) != len(plain) + len(convolved):
        raise op.error("unexpected input index map for convolutions")
    if not is_projected_permutation(filter_map) or not is_projected_permutation(init_map):
        raise op.error("expected output/filter indexing maps to be projected permutations")
    in_filter, in_init, reductions = loops_in(filter_map), loops_in(init_map), view.reduction_loops
    unexpected = op.error("unexpected loop dimension for convolution op")
    for loop in in_init:
        if loop not in plain and (loop in convolved) == (loop in in_filter):
            raise unexpected
        if loop in reductions:
            raise op.error("expected all iterators used to access outputs to be parallel")
    for loop in (loop for loop in in_filter if loop not in in_init):
        if loop not in plain and loop not in convolved:
            raise unexpected
        if loop not in reductions:
            raise op.error("expected all iterators not used to access outputs to be reduction")
    if len({*in_init, *in_filter}) != len(view.iterator_types):
        raise unexpected
    if not convolved:
        raise op.error("expected convolved dim to be non-empty")


def _convolved_loops(subscripts: Sequence[AffineExpr]) -> list[int] | None:
    """The loops in subscripts such as `h * 2 + H`. None if a subscript is neither that nor one loop."""
    loops = []
    for subscript in subscripts:
        if isinstance(subscript, AffineDim):
            continue
        if not isinstance(subscript, AffineBinary) or subscript.kind is not AffineKind.ADD:
            return None
        for term in (subscript.lhs, subscript.rhs):
            match term:
                case AffineDim(loop) | AffineBinary(AffineKind.MUL, AffineDim(loop), AffineConstant() | AffineSymbol()):
                    loops.append(loop)
                case _:
                    return None
    return loops


@implements(hooks_of().verify_fill_op_interface)
def verify_fill(op: Operation, /) -> None:
    if not is_structured(op):
        raise op.error("expected a LinalgOp")
    inputs, inits = inputs_and_inits(op)
    if len(inputs) != 1 or len(inits) != 1:
        raise op.error("expected op with 1 input and 1 output")
    if isinstance(inputs[0].type, TensorType | BaseMemRefType):
        raise op.error("expected op with scalar input")
    if inputs[0].type is not (element := element_type_or_self(inits[0].type)):
        raise op.op_error(f"expected fill value type ('{inputs[0].type}') to match output element type ('{element}')")
