"""The only ways in which a user's text reaches Python: as a literal, a docstring or a comment."""

import inspect
import re
import textwrap
from collections.abc import Iterable

LINE_WIDTH = 120
_NOT_PLAIN = re.compile(r"[^ -~]")
_NOT_PROSE = re.compile(r"[^ -~\w\u3001-\u303f\uff01-\uff5e]")  # letters and East Asian punctuation stay readable


def string(text: str) -> str:
    """A string literal, in double quotes unless that takes more escapes."""
    quote = "'" if text.count('"') > text.count("'") else '"'
    return quote + _escape(text).replace(quote, "\\" + quote) + quote


def tuple_of(items: Iterable[str]) -> str:
    parts = list(items)
    return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"


def frozenset_of(items: Iterable[str]) -> str:
    return f"frozenset({{{', '.join(items)}}})"


def docstring(*paragraphs: str, depth: int = 1) -> list[str]:
    """The lines of a docstring that fits when indented `depth` levels; none if there is no text."""
    text = "\n\n".join(filter(None, (inspect.cleandoc(paragraph).strip() for paragraph in paragraphs)))
    if not text:
        return []
    width = LINE_WIDTH - 4 * depth
    escaped = [_escape(line.rstrip(), _NOT_PROSE).replace('"""', r"\"\"\"") for line in text.split("\n")]
    if len(escaped) == 1 and len(escaped[0]) <= width - 6 and not escaped[0].endswith('"'):
        return [f'"""{escaped[0]}"""']
    first, *rest = [part for line in escaped for part in _fold(line, width - 4)]
    opening = '""" ' if first.startswith('"') else '"""'
    return [opening + first, *rest, '"""']


def comment(text: str) -> str:
    """A one-line comment. Start it with words of your own: tools read `# type:` and the like."""
    return "# " + _NOT_PLAIN.sub("?", " ".join(text.split())).replace("#", "")


def _escape(text: str, special: re.Pattern[str] = _NOT_PLAIN) -> str:
    return special.sub(lambda found: ascii(found[0])[1:-1], text.replace("\\", "\\\\"))


def _fold(line: str, width: int) -> list[str]:
    """Breaks a line of a docstring at spaces. A word that is too long gets a line of its own."""
    if len(line) <= width:
        return [line]
    indent = " " * min(len(line) - len(line.lstrip()), width // 2)
    wrapper = textwrap.TextWrapper(width, indent, indent, break_long_words=False, break_on_hyphens=False)
    return wrapper.wrap(line.lstrip())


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


def nested(value: object) -> str:
    """Tuples and dictionaries of strings, numbers and None."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{string(name)}: {nested(kind)}' for name, kind in value.items())}}}"
    if isinstance(value, tuple):
        return tuple_of(map(nested, value))
    return string(value) if isinstance(value, str) else repr(value)
