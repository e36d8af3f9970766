"""What comes between two tokens: how many spaces, and whether a line must or must not end there."""

from collections import defaultdict
from itertools import pairwise

from odsgen.tablegen.formatter.groups import BLOCK, CLOSERS, DAG, OPENERS, STATEMENT
from odsgen.tablegen.formatter.tokens import COMMENT, DIRECTIVE, Group, Token

WIDEST_KEPT = 120
"""A line that the author ended within this many columns is not wrapped."""
_ROWS_OF_A_TABLE = 4  # how many lines apart two tokens may be, and count as lined up
_ROWS_WITH_BODIES = 16
_ENDS_OF_VALUE = frozenset(("ID", "INTEGER", "BINARY", "NEGATIVE", "QUOTED", *CLOSERS))
_NEVER_LAST = frozenset(("class", "def", "defm", "defset", "deftype", "defvar", "foreach", "if", "let", "multiclass"))


def space(tokens: list[Token]) -> None:
    in_tables = _lined_up(tokens)
    pastes = (pair for pair in pairwise(tokens) if pair[0].kind == "#" and all(map(_is_tight, pair)))
    in_tight_pastes = {token for pair in pastes for token in pair}
    spread = {token.bracketed for token in tokens if _is_brace(token) and _is_spread(token.bracketed)}
    for before, token in pairwise(tokens):
        spaces = 0 if token in in_tight_pastes else _spaces(before, token)
        is_padding = token in in_tables and (spaces > 0 or token.kind == "INTEGER")
        if not token.newlines and (is_padding or before.kind == DIRECTIVE):
            spaces = max(spaces, token.spaces)
        token.spaces, token.newlines = spaces, _newlines(before, token, spread)
    if tokens:
        tokens[0].newlines = 1


def _is_tight(token: Token) -> bool:
    return not token.spaces and not token.newlines


def _is_brace(token: Token) -> bool:
    return token.bracketed is not None and token.bracketed.kind == BLOCK


def _is_spread(block: Group | None) -> bool:
    """Whether each statement takes a line. A short body may stay on the one line that the author gave it."""
    assert block and block.opener
    if block.closer is None or block.closer.line != block.opener.line:
        return True
    return len(block.items) > 1 or (bool(block.items) and block.closer.column >= WIDEST_KEPT)


def _newlines(before: Token, token: Token, spread: set[Group | None]) -> int:
    kept = min(token.newlines, 2)
    if not token.is_code:
        return kept
    if _must_begin_line(before, token, spread):
        return max(kept, 1)
    if not before.is_code:
        return kept
    is_joined = (
        token.kind == ";"
        or (token.kind == "{" and _is_brace(token))
        or (token.kind == "else" and before.kind == "}")
        or (before.kind in _NEVER_LAST and token.kind != ":")
        or (token.kind == "DAG_NAME" and before.kind == ":")
    )
    return 0 if is_joined else kept


def _must_begin_line(before: Token, token: Token, spread: set[Group | None]) -> bool:
    statement = token.group
    if token.kind == "}":
        return token.bracketed in spread
    if statement.kind != STATEMENT or statement.opener is not token or statement.parent is None:
        return False
    if token.kind == "else":
        return before.kind != "}"
    return statement.parent in spread or statement.parent.parent is None


def _spaces(before: Token, token: Token) -> int:
    left, right = before.kind, token.kind
    as_written = 0 if _is_tight(token) else 1
    if right == COMMENT or not before.is_code:
        return 1
    if _is_brace(token) or _is_brace(before):
        return 0 if (left, right) == ("{", "}") else 1
    if left in OPENERS:
        return 1 if (left, right) == ("[", "{") else 0  # `[{` would begin a code block
    if token.comment_width and not token.starts_item:
        return as_written
    if right in CLOSERS or right in (",", ";", ".", "<") or left in (".", "BANG"):
        return 0
    if right == "DAG_NAME":
        return 0 if left == ":" else 1
    if right == ":" and token.group.kind != STATEMENT:
        return 0 if token.group.kind == DAG else as_written
    if right == "(" and token.bracketed and token.bracketed.kind == "(":
        return 0
    is_slice = right in ("[", "{") and left in _ENDS_OF_VALUE
    is_range = {left, right} & {"-", "..."} or (right == "NEGATIVE" and left in _ENDS_OF_VALUE)
    return as_written if is_slice or is_range else 1


def _lined_up(tokens: list[Token]) -> set[Token]:
    """The tokens that padding brings into a column with their like, on lines nearby."""
    columns: dict[tuple[object, ...], list[list[Token]]] = defaultdict(list)
    for token in tokens:
        keys: list[tuple[object, ...]] = [("starts", token.column, token.starts_item or token.kind)]
        reach = _ROWS_WITH_BODIES if token.kind == ":" and token.group.kind == STATEMENT else _ROWS_OF_A_TABLE
        if token.kind == "INTEGER":
            keys.append(("ends", token.column + len(token.text)))
        for runs in (columns[key] for key in keys if not token.newlines or token.kind == COMMENT):
            if not runs or token.line - runs[-1][-1].line > reach:
                runs.append([])
            runs[-1].append(token)
    padded = (run for runs in columns.values() for run in runs if len({token.spaces for token in run}) > 1)
    return {token for run in padded for token in run}
