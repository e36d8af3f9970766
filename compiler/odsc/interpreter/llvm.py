"""The meaning of the `llvm` dialect. A pointer is its address."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import numpy as np

from ods_dialects import llvm
from odsc.dialects.llvm.symbols import linkage_of
from odsc.interpreter import libc, scalars
from odsc.interpreter.data import Array, Datum, Fault, Scalar, from_attribute, lanes, lanewise
from odsc.interpreter.llvm_layout import decode, encode, layout_of, member_at
from odsc.interpreter.machine import Interpreter, Results, hook_for, interprets, results_of
from odsc.interpreter.math import FUNCTIONS
from odsc.interpreter.vector.lanes import extract_lane, insert_lane
from odsc.interpreter.vector.reductions import reduce_lanes
from odsgen.ir import (
    Attribute,
    DenseElementsAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    element_type_or_self,
)

_DYNAMIC_INDEX = -(2**31)

# Ops that mean the same as another dialect's.
_SYNONYMS = {
    **{name: f"arith.{name}i" for name in ("add", "sub", "mul", "and", "or", "xor", "shl", "trunc")},
    **{f"f{name}": f"arith.{name}f" for name in ("add", "sub", "mul", "div", "rem", "neg")},
    **{f"{sign}{name}": f"arith.{name}{sign}i" for sign in "su" for name in ("div", "rem")},
    **{f"intr.{sign}{name}": f"arith.{name}{sign}i" for sign in "su" for name in ("max", "min")},
    **{f"intr.{name}": f"arith.{name}f" for name in ("maximum", "minimum", "maxnum", "minnum")},
    **{f"intr.{name}": f"math.{name}" for name in (*FUNCTIONS, "fma")},
    **{name: f"arith.{name}" for name in ("select", "fptosi", "fptoui", "sitofp", "uitofp")},
    **dict.fromkeys(["zext", "ptrtoint", "inttoptr", "addrspacecast"], "arith.extui"),
    **dict.fromkeys(["fpext", "fptrunc"], "arith.extf"),
    "sext": "arith.extsi",
    "lshr": "arith.shrui",
    "ashr": "arith.shrsi",
    "icmp": "arith.cmpi",
    "fcmp": "arith.cmpf",
    "intr.fabs": "math.absf",
    "intr.pow": "math.powf",
    "bitcast": "vector.bitcast",
    "shufflevector": "vector.shuffle",
    "br": "cf.br",
    "cond_br": "cf.cond_br",
    "unreachable": "ub.unreachable",
}
_UNARY_INTRINSICS = {"abs": "math.absi", "ctlz": "math.ctlz", "cttz": "math.cttz", "ctpop": "math.ctpop"}
# The names of atomic updates and vector reductions that are not `scalars.combine`'s.
_COMBINATIONS = {
    "xchg": "assign",
    "max": "maxsi",
    "min": "minsi",
    **{f"{sign}{name}": f"{name}{sign}i" for sign in "su" for name in ("max", "min")},
    **{f"f{name}": f"{name}numf" for name in ("max", "min")},
    **{f"f{name}": f"{name}f" for name in ("add", "mul", "maximum", "minimum")},
}

for _name, _synonym in _SYNONYMS.items():
    if _hook := hook_for(_synonym):
        interprets(f"llvm.{_name}")(_hook)


def _combination(name: str) -> str:
    return _COMBINATIONS.get(name, name.strip("_"))


@interprets(llvm.ConstantOp)
def _constant(interpreter: Interpreter, op: llvm.ConstantOp) -> Datum:
    return _value_of(op.attributes["value"], op.res.type)


def _value_of(value: Attribute, type: Type) -> Datum:
    are_integers = isinstance(value, IntegerAttr) and isinstance(type, IntegerType)
    if getattr(value, "type", None) is not type and not are_integers:
        raise Fault(f"has a value that the interpreter cannot read as '{type}'")
    return from_attribute(value, type)


@interprets(llvm.PoisonOp, llvm.UndefOp, llvm.ZeroOp)
def _zero(interpreter: Interpreter, op: Operation) -> Datum:
    return _zero_of(op.results[0].type)


@functools.cache
def _zero_of(type: Type) -> Datum:
    return decode(type, bytes(layout_of(type).size))


@interprets(llvm.ExtractValueOp)
def _extract_value(interpreter: Interpreter, op: llvm.ExtractValueOp, container: Datum) -> Datum:
    return functools.reduce(lambda aggregate, index: aggregate[index], op.position, container)


@interprets(llvm.InsertValueOp)
def _insert_value(interpreter: Interpreter, op: llvm.InsertValueOp, container: Datum, value: Datum) -> Datum:
    return _with_member(container, op.position, value)


def _with_member(container: Datum, position: Sequence[int], value: Datum) -> Datum:
    if not position:
        return value
    index = position[0]
    return (*container[:index], _with_member(container[index], position[1:], value), *container[index + 1 :])


@interprets(llvm.ExtractElementOp)
def _extract_element(interpreter: Interpreter, op: llvm.ExtractElementOp, source: Array, position: int) -> Scalar:
    return extract_lane(source, [position], op.res.type)


@interprets(llvm.InsertElementOp)
def _insert_element(interpreter: Interpreter, op: Operation, target: Array, value: Scalar, position: int) -> Array:
    return insert_lane(target, [position], value)


@interprets(llvm.AllocaOp)
def _alloca(interpreter: Interpreter, op: llvm.AllocaOp, count: int) -> int:
    return interpreter.memory.allocate(count * layout_of(op.elem_type).stride, "stack", op.alignment).address


@interprets(llvm.GEPOp)
def _element_pointer(interpreter: Interpreter, op: llvm.GEPOp, *operands: Datum) -> Datum:
    def address(base: int, *dynamic: int) -> int:
        remaining = iter(dynamic)
        first, *path = [next(remaining) if index == _DYNAMIC_INDEX else index for index in op.raw_constant_indices]
        type = op.elem_type
        base += first * layout_of(type).stride
        for index in path:
            offset, type = member_at(type, index)
            base += offset
        return base

    return lanewise(address, op.res.type, *operands)


def _read(interpreter: Interpreter, type: Type, address: int) -> Datum:
    return decode(type, interpreter.memory.span(address, layout_of(type).size).tobytes())


def _write(interpreter: Interpreter, type: Type, address: int, value: Datum) -> None:
    data = encode(type, value)
    interpreter.memory.span(address, len(data), writing=True)[:] = np.frombuffer(data, np.uint8)


@interprets(llvm.LoadOp)
def _load(interpreter: Interpreter, op: llvm.LoadOp, address: int) -> Datum:
    return _read(interpreter, op.res.type, address)


@interprets(llvm.StoreOp)
def _store(interpreter: Interpreter, op: llvm.StoreOp, value: Datum, address: int) -> None:
    _write(interpreter, op.value.type, address, value)


@interprets(llvm.AtomicRMWOp)
def _update(interpreter: Interpreter, op: llvm.AtomicRMWOp, address: int, value: Datum) -> Datum:
    type = op.val.type
    old = _read(interpreter, type, address)
    _write(interpreter, type, address, scalars.combine(_combination(op.bin_op.name), type, old, value))
    return old


@interprets(llvm.AtomicCmpXchgOp)
def _exchange(interpreter: Interpreter, op: llvm.AtomicCmpXchgOp, address: int, expected: Datum, value: Datum) -> Datum:
    old = _read(interpreter, op.val.type, address)
    if old == expected:
        _write(interpreter, op.val.type, address, value)
    return old, old == expected


def _selected(type: Type, data: Datum, mask: Array) -> list[tuple[int, int]]:
    """Each lane that is on, with its address. `data` is the first address, or a vector of them."""
    is_vector, on = isinstance(data, np.ndarray), np.flatnonzero(mask).tolist()
    return [(lane, data[lane] if is_vector else data + member_at(type, lane)[0]) for lane in on]


@interprets(llvm.MaskedLoadOp, llvm.MaskedGatherOp)
def _gather(interpreter: Interpreter, op: Operation, data: Datum, mask: Array, pass_through: Datum = None) -> Datum:
    type = op.results[0].type
    result = (_zero_of(type) if pass_through is None else pass_through).copy()
    for lane, address in _selected(type, data, mask):
        result[lane] = _read(interpreter, element_type_or_self(type), address)
    return result


@interprets(llvm.MaskedStoreOp, llvm.MaskedScatterOp)
def _scatter(interpreter: Interpreter, op: Operation, value: Datum, data: Datum, mask: Array) -> None:
    type = op.operands[0].type
    for lane, address in _selected(type, data, mask):
        _write(interpreter, element_type_or_self(type), address, lanes(value)[lane])


@interprets(llvm.AddressOfOp)
def _address_of(interpreter: Interpreter, op: llvm.AddressOfOp) -> Datum:
    """A function's address is that of a byte which stands for it."""
    symbol = interpreter.symbols.lookup(op, op.global_name)
    assert symbol is not None
    if symbol not in interpreter.globals:
        if symbol.OPERATION_NAME in ("llvm.mlir.alias", "llvm.mlir.ifunc"):
            raise Fault(f"refers to an '{symbol.OPERATION_NAME}', which the interpreter does not know")
        if isinstance(symbol, llvm.GlobalOp):
            interpreter.globals[symbol] = _allocate_global(interpreter, symbol)
        else:
            interpreter.globals[symbol] = interpreter.memory.allocate(1, "static").address
    return interpreter.globals[symbol]


