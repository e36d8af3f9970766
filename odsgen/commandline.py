"""What every command shares: flags in LLVM's style, and how a run ends."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

from odsgen.diagnostics import Diagnostic, report, suggest

_FLAGS_WITH_GLUED_VALUE = ("-I", "-D", "-O")
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


class ArgumentParser(argparse.ArgumentParser):
    """Long flags take one dash or two, and their value after `=` or a space. A mistyped flag gets a suggestion.

    A flag declared with `nargs="?", const=""` takes its value only after `=`, so it never swallows a file name.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        options.setdefault("formatter_class", argparse.RawDescriptionHelpFormatter)
        options.setdefault("allow_abbrev", False)
        super().__init__(*args, **options)

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Any, list[str]]:
        words = iter(sys.argv[1:] if args is None else args)
        return super().parse_known_args(list(self._in_argparse_style(words)), namespace)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message}\nTry '{self.prog} --help'.\n")

    def _in_argparse_style(self, words: Iterator[str]) -> Iterator[str]:
        for word in words:
            is_flag = re.match(r"-[^\d.]", word)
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
