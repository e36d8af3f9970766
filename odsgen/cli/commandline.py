"""What every command shares: flags in LLVM's style, and how a run ends."""

import argparse
import functools
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

from odsgen.configuration import configuration_for
from odsgen.diagnostics import Diagnostic, report, suggest

_FLAGS_WITH_GLUED_VALUE = ("-I", "-D", "-O")
HELP_FLAGS = frozenset({"-h", "-help", "--help"})
_NEGATIVE_NUMBER = re.compile(r"-([\d.]|(inf|infinity|nan)$)", re.IGNORECASE)
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


class ArgumentParser(argparse.ArgumentParser):
    """Long flags take one dash or two, and their value after `=` or a space. A mistyped flag gets a suggestion.

    A flag declared with `nargs="?", const=""` takes its value only after `=`, so it never swallows a file name.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        # Each `add_argument` makes a formatter, and one with no width imports shutil to ask the terminal.
        options["formatter_class"] = functools.partial(argparse.RawDescriptionHelpFormatter, width=80)
        options.setdefault("allow_abbrev", False)
        super().__init__(*args, **options)
        self._negative_number_matcher = _NEGATIVE_NUMBER  # argparse's own takes -1e5 for a flag

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Any, list[str]]:
        words = iter(sys.argv[1:] if args is None else args)
        return super().parse_known_args(list(self._in_argparse_style(words)), namespace)

    def unknown_flags(self, argv: Sequence[str]) -> list[str]:
        """The names of the flags in `argv` that this parser does not have yet."""
        flags = (word for word in argv if word.startswith("-") and word[:2] not in ("-I", "-D"))
        known = {flag.lstrip("-") for flag in self._option_string_actions}
        return sorted({flag.lstrip("-").partition("=")[0] for flag in flags} - known - {""})

    def format_help(self) -> str:
        self.formatter_class = argparse.RawDescriptionHelpFormatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message}\nTry '{self.prog} --help'.\n")

    def _in_argparse_style(self, words: Iterator[str]) -> Iterator[str]:
        for word in words:
            is_flag = word.startswith("-") and word != "-" and not _NEGATIVE_NUMBER.match(word)
            if word == "--" or (self._subparsers and not is_flag):
                yield from (word, *words)
            elif is_flag:
                yield from self._respell(word, words)
            else:
                yield word

    def _respell(self, word: str, following: Iterator[str]) -> list[str]:
        name, has_value, value = word.lstrip("-").partition("=")
        actions = self._option_string_actions
        flag = next((flag for flag in (f"--{name}", f"-{name}") if flag in actions), None)
        if flag is None:
            return self._unknown_flag(word)
        action = actions[flag]
        if action.nargs == 0 and value in _TRUTH:
            return [flag] if _TRUTH[value] else []
        if has_value or (action.nargs == "?" and action.const == ""):
            return [f"{flag}={value}"] if value else [flag, ""]
        if action.nargs is None and (spaced := next(following, None)) is not None:
            return [f"{flag}={spaced}"] if spaced.startswith("-") else [flag, spaced]
        return [flag]

    def _unknown_flag(self, word: str) -> list[str]:
        if word[:2] in _FLAGS_WITH_GLUED_VALUE and word[:2] in self._option_string_actions:
            return [word]
        flag = word.partition("=")[0]
        return self.error(f"unknown option '{flag}'{suggest(flag, self._option_string_actions)}")


class LenientArgumentParser(ArgumentParser):
    """For a first look, with `parse_known_args`, at flags such as `--load` that decide which others exist."""

    def _unknown_flag(self, word: str) -> list[str]:
        return [word] if word[:2] in _FLAGS_WITH_GLUED_VALUE else []


def add_include_arguments(group: argparse._ArgumentGroup, help: str) -> None:
    group.add_argument("-I", dest="include_dirs", action="append", default=[], metavar="DIR", help=help)
    group.add_argument(
        "-D", dest="defines", action="append", default=[], metavar="NAME", type=_macro, help="define a TableGen macro"
    )


def _macro(name: str) -> str:
    from odsgen.tablegen.preprocessor import macro_name  # the compiler's commands seldom need the generator

    try:
        return macro_name(name)
    except Diagnostic as problem:
        raise argparse.ArgumentTypeError(problem.message) from None


def apply_configuration(arguments: argparse.Namespace, input_path: str) -> None:
    """Adds to `-I` and `-D` what the input's odsgen.toml says. The flags' folders come first.

    `project` becomes the folder of that file, or else the working one.
    """
    configuration = configuration_for(input_path)
    arguments.include_dirs = [*arguments.include_dirs, *configuration.include_dirs]
    arguments.defines = [*arguments.defines, *configuration.defines]
    arguments.project = os.path.dirname(configuration.file) if configuration.file else os.curdir


def run(main: Callable[[], int | None]) -> int:
    """Runs a command and gives its exit status. Bad input is reported; a closed pipe or Ctrl-C ends it quietly."""
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)
    try:
        return _run_and_flush(main)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _abandon_standard_output()
        return 141
    except OSError as problem:
        report(Diagnostic(": ".join(str(part) for part in (problem.filename, problem.strerror or problem) if part)))
        _abandon_standard_output()
        return 1


def _run_and_flush(main: Callable[[], int | None]) -> int:
    try:
        return main() or 0
    except Diagnostic as diagnostic:
        report(diagnostic)
    except MemoryError:
        report(Diagnostic("out of memory"))
    finally:
        sys.stdout.flush()
    return 1


def _abandon_standard_output() -> None:
    """Python flushes once more as it exits, and would print that failure too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
