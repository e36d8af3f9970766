"""Writes the functions and globals of the llvm dialect as LLVM IR."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ods_dialects import llvm
from odsc.codegen.attribute_support import dropped_hints
from odsc.codegen.instructions import Names, instruction, unknown_op
from odsc.codegen.spelling import initializer, parameter_attributes, quoted, spell, symbol
from odsc.codegen.target_support import unsupported_use
from odsc.passes.lowering.types import alignment_of
from odsc.target import GPU_ADDRESS_SPACES, Architecture
from odsgen.diagnostics import Diagnostic, warn
from odsgen.ir import ArrayAttr, Attribute, Block, Operation, StringAttr, Value
from odsgen.ir.origins import location_of_op
from odsgen.ir.syntax.functions import attribute_dictionaries
from odsgen.ir.verification.dominance import reverse_postorder

Symbol = llvm.LLVMFuncOp | llvm.GlobalOp

_FUNCTION_KEYWORDS = ("alwaysinline", "cold", "noinline", "noreturn", "nounwind", "returns_twice")


def symbols_of(module: Operation, architecture: Architecture) -> list[Symbol]:
    found = []
    dropped: dict[str, Operation] = {}
    for op in module.regions[0].entry:
        if not isinstance(op, Symbol):
            raise _refusal(op, "a module may hold only 'llvm.func' and 'llvm.mlir.global'")
        if isinstance(op, llvm.GlobalOp) and op.initializer.blocks:
            raise _refusal(op, "an initializer region is not supported")
        for inner in op.walk():
            try:
                if problem := unsupported_use(inner, architecture):
                    raise Diagnostic(problem)
                for name in dropped_hints(inner, architecture) if inner.DIALECT is llvm.DIALECT else ():
                    dropped.setdefault(name, inner)
            except Diagnostic as reason:
                raise _refusal(inner, reason.message) from None
        found.append(op)
    for name, op in dropped.items():
        warn(f"the hint '{name}' is left out of the LLVM IR, here and wherever else it is", location_of_op(op))
    return found


def is_defined(op: Symbol) -> bool:
    if isinstance(op, llvm.LLVMFuncOp):
        return bool(op.body.blocks)
    return "value" in op.attributes or op.linkage is not llvm.Linkage.External


def translate(op: Symbol, vector_bits: int | None = None) -> str:
    return definition(op, op.linkage, vector_bits) if is_defined(op) else declaration(op)


def declaration(op: Symbol) -> str:
    with _located(op):
        if isinstance(op, llvm.GlobalOp):
            return f"{symbol(op.sym_name)} = external {_kind(op)} {spell(op.global_type)}\n"
        return f"declare {_header(op, [''] * len(op.function_type.params))}\n"


def definition(op: Symbol, linkage: llvm.Linkage, vector_bits: int | None = None) -> str:
    with _located(op):
        prefix = "" if linkage is llvm.Linkage.External else linkage.name.lower()
        if isinstance(op, llvm.GlobalOp):
            contents = initializer(op.attributes.get("value"), op.global_type)
            if op.addr_space == GPU_ADDRESS_SPACES["workgroup"]:  # which no device initialises
                contents = f"{spell(op.global_type)} undef"
            alignment = op.alignment or alignment_of(op.global_type)
            return f"{symbol(op.sym_name)} = {prefix} {_kind(op)} {contents}, align {alignment}\n"
        names = Names()
        header = _header(op, [names[argument] for argument in op.body.entry.arguments])
        body = "\n".join(_Body(op, names).lines())
        tail = f'"prefer-vector-width"="{vector_bits}"' if vector_bits else ""
        tail += f" align {op.alignment}" if "alignment" in op.attributes else ""
        # `nobuiltin`: a function that the user calls `abs` is not the C library's.
        return f"define {prefix} {header} nobuiltin nounwind {tail} {{\n{body}\n}}\n"


@contextmanager
def _located(op: Operation) -> Iterator[None]:
    try:
        yield
    except Diagnostic as problem:
        raise problem if problem.location else _refusal(op, problem.message) from None


def _refusal(op: Operation, reason: str) -> Diagnostic:
    return op.op_error(f"cannot be translated to LLVM IR: {reason}")


def _kind(op: llvm.GlobalOp) -> str:
    space = f"addrspace({op.addr_space}) " if op.addr_space else ""
    return space + ("constant" if op.constant else "global")


def _header(op: llvm.LLVMFuncOp, names: Sequence[str]) -> str:
    type = op.function_type
    described = zip(type.params, attribute_dictionaries(op, "arg_attrs", len(names)), names, strict=True)
    parameters = [f"{spell(parameter)} {parameter_attributes(given)} {name}" for parameter, given, name in described]
    if type.var_arg:
        parameters.append("...")
    entries = op.attributes.get("passthrough")
    passed = list(map(_passed_through, entries)) if isinstance(entries, ArrayAttr) else []
    if op.no_inline:
        passed.append("noinline")
    convention = f"cc {op.c_conv.value} " if op.c_conv else ""
    return (
        f"{convention}{parameter_attributes(attribute_dictionaries(op, 'res_attrs', 1)[0])} {spell(type.return_type)} "
        f"{symbol(op.sym_name)}({', '.join(parameters)}) " + " ".join(passed)
    )


def _passed_through(entry: Attribute) -> str:
    """A word, or a key and its value."""
    if isinstance(entry, ArrayAttr):
        return "=".join(quoted(each.value) for each in entry if isinstance(each, StringAttr))
    assert isinstance(entry, StringAttr)
    return entry.value if entry.value in _FUNCTION_KEYWORDS else quoted(entry.value)


class _Body:
    """The blocks of one function. Block arguments become phi nodes."""

    def __init__(self, function: llvm.LLVMFuncOp, names: Names) -> None:
        self._names = names
        reachable = set(reverse_postorder(function.body))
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
                    raise _refusal(op, problem.message) from None
                if text:
                    yield text

    def _branch(self, block: Block) -> str:
        op, source = block.terminator, self._labels[block]
        if not isinstance(op, llvm.BrOp | llvm.CondBrOp):
            raise _refusal(op, unknown_op(op).message)
        targets = [self._labels[each] for each in op.successors]
        sources, detour = [source] * len(targets), ""
        if len(set(targets)) < len(targets):  # a phi node tells edges apart only by the block that they leave
            detour = f"\n{source}.else:\nbr label %{targets[1]}"
            sources[1] = targets[1] = f"{source}.else"
        for number, successor in enumerate(op.successors):
            self._incoming[successor].append((sources[number], op.get_successor_operands(number)))
        condition = [self._names.typed(op.condition)] if isinstance(op, llvm.CondBrOp) else []
        return f"br {', '.join(condition + [f'label %{target}' for target in targets])}{detour}"
