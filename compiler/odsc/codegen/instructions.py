"""The LLVM instruction for each op of the llvm dialect."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ods_dialects import llvm
from odsc.codegen.spelling import literal, spell, symbol
from odsc.dialects.llvm.instructions import ADDRESS_FLAGS, OVERFLOW_FLAGS, address_indices, flag_names
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Operation, Value

# LLVM ends the process on an intrinsic that the CPU lacks. Every target has these.
PORTABLE_INTRINSICS = frozenset(
    {
        *(name.removeprefix("llvm.intr.") for name in llvm.DIALECT.operations if name.startswith("llvm.intr.")),
        *("abs", "ctlz", "cttz", "ctpop", "bswap", "bitreverse", "fshl", "fshr", "fmuladd", "rint", "nearbyint"),
        *(f"{sign}{name}.{kind}" for sign in "su" for name in ("add", "sub") for kind in ("sat", "with.overflow")),
        *("memcpy", "memmove", "memset", "prefetch", "stacksave", "stackrestore", "assume", "expect", "trap"),
        *(f"vector.reduce.{kind}" for kind in ("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")),
        *(f"vector.reduce.f{kind}" for kind in ("add", "mul", "min", "max", "minimum", "maximum")),
    }
)

# These ops take no instruction: their value is written where it is used.
_INLINE: dict[type, Callable[[Any], str]] = {
    llvm.ConstantOp: lambda op: literal(op.attributes["value"], op.res.type),
    llvm.AddressOfOp: lambda op: symbol(op.global_name),
    llvm.PoisonOp: lambda op: "poison",
    llvm.UndefOp: lambda op: "undef",
    llvm.ZeroOp: lambda op: "zeroinitializer",
}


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
_WRITERS: dict[str, Writer] = {}


def instruction(op: Operation, names: Names) -> str | None:
    """Any op but a branch. None if it takes no instruction."""
    if type(op) in _INLINE:
        return None
    if (writer := _WRITERS.get(op.OPERATION_NAME)) is None:
        raise Diagnostic("is not an LLVM instruction; lower it with --convert-to-llvm first")
    text = writer(op, names)
    return f"{names[op.results[0]]} = {text}" if op.results else text


def check_intrinsic(name: str) -> None:
    """`name` may end in the types that it is overloaded on."""
    if not any(f"{name}.".startswith(f"llvm.{known}.") for known in PORTABLE_INTRINSICS):
        raise Diagnostic(f"'{name}' is not one of the intrinsics that every target has")


def _writes(mnemonics: str) -> Callable[[Writer], Writer]:
    def register(writer: Writer) -> Writer:
        _WRITERS.update({f"llvm.{mnemonic}": writer for mnemonic in mnemonics.split()})
        return writer

    return register


def _opcode(op: Any, opcode: str | None = None) -> str:
    """The instruction's name and flags."""
    words = [opcode or op.OPERATION_NAME.removeprefix("llvm.")]
    if "overflowFlags" in op.attributes:
        words += flag_names(op.overflow_flags, OVERFLOW_FLAGS)
    elif "fastmathFlags" in op.attributes:
        words += [flag.name for flag in op.fastmath_flags]
    elif "isExact" in op.attributes:
        words.append("exact")
    return " ".join(words)


def _alignment(op: Any) -> str:
    alignment = f", align {op.alignment}" if op.alignment else ""
    return alignment + ", !nontemporal !{i32 1}" * ("nontemporal" in op.attributes)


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


@_writes("bitcast trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr")
def _cast(op: Operation, names: Names) -> str:
    return f"{_opcode(op)} {names.listed(op.operands)} to {_result_type(op)}"


@_writes("extractvalue insertvalue")
def _aggregate(op: llvm.ExtractValueOp, names: Names) -> str:
    return f"{_opcode(op)} {names.listed(op.operands)}, {', '.join(map(str, op.position))}"


@_writes("shufflevector")
def _shuffle(op: llvm.ShuffleVectorOp, names: Names) -> str:
    lanes = ", ".join(f"i32 {'poison' if lane < 0 else lane}" for lane in op.mask)
    return f"shufflevector {names.listed(op.operands)}, <{len(op.mask)} x i32> <{lanes}>"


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
    return f"load {_result_type(op)}, {names.typed(op.addr)}{_alignment(op)}"


@_writes("store")
def _store(op: llvm.StoreOp, names: Names) -> str:
    return f"store {names.listed(op.operands)}{_alignment(op)}"


@_writes("atomicrmw")
def _atomic_update(op: llvm.AtomicRMWOp, names: Names) -> str:
    return f"atomicrmw {op.bin_op.name.rstrip('_')} {names.listed(op.operands)} {op.ordering.name}"


@_writes("cmpxchg")
def _exchange(op: llvm.AtomicCmpXchgOp, names: Names) -> str:
    return f"cmpxchg {names.listed(op.operands)} {op.success_ordering.name} {op.failure_ordering.name}"


@_writes("return")
def _return(op: Operation, names: Names) -> str:
    return f"ret {names.listed(op.operands) or 'void'}"


@_writes("call")
def _call(op: llvm.CallOp, names: Names) -> str:
    callee = names[op.operands[0]] if op.callee is None else symbol(op.callee)
    type = _result_type(op) if op.var_callee_type is None else spell(op.var_callee_type)
    return f"call {type} {callee}({names.listed(op.operands[op.callee is None :])}){' noinline' * op.no_inline}"


# LLVM's parser declares an intrinsic at its first call, and completes its name from the types.


@_writes("call_intrinsic")
def _named_intrinsic(op: llvm.CallIntrinsicOp, names: Names) -> str:
    check_intrinsic(op.intrin)
    return f"{_opcode(op, 'call')} {_result_type(op)} {symbol(op.intrin)}({names.listed(op.operands)})"


@_writes(" ".join(name.removeprefix("llvm.") for name in llvm.DIALECT.operations if name.startswith("llvm.intr.")))
def _intrinsic(op: Any, names: Names) -> str:
    arguments = [names.typed(operand) for operand in op.operands]
    if "alignment" in op.attributes:
        arguments[op.operands.index(op.data)] = f"{spell(op.data.type)} align {op.alignment} {names[op.data]}"
    return f"{_opcode(op, 'call')} {_result_type(op)} @{op.OPERATION_NAME.replace('.intr', '')}({', '.join(arguments)})"
