"""The command-line flags that choose and watch passes."""

from __future__ import annotations

import argparse
import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from odsc.passes.instruments import Instrument, Timing, print_ir
from odsc.passes.manager import PassManager
from odsc.passes.options import configure, option_fields
from odsc.passes.pipelines import ANY_OP, Pipeline, parse_pipeline
from odsc.passes.registry import find_pass, pass_names
from odsgen.cli.commandline import HELP_FLAGS, ArgumentParser
from odsgen.diagnostics import Diagnostic, Source, suggest
from odsgen.ir import Operation, traits
from odsgen.ir.passes import Pass
from odsgen.progress import print_message


class _Chosen(NamedTuple):
    name: str
    options: str


def add_pass_arguments(parser: ArgumentParser, argv: Sequence[str]) -> None:
    """Adds the pass manager's flags, and those of the passes that `argv` names. Call it last, after `--load`."""
    group = parser.add_argument_group("pass manager")
    group.add_argument("--pass-pipeline", "-p", metavar="TEXT", help="such as 'builtin.module(func.func(cse))'")
    group.add_argument("--mlir-print-ir-before-all", action="store_true", help="dump the IR before each pass")
    group.add_argument("--mlir-print-ir-after-all", action="store_true", help="dump the IR after each pass")
    for when in ("before", "after"):
        group.add_argument(f"--mlir-print-ir-{when}", action="extend", default=[], type=_pass_list, metavar="PASS,...",
                           help=f"dump the IR {when} these passes")  # fmt: skip
    group.add_argument(
        "--mlir-print-ir-after-change", action="store_true", help="skip the dump after a pass that changed nothing"
    )
    group.add_argument("--mlir-timing", action="store_true", help="report the time that each pass takes")
    group.add_argument("--verify-each", nargs="?", const="", choices=["", "true", "1", "false", "0"], metavar="BOOL",
                       help="verify the IR after each pass (default: true)")  # fmt: skip
    parser.set_defaults(passes=[], pass_runner=pass_runner)
    group = parser.add_argument_group("passes, which run in the order given")
    wants_help = not HELP_FLAGS.isdisjoint(argv)
    for name in pass_names() if wants_help else _passes_named_in(argv, parser):
        group.add_argument(
            f"--{name}", dest="passes", action="append", nargs="?", const="", metavar="OPTIONS",
            type=functools.partial(_Chosen, name), help=_summary(name) if wants_help else None,
        )  # fmt: skip


def pass_runner(arguments: argparse.Namespace, show: Callable[[Operation], str] = str) -> Callable[[Operation], None]:
    """A function that runs the chosen passes on a module. `show` prints the IR dumps."""
    anchor, steps = _chosen_pipeline(arguments)
    before = arguments.mlir_print_ir_before_all or arguments.mlir_print_ir_before
    after = arguments.mlir_print_ir_after_all or arguments.mlir_print_ir_after
    dumps = print_ir(before=before, after=after, only_changed=arguments.mlir_print_ir_after_change, show=show)
    verify_each = arguments.verify_each not in ("false", "0")

    def run(module: Operation) -> None:
        if steps and not module.has_trait(traits.IsolatedFromAbove):
            raise module.op_error("trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'")
        timing = Timing()
        instruments: list[Instrument] = [dumps] if before or after else []
        instruments += [timing] if arguments.mlir_timing else []
        PassManager(steps, anchor=anchor, verify_each=verify_each, instruments=instruments).run(module)
        if arguments.mlir_timing:
            print_message(timing.report())

    return run


def _pass_list(text: str) -> list[str]:
    names = text.split(",")
    if (unknown := next((name for name in names if not find_pass(name)), None)) is not None:
        raise argparse.ArgumentTypeError(f"there is no pass '{unknown}'{suggest(unknown, pass_names())}")
    return names


def _passes_named_in(argv: Sequence[str], parser: ArgumentParser) -> list[str]:
    """Importing every pass is slow, so only a mistyped flag, which needs a suggestion, gets them all."""
    named = parser.unknown_flags(argv)
    return named if all(map(find_pass, named)) else parser.unknown_flags([f"--{name}" for name in pass_names()])


def _summary(name: str) -> str:
    pass_class = find_pass(name)
    assert pass_class is not None
    options = [
        f"{flag}: {field.metadata.get('help') or field.type}" for flag, field in option_fields(pass_class).items()
    ]
    summary = (pass_class.__doc__ or "").strip().partition("\n")[0]
    return (f"{summary} ({'; '.join(options)})" if options else summary).replace("%", "%%")


def _chosen_pipeline(arguments: argparse.Namespace) -> Pipeline:
    if arguments.pass_pipeline is not None:
        if arguments.passes:
            raise Diagnostic("'--pass-pipeline' option can't be used with individual pass options")
        return parse_pipeline(arguments.pass_pipeline)
    steps: list[Pass] = []
    for name, options in arguments.passes:
        pass_class = find_pass(name)
        assert pass_class is not None
        steps.append(configure(pass_class, Source(f"--{name}", options), 0, len(options)))
    return Pipeline(ANY_OP, steps)
