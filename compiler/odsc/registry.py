"""The tables through which other packages add ops to the compiler."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from odsc.dialects._utils.tensors import element_of
from odsc.rules import Rules, import_installed_hooks
from odsc.target import Target
from odsgen.ir import (
    Attribute,
    Block,
    DictionaryAttr,
    InsertionPoint,
    Operation,
    Region,
    Type,
    Value,
    located_at,
    verify,
)
from odsgen.ir.rewrite import RewritePattern

if TYPE_CHECKING:
    from ods_dialects import stablehlo

Compute = TypeVar("Compute", bound=Callable[..., object])


class CallBuilder(Protocol):
    def __call__(
        self, operands: Sequence[Value], result_types: Sequence[Type], options: Mapping[str, Attribute], /
    ) -> Operation: ...


class ElementKernel(NamedTuple):
    """What `@kernel` records: how to compute one element of an op's result, and where that applies."""

    compute: Callable[..., object]
    types: tuple[Type, ...]
    target: str | None
    when: Callable[[Any], bool] | None

    def fits(self, op: Operation, target: Target) -> bool:
        has_type = not self.types or element_of(op.result) in self.types
        return has_type and self.target in (None, *target.names) and (self.when is None or self.when(op))

    def specificity(self, target: Target) -> tuple[bool, int, bool, int]:
        return self.when is not None, (None, *target.names).index(self.target), bool(self.types), -len(self.types)

    def __str__(self) -> str:
        types = ", ".join(map(str, self.types)) or "any type"
        conditions = [f" on {self.target}" if self.target else "", f" when {self.when.__name__}" if self.when else ""]
        return f"{self.compute.__name__} for {types}{''.join(conditions)}"


_kernels: dict[str, list[ElementKernel]] = {}
_call_builders = Rules[CallBuilder]()
_patterns: list[RewritePattern] = []


def kernel(
    op: type[Operation], *types: Type, target: str | None = None, when: Callable[[Any], bool] | None = None
) -> Callable[[Compute], Compute]:
    """Decorates `compute(op, *numbers)`, which gives one element of the result from one of each operand.

    Operands broadcast to the result's shape as in NumPy. The kernel serves results of the given element types,
    or of any. `target` is an architecture, "avx2", "avx512", "neon" or a CPU; or "gpu", a device or a chip.
    Among the kernels that fit, one with a `when` test wins, then the most exact target, then the fewest types, then
    the last registered.
    """

    def register(compute: Compute) -> Compute:
        _kernels.setdefault(op.OPERATION_NAME, []).insert(0, ElementKernel(compute, types, target, when))
        return compute

    return register


def has_kernels(op: Operation) -> bool:
    return op.OPERATION_NAME in _kernels


def kernel_for(op: Operation, target: Target) -> ElementKernel:
    """The most specific kernel that fits, or else an error that lists them all."""
    known = _kernels[op.OPERATION_NAME]
    if fitting := [each for each in known if each.fits(op, target)]:
        return max(fitting, key=lambda each: each.specificity(target))
    listed = "; ".join(map(str, reversed(known)))
    raise op.op_error(f"has no kernel for {element_of(op.result)} on {target.names[-1]}; its kernels are: {listed}")


def custom_call(name: str) -> Callable[[CallBuilder], CallBuilder]:
    """Decorates `build(operands, result_types, options)`, which builds the op that `custom_call @name` stands for."""
    return _call_builders(name)


def known_calls() -> Mapping[str, CallBuilder]:
    import_installed_hooks()
    return _call_builders.table


def resolved_call(call: stablehlo.CustomCallOp) -> Region | None:
    """A region that takes the call's operands and returns its results, if its target is known."""
    from ods_dialects import stablehlo  # which other programs need not wait for

    if (build := known_calls().get(call.call_target_name)) is None:
        return None
    configs = (call.attributes.get(name) for name in ("backend_config", "mhlo.backend_config"))
    options = next((dict(config.items()) for config in configs if isinstance(config, DictionaryAttr)), {})
    block, types = Block([operand.type for operand in call.operands]), [result.type for result in call.results]
    with InsertionPoint(block), located_at(call):
        results = build(block.arguments, types, options).results
        if [result.type for result in results] != types:
            built = ", ".join(f"'{result.type}'" for result in results)
            raise call.op_error(f"has other result types than '{call.call_target_name}', which gives {built}")
        for op in block:
            verify(op)
        stablehlo.ReturnOp(results)
    return Region([block])


def add_patterns(*patterns: RewritePattern) -> None:
    """Has every graph rewritten with these too, while it is simplified."""
    _patterns.extend(patterns)


def added_patterns() -> Sequence[RewritePattern]:
    import_installed_hooks()
    return _patterns


def has_entries() -> bool:
    return bool(_kernels or _call_builders.table or _patterns)
