"""The only ways in which a user's text reaches Python: as a literal, a docstring or a comment."""

import inspect
import re
import textwrap
from collections.abc import Iterable

LINE_WIDTH = 120
_NOT_PLAIN = re.compile(r"[^ -~]")


def string(text: str) -> str:
    """A string literal, in double quotes unless that takes more escapes."""
    quote = "'" if text.count('"') > text.count("'") else '"'
    return quote + _escape(text).replace(quote, "\\" + quote) + quote


def tuple_of(items: Iterable[str]) -> str:
    parts = list(items)
    return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"


def docstring(*paragraphs: str, depth: int = 1) -> list[str]:
    """The lines of a docstring that fits when indented `depth` levels; none if there is no text."""
    text = "\n\n".join(filter(None, (inspect.cleandoc(paragraph).strip() for paragraph in paragraphs)))
    if not text:
        return []
    width = LINE_WIDTH - 4 * depth
    escaped = [_escape(line.rstrip()).replace('"""', r"\"\"\"") for line in text.split("\n")]
    if len(escaped) == 1 and len(escaped[0]) <= width - 6 and not escaped[0].endswith('"'):
        return [f'"""{escaped[0]}"""']
    first, *rest = [part for line in escaped for part in _fold(line, width - 3)]
    return [f'"""{" " * first.startswith(chr(34))}{first}', *rest, '"""']


def comment(text: str) -> str:
    """A one-line comment. Start it with words of your own: tools read `# type:` and the like."""
    return "# " + _NOT_PLAIN.sub("?", " ".join(text.split())).replace("#", "")


def _escape(text: str) -> str:
    return _NOT_PLAIN.sub(lambda found: ascii(found[0])[1:-1], text.replace("\\", "\\\\"))


def _fold(line: str, width: int) -> list[str]:
    """Breaks an escaped line of a docstring at spaces, or where there are none, between escapes."""
    if len(line) <= width - 1:
        return [line]
    indent = " " * min(len(line) - len(line.lstrip()), width // 2)
    parts = textwrap.wrap(
        line.lstrip(), width - 1, initial_indent=indent, subsequent_indent=indent,
        break_long_words=False, break_on_hyphens=False,
    )  # fmt: skip
    return [piece for part in parts for piece in _cut(part, width - 1)]


def _cut(word: str, width: int) -> list[str]:
    *full, last = split_escaped(word, width)
    return [*(piece + "\\" for piece in full), last]


def split_escaped(text: str, width: int) -> list[str]:
    """Cuts the inside of a string literal into pieces of at most `width`, after spaces where it can."""
    pieces = [""]
    for word in re.findall(r"[^ ]+ *| +", text):
        atoms = [word] if len(word) <= width else re.findall(r"\\x..|\\u.{4}|\\U.{8}|\\.|.", word)
        for atom in atoms:
            if len(pieces[-1]) + len(atom) > width:
                pieces.append("")
            pieces[-1] += atom
    return pieces
