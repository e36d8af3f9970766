"""The LLVM instruction for each op of the llvm dialect."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from ods_dialects import llvm
from odsc.codegen.spelling import literal, parameter_attributes, quoted, spell, symbol
from odsc.dialects.llvm.instructions import ADDRESS_FLAGS, OVERFLOW_FLAGS, address_indices, flag_names
from odsc.rules import Rules
from odsgen.diagnostics import Diagnostic
from odsgen.ir import FloatType, Operation, Type, Value, VectorType, element_type_or_self
from odsgen.ir.syntax.functions import attribute_dictionaries

# These ops take no instruction: their value is written where it is used.
_INLINE: dict[type, Callable[[Any], str]] = {
    llvm.ConstantOp: lambda op: literal(op.attributes["value"], op.res.type),
    llvm.AddressOfOp: lambda op: symbol(op.global_name),
    llvm.PoisonOp: lambda op: "poison",
    llvm.UndefOp: lambda op: "undef",
    llvm.ZeroOp: lambda op: "zeroinitializer",
}

# The keyword of each unit attribute, in LLVM's order.
_FLAGS = {"isExact": "exact", "isDisjoint": "disjoint", "nonNeg": "nneg", "weak": "weak", "volatile_": "volatile"}


class Names(dict[Value, str]):
    """The text of each value in one function."""

    def __missing__(self, value: Value) -> str:
        inline = _INLINE.get(type(value.owner))
        text = self[value] = inline(value.owner) if inline else f"%v{len(self)}"
        return text

    def typed(self, value: Value) -> str:
        return f"{spell(value.type)} {self[value]}"

    def listed(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.typed, values))


Writer = Callable[[Any, Names], str]
_writers = Rules[Writer]()


def instruction(op: Operation, names: Names) -> str | None:
    """Any op but a branch. None if it takes no instruction."""
    if type(op) in _INLINE:
        return None
    if (writer := _writers.table.get(op.OPERATION_NAME)) is None:
        raise unknown_op(op)
    text = writer(op, names)
    return f"{names[op.results[0]]} = {text}" if op.results else text


def unknown_op(op: Operation) -> Diagnostic:
    if op.OPERATION_NAME.startswith("llvm."):
        return Diagnostic("only the bundled ops of the llvm dialect can")
    return Diagnostic("it is not an LLVM instruction; lower it with --convert-to-llvm first")


def _writes(mnemonics: str) -> Callable[[Writer], Writer]:
    return _writers(*(f"llvm.{mnemonic}" for mnemonic in mnemonics.split()))


def _opcode(op: Any, opcode: str | None = None) -> str:
    """The instruction's name and flags."""
    words = [opcode or op.OPERATION_NAME.removeprefix("llvm.")]
    if "overflowFlags" in op.attributes:
        words += flag_names(op.overflow_flags, OVERFLOW_FLAGS)
    elif "fastmathFlags" in op.attributes:
        if op.fastmath_flags and _takes_fastmath(op):
            words += [flag.name for flag in op.fastmath_flags]
    else:
        words += [word for name, word in _FLAGS.items() if name in op.attributes]
    return " ".join(words)


def _takes_fastmath(op: Operation) -> bool:
    """MLIR allows the flags on any call or select, and LLVM only on those that give floats."""
    values = op.operands if isinstance(op, llvm.FCmpOp) else op.results
    return any(isinstance(element_type_or_self(value.type), FloatType) for value in values)


def _scope(op: Any) -> str:
    return f"syncscope({quoted(op.syncscope)}) " if "syncscope" in op.attributes else ""


def _access(op: llvm.LoadOp | llvm.StoreOp, opcode: str, type: Type, operands: str) -> str:
    if not op.ordering:
        return f"{_opcode(op)} {operands}{_alignment(op)}"
    if isinstance(type, VectorType):
        raise Diagnostic("an atomic access to a vector is not supported")
    return f"{_opcode(op, f'{opcode} atomic')} {operands} {_scope(op)}{op.ordering.name}{_alignment(op)}"


def _alignment(op: Any) -> str:
    return (f", align {op.alignment}" if "alignment" in op.attributes and op.alignment else "") + _metadata(op)


def _metadata(op: Operation) -> str:
    return ", !nontemporal !{i32 1}" if "nontemporal" in op.attributes else ""


def _result_type(op: Operation) -> str:
    return spell(op.results[0].type) if op.results else "void"


@_writes("add sub mul shl and or xor lshr ashr udiv sdiv urem srem fadd fsub fmul fdiv frem")
def _binary(op: llvm.AddOp, names: Names) -> str:
    return f"{_opcode(op)} {names.typed(op.lhs)}, {names[op.rhs]}"


@_writes("icmp fcmp")
def _compare(op: llvm.ICmpOp, names: Names) -> str:
    return f"{_opcode(op)} {op.predicate.name} {names.typed(op.lhs)}, {names[op.rhs]}"


