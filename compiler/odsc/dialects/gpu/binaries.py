"""The targets of a gpu.module, and the compiled objects of a gpu.binary."""

from typing import Any

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import enclosed
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    Diagnostic,
    DictionaryAttr,
    IntegerAttr,
    OpaqueAttr,
    Operation,
    Parser,
    Printer,
    StringAttr,
    enums,
    fields,
    predicates,
)
from odsgen.ir.loading.hooks import Skipped
from odsgen.ir.rewrite.patterns import is_available


def _may_be_target(attribute: Attribute) -> bool:
    """Other dialects attach the interface in C++, so only these two are known to have no target."""
    if not isinstance(attribute, OpaqueAttr) and attribute.NAME.startswith(("builtin.", "gpu.")):
        return False
    return predicates.possibly(predicates.has_interface, attribute, "mlir::gpu::TargetAttrInterface")


@implements(gpu.GPUModuleOp.verify)
def verify_targets(op: gpu.GPUModuleOp, /) -> None:
    targets: list[Any] = list(op.targets or ())
    if not all(map(_may_be_target, targets)):
        constraint = "array of GPU target attributes with at least 1 elements"
        raise op.op_error(f"attribute 'targets' failed to satisfy constraint: {constraint}")
    for target in targets:
        verify = getattr(target, "verify_target", None)
        if callable(verify) and is_available(verify, Skipped.CHECKS):  # a parameter may have that name too
            verify(op)


@implements(gpu.parse_offloading_handler)
def parse_handler(parser: Parser, /) -> Attribute:
    return enclosed(parser, "<>", parser.attribute) if parser.peek("<") else gpu.SelectObjectAttr()


@implements(gpu.print_offloading_handler)
def print_handler(printer: Printer, op: Operation, handler: Attribute | None, /) -> None:
    if handler is not None and handler is not gpu.SelectObjectAttr():
        printer.write(f"<{printer.text(handler)}>")


@implements(gpu.parse_object)
def parse_object(parser: Parser, /) -> tuple[gpu.CompilationTarget, StringAttr]:
    format = gpu.CompilationTarget.Fatbin
    if parser.peek_keyword():
        format = enums.parse(parser, gpu.CompilationTarget)
        parser.expect("=")
    return format, fields.attribute(parser, StringAttr)


@implements(gpu.print_object)
def print_object(printer: Printer, format: gpu.CompilationTarget, code: StringAttr, /) -> None:
    if format is not gpu.CompilationTarget.Fatbin:
        printer.write(f"{enums.spelling(format)} = ")
    printer.attribute(code)


@implements(gpu.ObjectAttr.verify)
def verify_object(attribute: gpu.ObjectAttr, /) -> None:
    if not _may_be_target(attribute.target):
        raise Diagnostic("the target attribute must implement or promise the `gpu::TargetAttrInterface`")


@implements(gpu.SelectObjectAttr.verify)
def verify_selection(attribute: gpu.SelectObjectAttr, /) -> None:
    if isinstance(attribute.target, IntegerAttr):
        if attribute.target.signed_value < 0:
            raise Diagnostic("the object index must be positive")
    elif attribute.target is not None and not _may_be_target(attribute.target):
        raise Diagnostic("the target attribute must be a GPU Target attribute")


@implements(gpu.KernelMetadataAttr.verify)
def verify_metadata(kernel: gpu.KernelMetadataAttr, /) -> None:
    if not kernel.name.value:
        raise Diagnostic("the kernel name can't be empty")
    if isinstance(kernel.arg_attrs, ArrayAttr) and not all(isinstance(it, DictionaryAttr) for it in kernel.arg_attrs):
        raise Diagnostic("all attributes in the array must be a dictionary attribute")


@implements(gpu.KernelTableAttr.parse)
def parse_table(parser: Parser, /) -> gpu.KernelTableAttr:
    parser.expect("<")
    kernels = []
    if parser.peek("["):
        kernels = parser.separated(lambda: parser.stripped_attribute(gpu.KernelMetadataAttr), "[")
    parser.expect(">")
    return gpu.KernelTableAttr(sorted(kernels, key=lambda kernel: kernel.name.value))


@implements(gpu.KernelTableAttr.print)
def print_table(table: gpu.KernelTableAttr, printer: Printer, /) -> None:
    printer.write(f"<[{printer.list_text(table.kernel_table)}]>" if table.kernel_table else "<>")


@implements(gpu.KernelTableAttr.verify)
def verify_table(table: gpu.KernelTableAttr, /) -> None:
    if len({kernel.name for kernel in table.kernel_table}) != len(table.kernel_table):
        raise Diagnostic("expected all kernels to be uniquely named")
