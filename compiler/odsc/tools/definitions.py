"""The flags with which every command takes a user's own dialects and hooks."""

from __future__ import annotations

import argparse
import sys
import types
from collections.abc import Sequence
from pathlib import Path

from odsgen.commandline import LenientArgumentParser
from odsgen.diagnostics import Diagnostic, Place, Source
from odsgen.installation import install_module
from odsgen.ir import Context, Dialect


def add_definition_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("your own dialects")
    group.add_argument("--defs", action="append", default=[], metavar="FILE.td", help="generate and use these ops")
    group.add_argument(
        "-I", dest="include_dirs", action="append", default=[], metavar="DIR", help="search here for a .td's includes"
    )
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
    arguments, _ = parser.parse_known_args(argv)
    context = Context.current()
    context.strict, context.bundled = arguments.strict, not arguments.no_bundled_dialects
    if arguments.defs:
        from odsgen import loader

        loader.install(arguments.defs, arguments.include_dirs)
    for path in arguments.load:
        _load(Path(path))


def _load(path: Path) -> None:
    name = f"ods_loaded.{path.stem}"
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    source = Source.read(path)
    sys.path.append(str(path.resolve().parent))  # so that it can import its neighbours
    try:
        exec(compile(source.text.encode(errors="replace"), path, "exec", dont_inherit=True), vars(module))
    except Diagnostic as problem:
        problem.place = problem.place or _place_of(problem, source)
        raise
    except Exception as problem:
        message = problem.msg if isinstance(problem, SyntaxError) else problem
        raise Diagnostic(f"{type(problem).__name__}: {message}", _place_of(problem, source)) from None
    if isinstance(vars(module).get("DIALECT"), Dialect):
        install_module(module)


def _place_of(problem: Exception, source: Source) -> Place | str:
    """The last line of the user's file that was running."""
    import traceback

    spots = [(it.lineno, it.colno) for it in traceback.extract_tb(problem.__traceback__) if it.filename == source.name]
    if isinstance(problem, SyntaxError) and problem.filename == source.name:
        spots.append((problem.lineno, (problem.offset or 1) - 1))
    line, column = spots[-1] if spots else (None, None)
    offset = source.offset(line, (column or 0) + 1) if line else None
    return source.name if offset is None else Place(source, offset)
