"""The memref ops that allocate, read and write memory."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import arith, llvm, memref
from odsc.dialects._utils.reductions import BY_ATOMIC_KIND
from odsc.dialects._utils.region_rewrites import inline_before
from odsc.dialects._utils.static_values import Mixed, mixed
from odsc.dialects.memref.layouts import memref_type, strides_and_offset
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import signless
from odsc.passes.lowering.descriptors import Descriptor, address_in_tile, address_of, pointers
from odsc.passes.lowering.emit import row_major
from odsc.passes.lowering.structured import split_around
from odsc.passes.lowering.symbols import ModuleSymbols, call_c, free, malloc
from odsc.passes.lowering.types import alignment_of, llvm_type, pointer, pointer_into, size_of, width_of
from odsgen.ir import (
    Attribute,
    BaseMemRefType,
    Block,
    DenseElementsAttr,
    FloatType,
    InsertionPoint,
    IntegerType,
    Operation,
    RankedTensorType,
    Type,
    UnitAttr,
    Value,
    VectorType,
    i1,
    i8,
    i32,
    i64,
)
from odsgen.ir.rewrite import Rewriter
from odsgen.ir.symbols import symbol_visibility

lowers = Lowerings()
scope_lowers = Lowerings()

_MALLOC_ALIGNMENT = 16
_STACK_BYTES = 8 << 20
_ORDERING = llvm.AtomicOrdering.acq_rel


def arrange(op: Operation, sizes: Sequence[Mixed]) -> tuple[int, list[Mixed], Mixed]:
    """The offset and strides of a new memref, and how many elements it spans."""
    type = memref_type(op.results[0])
    if type.has_identity_layout:
        return 0, row_major(sizes), emit.multiply(*sizes)
    strides, offset = strides_and_offset(type)
    if min(offset, *strides, 0) < 0:  # DYNAMIC is negative too
        raise op.op_error("cannot be lowered: its layout has an offset or stride that is dynamic or negative")
    span: Mixed = offset
    for size, stride in zip(sizes, strides, strict=True):
        span = emit.add(span, emit.multiply(size, stride))
    return offset, list(strides), emit.add(span, 1)


def _allocate(op: memref.AllocOp | memref.ReallocOp, sizes: Sequence[Mixed]) -> Descriptor:
    element = llvm_type(memref_type(op.results[0]).element_type)
    offset, strides, span = arrange(op, sizes)
    alignment = max(op.alignment or 1, alignment_of(element))
    slack = alignment - 1 if alignment > _MALLOC_ALIGNMENT else 0
    size = emit.add(emit.multiply(span, size_of(element)), slack)
    if isinstance(size, int) and size >= 2**63:
        raise op.op_error("needs more memory than a machine can address")
    aligned = allocated = emit.in_space(malloc(emit.as_value(size)), pointer_into(op.results[0].type))
    if slack:
        padding = llvm.AndOp(llvm.SubOp(emit.as_value(0), llvm.PtrToIntOp(i64, allocated)), emit.as_value(slack))
        aligned = emit.offset(allocated, i8, [padding.res])
    return Descriptor(allocated, aligned, offset, sizes, strides)


@lowers(memref.AllocOp)
def _alloc(op: memref.AllocOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    return _allocate(op, mixed(memref_type(op.results[0]).shape, conversion.values(op.dynamic_sizes))).pack()


@lowers(memref.AllocaOp)
def _alloca(op: memref.AllocaOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    type = memref_type(op.results[0])
    sizes = mixed(type.shape, conversion.values(op.dynamic_sizes))
    offset, strides, span = arrange(op, sizes)
    if isinstance(span, int) and span * size_of(llvm_type(type.element_type)) >= _STACK_BYTES:
        raise op.op_error(f"would overflow a stack of {_STACK_BYTES >> 20} MiB; use memref.alloc")
    element = llvm_type(type.element_type)
    slot = llvm.AllocaOp(pointer_into(type), emit.as_value(span), element, alignment=op.alignment or None).res
    return Descriptor(llvm.ZeroOp(slot.type).res, slot, offset, sizes, strides).pack()


@lowers(memref.ReallocOp)
def _realloc(op: memref.ReallocOp, operands: Sequence[Value], _: Conversion) -> Value:
    type = memref_type(op.results[0])
    old = Descriptor.unpack(op.source.type, operands[0])
    new = _allocate(op, mixed(type.shape, operands[1:]))
    kept = llvm.UMinOp(emit.as_value(old.sizes[0]), emit.as_value(new.sizes[0])).res
    copy_bytes(new.aligned, old.aligned, emit.multiply(kept, size_of(llvm_type(type.element_type))))
    free(old.allocated)
    return new.pack()


def copy_bytes(target: Value, source: Value, count: Mixed) -> None:
    emit.intrinsic("memmove", None, target, source, emit.as_value(count), emit.constant(i1, 0))


@lowers(memref.DeallocOp)
def _dealloc(op: memref.DeallocOp, operands: Sequence[Value], _: Conversion) -> None:
    free(pointers(op.memref.type, operands[0])[0])


@scope_lowers(memref.AllocaScopeOp)
def _alloca_scope(op: memref.AllocaScopeOp, operands: Sequence[Value], _: Conversion) -> Sequence[Value]:
    top = emit.intrinsic("stacksave", pointer).results[0]
    results = inline_before(op, op.regions[0].entry, (), Rewriter())
    emit.intrinsic("stackrestore", None, top)
    return results


@lowers(memref.GlobalOp)
def _global(op: memref.GlobalOp, operands: Sequence[Value], _: Conversion) -> None:
    type = op.type
    if not type.has_identity_layout:
        raise op.op_error("cannot be lowered with a layout other than the identity")
    value = op.attributes.get("initial_value")
    is_visible = value is None or (symbol_visibility(op) == "public" and value is not UnitAttr())
    llvm.GlobalOp(
        llvm.LLVMArrayType(llvm_type(type.element_type), type.num_elements),
        op.sym_name,
        constant=op.constant,
        linkage=llvm.LinkageAttr(llvm.Linkage.External if is_visible else llvm.Linkage.Private),
        value=None if value is None or value is UnitAttr() else _flattened(signless(value)),
        addr_space=pointer_into(type).address_space,
        alignment=op.alignment,
    )


def _flattened(value: Attribute) -> Attribute:
    if not isinstance(value, DenseElementsAttr):
        return value
    flat = RankedTensorType((value.num_elements,), value.element_type)
    return value if value.type is flat else value.resized(flat)


@lowers(memref.GetGlobalOp)
def _get_global(op: memref.GetGlobalOp, operands: Sequence[Value], _: Conversion) -> Value:
    shape = memref_type(op.result).shape
    start = llvm.AddressOfOp(pointer_into(op.result.type), op.name).res
    return Descriptor(llvm.ZeroOp(start.type).res, start, 0, shape, row_major(shape)).pack()


def _alignment(op: memref.LoadOp | memref.StoreOp) -> int | None:
    """Through `vector.type_cast` or `memref.view`, a vector may be aligned only as its lanes are."""
    element = memref_type(op.memref).element_type
    return op.alignment or (alignment_of(llvm_type(element.element_type)) if isinstance(element, VectorType) else None)


@lowers(memref.LoadOp)
def _load(op: memref.LoadOp, operands: Sequence[Value], _: Conversion) -> Operation:
    address = address_of(op.memref, operands[0], operands[1:])
    return llvm.LoadOp(llvm_type(op.result.type), address, alignment=_alignment(op), nontemporal=bool(op.nontemporal))


@lowers(memref.StoreOp)
def _store(op: memref.StoreOp, operands: Sequence[Value], _: Conversion) -> Operation:
    if isinstance(op.value.type, BaseMemRefType) and ModuleSymbols.current().use_runtime:
        kept = pointers(op.value.type, operands[0])[0]  # a later call may find it through a global
        call_c("odsc_keep", emit.in_space(kept, pointer))
    address = address_of(op.memref, operands[1], operands[2:])
    return llvm.StoreOp(operands[0], address, alignment=_alignment(op), nontemporal=bool(op.nontemporal))


@lowers(memref.PrefetchOp)
def _prefetch(op: memref.PrefetchOp, operands: Sequence[Value], _: Conversion) -> None:
    if op.is_data_cache:  # only a hint, and few CPUs take one for instructions
        address = address_in_tile(op.memref, operands[0], operands[1:], in_bounds=False)
        hints = (1 if op.is_write else 0, op.locality_hint, 1)
        emit.intrinsic("prefetch", None, address, *(emit.constant(i32, n) for n in hints))


def _atomic_word(op: Operation) -> Type:
    type = llvm_type(op.results[0].type)
    if not isinstance(type, IntegerType | FloatType) or width_of(type) not in (8, 16, 32, 64):
        raise op.op_error(f"cannot be lowered: no machine updates '{type}' atomically")
    return IntegerType(width_of(type))


@lowers(memref.AtomicRMWOp)
def _atomic(op: memref.AtomicRMWOp, operands: Sequence[Value], _: Conversion) -> Operation:
    _atomic_word(op)
    kind = arith.AtomicRMWKind(op.kind)
    instruction = "xchg" if kind is arith.AtomicRMWKind.assign else BY_ATOMIC_KIND[kind].llvm_atomic
    if instruction:
        address = address_of(op.memref, operands[1], operands[2:])
        return llvm.AtomicRMWOp(llvm.AtomicBinOp[instruction], address, operands[0], _ORDERING)
    return as_generic_atomic(op)


def as_generic_atomic(op: memref.AtomicRMWOp) -> Operation:
    general, kind = memref.GenericAtomicRMWOp(op.memref, op.indices), arith.AtomicRMWKind(op.kind)
    with InsertionPoint(body := general.regions[0].append(Block([op.value.type]))):
        is_assignment = kind is arith.AtomicRMWKind.assign
        memref.AtomicYieldOp(op.value if is_assignment else BY_ATOMIC_KIND[kind].op(body.arguments[0], op.value))
    return general


@lowers(memref.GenericAtomicRMWOp)
def _generic_atomic(op: memref.GenericAtomicRMWOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    """Tries again until no other thread has written in between. It compares bits, so a NaN cannot stall it."""
    word, type = _atomic_word(op), llvm_type(op.result.type)
    address = address_of(op.memref, operands[0], operands[1:])

    def cast(value: Value, wanted: Type) -> Value:
        return value if value.type is wanted else llvm.BitcastOp(wanted, value).res

    def flatten(_: Operation, tail: Block) -> list[Block]:
        (attempt,) = op.regions[0].take_blocks()
        conversion.retype_arguments(attempt)
        old, end = attempt.arguments[0], attempt.terminator
        with InsertionPoint(end):
            bits = cast(old, word), cast(conversion.value(end.operands[0]), word)
            outcome = llvm.AtomicCmpXchgOp(address, *bits, _ORDERING, llvm.AtomicOrdering.monotonic).res
            llvm.CondBrOp(emit.member(outcome, 1), [old], [cast(emit.member(outcome, 0), type)], tail, attempt)
        end.erase()
        conversion.retype_arguments(tail)
        llvm.BrOp([llvm.LoadOp(type, address)], attempt)
        return [attempt]

    return split_around(op, flatten)[0]
