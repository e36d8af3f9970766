"""The declarations, strings and helper functions that lowerings add to a module."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count

from ods_dialects import func, llvm
from odsc.dialects._utils.builders import function, inside, scf_if
from odsc.dialects.llvm.builders import build_call
from odsc.dialects.llvm.symbols import string_type
from odsc.passes.lowering import emit
from odsc.passes.lowering.types import pointer, void
from odsgen.ir import (
    ArrayAttr,
    Block,
    Diagnostic,
    DictionaryAttr,
    FunctionType,
    InsertionPoint,
    Operation,
    StringAttr,
    Type,
    TypeAttr,
    UnitAttr,
    Value,
    i32,
    i64,
)
from odsgen.ir.symbols import SymbolTables

C_FUNCTIONS = {
    name: llvm.LLVMFunctionType(result, tuple(parameters), name == "printf")
    for name, (result, *parameters) in {
        "malloc": (pointer, i64),
        "free": (void, pointer),
        "printf": (i32, pointer),
        "puts": (i32, pointer),
        "fflush": (i32, pointer),
        "perror": (void, pointer),
        "abort": (void,),
        "exit": (void, i32),
        "_setjmp": (i32, pointer),
        # The rest are defined in odsc/codegen/runtime.
        "odsc_enter": (void, pointer),
        "odsc_leave": (pointer, pointer),
        "odsc_fail": (void, pointer),
        "odsc_malloc": (pointer, i64),
        "odsc_free": (void, pointer),
        "odsc_keep": (void, pointer),
        "odsc_parallel": (void, pointer, pointer, i64, i64),
    }.items()
}
_ATTRIBUTES = {
    "_setjmp": {"passthrough": ArrayAttr([StringAttr("returns_twice")])},
    "odsc_malloc": {"res_attrs": ArrayAttr([DictionaryAttr({"llvm.noalias": UnitAttr()})])},
}
_SURELY_AVAILABLE = 2**20  # bytes; checking for less would only lengthen the IR

_current: ContextVar[ModuleSymbols] = ContextVar("module_symbols")


class ModuleSymbols:
    """Adds each symbol to a module once."""

    def __init__(self, module: Operation, use_runtime: bool = False) -> None:
        self.use_runtime = use_runtime
        self.helpers: list[func.FuncOp] = []  # still to be lowered
        self._body = module.regions[0].entry
        self._symbols = SymbolTables().symbols(module)
        self._defined = {name for name, symbol in self._symbols.items() if not _is_declaration(symbol)}
        self._names: dict[object, str] = {}
        self._numbers = count()

    @staticmethod
    def current() -> ModuleSymbols:
        return _current.get()

    @contextmanager
    def active(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def fresh_name(self, stem: str) -> str:
        return next(name for number in self._numbers if (name := f"{stem}.{number}") not in self._symbols)

    def string(self, text: str, address_space: int = 0) -> Value:
        """The address of a C string."""
        if text not in self._names:
            name = self._names[text] = self.fresh_name("string")
            type = string_type(text + "\0")
            with InsertionPoint.at_block_begin(self._body):
                llvm.GlobalOp(
                    type,
                    name,
                    constant=True,
                    linkage=llvm.LinkageAttr(llvm.Linkage.Private),
                    value=StringAttr(text + "\0"),
                    addr_space=address_space,
                )
        return llvm.AddressOfOp(llvm.LLVMPointerType(address_space), self._names[text]).res

    def call(self, name: str, *arguments: Value, type: llvm.LLVMFunctionType | None = None) -> Operation:
        """Calls a C function, and declares it if the module does not."""
        type = type or C_FUNCTIONS[name]
        if name not in self._symbols:
            self._symbols[name] = llvm.LLVMFuncOp(name, type, ip=InsertionPoint.at_block_begin(self._body))
            self._symbols[name].attributes |= _ATTRIBUTES.get(name, {})
        elif name in self._defined:
            raise self._clash(name)
        result = None if type.return_type is void else type.return_type
        attributes = {"var_callee_type": TypeAttr(type)} if type.var_arg else {}
        return build_call(result, arguments, callee=name, **attributes)

    def declare(self, name: str, type: FunctionType) -> None:
        """Declares a C function for `func.call`, if the module does not."""
        if name not in self._symbols:
            start = InsertionPoint.at_block_begin(self._body)
            self._symbols[name] = func.FuncOp(name, type, sym_visibility="private", ip=start)
        elif name in self._defined or getattr(self._symbols[name], "function_type", None) is not type:
            raise self._clash(name)

    def _clash(self, name: str) -> Diagnostic:
        return self._symbols[name].error(f"'{name}' hides the C function that lowered code calls; rename it")

    def helper(self, stem: str, inputs: Sequence[Type], results: Sequence[Type], build: Callable[..., None]) -> str:
        """The name of a private function, whose body `build(*arguments)` writes in any of the core dialects.

        Loops and branches go in one of these, so that a lowering never has to split the block that it is in.
        """
        key = (stem, *inputs)
        if key not in self._names:
            name = self._names[key] = self.fresh_name(stem)
            with InsertionPoint(Block()):
                helper = function(name, inputs, results, private=True)
            with InsertionPoint(helper.body.entry):
                build(*helper.body.entry.arguments)
            self.helpers.append(helper.detach())
        return self._names[key]


def _is_declaration(symbol: Operation) -> bool:
    return isinstance(symbol, func.FuncOp | llvm.LLVMFuncOp) and not symbol.body.blocks


def call_c(name: str, *arguments: Value) -> Operation:
    return ModuleSymbols.current().call(name, *arguments)


def c_string(text: str) -> Value:
    return ModuleSymbols.current().string(text)


def malloc(size: Value) -> Value:
    symbols = ModuleSymbols.current()
    if symbols.use_runtime:
        return call_c("odsc_malloc", size).results[0]
    address = call_c("malloc", size).results[0]
    if not isinstance(known := emit.as_index(size), int) or known > _SURELY_AVAILABLE:
        build_call(None, [address, size], callee=symbols.helper("check_allocation", [pointer, i64], [], _exit_if_null))
    return address


def _exit_if_null(address: Value, size: Value) -> None:
    is_null = emit.compare("eq", address, llvm.ZeroOp(pointer).res)
    with inside(scf_if(llvm.AndOp(is_null, emit.compare("ne", size, 0)).res)):
        call_c("perror", c_string("error"))
        call_c("exit", emit.constant(i32, 1))
    func.ReturnOp([])


def free(address: Value) -> None:
    call_c("odsc_free" if ModuleSymbols.current().use_runtime else "free", emit.in_space(address, pointer))
