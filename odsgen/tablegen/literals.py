"""The values that are one token."""

import re
from collections.abc import Callable

from odsgen.tablegen import limits
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.values import ESCAPE, Bits, Code, Literal, Value, wrapped

_ESCAPES = {"\\": "\\", "'": "'", '"': '"', "t": "\t", "n": "\n"}
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_MAX_DIGITS = 20


def integer(position: int, text: str) -> int:
    sign, base = -1 if text[0] == "-" else 1, 16 if text.startswith("0x") else 10
    digits = text.lstrip("+-0x") or "0"
    if len(digits) > _MAX_DIGITS or not -(1 << 63) <= (number := sign * int(digits, base)) < 1 << 64:
        raise Failure("number out of range: an integer has 64 bits", position)
    return wrapped(number)


def binary(position: int, text: str) -> Bits:
    if len(text) - 2 > limits.MAX_BITS:
        raise Failure(f"number out of range: there are at most {limits.MAX_BITS} bits", position)
    return Bits(map(int, reversed(text[2:])))


def quoted(position: int, text: str) -> Literal:
    def unescape(escape: re.Match[str]) -> str:
        if escape[1] not in _ESCAPES:
            raise Failure(f"invalid escape '{escape[0]}' in string literal", position + 1 + escape.start())
        return _ESCAPES[escape[1]]

    content = _valid(text[1:-1])
    return Literal.at(ESCAPE.sub(unescape, content) if "\\" in content else content, position + 1)


def code(position: int, text: str) -> Code:
    return Code.at(_valid(text[2:-2]), position + 2)


def _valid(text: str) -> str:
    """Bytes that are not UTF-8 become U+FFFD, as in llvm-tblgen's JSON."""
    return text if text.isascii() else _NOT_UTF8.sub("\ufffd", text)


LITERALS: dict[str, Callable[[int, str], Value]] = {
    "INTEGER": integer,
    "NEGATIVE": integer,
    "BINARY": binary,
    "CODE_BLOCK": code,
    "TRUE": lambda *_: 1,
    "FALSE": lambda *_: 0,
    "UNSET": lambda *_: None,
}
