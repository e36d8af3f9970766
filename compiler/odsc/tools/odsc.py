"""odsc: compiles MLIR's text to machine code, and runs it or writes it to a file."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from odsc.tools.definitions import add_definition_arguments, load_definitions
from odsgen import __version__, progress
from odsgen.cli import commandline
from odsgen.diagnostics import Diagnostic, Source

_RUN_EXAMPLES = """examples:
  odsc run matmul.mlir a.npy b.npy c.npy -o c.npy
  odsc run fibonacci.mlir 30 --entry fib --interpret
  odsc run model.mlir x.npy --device opencl
"""
_BUILD_EXAMPLES = """examples:
  odsc build kernels.mlir -o libkernels.so --threads 4
  odsc build kernels.mlir -o kernels.o --target aarch64-linux-gnu --cpu neoverse-n1
  odsc build kernels.mlir -o kernels.ptx --device cuda --chip sm_90
"""


def main(argv: Sequence[str] | None = None) -> int:
    return commandline.run(lambda: _main(sys.argv[1:] if argv is None else argv))


def _main(argv: Sequence[str]) -> None:
    commands = {"run": (_run_parser, _run), "build": (_build_parser, _build)}
    parser = commandline.ArgumentParser(
        prog="odsc", description=__doc__.partition(": ")[2], epilog=_RUN_EXAMPLES + _BUILD_EXAMPLES.partition("\n")[2]
    )
    parser.add_argument("command", choices=commands, help="see `odsc run --help` and `odsc build --help`")
    parser.add_argument("--version", action="version", version=f"odsc {__version__}")
    make_parser, command = commands[parser.parse_args(argv[:1]).command]
    load_definitions(argv[1:])
    command(make_parser().parse_intermixed_args(argv[1:]))


def _thread_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 4096:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 1 to 4096")
    return int(text)


def _parser(command: str, description: str, examples: str) -> argparse.ArgumentParser:
    parser = commandline.ArgumentParser(prog=f"odsc {command}", description=description, epilog=examples)
    parser.add_argument("input", metavar="FILE.mlir", help="`-` for standard input")
    parser.add_argument("--threads", type=_thread_count, default=1, metavar="N", help="run parallel loops on N threads")
    parser.add_argument("--no-optimize", dest="optimize", action="store_false", help="leave loops as they are written")
    parser.add_argument("--explain", action="store_true", help="say how each nest of loops is tiled, and why")
    parser.add_argument("--device", choices=("cpu", "opencl", "cuda"), default="cpu", help="the last two are for GPUs")
    add_definition_arguments(parser)
    return parser


def _run_parser() -> argparse.ArgumentParser:
    parser = _parser("run", "Calls a function, and prints its results and the arrays that it writes.", _RUN_EXAMPLES)
    parser.add_argument("arguments", nargs="*", metavar="ARG", help="a .npy file or a number, for each argument")
    parser.add_argument("-e", "--entry", metavar="NAME", help="default: main, or the only public function")
    parser.add_argument(
        "-o", dest="output", metavar="FILE", help="save to a .npy, or several to a .npz, and do not print"
    )
    parser.add_argument(
        "--shared-libs", action="append", default=[], metavar="A.so,B.so", help="look here too for declared functions"
    )
    parser.add_argument("--interpret", action="store_true", help="use the interpreter, which finds undefined behaviour")
    return parser


def _build_parser() -> argparse.ArgumentParser:
    parser = _parser("build", "Writes an object file or a shared library, and a C header beside it.", _BUILD_EXAMPLES)
    formats = "a .o, .so, .ll or .s file; for a GPU, its kernels as .ptx or .spv"
    parser.add_argument("-o", dest="output", required=True, type=Path, metavar="OUT", help=formats)
    parser.add_argument("--target", metavar="TRIPLE", help="such as aarch64-linux-gnu; default: this machine")
    parser.add_argument("--cpu", metavar="NAME", help="such as avx2, avx512, znver4 or neoverse-n1")
    parser.add_argument("--chip", metavar="NAME", help="with --device cuda, such as sm_90; default: sm_80")
    return parser


# These import dialects, which must wait until --defs has been read.


def _run(options: argparse.Namespace) -> None:
    from odsc.tools.running import run

    run(Source.read(options.input), options)


def _build(options: argparse.Namespace) -> None:
    from odsc.build import build
    from odsc.pipeline import Options
    from odsc.target import CPU, Gpu, Target
    from odsgen.ir import parse_module
    from odsgen.ir.syntax.limits import room_for_ir

    target = Target.named(options.target, options.cpu)
    if options.device == CPU and options.chip:
        raise Diagnostic("--chip needs --device cuda")
    if options.device != CPU and (options.target or options.cpu):
        raise Diagnostic("--target and --cpu have no meaning for the kernels of a GPU")
    if options.device != CPU:
        target = replace(target, gpu=Gpu.named(options.device, options.chip))
    chosen = Options(target, options.threads, options.optimize, explain=options.explain)
    with room_for_ir(), progress.activity(options.input):
        build(parse_module(Source.read(options.input)), options.output, chosen)
