"""The odsgen command."""

import argparse
import os
import re
from collections.abc import Sequence

from odsgen import __version__
from odsgen.backends import ACTIONS, Options
from odsgen.cli import depfile
from odsgen.cli.commandline import ArgumentParser, add_include_arguments, apply_configuration, run
from odsgen.cli.tblgen_flags import add_tblgen_flags
from odsgen.diagnostics import Diagnostic, Source, report, warn
from odsgen.files import defs_dir, write_atomically
from odsgen.ods.references import deprecated_uses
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
  odsgen --gen-package include -I "$(llvm-config --includedir)" -o python
      write a module for each dialect and each file of patterns under include
  odsgen --format -i *.td
      lay out the files in place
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
    "gen-op-interface-docs": "write the reference for a file's op interfaces",
    "gen-type-interface-docs": "write the reference for its type interfaces",
    "gen-attr-interface-docs": "write the reference for its attribute interfaces",
}
_OTHER_ACTIONS = {
    "check-formats": "find the instances that a format cannot carry, or that C++ MLIR would not read back",
    "format": "lay out one or more files in the style of MLIR's own",
    "gen-package": "write a package, into the folder -o, of all the dialects and patterns under a folder",
    "lsp": "run a language server for .td and .mlir files on standard input and output",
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
    parser.add_argument("files", nargs="*", metavar="FILE.td", help="the input (default: standard input)")
    parser.add_argument("--version", action="version", version=f"odsgen {__version__}")
    _add_actions(parser)
    _add_options(parser)
    add_tblgen_flags(parser)
    arguments = parser.parse_args(argv)
    if arguments.action is None and arguments.new is None:
        parser.error("choose an action, such as --gen-op-decls")
    arguments.files = arguments.files or ["-"]
    arguments.file = arguments.files[0]
    _check_format_arguments(parser, arguments)
    if arguments.depfile and arguments.output == "-":
        parser.error("the option -d must be used together with -o")
    if arguments.watch and arguments.file == "-":
        parser.error("--watch needs a file to watch")
    if arguments.action == "gen-package":
        _check_package_arguments(parser, arguments)
    if arguments.action != "lsp":  # which reads that of each file that is opened
        apply_configuration(arguments, arguments.file)
    elif arguments.files != ["-"] or arguments.output != "-":
        parser.error("--lsp takes only -I and -D; the editor names the files")
    return arguments


def _check_format_arguments(parser: ArgumentParser, arguments: argparse.Namespace) -> None:
    has_several = len(arguments.files) > 1
    if arguments.action != "format":
        if arguments.in_place or arguments.check:
            parser.error("-i and --check go with --format")
        if has_several:
            parser.error(f"unrecognized arguments: {' '.join(arguments.files[1:])}; only --format takes several files")
    elif arguments.depfile or arguments.watch:
        parser.error("--format takes neither -d nor --watch")
    elif arguments.in_place and "-" in arguments.files:
        parser.error("-i needs the files to rewrite")
    elif arguments.output != "-" and (has_several or arguments.in_place or arguments.check):
        parser.error("--format takes -o only for one file, and without -i or --check")


def _check_package_arguments(parser: ArgumentParser, arguments: argparse.Namespace) -> None:
    if arguments.output == "-":
        parser.error("--gen-package needs -o, with the folder to write")
    selection = arguments.dialect, arguments.op_include_regex, arguments.op_exclude_regex, arguments.dialect_modules
    if any(selection) or arguments.depfile or arguments.watch:
        parser.error("--gen-package takes only -I, -D and -o")


def _add_actions(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("actions").add_mutually_exclusive_group()
    helps = {name: action.help for name, action in ACTIONS.items()} | _DOC_ACTIONS | _OTHER_ACTIONS
    for name, help_text in helps.items():
        group.add_argument(f"--{name}", dest="action", action="store_const", const=name, help=help_text)
    group.add_argument("--new", metavar="NAME", help="start a dialect package in the folder NAME, or the one -o names")


def _add_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("input")
    add_include_arguments(group, "search here for includes")
    group.add_argument(
        "--on-deprecated",
        choices=("none", "warn", "error"),
        default="warn",
        help="what the use of a deprecated def gets (default: warn)",
    )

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

    add = parser.add_argument_group("with --format").add_mutually_exclusive_group().add_argument
    add("-i", dest="in_place", action="store_true", help="rewrite the files")
    add("--check", action="store_true", help="write nothing, and exit with 1 if a file would change")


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

    if arguments.action == "lsp":
        from odsgen.lsp import serve

        return serve(arguments.include_dirs, arguments.defines)
    if arguments.action == "includedir":
        print(defs_dir())
    elif arguments.new is not None:
        from odsgen.scaffold import create_package

        print(create_package(arguments.new, arguments.new if arguments.output == "-" else arguments.output))
    elif arguments.action == "format":
        from odsgen.cli.formatting import format_files

        return 0 if format_files(arguments.files, arguments.output, arguments.in_place, arguments.check) else 1
    elif arguments.action == "gen-package":
        from odsgen.scaffold.project import write_package

        project = arguments.project if arguments.file == "-" else arguments.file
        with activity(project):
            summary = write_package(project, arguments.include_dirs, arguments.defines, arguments.output)
        print(summary)
    elif arguments.watch:
        from odsgen.cli.watch import watch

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
        if arguments.action not in ("dump-json", "print-records") and arguments.on_deprecated != "none":
            for warning in deprecated_uses(records):
                if arguments.on_deprecated == "error":
                    raise Diagnostic(warning.message, warning.location)
                report(warning)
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

        return write_reference(action.removeprefix("gen-").rpartition("-")[0], records, options), True
    return ACTIONS[action].run(records, options), True


def _refuse_to_overwrite_input(path: str, records: Records) -> None:
    if os.path.isfile(path) and any(os.path.isfile(each) and os.path.samefile(path, each) for each in records.files):
        raise Diagnostic(f"the output '{path}' is one of the input files")
