"""What the core interfaces verify about the ops that have them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from odsgen.ir import interfaces, traits
from odsgen.ir.builtin.attributes import ArrayAttr, DictionaryAttr, StringAttr, TypeAttr
from odsgen.ir.builtin.types import FunctionType
from odsgen.ir.loading.hooks import MissingHook, is_implemented, report_unchecked, stock
from odsgen.ir.loading.names import hooks_of
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.operation import Operation
from odsgen.ir.origins import location_of_op
from odsgen.ir.symbols import VISIBILITIES, symbol_visibility
from odsgen.ir.uniqued import Type
from odsgen.ir.verification import control_flow_checks as control_flow
from odsgen.ir.verification import slice_checks
from odsgen.ir.verification.dialect_attributes import verify_dialect_attributes
from odsgen.ir.verification.type_checks import quoted_types, wrong_inference
from odsgen.ir.verification.unknowns import certainly, possibly


def _symbol(op: Operation) -> None:
    if "sym_name" not in op.attributes and _is_optional_symbol(op):
        return
    if not isinstance(op.attributes.get("sym_name"), StringAttr):
        raise op.op_error("requires string attribute 'sym_name'")
    visibility = op.attributes.get("sym_visibility")
    if visibility is not None and not isinstance(visibility, StringAttr):
        raise op.op_error(
            f"requires visibility attribute 'sym_visibility' to be a string attribute, but got {visibility}"
        )
    if symbol_visibility(op) not in VISIBILITIES:
        raise op.op_error(f'visibility expected to be one of ["public", "private", "nested"], but got {visibility}')
    if _is_declaration(op) and symbol_visibility(op) == "public":
        raise op.op_error("symbol declaration cannot have public visibility")
    if op.results:
        raise op.op_error("symbols must not have results")
    parent = op.parent
    if parent is not None and not parent.has_trait(traits.SymbolTable) and not isinstance(parent, UnregisteredOp):
        raise op.op_error("symbol's parent must have the SymbolTable trait")


def _is_optional_symbol(op: Operation) -> bool:
    """An op that declares `sym_name` and has passed its constraints without one says so too."""
    answer = getattr(op, "is_optional_symbol", None)
    return "sym_name" in op.INHERENT or (answer is not None and possibly(answer))


def _is_declaration(op: Operation) -> bool:
    """Unless the op says, only a function with a visibility of its own can be a private declaration."""
    if answer := getattr(op, "is_declaration", None):
        return certainly(answer)
    is_function = isinstance(op, interfaces.FunctionOpInterface) and "sym_visibility" in op.INHERENT
    return is_function and builtin_signature(op) is not None and not any(region.blocks for region in op.regions)


def builtin_signature(op: Operation) -> FunctionType | None:
    signature = op.attributes.get("function_type")
    return signature.value if isinstance(signature, TypeAttr) and isinstance(signature.value, FunctionType) else None


def _function(op: Operation) -> None:
    signature = builtin_signature(op)
    if signature is None:
        return
    _signature_attributes(op, "arg_attrs", "argument", len(signature.inputs))
    _signature_attributes(op, "res_attrs", "result", len(signature.results))
    if len(op.regions) != 1:
        raise op.op_error("expects one region")
    # MLIR's ops override these two in `extraClassDeclaration`; `attach_interface` stands for that.
    getattr(type(op), "verify_body", _function_body)(op)
    if verify_type := getattr(op, "verify_type", None):
        verify_type()


def _function_body(op: Operation) -> None:
    signature = builtin_signature(op)
    if signature is None or not op.regions[0].blocks:
        return
    arguments = op.regions[0].entry.arguments
    if len(arguments) != len(signature.inputs):
        raise op.op_error(f"entry block must have {len(signature.inputs)} arguments to match function signature")
    for argument, type in zip(arguments, signature.inputs, strict=True):
        if argument.type is not type:
            raise op.op_error(
                f"type of entry block argument #{argument.index}('{argument.type}') must match the type of "
                f"the corresponding argument in function signature('{type}')"
            )


def _signature_attributes(op: Operation, name: str, kind: str, count: int) -> None:
    dictionaries = op.attributes.get(name)
    if not isinstance(dictionaries, ArrayAttr):
        return
    if len(dictionaries.elements) != count:
        raise op.op_error(
            f"expects {kind} attribute array to have the same number of elements as the number of "
            f"function {kind}s, got {len(dictionaries.elements)}, but expected {count}"
        )
    for position, dictionary in enumerate(dictionaries.elements):
        if not isinstance(dictionary, DictionaryAttr):
            raise op.op_error(f"expects {kind} attribute dictionary to be a DictionaryAttr, but got `{dictionary}`")
        if any("." not in key for key in dictionary):
            raise op.op_error(f"{kind}s may only have dialect attributes")
        hook = f"verify_region_{'arg' if kind == 'argument' else kind}_attribute"
        verify_dialect_attributes(hook, op, dict(dictionary.entries), 0, position)


def _cast(op: interfaces.CastOpInterface) -> None:
    inputs, outputs = [operand.type for operand in op.operands], [result.type for result in op.results]
    if not outputs:
        raise op.op_error("expected at least one result for cast operation")
    if not op.are_cast_compatible(inputs, outputs):
        raise op.op_error(f"operand {_named(inputs)} and result {_named(outputs)} are cast incompatible")


def _named(types: list[Type]) -> str:
    return f"{'type' if len(types) == 1 else 'types'} {quoted_types(types) or '[]'}"


def _inferred_types(op: interfaces.InferTypeOpInterface) -> None:
    inferred = list(op.infer_return_types(op.operands, op.attributes, op.regions))
    actual = [result.type for result in op.results]
    if inferred == actual:
        return
    is_compatible = getattr(op, "is_compatible_return_types", None)
    if is_compatible is None or (is_implemented(is_compatible) and not is_compatible(inferred, actual)):
        raise wrong_inference(op, inferred, actual)


class InterfaceCheck(NamedTuple):
    interface: type[interfaces.Interface] | str  # its view, or its C++ name
    check: Callable[[Any], None]
    needs: str | None = None  # the hook that the check calls
    after_regions: bool = False
    asks_more: bool = False  # it may call other hooks too

    @property
    def name(self) -> str:
        return self.interface if isinstance(self.interface, str) else self.interface.INTERFACE_NAME

    def for_class(self, cls: type[Operation]) -> Callable[[Any], None] | None:
        if self.needs is None:
            return self.check
        if not (method := getattr(cls, self.needs, None)):
            return None
        return self.check if is_implemented(method) and not self.asks_more else self._unless_missing

    def _unless_missing(self, op: Operation) -> None:
        try:
            self.check(op)
        except MissingHook as missing:
            report_unchecked(missing.hook_name, location_of_op(op))


INTERFACE_CHECKS = (
    InterfaceCheck(interfaces.SymbolOpInterface, _symbol),
    InterfaceCheck(interfaces.FunctionOpInterface, _function),
    InterfaceCheck(interfaces.BranchOpInterface, control_flow.verify_branch, "get_successor_operands"),
    InterfaceCheck(interfaces.WeightedBranchOpInterface, control_flow.verify_branch_weights),
    InterfaceCheck("mlir::WeightedRegionBranchOpInterface", control_flow.verify_region_weights),
    InterfaceCheck("mlir::InParallelOpInterface", control_flow.verify_in_parallel),
    InterfaceCheck("mlir::ShapedDimOpInterface", slice_checks.verify_dimension_size),
    InterfaceCheck("mlir::SubsetOpInterface", slice_checks.verify_subset),
    InterfaceCheck(slice_checks.SUBSET_EXTRACTION, slice_checks.verify_subset_extraction),
    InterfaceCheck(
        interfaces.LoopLikeOpInterface,
        control_flow.verify_loop,
        "get_region_iter_args",
        after_regions=True,
        asks_more=True,
    ),
    InterfaceCheck(interfaces.CastOpInterface, _cast, "are_cast_compatible"),
    InterfaceCheck(
        interfaces.RegionBranchOpInterface,
        control_flow.verify_region_branch,
        "get_successor_regions",
        after_regions=True,
        asks_more=True,
    ),
    InterfaceCheck(
        interfaces.OffsetSizeAndStrideOpInterface,
        slice_checks.verify_offsets_sizes_and_strides,
        "get_array_attr_max_ranks",
    ),
    InterfaceCheck(
        interfaces.DestinationStyleOpInterface,
        slice_checks.verify_destination_style,
        "get_dps_inits_mutable",
        after_regions=True,
    ),
    InterfaceCheck(interfaces.InferTypeOpInterface, _inferred_types, "infer_return_types", after_regions=True),
)

for _entry in INTERFACE_CHECKS:
    _hooks = hooks_of(interface=_entry.name)
    stock.each(_hooks.verify_region_trait if _entry.after_regions else _hooks.verify_trait)(_entry.for_class)