@_writes("fneg select extractelement insertelement unreachable")
def _operands_in_order(op: Operation, names: Names) -> str:
    return f"{_opcode(op)} {names.listed(op.operands)}"


@_writes("bitcast trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr addrspacecast")
def _cast(op: Operation, names: Names) -> str:
    return f"{_opcode(op)} {names.listed(op.operands)} to {_result_type(op)}"


@_writes("extractvalue insertvalue")
def _aggregate(op: llvm.ExtractValueOp, names: Names) -> str:
    return f"{_opcode(op)} {names.listed(op.operands)}, {', '.join(map(str, op.position))}"


@_writes("shufflevector")
def _shuffle(op: llvm.ShuffleVectorOp, names: Names) -> str:
    return f"shufflevector {names.listed(op.operands)}, {_mask(tuple(op.mask))}"


@lru_cache(maxsize=256)
def _mask(lanes: tuple[int, ...]) -> str:
    listed = ", ".join(f"i32 {'poison' if lane < 0 else lane}" for lane in lanes)
    return f"<{len(lanes)} x i32> <{listed}>"


@_writes("alloca")
def _alloca(op: llvm.AllocaOp, names: Names) -> str:
    return f"alloca {spell(op.elem_type)}, {names.typed(op.array_size)}{_alignment(op)}"


@_writes("getelementptr")
def _address(op: llvm.GEPOp, names: Names) -> str:
    indices = [f"i32 {index}" if isinstance(index, int) else names.typed(index) for index in address_indices(op)]
    flags = " ".join(flag_names(op.no_wrap_flags, ADDRESS_FLAGS))
    return f"getelementptr {flags} {', '.join([spell(op.elem_type), names.typed(op.base), *indices])}"


@_writes("load")
def _load(op: llvm.LoadOp, names: Names) -> str:
    return _access(op, "load", op.res.type, f"{_result_type(op)}, {names.typed(op.addr)}")


@_writes("store")
def _store(op: llvm.StoreOp, names: Names) -> str:
    return _access(op, "store", op.value.type, names.listed(op.operands))


@_writes("atomicrmw")
def _atomic_update(op: llvm.AtomicRMWOp, names: Names) -> str:
    update = f"{op.bin_op.name.rstrip('_')} {names.listed(op.operands)}"
    return f"{_opcode(op)} {update} {_scope(op)}{op.ordering.name}{_alignment(op)}"


@_writes("cmpxchg")
def _exchange(op: llvm.AtomicCmpXchgOp, names: Names) -> str:
    orderings = f"{_scope(op)}{op.success_ordering.name} {op.failure_ordering.name}"
    return f"{_opcode(op)} {names.listed(op.operands)} {orderings}{_alignment(op)}"


@_writes("return")
def _return(op: Operation, names: Names) -> str:
    return f"ret {names.listed(op.operands) or 'void'}"


@_writes("call")
def _call(op: llvm.CallOp, names: Names) -> str:
    if op.callee is None:
        callee, arguments = names[op.operands[0]], op.operands[1:]
    else:
        callee, arguments = symbol(op.callee), op.operands
    type = _result_type(op) if op.var_callee_type is None else spell(op.var_callee_type)
    return _call_text(op, names, type, callee, arguments) + (" noinline" if op.no_inline else "")


def _call_text(op: Any, names: Names, type: str, callee: str, arguments: Sequence[Value]) -> str:
    if op.op_bundle_operands:
        raise Diagnostic("operand bundles are not supported")
    described = zip(arguments, attribute_dictionaries(op, "arg_attrs", len(arguments)), strict=True)
    listed = ", ".join(
        f"{spell(value.type)} {parameter_attributes(given)} {names[value]}" if given else names.typed(value)
        for value, given in described
    )
    if "res_attrs" in op.attributes:
        type = f"{parameter_attributes(attribute_dictionaries(op, 'res_attrs', 1)[0])} {type}"
    return f"{_opcode(op, 'call')} {type} {callee}({listed})"


# LLVM's parser declares an intrinsic at its first call, and completes its name from the types.


@_writes("call_intrinsic")
def _named_intrinsic(op: llvm.CallIntrinsicOp, names: Names) -> str:
    return _call_text(op, names, _result_type(op), symbol(op.intrin), op.args)


@_writers(*(name for name in llvm.DIALECT.operations if name.startswith("llvm.intr.")))
def _intrinsic(op: Any, names: Names) -> str:
    arguments = [names.typed(operand) for operand in op.operands]
    if "alignment" in op.attributes:
        arguments[op.operands.index(op.data)] = f"{spell(op.data.type)} align {op.alignment} {names[op.data]}"
        if op.results and op.pass_thru is None:
            arguments.append(f"{_result_type(op)} poison")
    callee = op.OPERATION_NAME.replace(".intr", "")
    return f"{_opcode(op, 'call')} {_result_type(op)} @{callee}({', '.join(arguments)}){_metadata(op)}"
