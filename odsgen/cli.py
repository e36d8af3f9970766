"""The odsgen command."""

import argparse
import os
import re
from collections.abc import Sequence

from odsgen import __version__, depfile
from odsgen.backends import ACTIONS, Options
from odsgen.commandline import ArgumentParser, run
from odsgen.diagnostics import Diagnostic, Source, warn
from odsgen.files import defs_dir, write_atomically
from odsgen.posix_regex import compile_posix
from odsgen.progress import activity, step
from odsgen.tablegen import Preprocessor, Records, evaluate_preprocessed

_EXAMPLES = r"""examples:
  odsgen --gen-op-decls PolyOps.td -o poly.py
      write the dialect as one Python module
  odsgen --gen-op-decls PolyOps.td -o poly.py --watch
      and write it again whenever the file or an include changes
  odsgen --gen-op-defs --op-include-regex='^poly\.add$' PolyOps.td
      print one op's parser and printer, ready to change
  odsgen --report -I "$(llvm-config --includedir)" PolyOps.td
      list the hooks that a dialect asks for, on an MLIR install's base files
  odsgen --check-formats PolyOps.td
      find the ops, types and attributes whose text would not read back
  odsgen --gen-dialect-doc PolyOps.td -o poly.md
      write the dialect's reference, with an example of each op
  odsgen --new poly
      start an installable dialect package in the folder poly
"""
_DOC_ACTIONS = {
    "gen-dialect-doc": "write a dialect's whole reference in Markdown",
    "gen-op-doc": "write the reference for its ops",
    "gen-typedef-doc": "write the reference for its types",
    "gen-attrdef-doc": "write the reference for its attributes",
    "gen-enum-doc": "write the reference for its enums",
    "gen-pass-doc": "write the reference for a file's passes",
}
_OTHER_ACTIONS = {
    "check-formats": "find the instances that a format cannot carry, or that C++ MLIR would not read back",
    "includedir": "print the folder of the bundled .td files",
}


def main(argv: Sequence[str] | None = None) -> int:
    return run(lambda: _dispatch(_parse_arguments(argv)))


