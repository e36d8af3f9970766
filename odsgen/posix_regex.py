"""POSIX extended regular expressions, as LLVM's tools take them."""

import re
from functools import cache

_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_ESCAPE_OR_BRACKET = re.compile(r"\\.|\[(\^?+)(\]?+(?>(?:\[:\w*:\]|[^\]])*))\]", re.DOTALL)
_BRACKET_ITEM = re.compile(r"\[:(\w*):\]|[^-]|-(?=-)")


@cache
def compile_posix(pattern: str) -> re.Pattern[str]:
    """Raises ValueError, with the reason, where the pattern is malformed."""
    try:
        return re.compile(_ESCAPE_OR_BRACKET.sub(_translate, pattern), re.DOTALL)
    except re.error as problem:
        raise ValueError(problem.msg) from None
    except (OverflowError, RecursionError):
        raise ValueError("it is too large") from None


def _translate(match: re.Match[str]) -> str:
    negation, items = match.groups()
    if items is None:  # POSIX has no \d or \w: an escaped letter is that letter
        return match[0][1] if match[0][1].isalpha() else match[0]
    return f"[{negation}{_BRACKET_ITEM.sub(_translate_item, items)}]"


def _translate_item(item: re.Match[str]) -> str:
    if item[1] is None:
        return re.escape(item[0])
    if item[1] not in _CLASSES:
        raise ValueError(f"unknown character class '{item[0]}'")
    return _CLASSES[item[1]]
