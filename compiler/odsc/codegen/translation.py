"""Writes the functions and globals of the llvm dialect as LLVM IR."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from ods_dialects import llvm
from odsc.codegen.instructions import Names, check_intrinsic, instruction
from odsc.codegen.spelling import initializer, quoted, spell, symbol
from odsc.passes.lowering.types import alignment_of
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Attribute, Block, IntegerAttr, Operation, Value
from odsgen.ir.syntax.functions import attribute_dictionaries

Symbol = llvm.LLVMFuncOp | llvm.GlobalOp

_PARAMETER_ATTRIBUTES = ("noalias", "nonnull", "noundef", "readonly", "signext", "zeroext", "align")
# Leaving out one of these would change how the function is called. The others are only promises.
_REFUSED_ATTRIBUTES = ("byval", "byref", "sret", "inreg", "inalloca", "nest")
_FUNCTION_KEYWORDS = ("alwaysinline", "cold", "noinline", "noreturn", "nounwind", "returns_twice")


def symbols_of(module: Operation) -> list[Symbol]:
    found = []
    for op in module.regions[0].entry:
        if not isinstance(op, Symbol):
            raise op.op_error("cannot be translated to LLVM IR, where a module holds only functions and globals")
        found.append(op)
    return found


def is_defined(op: Symbol) -> bool:
    if isinstance(op, llvm.LLVMFuncOp):
        return bool(op.body.blocks)
    return "value" in op.attributes or op.linkage is not llvm.Linkage.External


def declaration(op: Symbol) -> str:
    with _located(op):
        if isinstance(op, llvm.GlobalOp):
            return f"{symbol(op.sym_name)} = external {_kind(op)} {spell(op.global_type)}\n"
        if op.sym_name.startswith("llvm."):
            check_intrinsic(op.sym_name)
        return f"declare {_header(op, [''] * len(op.function_type.params))}\n"


def definition(op: Symbol, linkage: llvm.Linkage, vector_bits: int) -> str:
    with _located(op):
        prefix = "" if linkage is llvm.Linkage.External else linkage.name.lower()
        if isinstance(op, llvm.GlobalOp):
            contents = initializer(op.attributes.get("value"), op.global_type)
            alignment = op.alignment or alignment_of(op.global_type)
            return f"{symbol(op.sym_name)} = {prefix} {_kind(op)} {contents}, align {alignment}\n"
        names = Names()
        header = _header(op, [names[argument] for argument in op.body.entry.arguments])
        body = "\n".join(_Body(op, names).lines())
        # `nobuiltin`: a function that the user calls `abs` is not the C library's.
        return f'define {prefix} {header} nobuiltin nounwind "prefer-vector-width"="{vector_bits}" {{\n{body}\n}}\n'


@contextmanager
def _located(op: Operation) -> Iterator[None]:
    try:
        yield
    except Diagnostic as problem:
        raise problem if problem.place else _refusal(op, problem) from None


def _refusal(op: Operation, problem: Diagnostic) -> Diagnostic:
    return op.op_error(f"cannot be translated to LLVM IR: {problem.message}")


def _kind(op: llvm.GlobalOp) -> str:
    return "constant" if op.constant else "global"


def _header(op: llvm.LLVMFuncOp, names: Sequence[str]) -> str:
    type = op.function_type
    described = zip(type.params, attribute_dictionaries(op, "arg_attrs", len(names)), names, strict=True)
    parameters = [f"{spell(parameter)} {_attributes(given)} {name}" for parameter, given, name in described]
    passed = [*(op.passthrough or ()), *["noinline"] * op.no_inline]
    return (
        f"{_attributes(attribute_dictionaries(op, 'res_attrs', 1)[0])} {spell(type.return_type)} "
        f"{symbol(op.sym_name)}({', '.join(parameters + ['...'] * type.var_arg)}) "
        + " ".join(word if word in _FUNCTION_KEYWORDS else quoted(word) for word in passed)
    )


def _attributes(given: Mapping[str, Attribute]) -> str:
    ours = {name.removeprefix("llvm."): value for name, value in given.items() if name.startswith("llvm.")}
    if refused := [name for name in ours if name in _REFUSED_ATTRIBUTES]:
        raise Diagnostic(f"the attribute 'llvm.{refused[0]}' is not supported")
    kept = {name: value for name, value in ours.items() if name in _PARAMETER_ATTRIBUTES}
    return " ".join(f"{name} {value.value}" if isinstance(value, IntegerAttr) else name for name, value in kept.items())


class _Body:
    """The blocks of one function. Block arguments become phi nodes."""

    def __init__(self, function: llvm.LLVMFuncOp, names: Names) -> None:
        self._names = names
        reachable = _reachable(function.body.entry)
        self._labels = {block: f"b{number}" for number, block in enumerate(function.body) if block in reachable}
        self._incoming: dict[Block, list[tuple[str, Sequence[Value]]]] = {block: [] for block in self._labels}
        self._branches = {block: self._branch(block) for block in self._labels if block.successors}

    def lines(self) -> Iterator[str]:
        for block, label in self._labels.items():
            yield f"{label}:"
            for argument in block.arguments if self._incoming[block] else ():
                edges = (
                    f"[{self._names[given[argument.index]]}, %{source}]" for source, given in self._incoming[block]
                )
                yield f"{self._names[argument]} = phi {spell(argument.type)} {', '.join(edges)}"
            for op in block:
                try:
                    text = self._branches[block] if op.successors else instruction(op, self._names)
                except Diagnostic as problem:
                    raise _refusal(op, problem) from None
                if text:
                    yield text

    def _branch(self, block: Block) -> str:
        op, source = block.terminator, self._labels[block]
        if not isinstance(op, llvm.BrOp | llvm.CondBrOp):
            raise op.op_error("cannot be translated to LLVM IR; lower it with --convert-to-llvm first")
        targets, sources, detour = [self._labels[each] for each in op.successors], [source] * len(op.successors), ""
        if len(set(targets)) < len(targets):  # a phi node tells edges apart only by the block that they leave
            detour = f"\n{source}.else:\nbr label %{targets[1]}"
            sources[1] = targets[1] = f"{source}.else"
        for number, successor in enumerate(op.successors):
            self._incoming[successor].append((sources[number], op.get_successor_operands(number)))
        condition = [self._names.typed(op.condition)] if isinstance(op, llvm.CondBrOp) else []
        return f"br {', '.join(condition + [f'label %{target}' for target in targets])}{detour}"


def _reachable(entry: Block) -> set[Block]:
    found, pending = {entry}, [entry]
    while pending:
        fresh = set(pending.pop().successors) - found
        found |= fresh
        pending += fresh
    return found