def _parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = ArgumentParser(
        prog="odsgen",
        usage="odsgen ACTION [options] [FILE.td]",
        description="Writes Python classes for the ops, types and attributes that an MLIR .td file defines.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("file", nargs="?", default="-", metavar="FILE.td", help="the input (default: standard input)")
    parser.add_argument("--version", action="version", version=f"odsgen {__version__}")
    _add_actions(parser)
    _add_options(parser)
    arguments = parser.parse_args(argv)
    if arguments.action is None and arguments.new is None:
        parser.error("choose an action, such as --gen-op-decls")
    if arguments.depfile and arguments.output == "-":
        parser.error("the option -d must be used together with -o")
    if arguments.watch and arguments.file == "-":
        parser.error("--watch needs a file to watch")
    return arguments


def _add_actions(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("actions").add_mutually_exclusive_group()
    helps = {name: action.help for name, action in ACTIONS.items()} | _DOC_ACTIONS | _OTHER_ACTIONS
    for name, help_text in helps.items():
        group.add_argument(f"--{name}", dest="action", action="store_const", const=name, help=help_text)
    group.add_argument("--new", metavar="NAME", help="start a dialect package in the folder NAME, or the one -o names")


def _add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("-I", dest="include_dirs", action="append", default=[], metavar="DIR", help="search here for includes")
    add("-D", dest="defines", action="append", default=[], metavar="NAME", type=_macro, help="define a macro")

    add = parser.add_argument_group("selection").add_argument
    add("--dialect", metavar="NAME", help="the dialect to generate (default: the file's own)")
    add("--op-include-regex", metavar="REGEX", type=_regex, help="keep only the ops whose full name holds a match")
    add("--op-exclude-regex", metavar="REGEX", type=_regex, help="leave out the ops whose full name holds a match")
    add(
        "--dialect-module",
        dest="dialect_modules",
        action="append",
        default=[],
        metavar="NAME=MODULE",
        type=_dialect_module,
        help="where a dialect's module is, if not ods_dialects.NAME",
    )

    add = parser.add_argument_group("output").add_argument
    add("-o", dest="output", default="-", metavar="FILE", help="write here (default: standard output)")
    add("-d", dest="depfile", metavar="FILE", help="write a depfile for Make or Ninja")
    add("--write-if-changed", action="store_true", help="leave an output that is already right untouched")
    add("--watch", action="store_true", help="generate again whenever the file or an include changes")


def _macro(name: str) -> str:
    if not (name.isascii() and name.isidentifier()):
        raise argparse.ArgumentTypeError(f"invalid macro name '{name}'; a TableGen macro has no value")
    return name


def _regex(pattern: str) -> re.Pattern[str] | None:
    try:
        return compile_posix(pattern) if pattern else None
    except ValueError as problem:
        raise argparse.ArgumentTypeError(f"invalid regex '{pattern}': {problem}") from None


def _dialect_module(text: str) -> tuple[str, str]:
    name, _, module = text.partition("=")
    if not name or not all(part.isidentifier() for part in module.split(".")):
        raise argparse.ArgumentTypeError(f"expected NAME=MODULE, such as poly=my_package.poly, but got '{text}'")
    return name, module


def _dispatch(arguments: argparse.Namespace) -> int:
    def new_preprocessor() -> Preprocessor:
        return Preprocessor(arguments.include_dirs, arguments.defines)

    if arguments.action == "includedir":
        print(defs_dir())
    elif arguments.new is not None:
        from odsgen.scaffold import create_package

        print(create_package(arguments.new, arguments.new if arguments.output == "-" else arguments.output))
    elif arguments.watch:
        from odsgen.watch import watch

        watch(arguments.file, new_preprocessor, lambda preprocessor: _generate(arguments, preprocessor))
    else:
        preprocessor = new_preprocessor()
        preprocessor.run(Source.read(arguments.file))
        return 0 if _generate(arguments, preprocessor) else 1
    return 0


class _OpFilter:
    """Selects ops by the regex flags, and remembers its answers."""

    def __init__(self, include: re.Pattern[str] | None, exclude: re.Pattern[str] | None) -> None:
        self.include = include
        self.exclude = exclude
        self.verdicts: dict[str, bool] = {}

    def __call__(self, op_name: str) -> bool:
        is_included = self.include is None or self.include.search(op_name)
        self.verdicts[op_name] = bool(is_included) and not (self.exclude and self.exclude.search(op_name))
        return self.verdicts[op_name]

    def warn_if_none_selected(self) -> None:
        if self.verdicts and not any(self.verdicts.values()):
            warn(f"the regex selects no op; it is searched for in these names: {', '.join(sorted(self.verdicts))}")


def _generate(arguments: argparse.Namespace, preprocessor: Preprocessor) -> bool:
    """Says whether the action found all well."""
    selects = _OpFilter(arguments.op_include_regex, arguments.op_exclude_regex)
    options = Options(dialect=arguments.dialect, selects=selects, dialect_modules=dict(arguments.dialect_modules))
    with activity(preprocessor.main.name):
        with step("evaluating"):
            records = evaluate_preprocessed(preprocessor)
        output, is_well = _run_action(arguments.action, records, options)
    outputs = {arguments.output: output}
    selects.warn_if_none_selected()
    if arguments.depfile:
        inputs = records.files[1:] if arguments.file == "-" else records.files
        outputs[arguments.depfile] = depfile.rule(arguments.output, inputs)
    for path in outputs:
        _refuse_to_overwrite_input(path, records)
    for path, content in outputs.items():
        write_atomically(path, content, only_if_changed=arguments.write_if_changed)
    return is_well


def _run_action(action: str, records: Records, options: Options) -> tuple[str, bool]:
    if action == "check-formats":
        from odsgen.format_check.command import check_formats

        return check_formats(records, options)
    if action in _DOC_ACTIONS:
        from odsgen.reference import write_reference

        return write_reference(action.split("-")[1], records, options), True
    return ACTIONS[action].run(records, options), True


def _refuse_to_overwrite_input(path: str, records: Records) -> None:
    if os.path.isfile(path) and any(os.path.isfile(each) and os.path.samefile(path, each) for each in records.files):
        raise Diagnostic(f"the output '{path}' is one of the input files")
