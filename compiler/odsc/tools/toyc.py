"""toyc: compiles the Toy language of MLIR's tutorial, and shows any stage on the way."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from odsc.tools.definitions import add_definition_arguments, load_definitions
from odsgen import __version__
from odsgen.cli import commandline
from odsgen.diagnostics import Diagnostic, Source
from odsgen.files import write_atomically
from odsgen.ir import Operation, parse_module, to_text, verify
from odsgen.ir.syntax.limits import room_for_ir
from odsgen.progress import activity

if TYPE_CHECKING:
    from odsc.codegen.machine_code import MachineCode

_EXAMPLES = """examples:
  toyc program.toy -emit=jit -opt
  toyc program.toy -emit=mlir-affine
  toyc program.toy -emit=obj -o program.o && cc program.o -o program
  toyc program.toy -emit=mlir --defs EditedOps.td --load hooks.py
"""


def main(argv: Sequence[str] | None = None) -> int:
    return commandline.run(lambda: _main(sys.argv[1:] if argv is None else argv))


def _main(argv: Sequence[str]) -> None:
    load_definitions(argv)
    arguments = _argument_parser().parse_args(argv)
    with room_for_ir():
        output = _ACTIONS[arguments.emit](_Job(arguments))
    if output is not None:
        write_atomically(arguments.output or _default_output(arguments), output)


def _argument_parser() -> argparse.ArgumentParser:
    parser = commandline.ArgumentParser(prog="toyc", description=__doc__.partition(": ")[2], epilog=_EXAMPLES)
    parser.add_argument("input", nargs="?", default="-", metavar="FILE", help="default: standard input")
    parser.add_argument("--emit", choices=_ACTIONS, required=True, help="the stage to print, or the way to run")
    parser.add_argument("--opt", action="store_true", help="inline, simplify, fuse, tile and vectorise")
    parser.add_argument("-x", dest="language", choices=("toy", "mlir"), help="default: mlir for a .mlir file, else toy")
    parser.add_argument("-o", dest="output", metavar="FILE", help="default: standard output, or NAME.o for obj")
    parser.add_argument("--mlir-print-debuginfo", action="store_true", help="print locations")
    parser.add_argument("--mlir-print-op-generic", action="store_true", help="print every op in generic form")
    parser.add_argument("--version", action="version", version=f"toyc {__version__}")
    add_definition_arguments(parser)
    return parser


def _default_output(arguments: argparse.Namespace) -> str:
    return f"{Path(arguments.input).stem}.o" if arguments.emit == "obj" and arguments.input != "-" else "-"


class _Job:
    """What each `-emit` does. Imports wait until needed: `--defs` must come first, and LLVM is slow to load."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.source = Source.read(arguments.input)
        looks_like_mlir = arguments.input.endswith(".mlir") or self.source.bytecode is not None
        self.is_mlir = arguments.language == "mlir" or (not arguments.language and looks_like_mlir)

    def _read(self) -> Operation:
        if self.is_mlir:
            return parse_module(self.source)
        from odsc.toy import irgen, parser

        verify(module := irgen.generate(parser.parse(self.source)))
        return module

    def _module(self, stage: str) -> Operation:
        with activity(self.source.name):
            module = self._read()
            if stage != "toy" or self.arguments.opt:
                from odsc.passes import order, run_passes
                from odsc.passes.registry import bundled_passes

                run_passes(module, bundled_passes(order.toy_to(stage, optimize=self.arguments.opt)))
        return module

    def text(self, stage: str) -> str:
        generic, debuginfo = self.arguments.mlir_print_op_generic, self.arguments.mlir_print_debuginfo
        text = to_text(self._module(stage), generic=generic, debuginfo=debuginfo, local_scope=True)
        return text.removesuffix("\n") + "\n"

    def machine_code(self) -> MachineCode:
        from odsc.codegen.machine_code import MachineCode

        with activity("machine code"):
            return MachineCode(self._module("llvm"), optimize=self.arguments.opt)

    def ast(self) -> str:
        from odsc.toy import dump, parser

        if self.is_mlir:
            raise Diagnostic("there is no Toy syntax tree to print, because the input is MLIR")
        return dump.dump(parser.parse(self.source))

    def jit(self) -> None:
        from odsc.codegen.jit import run_main

        run_main(self._module("llvm"), optimize=self.arguments.opt)

    def interpret(self) -> None:
        from odsc.interpreter import Interpreter

        Interpreter(self._module("toy")).call("main")


_ACTIONS: dict[str, Callable[[_Job], str | bytes | None]] = {
    "ast": _Job.ast,
    "mlir": lambda job: job.text("toy"),
    "mlir-affine": lambda job: job.text("affine"),
    "mlir-llvm": lambda job: job.text("llvm"),
    "llvm": lambda job: job.machine_code().llvm_ir(),
    "jit": _Job.jit,
    "obj": lambda job: job.machine_code().object_code(),
    "interpret": _Job.interpret,
}

if __name__ == "__main__":
    sys.exit(main())
