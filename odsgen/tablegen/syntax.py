"""Text to tokens, and tokens to the tree of grammar.lark."""

import functools
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from odsgen import cache
from odsgen.diagnostics import Source, SourceLocation, suggest, unexpected_character
from odsgen.lalr import END, Grammar, Node, TooDeep, UnexpectedToken
from odsgen.tablegen.preprocessor import Stretch
from odsgen.tablegen.sources import Failure

_TOKEN = re.compile(
    r"""(?>(?: \s++ | //.*+ )*)
    (?: (?P<ID>         [A-Za-z_]\w*+ | (?!0x[0-9a-fA-F]|0b[01]) \d++[A-Za-z_]\w*+ )
      | (?P<CODE_BLOCK> \[\{ (?s:.*?) \}\] )
      | (?P<BINARY>     0b[01]++ )
      | (?P<INTEGER>    0x[0-9a-fA-F]++ | \+?\d++ )
      | (?P<NEGATIVE>   -\d++ )
      | (?P<mark>       [-\]{}()<>:;,=?\#] | \[(?!\{) | \.\.\. | \. )
      | (?P<QUOTED>     " (?>(?:[^"\\\n]++|\\.)*) " )
      | (?P<DAG_NAME>   \$[A-Za-z_]\w*+ )
      | (?P<BANG>       ![A-Za-z]++ )
      | (?P<stray>      . )
      | \Z )""",
    re.VERBOSE | re.ASCII,
)
_BLANK = re.compile(r"(?>(?:\s++|//.*+)*)", re.ASCII)
_STRAY_MESSAGES = {
    '"': "unterminated string; one that spans lines is written [{ like this }]",
    "[": "unterminated code block",
    "$": "expected a name after '$'",
    "!": "expected the name of an operator after '!'",
}
# What to call a set of expected tokens, by one of them that only such a set holds.
_CONSTRUCTS = {"DEFM": "a statement", "BANG": "a value", "FIELD": "a field", "BITS": "a type"}
_TOKEN_NAMES = {"ID": "a name", "INTEGER": "an integer", "DAG_NAME": "a $name", END: "the end of the file"}
# These may follow any value, so offering them says nothing.
_VALUE_SUFFIXES = frozenset(("#", ".", "[", "{", "<", "...", "-"))


def parse(stretches: list[Stretch], is_edited: Callable[[Stretch], bool] = lambda _: False) -> Node:
    """The statements. Those of the main file's includes come from the cache, which halves the time of an edit."""
    stretches = list(filter(has_tokens, stretches))
    try:
        runs = groupby(stretches, key=lambda stretch: stretch.base > 0 and not is_edited(stretch))
        trees = [(_cached_tree if is_stable else _tree)(list(run)) for is_stable, run in runs]
    except Failure:
        return _tree(stretches)  # an include inside a statement, or a mistake that only the whole can explain
    return ("start", 0, *(statement for tree in trees for statement in tree[2:]))


def has_tokens(stretch: Stretch) -> bool:
    return not _BLANK.fullmatch(stretch.text, stretch.start, stretch.end)


def _cached_tree(stretches: list[Stretch]) -> Node:
    entry = cache.key(cache.own_code(), *(f"{base + start} {text[start:end]}" for text, base, start, end in stretches))
    tree: Node | None = cache.fetch_value(entry)
    if tree is None:
        tree = _tree(stretches)
        with suppress(ValueError):  # too deep to store
            cache.store_value(entry, tree)
    return tree


def _tree(stretches: list[Stretch]) -> Node:
    try:
        return _grammar().parse(tokens(stretches))
    except UnexpectedToken as problem:
        raise _syntax_error(problem.token, problem.expected) from None
    except TooDeep as problem:
        raise Failure("this is nested too deeply", problem.token[1]) from None


@functools.cache
def _grammar() -> Grammar:
    return Grammar(Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"))


def tokens(stretches: list[Stretch]) -> Iterator[Node]:
    terminal_of = _grammar().literals.get
    last_end = 0
    for text, base, start, end in stretches:
        for match in _TOKEN.finditer(text, start, end):
            kind = match.lastgroup
            if kind is None:
                break
            spelling = match[kind]
            last_end = base + match.end()
            if kind == "stray":
                raise _stray_character(spelling, last_end - 1)
            yield terminal_of(spelling, kind), last_end - len(spelling), spelling
    yield END, last_end, ""


def _stray_character(character: str, position: int) -> Failure:
    message = _STRAY_MESSAGES.get(character) or unexpected_character(SourceLocation(Source("", character), 0)).message
    return Failure(message, position)


def _syntax_error(token: Node, expected: list[str]) -> Failure:
    terminal, position, spelling = token
    spellings = {terminal: spelling for spelling, terminal in _grammar().literals.items()}
    literals = sorted(spellings[each] for each in expected if each in spellings)
    if construct := next((name for terminal, name in _CONSTRUCTS.items() if terminal in expected), None):
        choices = [construct, *(f"'{closer}'" for closer in literals if closer in ")]}>;")]
    else:
        choices = [f"'{each}'" for each in literals if "#" not in literals or each not in _VALUE_SUFFIXES]
        choices += [name for terminal, name in _TOKEN_NAMES.items() if terminal in expected]
    wanted = " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
    found = _TOKEN_NAMES[END] if terminal == END else "'" + spelling.partition("\n")[0][:40] + "'"
    keywords = [*filter(str.isalpha, literals), *(["include"] if "DEFM" in expected else [])]
    return Failure(f"expected {wanted}, found {found}{suggest(spelling, keywords)}", position)
