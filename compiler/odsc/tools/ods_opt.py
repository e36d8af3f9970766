"""ods-opt: reads MLIR's text, verifies it, runs passes and prints it, as mlir-opt does."""

from __future__ import annotations

import argparse
import functools
import gc
import itertools
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from odsc.tools.definitions import (
    add_definition_arguments,
    available_dialects,
    load_definitions,
    note_hidden_definitions,
)
from odsgen import __version__
from odsgen.cli import commandline
from odsgen.diagnostics import Diagnostic, Source, collect, report
from odsgen.files import write_atomically
from odsgen.ir import Context, Operation, to_bytecode, to_text
from odsgen.ir.syntax.limits import room_for_ir
from odsgen.ir.syntax.reading import parse_file
from odsgen.ir.syntax.strings import to_bytes
from odsgen.progress import activity
from odsgen.split_input import MARKER, parts

_DESCRIPTION = "Reads MLIR's text, verifies it, runs passes and prints it, as mlir-opt does."
_EXAMPLES = """examples:
  ods-opt --canonicalize --cse input.mlir
  ods-opt --defs PolyOps.td --load poly_hooks.py input.mlir -o output.mlir
  ods-opt --pass-pipeline='builtin.module(func.func(cse))' < input.mlir
  ods-opt --split-input-file --verify-diagnostics invalid.mlir
  ods-opt -I include --missing-hooks test -o hooks.py
"""
_SWITCHES = {
    "--allow-unregistered-dialect": "keep the ops, types and attributes of unknown dialects",
    "--no-implicit-module": "take the input's one op as it is, with no module around it",
    "--show-dialects": "list the dialects that can be loaded, and stop",
    "--mlir-print-op-generic": "print every op in generic form",
    "--mlir-print-local-scope": "print no aliases and no resources",
    "--mlir-print-debuginfo": "print locations",
    "--mlir-use-nameloc-as-prefix": "call a value after the name in its location",
    "--keep-value-names": "keep the names that values have in the input, through passes too",
    "--emit-bytecode": "write bytecode in place of text",
    "--verify-roundtrip": "check that the input, once printed, reads back as the same IR",
    "--missing-hooks": "rank the hooks that these files or folders need; -o FILE.py writes stubs for them",
    "--mlir-disable-threading": "accepted for mlir-opt's sake: passes always run on one thread",
}


def main(argv: Sequence[str] | None = None) -> int:
    with room_for_ir():
        status = commandline.run(lambda: _main(sys.argv[1:] if argv is None else argv))
        gc.freeze()  # or Python would spend an eighth as long again taking the IR apart as it exits
    return status


def _main(argv: Sequence[str]) -> int:
    load_definitions(argv)
    parser = _argument_parser(argv)
    arguments = parser.parse_args(argv)
    Context.current().allow_unregistered = arguments.allow_unregistered_dialect
    Context.current().keep_value_names = arguments.keep_value_names
    if arguments.show_dialects:
        print(f"Available Dialects: {','.join(available_dialects())}")
        return 0
    if arguments.missing_hooks:
        from odsc.tools.missing_hooks import list_missing_hooks

        marker = arguments.split_input_file or MARKER
        list_missing_hooks(arguments.inputs, arguments.output, lambda it: parts(it.text, marker))
        return 0
    if len(arguments.inputs) > 1:
        parser.error(f"unrecognized arguments: {' '.join(arguments.inputs[1:])}")
    convert = _converter(arguments)
    source = Source.read(arguments.inputs[0])
    attempt: Callable[[_Converter, Source, int, int], bytes | None] = _attempt
    if arguments.verify_diagnostics not in ("false", "0"):
        attempt = functools.partial(_attempt_expecting, only_expected=arguments.verify_diagnostics == "only-expected")
    marker = arguments.split_input_file
    bounds = [(0, len(source.text))] if marker is None else parts(source.text, marker or MARKER)
    with activity(source.name), _tracing(arguments.trace_patterns):
        outputs = [attempt(convert, source, start, end) for start, end in bounds]
    succeeded = None not in outputs
    if not succeeded:
        note_hidden_definitions()
    if succeeded or arguments.output == "-":
        separator = to_bytes(f"{arguments.output_split_marker}\n")
        write_atomically(arguments.output, separator.join([it or b"" for it in outputs]))
    return 0 if succeeded else 1


