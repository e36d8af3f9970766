"""Follows includes and #ifdef, and drops block comments, leaving the stretches of text that count."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from odsgen.diagnostics import ArgumentError, Diagnostic, Source, suggest
from odsgen.files import StrPath, defs_dir
from odsgen.tablegen import limits
from odsgen.tablegen.sources import Failure, SourceMap

_DIRECTIVE = r"\#(?P<directive>ifdef|ifndef|else|endif|define)(?=\s|/[/*]|\Z)"
_NEXT_IN_LIVE_TEXT = re.compile(
    rf"""(?>(?: [^/"\[\#i]++ | //.*+ | "(?>(?:[^"\\\n]++|\\.)*)" | \[\{{(?s:.*?)(?:\}}\]|\Z) | ["\[] | /(?!\*)
           | (?<=[\w$])i | i(?!nclude\b) | \#(?!(?:ifdef|ifndef|else|endif|define)(?:\s|/[/*]|\Z)) )*)
        (?P<found> (?P<comment>/\*) | (?P<include>include) | {_DIRECTIVE} )""",
    re.VERBOSE,
)
_NEXT_IN_SKIPPED_TEXT = re.compile(rf"\n[ \t]*+(?P<found>(?P<comment>/\*)|{_DIRECTIVE})")
_COMMENT_MARK = re.compile(r"/\*|\*/")
_INCLUDED_NAME = re.compile(r'(?>(?:\s|//.*|/\*(?s:.*?)\*/)*)"([^"\n\0]*)"')
_MACRO_NAME = re.compile(r"[ \t]*([A-Za-z_]\w*)", re.ASCII)
_END_OF_DIRECTIVE = re.compile(r"[ \t]*(?:$|//|/\*)", re.MULTILINE)


class Stretch(NamedTuple):
    """`text[start:end]` of a file whose first character has the position `base`."""

    text: str
    base: int
    start: int
    end: int


class _Conditional(NamedTuple):
    position: int
    is_taken: bool
    has_else: bool = False


def macro_name(name: str) -> str:
    if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
        raise ArgumentError(f"invalid macro name '{name}'; a TableGen macro has no value")
    return name


def end_of_comment(text: str, start: int) -> int | None:
    """For the `/*` at `start`; None if it is never closed. Comments nest."""
    depth = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return None


def _lacks_a_guard(source: Source) -> bool:
    """Whether a second reading would define one of its names again."""
    return "#if" not in source.text and bool(re.search(r"^(def|class) \w+\s*[:<{;]", source.text, re.MULTILINE))


class Preprocessor:
    """Includes are searched in the given folders, then the main file's folder, then among the bundled files."""

    def __init__(self, include_dirs: Iterable[StrPath] = (), defines: Iterable[str] = ()) -> None:
        self.macros = set(map(macro_name, [defines] if isinstance(defines, str) else defines))
        self.sources = SourceMap()
        self.stretches: list[Stretch] = []
        self.files: dict[str, Source] = {}
        """Each file read so far, the main one first."""
        self.sought: list[str] = []
        """Each path at which an include was looked for, found or not."""
        folders = [include_dirs] if isinstance(include_dirs, str | os.PathLike) else include_dirs
        self._folders = [os.fspath(folder) for folder in folders]
        self._found: dict[str, Source] = {}
        self._open: list[Source] = []
        self._from_earlier_runs: set[str] = set()
        self._includes = self._length = 0

    @property
    def main(self) -> Source:
        return next(iter(self.files.values()))

    def run(self, main: Source) -> None:
        """Several main files may be run, one after another."""
        self._from_earlier_runs = set(self.files)
        self.files[main.name] = main
        self._folders += [os.path.dirname(main.name), os.fspath(defs_dir())]
        try:
            self._scan(main, None)
        except Failure as failure:
            raise self.sources.explain(failure) from None

    def keep(self, stretch: Stretch) -> None:
        self.stretches.append(stretch)
        self._length += stretch.end - stretch.start
        if self._length > limits.MAX_SOURCE_LENGTH:
            message = f"the input is longer than {limits.MAX_SOURCE_LENGTH} characters"
            raise Failure(message, stretch.base + stretch.start)

    def include(self, name: str, position: int) -> None:
        source = self._found.get(name) or self._found.setdefault(name, self._find(name, position))
        if source.name in self._from_earlier_runs and _lacks_a_guard(source):
            return
        self._includes += 1
        if len(self._open) > limits.MAX_INCLUDE_DEPTH and source in self._open:
            raise Failure(f"'{name}' includes itself without end; guard it with #ifndef", position)
        if len(self._open) > limits.MAX_INCLUDE_DEPTH:
            raise Failure(f"includes are nested more than {limits.MAX_INCLUDE_DEPTH} deep", position)
        if self._includes > limits.MAX_INCLUDES:
            raise Failure(f"there are more than {limits.MAX_INCLUDES} includes", position)
        self._scan(source, position)

    def _scan(self, source: Source, included_at: int | None) -> None:
        self._open.append(source)
        _FileScanner(self, source.text, self.sources.add(source, included_at)).scan()
        self._open.pop()

    def _find(self, name: str, position: int) -> Source:
        # As with LLVM's tools, a name may also be relative to the working folder; here that comes last.
        paths = [os.path.join(folder, name) for folder in (*self._folders, "")]
        self.sought += paths
        path = next(filter(os.path.isfile, paths), None)
        if path is None:
            raise Failure(f"could not find include file '{name}'{self._advice(name)}", position)
        try:
            return self.files.get(path) or self.files.setdefault(path, Source.read(path))
        except Diagnostic as problem:
            raise Failure(problem.message, position) from None

    def _advice(self, name: str) -> str:
        nearest = suggest(name, self._neighbours(name))
        given = (Path(root) for root in self._folders if Path(root) != defs_dir())
        if name.startswith("mlir/") and not any((root / "mlir/Dialect").is_dir() for root in given):
            return f"; it is not bundled, so it needs an MLIR install, and -I with its include folder{nearest}"
        return nearest

    def _neighbours(self, name: str) -> Iterable[str]:
        """The files that could be meant: of a like name in the same folder, or a bundled one in another."""
        folder, file = os.path.split(name)
        for root in self._folders:
            with_like_name = (path.name for path in Path(root, folder).glob("*.td"))
            yield from (os.path.join(folder, each) for each in with_like_name if suggest(file[:-3], [each[:-3]]))
        bundled = (path for path in defs_dir().rglob("*.td") if path.name == file)
        if not name.startswith("mlir/Dialect/"):
            yield from (path.relative_to(defs_dir()).as_posix() for path in bundled)


class _FileScanner:
    def __init__(self, preprocessor: Preprocessor, text: str, base: int) -> None:
        self.preprocessor = preprocessor
        self.text = text
        self.base = base
        self.conditionals: list[_Conditional] = []
        self.comment_end = -1

    def scan(self) -> None:
        start = offset = 0
        while match := self._next(offset):
            found, offset = match.span("found")
            if match["directive"] and not self._begins_line(found):
                continue  # a paste, as in `name#else`
            if self._is_live():
                self.preprocessor.keep(Stretch(self.text, self.base, start, found))
            if match["comment"]:
                offset = self._comment(found)
            elif match["directive"]:
                offset = self._directive(match["directive"], found, offset)
            else:
                offset = self._include(offset)
            start = offset
        if self.conditionals:
            raise Failure("reached the end of the file without a matching #endif", self.conditionals[-1].position)
        self.preprocessor.keep(Stretch(self.text, self.base, start, len(self.text)))

    def _next(self, offset: int) -> re.Match[str] | None:
        if self._is_live():
            return _NEXT_IN_LIVE_TEXT.match(self.text, offset)
        return _NEXT_IN_SKIPPED_TEXT.search(self.text, offset)

    def _is_live(self) -> bool:
        return all(conditional.is_taken for conditional in self.conditionals)

    def _begins_line(self, offset: int) -> bool:
        line_start = max(self.text.rfind("\n", 0, offset) + 1, self.comment_end)
        return not self.text[line_start:offset].strip()

    def _comment(self, start: int) -> int:
        if (end := end_of_comment(self.text, start)) is None:
            raise Failure("unterminated comment", self.base + start)
        self.comment_end = end
        return end

    def _include(self, offset: int) -> int:
        name = _INCLUDED_NAME.match(self.text, offset)
        if name is None:
            raise Failure("expected a file name in straight double quotes after 'include'", self.base + offset)
        # The name's bytes are the file's, whatever the locale.
        path = os.fsdecode(name[1].encode("utf-8", "surrogateescape"))
        self.preprocessor.include(path, self.base + name.start(1) - 1)
        return name.end()

    def _directive(self, directive: str, start: int, offset: int) -> int:
        position = self.base + start
        if directive in ("else", "endif"):
            self._close(directive, position)
        elif name := _MACRO_NAME.match(self.text, offset):
            offset = name.end()
            if directive != "define":
                is_defined = name[1] in self.preprocessor.macros
                self.conditionals.append(_Conditional(position, is_defined == (directive == "ifdef")))
            elif self._is_live():
                self.preprocessor.macros.add(name[1])
        else:
            raise Failure(f"expected a macro name after #{directive}", position)
        if not _END_OF_DIRECTIVE.match(self.text, offset):
            raise Failure(f"only a comment may follow #{directive} on its line", self.base + offset)
        return offset

    def _close(self, directive: str, position: int) -> None:
        if not self.conditionals:
            raise Failure(f"#{directive} without #ifdef or #ifndef", position)
        closed = self.conditionals.pop()
        if directive == "else":
            if closed.has_else:
                raise Failure("double #else", position).note("the previous #else is here", closed.position)
            self.conditionals.append(_Conditional(position, not closed.is_taken, has_else=True))
