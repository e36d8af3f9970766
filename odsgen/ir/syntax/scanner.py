"""The tokens of MLIR's text, matched in place: nothing is split up ahead of time."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, unexpected_character
from odsgen.ir.builtin.attributes import DYNAMIC
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.syntax.limits import MAX_DECIMAL_DIGITS, MAX_NESTING, MAX_REREAD
from odsgen.ir.syntax.strings import BARE_NAME, unescape

_Item = TypeVar("_Item")

END = "\0\0"  # follows the text, so that looking ahead needs no bounds check
# No group is repeated possessively in these patterns, because Python before 3.11.5 matches that wrongly.
BLANK = r"[ \t\n\r]*+(?://[^\n]*+[ \t\n\r]*+)*"
SUFFIX_NAME = r"(?:[0-9]++|[A-Za-z_$.-][A-Za-z0-9_$.-]*+)"
STRING_BODY = r'(?:[^"\\\n\v\f]++|\\["\\nt]|\\[0-9A-Fa-f]{2})*'
NUMBER = r"(?:0x[0-9A-Fa-f]++|[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?)"


def token(pattern: str) -> Callable[[str, int], re.Match[str] | None]:
    """A matcher for `pattern` and the blanks after it."""
    return re.compile(pattern + BLANK).match


_blank: Callable[[str, int], Any] = token("")
_keyword = token(f"({BARE_NAME})")
_number = token(f"(-?)[ \t]*+({NUMBER})")
_string = token(f'"({STRING_BODY})"')
_dimension = token(r"([0-9]++|\?)")
# A result list, a generic op, a block's label or the definition of an alias.
_STATEMENT = (
    rf"%{SUFFIX_NAME}(?::[0-9]+)?(?:, *%{SUFFIX_NAME}(?::[0-9]+)?)* *= *[A-Za-z_\"]"
    rf'|"[^"\n]+"\([%)]|\^{SUFFIX_NAME}(?:\(%[^,:)]+)?:|[#!]{SUFFIX_NAME} *='
)
_BRACKET_OR_STRING = rf'->|[][<>(){{}}\0]|"{STRING_BODY}"|"'

_STARTS_BLANK = frozenset(" \t\n\r/")
_ALPHANUMERIC = "".join(filter(str.isalnum, map(chr, range(128))))
_IN_WORD = frozenset(_ALPHANUMERIC + "_$.")
_STARTS_TOKEN = frozenset(_ALPHANUMERIC + '_.:,()[]{}<>=+-*?|/@#%^!"')
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}


class Scanner:
    """Reads tokens. An `accept` method consumes nothing and returns a false value on no match; the others raise.

    `pos` is always at the start of a token. `text` is the part of the source that starts at `base`.
    """

    # With these in its dictionary a parser has over 30 attributes, and CPython then finds each method more slowly.
    __slots__ = ("source", "base", "text", "pos", "depth", "deepest", "custom_op", "_reread", "_given_up")

    def __init__(self, source: Source, start: int = 0, end: int | None = None) -> None:
        self.source = source
        self.base = start
        self.text = source.text[start:end] + "\n" + END
        self.pos = 0
        self.depth = 0
        self.deepest = 0
        self.custom_op = ""  # the name of the op whose own syntax is being read
        self._reread = 0
        self._given_up: tuple[int, Diagnostic] | None = None
        self.skip_to(0)

    def skip_to(self, pos: int) -> None:
        self.pos = _blank(self.text, pos).end()

    def mark(self) -> int:
        """The current position, for `reset` or `error`."""
        return self.pos

    def reset(self, mark: int) -> None:
        self.pos = mark

    @property
    def at_end(self) -> bool:
        return self.pos >= len(self.text) - len(END)

    def at_next_statement(self) -> bool:
        """Whether the op is over: its region or location follows, or a new line starts an op, block or alias."""
        text, pos = self.text, self.pos
        if text[pos] in "}\0" or text.startswith(("loc(", "{-#"), pos):
            return True
        if text[pos - 1] != "\n" and text[pos - 2] not in _STARTS_BLANK and text[pos - 1] != "\t":
            return False
        return bool(re.compile(_STATEMENT).match(text, pos)) and self.starts_line(pos)

    def starts_line(self, pos: int) -> bool:
        return not self.text[self.text.rfind("\n", 0, pos) + 1 : pos].strip()

    # Errors

    def location_at(self, at: int | None = None) -> SourceLocation:
        offset = self.base + min(self.pos if at is None else at, len(self.text) - len(END) - 1)
        return SourceLocation(self.source, offset)

    place = location_at  # its former name

    def error(self, message: str, at: int | tuple[str, int] | None = None) -> Diagnostic:
        """An error to raise: at the next token, a `mark()` or an operand. It names the op being read."""
        prefix = f"custom op '{self.custom_op}' " if self.custom_op else ""
        return self.syntax_error(prefix + message, at[1] if isinstance(at, tuple) else at)

    def syntax_error(self, message: str, at: int | None = None) -> Diagnostic:
        """Like `error`, for the syntax that all ops share."""
        if self._given_up and self._given_up[0] == self.base + self.pos:
            return self._given_up[1]
        return self._bad_token() or Diagnostic(message, self.location_at(at))

    def leave_comma(self, comma: int, expected: str) -> None:
        """Ends a list before a comma that no item follows, where MLIR's parser would fail."""
        self.give_up(comma, self.missing(expected))

    def give_up(self, mark: int, problem: Diagnostic) -> None:
        """Goes back to `mark` after a failed attempt. If that got further, it explains any later error there."""
        is_further = isinstance(problem.location, SourceLocation) and problem.location.offset > self.base + mark
        if is_further and self.pos > mark:
            self._given_up = (self.base + mark, problem)
        # Attempts inside attempts can double the work at each level.
        self._reread += self.pos - mark
        if self._reread > MAX_REREAD + 8 * len(self.source.text):
            message = f"the text is too ambiguous: more than {MAX_REREAD} characters had to be read again"
            raise Diagnostic(message, self.location_at(mark))
        self.pos = mark

    def missing(self, message: str) -> Diagnostic:
        """An error just after the previous token, where something should have followed."""
        end = self.pos
        while True:
            start = self.text.rfind("\n", 0, end) + 1
            code = self.text[start:end]
            code = (code if end == self.pos else code.partition("//")[0]).rstrip()
            if code or not start:
                return self.syntax_error(message, start + len(code) if code else self.pos)
            end = start - 1

    def _bad_token(self) -> Diagnostic | None:
        """What is wrong with the next token, if it is none: that explains any error here better."""
        character = self.text[self.pos]
        if character not in _STARTS_TOKEN and not self.at_end:
            return unexpected_character(self.location_at())
        if character == '"' and not _string(self.text, self.pos):
            body = re.compile(STRING_BODY).match(self.text, self.pos + 1)
            assert body
            is_escape = self.text[body.end()] == "\\"
            problem = "unknown escape in string literal" if is_escape else "expected '\"' in string literal"
            return Diagnostic(problem, self.location_at(body.end()))
        return None

    def descend(self, levels: int = 1) -> None:
        """Counts nesting. The caller takes it off `depth` again."""
        if self.depth + levels > MAX_NESTING:
            raise self.syntax_error(f"nesting is deeper than the limit of {MAX_NESTING} levels")
        self.depth += levels
        self.deepest = max(self.deepest, self.depth)

    def nested(self, parse: Callable[..., _Item], *arguments: Any) -> _Item:
        """Calls a function that may recurse."""
        self.descend()
        try:
            return parse(*arguments)
        finally:
            self.depth -= 1

    # Punctuation and keywords

    def accept(self, token: str) -> bool:
        """Consumes this punctuation or keyword."""
        text, pos = self.text, self.pos
        if not text.startswith(token, pos):
            return False
        pos += len(token)
        following = text[pos]
        if following == " ":
            pos += 1
            following = text[pos]
        elif following in _IN_WORD:
            if token[-1] in _IN_WORD:
                return False
        elif following in ">-" and token in "-{" and text.startswith(("->", "{-#"), pos - 1):
            return False
        self.pos = _blank(text, pos).end() if following in _STARTS_BLANK else pos
        return True

    def peek(self, token: str) -> bool:
        """Whether this punctuation or keyword is next."""
        pos = self.pos
        found = self.accept(token)
        self.pos = pos
        return found

    def expect(self, token: str, context: str = "") -> None:
        """Consumes this punctuation or keyword. `context`, such as " in vector type", ends the error message."""
        text, pos = self.text, self.pos
        if text[pos] == token and text[pos + 1] == " " and text[pos + 2] not in _STARTS_BLANK:
            self.pos = pos + 2  # the usual case, without a second call
        elif not self.accept(token):
            message = f"expected '{token}'{context}"
            raise self.error(message) if token[0].isalpha() else self.missing(message)

    def require(self, token: str, message: str) -> None:
        """Like `expect`, with a message of its own."""
        if not self.accept(token):
            raise self.missing(message)

    def accept_keyword(self, choices: Collection[str] | None = None) -> str | None:
        found = _keyword(self.text, self.pos)
        if not found or (choices is not None and found[1] not in choices):
            return None
        self.pos = found.end()
        return found[1]

    def peek_keyword(self) -> str | None:
        found = _keyword(self.text, self.pos)
        return found[1] if found else None

    def keyword(self) -> str:
        if keyword := self.accept_keyword():
            return keyword
        raise self.error("expected valid keyword")

    # Numbers

    def accept_number(self) -> tuple[bool, str] | None:
        """Any numeric literal: whether it is negated, and its spelling."""
        if not (found := _number(self.text, self.pos)):
            return None
        self.pos = found.end()
        return bool(found[1]), found[2]

    def integer_value(self, spelling: str, at: int) -> int:
        if "x" in spelling:
            return int(spelling, 16)
        if len(spelling) > MAX_DECIMAL_DIGITS:
            raise self.syntax_error(f"a decimal integer is limited to {MAX_DECIMAL_DIGITS} digits", at)
        return int(spelling)

    def accept_integer(self) -> int | None:
        """An integer, or `true` or `false`. Test the result against None."""
        at = self.pos
        if not (number := self.accept_number()) or "." in number[1]:
            self.pos = at
            return {"true": 1, "false": 0}.get(self.accept_keyword(("true", "false")) or "")
        value = self.integer_value(number[1], at)
        if value.bit_length() > 3 * MAX_DECIMAL_DIGITS:
            raise self.error("integer value too large", at)
        return -value if number[0] else value

    def integer(self) -> int:
        if (value := self.accept_integer()) is None:
            raise self.error("expected integer value")
        return value

    def accept_float(self) -> builtins.float | None:
        """A float literal, or the bits of an f64 in hexadecimal. Test the result against None."""
        at = self.pos
        if not (number := self.accept_number()):
            return None
        return FORMATS["f64"].decode(self.float_bits(*number, "f64", at))

    def float(self) -> builtins.float:
        if (value := self.accept_float()) is None:
            raise self.error("expected floating point literal")
        return value

    def float_bits(self, negative: bool, spelling: str, type_name: str, at: int) -> int:
        """The bits of a numeric literal in a float type. Like MLIR, we round it to an f64 first."""
        format = FORMATS[type_name]
        if "." in spelling:
            if negative and not format.is_signed and builtins.float(spelling):
                raise self.syntax_error(f"negative literal not valid for {type_name}, which has no sign", at)
            return format.encode(-builtins.float(spelling) if negative else builtins.float(spelling))
        if "x" not in spelling:
            error = self.syntax_error("unexpected decimal integer literal for a floating point value", at)
            raise error.note("add a trailing dot to make the literal a float", error.location)
        if negative:
            raise self.syntax_error("hexadecimal float literal should not have a leading minus", at)
        if (bits := int(spelling, 16)).bit_length() > format.width:
            raise self.syntax_error("hexadecimal float constant out of range for type", at)
        return bits

    def accept_dimension(self, allow_dynamic: bool = True) -> int | None:
        """One size of a shape. In `0xf32` that is the 0."""
        if not (found := _dimension(self.text, self.pos)):
            return None
        if found[1] == "?" and not allow_dynamic:
            raise self.syntax_error("expected static shape")
        size = DYNAMIC if found[1] == "?" else self.integer_value(found[1], self.pos)
        if size >= 2**63:
            raise self.syntax_error("invalid dimension")
        self.pos = found.end()
        return size

    def dimension_separator(self) -> None:
        if self.text[self.pos] != "x":
            raise self.missing("expected 'x' in dimension list")
        self.skip_to(self.pos + 1)

    def dimension_list(self, allow_dynamic: bool = True, trailing_x: bool = True) -> list[int]:
        """`4x?x`, or without `trailing_x`, `4x?`. It may be empty."""
        sizes: list[int] = []
        while (size := self.accept_dimension(allow_dynamic)) is not None:
            sizes.append(size)
            if not trailing_x and self.text[self.pos] != "x":
                return sizes
            self.dimension_separator()
        if sizes and not trailing_x:
            raise self.syntax_error("invalid dimension")
        return sizes

    # Strings and names

    def accept_string(self) -> str | None:
        """A string literal. Test the result against None."""
        return None if self.text[self.pos] != '"' or self.at_next_statement() else self.string()

    def string(self) -> str:
        if not (found := _string(self.text, self.pos)):
            raise self.error("expected string")
        self.pos = found.end()
        return unescape(found[1])

    def accept_keyword_or_string(self) -> str | None:
        return self.accept_keyword() or self.accept_string()

    def keyword_or_string(self) -> str:
        if (text := self.accept_keyword_or_string()) is None:
            raise self.error("expected valid keyword or string")
        return text

    def accept_symbol_name(self) -> str | None:
        """`@name` or `@"name"`, without the `@`. Test the result against None."""
        if self.text[self.pos] != "@":
            return None
        self.pos += 1
        if name := self.accept_keyword():
            return name
        if self.text[self.pos] == '"':
            return self.string()
        raise Diagnostic("@ identifier expected to start with letter or '_'", self.location_at())

    def symbol_name(self) -> str:
        if (name := self.accept_symbol_name()) is None:
            raise self.error("expected valid '@'-identifier for symbol name")
        return name

    # Lists and brackets

    def separated(
        self, parse_one: Callable[[], _Item], open: str | None = None, close: str | None = None, context: str = ""
    ) -> list[_Item]:
        """Items with commas between them. In brackets there may be none; `close` defaults to the mate of `open`."""
        if open:
            close = close or _CLOSERS[open]
            self.expect(open, context)
            if self.accept(close):
                return []
        items = [parse_one()]
        while self.accept(","):
            items.append(parse_one())
        if close:
            self.expect(close, context)
        return items

    def until(self, close: str, parse_one: Callable[[], _Item]) -> list[_Item]:
        """Any number of items with commas between them, and then `close`."""
        if self.accept(close):
            return []
        items = self.separated(parse_one)
        self.require(close, f"expected ',' or '{close}'")
        return items

    def end_of_brackets(self, start: int) -> int:
        """The position after the bracket that closes the one at `start`."""
        opened: list[str] = []
        for found in re.compile(_BRACKET_OR_STRING).finditer(self.text, start):
            mark = found[0]
            if mark in _CLOSERS:
                opened.append(mark)
            elif mark == '"':
                self.pos = found.start()
                raise self.syntax_error("expected string")
            elif len(mark) == 1:  # not an arrow, nor a string
                if mark != _CLOSERS[opened[-1]]:
                    break
                opened.pop()
                if not opened:
                    return found.end()
        raise self.syntax_error(f"unbalanced '{opened[-1]}' character in pretty dialect name", start)