def _argument_parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = commandline.ArgumentParser(prog="ods-opt", description=_DESCRIPTION, epilog=_EXAMPLES)
    parser.add_argument("inputs", nargs="*", default=["-"], metavar="FILE.mlir", help="default: standard input")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="written only if there is no error")
    parser.add_argument("--version", action="version", version=f"ods-opt {__version__}")
    parser.add_argument(
        "--split-input-file", nargs="?", const="", metavar="MARKER", help=f"treat each part between `{MARKER}` alone"
    )
    parser.add_argument("--output-split-marker", default=MARKER, metavar="MARKER", help="put this between the outputs")
    parser.add_argument("--emit-bytecode-version", type=int, metavar="N", help="from 0 to 6; default: the latest")
    parser.add_argument(
        "--verify-diagnostics", nargs="?", const="", default="false", metavar="only-expected",
        choices=["", "all", "only-expected", "true", "1", "false", "0"],
        help="check the messages against comments such as `expected-error {{text}}`; `only-expected` allows others",
    )  # fmt: skip
    parser.add_argument(
        "--mlir-elide-elementsattrs-if-larger", type=_count, metavar="N", help="leave out constants of over N elements"
    )
    parser.add_argument(
        "--trace-patterns", nargs="?", const="", metavar="NAME,...",
        help="show each rewrite, and why each other pattern did not match; only for these patterns or ops, if given",
    )  # fmt: skip
    for flag, help in _SWITCHES.items():
        parser.add_argument(flag, action="store_true", help=help)
    add_definition_arguments(parser)
    parser.set_defaults(pass_runner=None, verify_each=None)
    if parser.unknown_flags(argv) or not commandline.HELP_FLAGS.isdisjoint(argv):
        from odsc.passes.flags import add_pass_arguments  # a tenth of a short run

        add_pass_arguments(parser, argv)
    return parser


def _tracing(names: str | None) -> AbstractContextManager[None]:
    if names is None:
        return nullcontext()
    from odsgen.ir.rewrite import trace_patterns

    return trace_patterns(*names.replace(",", " ").split())


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, not '{text}'")
    return int(text)


_Converter = Callable[[Source, int, int], bytes]


def _converter(arguments: argparse.Namespace) -> _Converter:
    show = functools.partial(
        to_text,
        generic=arguments.mlir_print_op_generic,
        local_scope=arguments.mlir_print_local_scope,
        debuginfo=arguments.mlir_print_debuginfo,
        large_elements_limit=arguments.mlir_elide_elementsattrs_if_larger,
        use_name_loc_as_prefix=arguments.mlir_use_nameloc_as_prefix,
    )
    if arguments.emit_bytecode_version is not None and not arguments.emit_bytecode:
        raise Diagnostic("bytecode version while not emitting bytecode")
    run_passes = arguments.pass_runner and arguments.pass_runner(arguments, show)
    is_verified = arguments.verify_each not in ("false", "0")

    def convert(source: Source, start: int, end: int) -> bytes:
        module, external_resources = parse_file(source, start, end, implicit_module=not arguments.no_implicit_module)
        if arguments.verify_roundtrip:
            _check_round_trip(module)
        if run_passes:
            run_passes(module)
        if arguments.emit_bytecode:
            version = arguments.emit_bytecode_version
            return to_bytecode(module, version, assume_verified=is_verified, external_resources=external_resources)
        return to_bytes(show(module, assume_verified=is_verified, external_resources=external_resources) + "\n")

    return convert


def _check_round_trip(module: Operation) -> None:
    try:
        printed = Source("<printed text>", to_text(module, assume_verified=True))
        read_back = parse_file(printed, implicit_module=False).module
    except Diagnostic as problem:
        raise problem.note("--verify-roundtrip could not read what it had printed") from None
    context = Context.current()
    keeps_names, context.keep_value_names = context.keep_value_names, False  # printing names what had no name
    lines, other_lines = (to_text(each, generic=True, local_scope=True).splitlines() for each in (module, read_back))
    context.keep_value_names = keeps_names
    for line, other_line in itertools.zip_longest(lines, other_lines, fillvalue=""):
        if line != other_line:
            error = Diagnostic("the printed text reads back as different IR")
            raise error.note(f"before: {line.strip()}").note(f"after: {other_line.strip()}")


def _attempt(convert: _Converter, source: Source, start: int, end: int) -> bytes | None:
    """The output for one part of the input, or None once its error is reported."""
    try:
        return convert(source, start, end)
    except Diagnostic as problem:
        report(problem)
        return None


def _attempt_expecting(convert: _Converter, source: Source, start: int, end: int, only_expected: bool) -> bytes | None:
    """Like `_attempt`, but it fails only if the messages are not those that the input expects."""
    from odsgen.expectations import mismatches

    with collect() as diagnostics:
        output = _attempt(convert, source, start, end)
    problems = mismatches(source, start, end, diagnostics, only_expected=only_expected)
    for problem in problems:
        report(problem)
    return None if any(problem.severity == "error" for problem in problems) else output or b""


if __name__ == "__main__":
    sys.exit(main())
