"""ods-opt: reads MLIR's text, verifies it, runs passes and prints it, as mlir-opt does."""

from __future__ import annotations

import argparse
import functools
import gc
import itertools
import re
import sys
from collections.abc import Callable, Iterator, Sequence

from odsc.passes.flags import add_pass_arguments, pass_runner
from odsc.tools.definitions import add_definition_arguments, load_definitions
from odsgen import __version__, commandline
from odsgen.diagnostics import Diagnostic, Source, collect, report
from odsgen.files import write_atomically
from odsgen.ir import Context, Operation, to_text
from odsgen.ir.syntax.limits import room_for_ir
from odsgen.ir.syntax.reading import parse_file
from odsgen.progress import activity

_MARKER = "// -----"
_DESCRIPTION = "Reads MLIR's text, verifies it, runs passes and prints it, as mlir-opt does."
_EXAMPLES = """examples:
  ods-opt --canonicalize --cse input.mlir
  ods-opt --defs PolyOps.td --load poly_hooks.py input.mlir -o output.mlir
  ods-opt --pass-pipeline='builtin.module(func.func(cse))' < input.mlir
  ods-opt --split-input-file --verify-diagnostics invalid.mlir
"""
_SWITCHES = {
    "--allow-unregistered-dialect": "keep the ops, types and attributes of unknown dialects",
    "--verify-diagnostics": "check the messages against comments such as `expected-error {{text}}`",
    "--mlir-print-op-generic": "print every op in generic form",
    "--mlir-print-local-scope": "print no aliases and no resources",
    "--mlir-print-debuginfo": "print locations",
    "--verify-roundtrip": "check that the input, once printed, reads back as the same IR",
    "--mlir-disable-threading": "accepted for mlir-opt's sake: passes always run on one thread",
}


def main(argv: Sequence[str] | None = None) -> int:
    with room_for_ir():
        status = commandline.run(lambda: _main(sys.argv[1:] if argv is None else argv))
        gc.freeze()  # or Python would spend an eighth as long again taking the IR apart as it exits
    return status


def _main(argv: Sequence[str]) -> int:
    load_definitions(argv)
    arguments = _argument_parser(argv).parse_args(argv)
    Context.current().allow_unregistered = arguments.allow_unregistered_dialect
    convert = _converter(arguments)
    source = Source.read(arguments.input)
    attempt = _attempt_expecting if arguments.verify_diagnostics else _attempt
    with activity(source.name):
        outputs = [attempt(convert, source, start, end) for start, end in _parts(source, arguments.split_input_file)]
    succeeded = None not in outputs
    if succeeded or arguments.output == "-":
        write_atomically(arguments.output, f"{arguments.output_split_marker}\n".join([text or "" for text in outputs]))
    return 0 if succeeded else 1


def _argument_parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = commandline.ArgumentParser(prog="ods-opt", description=_DESCRIPTION, epilog=_EXAMPLES)
    parser.add_argument("input", nargs="?", default="-", metavar="FILE.mlir", help="default: standard input")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="written only if there is no error")
    parser.add_argument("--version", action="version", version=f"ods-opt {__version__}")
    parser.add_argument(
        "--split-input-file", nargs="?", const="", metavar="MARKER", help=f"treat each part between `{_MARKER}` alone"
    )
    parser.add_argument("--output-split-marker", default=_MARKER, metavar="MARKER", help="put this between the outputs")
    for flag, help in _SWITCHES.items():
        parser.add_argument(flag, action="store_true", help=help)
    add_definition_arguments(parser)
    add_pass_arguments(parser, argv)
    return parser


def _parts(source: Source, marker: str | None) -> Iterator[tuple[int, int]]:
    markers = [] if marker is None else re.finditer(re.escape(marker or _MARKER) + "-*", source.text)
    bounds = iter([0, *itertools.chain.from_iterable(found.span() for found in markers), len(source.text)])
    return zip(bounds, bounds, strict=True)


_Converter = Callable[[Source, int, int], str]


def _converter(arguments: argparse.Namespace) -> _Converter:
    show = functools.partial(
        to_text,
        generic=arguments.mlir_print_op_generic,
        local_scope=arguments.mlir_print_local_scope,
        debuginfo=arguments.mlir_print_debuginfo,
    )
    run_passes = pass_runner(arguments, show)
    is_verified = arguments.verify_each not in ("false", "0")

    def convert(source: Source, start: int, end: int) -> str:
        module, external_resources = parse_file(source, start, end)
        if arguments.verify_roundtrip:
            _check_round_trip(module)
        run_passes(module)
        return show(module, assume_verified=is_verified, external_resources=external_resources) + "\n"

    return convert


def _check_round_trip(module: Operation) -> None:
    try:
        read_back = parse_file(Source("<printed text>", to_text(module, assume_verified=True))).module
    except Diagnostic as problem:
        raise problem.note("--verify-roundtrip could not read what it had printed") from None
    lines, other_lines = (to_text(each, generic=True, local_scope=True).splitlines() for each in (module, read_back))
    for line, other_line in itertools.zip_longest(lines, other_lines, fillvalue=""):
        if line != other_line:
            error = Diagnostic("the printed text reads back as different IR")
            raise error.note(f"before: {line.strip()}").note(f"after: {other_line.strip()}")


def _attempt(convert: _Converter, source: Source, start: int, end: int) -> str | None:
    """The output for one part of the input, or None once its error is reported."""
    try:
        return convert(source, start, end)
    except Diagnostic as problem:
        report(problem)
        return None


def _attempt_expecting(convert: _Converter, source: Source, start: int, end: int) -> str | None:
    """Like `_attempt`, but it fails only if the messages are not those that the input expects."""
    from odsc.tools.expectations import mismatches

    with collect() as diagnostics:
        output = _attempt(convert, source, start, end)
    problems = mismatches(source, start, end, diagnostics)
    for problem in problems:
        report(problem)
    return None if any(problem.severity == "error" for problem in problems) else output or ""


if __name__ == "__main__":
    sys.exit(main())
