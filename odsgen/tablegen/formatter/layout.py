"""Where each line begins, and where one that is too wide ends."""

from collections.abc import Iterator
from itertools import takewhile

from odsgen.tablegen.formatter.groups import BLOCK, CLOSERS, DAG, DEFINITIONS, STATEMENT, enclosing, keyword
from odsgen.tablegen.formatter.spacing import WIDEST_KEPT
from odsgen.tablegen.formatter.tokens import COMMENT, DIRECTIVE, Column, Group, Token, column_after

WIDTH = 80
INDENT = 2
_HANGING = (INDENT, 2 * INDENT)
_LITTLE_ROOM = 16  # hanging that wins no more columns than this is not worth its looks
_MARGIN = Column(0, 0)


def lay_out(tokens: list[Token], newline: str) -> str:
    return "".join(_Layout(tokens).pieces(newline))


def _shifted(column: Column, *offsets: int) -> list[Column]:
    return [Column(column.old + offset, column.new + offset) for offset in offsets]


def _arguments(group: Group) -> list[Token]:
    return group.items[1:] if group.kind == DAG else group.items


def _is_worth_aligning(aligned: int, width: int, hanging: int) -> bool:
    return aligned + width <= WIDTH or aligned - hanging <= _LITTLE_ROOM


class _Layout:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.index = {token: index for index, token in enumerate(tokens)}
        self.column: dict[Token, Column] = {}
        self.margin: dict[Token, Column] = {}
        """Where the line of each token begins."""
        self.line_margin = _MARGIN
        self.follows_code_block = False
        self.item: dict[Group, Token] = {}
        """The start of the item being written."""
        self.value: dict[Group, Token] = {}
        """The start of what follows its `=`."""
        self.pastes: dict[Group, list[Column]] = {}
        """Each `=` and `#`, and what follows it."""
        self.item_indent: dict[Group, int] = {}
        self.rest_indent: dict[Group, Column] = {}
        """The indent of the further lines of the item."""

    def pieces(self, newline: str) -> Iterator[str]:
        column, is_wrapping = 0, False
        for index, token in enumerate(self.tokens):
            if token.starts_item or (index and self.tokens[index - 1].kind == "="):
                self.rest_indent.pop(token.group, None)
            was_wrapped = is_wrapping and not token.newlines and self._wraps(index, column)
            if token.newlines or was_wrapped:
                column = self._indent(index, -1 if was_wrapped else token.column)
                self.line_margin, self.follows_code_block = Column(token.column, column), False
                self._note_indent(index, column)
                if not was_wrapped:
                    is_wrapping = column + self._width(index, None) > WIDEST_KEPT
                yield (newline * max(token.newlines, 1) if index else "") + " " * column
            else:
                column += token.spaces
                yield " " * token.spaces
            self._note(index, column)
            yield token.text
            column = column_after(token.text, column)
            if "\n" in token.text:
                last_line = token.text.rpartition("\n")[2]
                indent = len(last_line) - len(last_line.lstrip(" "))
                self.line_margin, is_wrapping = Column(indent, indent), False
                self.follows_code_block = True
        if self.tokens:
            yield newline

    def _note(self, index: int, column: int) -> None:
        token = self.tokens[index]
        self.column[token], self.margin[token] = Column(token.column, column), self.line_margin
        if token.starts_item:
            self.item[token.group] = token
            self.value.pop(token.group, None)
        elif token.is_code and self.tokens[index - 1].kind == "=":
            self.value[token.group] = token
        if {token.kind, self.tokens[index - 1].kind} & {"#", "="}:
            self.pastes.setdefault(token.group, []).append(self.column[token])

    def _note_indent(self, index: int, column: int) -> None:
        token = self.tokens[index]
        if token.starts_item:
            if token.group.kind != DAG or token is not token.group.items[0]:
                self.item_indent[token.group] = column
        elif token.is_code and token.kind not in CLOSERS and token is not token.group.opener:
            self.rest_indent.setdefault(token.group, Column(token.column, column))

    # Indents

    def _indent(self, index: int, written: int) -> int:
        """Of the columns that the style allows, the one that the author chose, or else the first."""
        token = self.tokens[index]
        if token.kind == DIRECTIVE:
            return 0
        if token.kind == COMMENT:
            return self._comment_indent(index)
        choices = self._choices(token)
        return next((choice.new for choice in choices if choice.old == written), choices[0].new)

    def _comment_indent(self, index: int) -> int:
        comment, before = self.tokens[index], self.tokens[index - 1]
        if "\n" in comment.text:
            return comment.column  # its other lines cannot move
        if index and before.kind == COMMENT and before.column == comment.column and comment.newlines == 1:
            return self.column[before].new
        following = next((each for each in self._from(index) if each.is_code), None)
        if following is None:
            return 0
        if following.kind not in CLOSERS or following.bracketed is None:
            return self._indent(self.index[following], following.column if following.newlines else comment.column)
        group = following.bracketed
        choices = self._statement_choices(group) if group.kind == BLOCK else self._item_choices(group)
        return next((choice.new for choice in choices if choice.old == comment.column), choices[0].new)

    def _choices(self, token: Token) -> list[Column]:
        group = token.group
        if token.kind in CLOSERS and token.bracketed:
            return self._closer_choices(token.bracketed)
        if token.bracketed and token.bracketed.kind == BLOCK:
            return [self._start(group)]
        if group.branch and token is group.opener:
            return [self._start(group.branch)]
        if group.parent is None or token is group.opener:
            return self._statement_choices(group.parent or group)
        return self._item_choices(group) if token.starts_item else self._rest_choices(token)

    def _start(self, group: Group) -> Column:
        """The margin of the statement that a group is part of."""
        statement = next((each for each in enclosing(group) if each.kind == STATEMENT), None)
        if statement is None or statement.opener not in self.margin:
            return _MARGIN
        if statement.opener.newlines or statement.parent is None or statement.parent.kind == BLOCK:
            return self.margin[statement.opener]
        return self._start(statement.branch or statement.parent)

    def _statement_choices(self, body: Group) -> list[Column]:
        if body.opener is None:
            return [_MARGIN]
        start = self._start(body)
        if body.kind == STATEMENT:
            return _shifted(start, 0, INDENT) if keyword(body) == "let" else _shifted(start, INDENT)
        # A `let` around much of a file is often not indented.
        is_flush = keyword(body) == "let" and body.items and body.items[0].column == start.old
        return _shifted(start, 0 if is_flush and body.items[0].line > body.opener.line else INDENT)

    def _closer_choices(self, group: Group) -> list[Column]:
        assert group.opener
        if group.kind == BLOCK:
            return [self._start(group)]
        margin = self.margin[group.opener]
        return [*_shifted(margin, 0, *_HANGING), self.column[group.opener], *_shifted(self._start(group), 0, INDENT)]

    def _item_choices(self, group: Group) -> list[Column]:
        if group in self.item_indent:
            return [Column(-1, self.item_indent[group])]
        placed = [self.column[item] for item in takewhile(self.column.__contains__, group.items)]
        operator, aligned = (placed[:1], placed[1:]) if group.kind == DAG else ([], placed)
        hanging = self._hanging(group, has_items=bool(aligned))
        if aligned and self._fits(group, aligned[0].new, hanging[0].new):
            return [*aligned, *operator, *hanging]
        return [*hanging, *aligned, *operator]

    def _rest_choices(self, token: Token) -> list[Column]:
        group = token.group
        assert group.opener
        if token.kind == ",":
            return [self.column[group.opener], *self._item_choices(group)]
        if group in self.rest_indent:
            return _shifted(self.rest_indent[group], 0, *_HANGING, 3 * INDENT)
        starts = [start for start in (self.value.get(group), self.item.get(group)) if start]
        if group.kind == STATEMENT:
            starts = starts[:1] if self.tokens[self.index[token] - 1].kind != "=" else []
        starts = [start for start in starts if "\n" not in start.text]
        aligned = [column for start in starts for column in _shifted(self.column[start], start.comment_width, 0)]
        deeper = [column for start in aligned for column in _shifted(start, *_HANGING)]
        hanging = [*self._hanging(group, has_items=True), *self.pastes.get(group, ())]
        if aligned and _is_worth_aligning(aligned[0].new, self._width(self.index[token], group), hanging[0].new):
            return [*aligned, *deeper, *hanging]
        return [*hanging, *aligned, *deeper]

    def _hanging(self, group: Group, has_items: bool) -> list[Column]:
        """Indents from the line that opens a group, or from anything that the group is part of."""
        assert group.opener
        start = self._start(group)
        margin = start if group.kind == STATEMENT else max(self.margin[group.opener], start, key=lambda each: each.new)
        origins = [margin, start]
        for outer in enclosing(group):
            assert outer.opener
            starts = (self.value.get(outer), self.item.get(outer)) if outer is not group else ()
            origins += (self.column[each] for each in starts if each)
            origins.append(self.margin[outer.opener])
            if outer.kind == STATEMENT:
                break
        # The head of a definition goes deeper than its body will.
        is_deep = has_items or (margin == start and keyword(outer) in DEFINITIONS)
        choices = _shifted(margin, 2 * INDENT if is_deep else INDENT)
        choices += (column for origin in origins for column in _shifted(origin, *_HANGING, 3 * INDENT, 4 * INDENT))
        if self.follows_code_block and self.line_margin.new > start.new and self.line_margin.old > start.old:
            choices.append(self.line_margin)
        return choices

    # Wrapping

    def _from(self, index: int) -> Iterator[Token]:
        return map(self.tokens.__getitem__, range(index, len(self.tokens)))

    def _width(self, index: int, group: Group | None) -> int:
        """Of the code from a token to the end of its line, or to where the line could end within a group."""
        around = set(enclosing(group))
        width = -self.tokens[index].spaces
        for position, token in enumerate(self._from(index), index):
            if position > index and (token.newlines or (token.group in around and self._may_wrap(position))):
                break
            if not token.is_code:
                break
            width += token.spaces + len(token.text.partition("\n")[0].rstrip())
            if "\n" in token.text or width > WIDEST_KEPT:
                break
        return width

    def _fits(self, group: Group, aligned: int, hanging: int) -> bool:
        items = _arguments(group)
        widest = max(self._width(self.index[item], group) for item in items)
        return "\n" not in items[0].text and _is_worth_aligning(aligned, widest, hanging)

    def _may_wrap(self, index: int) -> bool:
        before, token = self.tokens[index - 1], self.tokens[index]
        if token.group.kind == STATEMENT and token.kind == ":":
            return True
        continues_text = before.kind == "#" or before.kind == token.kind == "QUOTED"
        return token.is_code and token.spaces > 0 and (before.kind == "," or continues_text) and token.kind != "{"

    def _wraps(self, index: int, column: int) -> bool:
        """Whether a line that is too wide ends before a token."""
        before, token = self.tokens[index - 1], self.tokens[index]
        group = token.group
        column += token.spaces
        if not token.is_code or self._indent(index, -1) >= column:
            return False
        if self._may_wrap(index):
            is_one_a_line = group.kind == DAG and token.starts_item and self._is_signature_to_wrap(group)
            return is_one_a_line or column + self._width(index, group) > WIDTH
        if token.starts_item and group.kind != STATEMENT and token in _arguments(group)[:1]:
            is_list = len(group.items) > 1
            return is_list and column > WIDTH // 2 and not self._fits(group, column, self._indent(index, -1))
        if before.kind == "=" and token.kind == "QUOTED":
            return column + self._width(index, group) > WIDEST_KEPT >= self._indent(index, -1) + len(token.text) + 1
        return False

    def _is_signature_to_wrap(self, dag: Group) -> bool:
        """Whether it is the `(ins ...)` of a field, and too wide for its line."""
        assert dag.opener and dag.parent
        is_field = dag.parent.kind == STATEMENT and keyword(dag.parent) == "let"
        return is_field and self.column[dag.opener].new + self._width(self.index[dag.opener], dag.parent) > WIDTH
