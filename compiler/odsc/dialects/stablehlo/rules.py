"""One rule for each op serves as its verifier and its type inference, whichever its definition asks for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.tensors import element_of, shape_of, tensor_like
from odsc.dialects.stablehlo.types import (
    all_compatible,
    are_compatible,
    are_compatible_elements,
    are_compatible_shapes,
    bounds_of,
    most_specific,
)
from odsc.rules import Rules
from odsgen.ir import (
    DYNAMIC,
    Attribute,
    DenseArrayAttr,
    Diagnostic,
    Operation,
    RankedTensorType,
    Region,
    ShapedType,
    Type,
    Value,
    hooks_of,
    traits,
)
from odsgen.ir.loading.hooks import report_unchecked
from odsgen.ir.origins import location_of_op

Inference = Callable[[Any], Sequence[Type]]
Check = Callable[[Any], None]

# An inference checks an op's operands, attributes and regions, and gives its result types. It never reads the results.
infers = Rules[Inference]()
# Where an op has a check too, only that verifies it.
checks = Rules[Check]()

_COMPATIBLE_TYPES = traits.Marker("mlir::hlo::OpTrait::CompatibleOperandsAndResultType")


class Invalid(Exception):
    """What is wrong with the op that a rule was given."""


def require(holds: object, message: str) -> None:
    if not holds:
        raise Invalid(message)


def if_static(compute: Callable[..., int], *sizes: int) -> int:
    return DYNAMIC if DYNAMIC in sizes else compute(*sizes)


def sizes_text(sizes: Iterable[int]) -> str:
    return f"[{', '.join('?' if size == DYNAMIC else str(size) for size in sizes)}]"


def shaped_type(value: Value) -> ShapedType:
    assert isinstance(value.type, ShapedType)
    return value.type


def with_element(value: Value, element: Type) -> Type:
    """This keeps the bounds."""
    return shaped_type(value).with_element_type(element)


def _types_text(types: Iterable[Type]) -> str:
    return ", ".join(f"'{type}'" for type in types) or "nothing"


def expect_types(what: str, values: Sequence[Value], types: Sequence[Type]) -> None:
    found = [value.type for value in values]
    if not all_compatible(found, types):
        raise Invalid(f"expects {what} to be {_types_text(types)}, but got {_types_text(found)}")


def expect_results(op: Operation, types: Sequence[Type]) -> None:
    expect_types("its result" if len(types) == 1 else "its results", op.results, types)


def expect_result(op: Operation, shape: Iterable[int], element: Type | None = None) -> None:
    """The element type is that of the first operand, unless given."""
    expect_results(op, [tensor_like(op.operands[0], shape, element)])


def expect_one_shape(what: str, values: Sequence[Value]) -> None:
    types = list(dict.fromkeys(map(shaped_type, values)))
    is_valid = all(are_compatible_shapes(first, second) for first in types for second in types if first is not second)
    require(is_valid, f"expects {what} to have one shape")


def expect_one_element(what: str, values: Sequence[Value]) -> None:
    is_valid = all(are_compatible_elements(element_of(value), element_of(values[0])) for value in values[1:])
    require(is_valid, f"expects {what} to have one element type")


def check_dimensions(what: str, dimensions: Sequence[int], rank: int) -> None:
    if len(set(dimensions)) != len(dimensions) or not all(0 <= dimension < rank for dimension in dimensions):
        raise Invalid(f"expects {what} to be distinct and in [0, {rank}), but got {list(dimensions)}")


def check_lists(op: Operation, length: int, *names: str, least: int | None = None) -> None:
    for name in names:
        if isinstance(attribute := op.attributes.get(name), DenseArrayAttr):
            values = attribute.values
            require(len(values) == length, f"expects {name} to have {length} entries, but got {len(values)}")
            if least is not None and any(value < least for value in values):
                raise Invalid(f"expects {name} to be at least {least}, but got {list(values)}")


def rank_of(value: Value) -> int:
    return len(shape_of(value))


def infer_common_type(op: Operation) -> Sequence[Type]:
    types = [operand.type for operand in op.operands]
    require(all(are_compatible(first, second) for first in types for second in types), "requires compatible operands")
    return [most_specific(types)]


def check_common_type(op: Operation) -> None:
    type = op.results[0].type
    if any(operand.type is not type for operand in op.operands):
        expect_results(op, infer_common_type(op))


def _check_bounds(type: Type) -> None:
    if isinstance(type, RankedTensorType) and type.encoding is not None and (bounds := bounds_of(type)):
        require(len(bounds) == len(type.shape), f"expects a bound or `?` for each dimension of '{type}'")
        is_valid = all(DYNAMIC in pair for pair in zip(bounds, type.shape, strict=True))
        require(is_valid, f"expects no bound on a static dimension of '{type}'")


def _inference_of(cls: type[Operation]) -> Inference | None:
    return infers.table.get(cls.OPERATION_NAME, infer_common_type if cls.has_trait(_COMPATIBLE_TYPES) else None)


def _check_of(cls: type[Operation]) -> Check | None:
    if check := checks.table.get(cls.OPERATION_NAME):
        return check
    if (infer := _inference_of(cls)) is infer_common_type:
        return check_common_type
    return None if infer is None else lambda op: expect_results(op, infer(op))


def _verifier_of(cls: type[Operation]) -> Check | None:
    if (check := _check_of(cls)) is None:
        return None

    def verify(op: Operation) -> None:
        try:
            for value in op.operands + op.results:
                _check_bounds(value.type)
            check(op)
        except Invalid as problem:
            raise op.op_error(str(problem)) from None

    return verify


def _verifier_of_inferred_types(cls: type[Operation]) -> Check | None:
    """Stands in for the interface's own, which would run the rule again and could not locate its errors."""
    if hasattr(cls, "verify") or hasattr(cls, "verify_regions"):
        return None
    return _verifier_of(cls) or (lambda op: report_unchecked(f"{op.OPERATION_NAME}.verify", location_of_op(op)))


def _infer_return_types_of(cls: type[Operation]) -> Callable[..., Sequence[Type]] | None:
    if (infer := _inference_of(cls)) is None:
        return None

    def infer_return_types(
        operands: Sequence[Value], attributes: Mapping[str, Attribute], regions: Sequence[Region]
    ) -> Sequence[Type]:
        adaptor: Any = object.__new__(cls)  # it has the op's accessors, but does not use the operands
        adaptor.operands, adaptor.attributes, adaptor.regions = tuple(operands), attributes, regions
        try:
            return infer(adaptor)
        except Invalid as problem:
            raise Diagnostic(f"'{cls.OPERATION_NAME}' op {problem}") from None

    return infer_return_types


def bind_rules(dialect: str) -> None:
    """Call it when the tables hold the dialect's rules."""
    ops = hooks_of(f"{dialect}.*")
    implements.each(ops.verify, ops.verify_regions)(_verifier_of)
    implements.each(ops.infer_return_types)(_infer_return_types_of)
    implements(ops.is_compatible_return_types)(lambda cls, first, second: all_compatible(first, second))
    inferring = hooks_of(dialect, interface="mlir::InferTypeOpInterface")
    implements.each(inferring.verify_region_trait)(_verifier_of_inferred_types)