def _allocate_global(interpreter: Interpreter, definition: llvm.GlobalOp) -> int:
    type, value = definition.global_type, definition.value
    if definition.initializer.blocks:
        raise Fault(f"refers to '{definition.sym_name}', whose initializer region the interpreter cannot run")
    if value is None and linkage_of(definition) in ("external", "extern_weak"):
        raise Fault(f"refers to '{definition.sym_name}', which is defined outside the module")
    allocation = interpreter.memory.allocate(layout_of(type).size, "static", definition.alignment)
    if isinstance(value, StringAttr):
        data = value.value.encode("utf-8", "surrogateescape")
    elif isinstance(value, DenseElementsAttr):
        data = value.to_numpy().tobytes()
    else:
        data = b"" if value is None else encode(type, _value_of(value, type))
    allocation.span(0, len(data))[:] = np.frombuffer(data, np.uint8)
    allocation.data.flags.writeable = not definition.constant
    return allocation.address


def _refuse_bundles(op: llvm.CallOp | llvm.CallIntrinsicOp) -> None:
    if op.op_bundle_operands:
        raise Fault("has operand bundles, which the interpreter does not know")


@interprets(llvm.CallOp)
def _call(interpreter: Interpreter, op: llvm.CallOp, *operands: Datum) -> Results:
    _refuse_bundles(op)
    if op.callee is not None:
        return results_of(op, interpreter.invoke(interpreter.symbols.lookup(op, op.callee), operands))
    pointed = (symbol for symbol, address in interpreter.globals.items() if address == operands[0])
    callee = next((symbol for symbol in pointed if symbol.regions), None)
    return results_of(op, interpreter.invoke(callee, operands[1:]))


@interprets(llvm.CallIntrinsicOp)
def _call_intrinsic(interpreter: Interpreter, op: llvm.CallIntrinsicOp, *operands: Datum) -> Results:
    _refuse_bundles(op)
    match op.intrin.split(".")[1:]:
        case ["vector", "reduce", kind, *_]:
            return reduce_lanes(_combination(kind), op.results[0].type, operands[-1], operands[:-1])
        case [name, *_] if hook := hook_for(_UNARY_INTRINSICS.get(name, "")):
            return hook(interpreter, op, operands[0])
        case ["memcpy" | "memmove", *_]:
            libc.copy(interpreter, *operands[:3])
        case ["memset", *_]:
            libc.fill(interpreter, *operands[:3])
        case ["stacksave", *_]:
            return interpreter.memory.stack_depth
        case ["stackrestore", *_]:
            interpreter.memory.unwind(operands[0])
        case ["prefetch" | "assume", *_]:
            pass
        case _:
            raise Fault(f"calls '{op.intrin}', which the interpreter does not know")
    return None
