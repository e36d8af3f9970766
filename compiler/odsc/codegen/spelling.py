"""How LLVM IR writes names, types and constants."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache

from ods_dialects import llvm
from odsc.passes.lowering.types import llvm_type, size_of, unsupported_part
from odsgen.diagnostics import Diagnostic
from odsgen.ir import (
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    StringAttr,
    Type,
    VectorType,
)
from odsgen.ir.builtin.elements import scalar_type, storage_size, unpack_words

_FLOATS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
_NEEDS_ESCAPE = re.compile(rb"[^ !#-\[\]-~]")
_NOT_IN_NAMES = re.compile("[\0\ud800-\udfff]")
_MOST_BYTES = 2**30

PARAMETER_ATTRIBUTES = ("noalias", "nonnull", "noundef", "readonly", "signext", "zeroext", "align")


def quoted(text: str) -> str:
    data = _NEEDS_ESCAPE.sub(lambda match: b"\\%02X" % match[0][0], text.encode(errors="surrogateescape"))
    return f'"{data.decode()}"'


def symbol(name: str) -> str:
    if not name or _NOT_IN_NAMES.search(name):
        raise Diagnostic("a name must be UTF-8 that is not empty and has no null character")
    return f"@{quoted(name)}"


@cache
def spell(type: Type) -> str:
    match type:
        case llvm.LLVMVoidType():
            return "void"
        case llvm.LLVMFunctionType():
            rest = ["..."] if type.var_arg else []
            return f"{spell(type.return_type)} ({', '.join([*map(spell, type.params), *rest])})"
        case _ if unsupported_part(type):
            pass
        case IntegerType():
            return f"i{type.width}"
        case FloatType():
            return _FLOATS[type.name]
        case VectorType() if type.rank == 1:
            return f"<{type.num_elements} x {spell(type.element_type)}>"
        case llvm.LLVMPointerType():
            return f"ptr addrspace({type.address_space})" if type.address_space else "ptr"
        case llvm.LLVMArrayType():
            return f"[{type.num_elements} x {spell(type.element_type)}]"
        case llvm.LLVMStructType():
            members = ", ".join(map(spell, type.body))
            return f"<{{ {members} }}>" if type.is_packed else f"{{ {members} }}"
    raise Diagnostic(f"the type '{type}' is not supported")


def parameter_attributes(given: Mapping[str, Attribute]) -> str:
    if not given:
        return ""
    kept = {name: value for name in PARAMETER_ATTRIBUTES if (value := given.get(f"llvm.{name}")) is not None}
    return " ".join(f"{name} {value.value}" if isinstance(value, IntegerAttr) else name for name, value in kept.items())


def _scalar(type: Type, bits: int) -> str:
    # A float goes by its bits, so that every NaN survives.
    return f"bitcast (i{type.width} {bits} to {spell(type)})" if isinstance(type, FloatType) else str(bits)


def literal(value: Attribute, type: Type) -> str:
    """A scalar or a vector, without its type."""
    if isinstance(value, FloatAttr) and value.type is type:
        return _scalar(type, value.bits)
    if isinstance(value, IntegerAttr) and isinstance(type, IntegerType):
        return str(int(value.value))
    if isinstance(value, DenseElementsAttr) and isinstance(type, VectorType) and _has_lanes_of(value, type):
        element = scalar_type(type.element_type)
        lanes = ", ".join(f"{spell(element)} {_scalar(element, bits)}" for bits in unpack_words(element, value.data))
        return f"splat ({lanes})" if value.is_splat else f"<{lanes}>"
    raise Diagnostic(f"this value is not supported as a constant of type '{type}'")


def _has_lanes_of(value: DenseElementsAttr, type: VectorType) -> bool:
    return llvm_type(value.element_type) is type.element_type and value.num_elements == type.num_elements


def initializer(value: Attribute | None, type: Type) -> str:
    """The type and contents of a global. An array goes as its bytes, which LLVM reads fastest."""
    if value is None or (isinstance(value, DenseElementsAttr) and value.is_splat and not any(value.data)):
        return f"{spell(type)} zeroinitializer"
    if not isinstance(type, llvm.LLVMArrayType) or not isinstance(value, StringAttr | DenseElementsAttr):
        return f"{spell(type)} {literal(value, type)}"
    if size_of(type) > _MOST_BYTES:
        raise Diagnostic(f"a global with a value may have at most {_MOST_BYTES} bytes")
    data = value.value.encode(errors="surrogateescape") if isinstance(value, StringAttr) else _bytes_of(value)
    if len(data) != size_of(type):
        raise Diagnostic(f"the value has {len(data)} bytes, but '{type}' has {size_of(type)}")
    return f'[{len(data)} x i8] c"' + ("\\" + data.hex("\\") if data else "") + '"'


def _bytes_of(value: DenseElementsAttr) -> bytes:
    data, scalar = value.data, scalar_type(value.element_type)
    if (size := size_of(llvm_type(scalar))) != storage_size(scalar):
        data = b"".join(word.to_bytes(size, "little") for word in unpack_words(scalar, data))
    if value.is_splat and value.num_elements * len(data) <= _MOST_BYTES:
        return data * value.num_elements
    return data
