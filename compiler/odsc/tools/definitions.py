"""The flags with which every command takes a user's own dialects and hooks."""

from __future__ import annotations

import argparse
import os
import sys
import types
from collections.abc import Sequence

from odsgen.cli.commandline import LenientArgumentParser, add_include_arguments, apply_configuration
from odsgen.diagnostics import Diagnostic, Source, SourceLocation, report
from odsgen.ir import Context, Dialect


def add_definition_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("your own dialects")
    group.add_argument("--defs", action="append", default=[], metavar="FILE.td", help="generate and use these ops")
    add_include_arguments(group, "find unknown dialects, and a .td's includes, under this folder")
    group.add_argument(
        "--load", action="append", default=[], metavar="FILE.py", help="run a generated module, or a file of hooks"
    )
    group.add_argument(
        "--no-bundled-dialects", action="store_true", help="know only builtin, and what --defs and --load bring"
    )
    group.add_argument("--strict", action="store_true", help="make it an error to meet a missing hook")


def load_definitions(argv: Sequence[str]) -> None:
    """Acts on these flags in `argv`. Call it before importing any dialect, and before parsing the other flags."""
    parser = LenientArgumentParser(add_help=False)
    add_definition_arguments(parser)
    parser.add_argument("-o")
    arguments, others = parser.parse_known_args(argv)
    # The other flags are not known yet, so the input is the first word left that names a file.
    apply_configuration(arguments, next(filter(os.path.isfile, others), "-"))
    context = Context.current()
    context.strict, context.bundled = arguments.strict, not arguments.no_bundled_dialects
    context.search_in(arguments.include_dirs, arguments.defines)
    if arguments.defs:
        from odsgen import loader

        loader.install(arguments.defs, arguments.include_dirs, arguments.defines)
    for path in arguments.load:
        _load(path)


def available_dialects() -> list[str]:
    """Those that are installed, that the flags bring, and that the include folders hold."""
    import importlib
    import pkgutil

    import ods_dialects

    context = Context.current()
    names = {"builtin", *context.dialects_not_installed()}
    for found in pkgutil.iter_modules(ods_dialects.__path__) if context.bundled else ():
        dialect = vars(importlib.import_module(f"ods_dialects.{found.name}")).get("DIALECT")
        if dialect and dialect.name == found.name:  # the others hold patterns, interfaces or encodings
            names.add(found.name)
    return sorted(names)


def note_hidden_definitions() -> None:
    """Says where a project has its own version of an installed dialect, as the input may be written for that one."""
    for name, file in Context.current().hidden_files().items():
        if "/mlir/Dialect/" not in file:  # what we bundle of MLIR's is meant to agree with it
            message = f"the installed dialect '{name}' was used; --defs {file} puts the project's own in its place"
            report(Diagnostic(message, severity="note"))


def _load(path: str) -> None:
    name = f"ods_loaded.{os.path.splitext(os.path.basename(path))[0]}"
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    source = Source.read(path)
    sys.path.append(os.path.dirname(os.path.realpath(path)))  # so that it can import its neighbours
    try:
        exec(compile(source.text.encode(errors="replace"), path, "exec", dont_inherit=True), vars(module))
    except Diagnostic as problem:
        problem.location = problem.location or _source_location_of(problem, source)
        raise
    except Exception as problem:
        message = problem.msg if isinstance(problem, SyntaxError) else problem
        raise Diagnostic(f"{type(problem).__name__}: {message}", _source_location_of(problem, source)) from None
    if isinstance(vars(module).get("DIALECT"), Dialect):
        from odsgen.installation import install_module  # only --load pays for it

        install_module(module, path)


def _source_location_of(problem: Exception, source: Source) -> SourceLocation | str:
    """The last line of the user's file that was running."""
    import traceback

    spots = [(it.lineno, it.colno) for it in traceback.extract_tb(problem.__traceback__) if it.filename == source.name]
    if isinstance(problem, SyntaxError) and problem.filename == source.name:
        spots.append((problem.lineno, (problem.offset or 1) - 1))
    line, column = spots[-1] if spots else (None, None)
    offset = source.offset(line, (column or 0) + 1) if line else None
    return source.name if offset is None else SourceLocation(source, offset)
