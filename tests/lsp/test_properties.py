"""Seeded checks against the strict evaluator and the real parser."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from odsgen.diagnostics import Diagnostic, Source
from odsgen.ir import Block, BlockArgument
from odsgen.ir.origins import origin_of
from odsgen.ir.syntax.parser import Parser
from odsgen.lsp.messages import Version
from odsgen.lsp.mlir.dialects import Dialects
from odsgen.lsp.mlir.outline import Outline
from odsgen.lsp.settings import Settings
from odsgen.lsp.td.evaluation import Unit
from odsgen.split_input import parts
from odsgen.tablegen import evaluate
from tests.lsp.samples import INPUT, LANGUAGE, NAMES, OPS, open_calc

FILECHECK = Path(__file__).parents[1] / "filecheck"


def mutilated(text, chance):
    tokens = re.findall(r"\w+|\s+|.", text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(tokens))
        tokens[at : at + chance.choice([0, 1, 1, 4, 30])] = chance.choices(
            [*tokens, "[{", "/*", "😀"], k=chance.randrange(2)
        )
    return "".join(tokens)


def check_recovery(text, path):
    unit = Unit(Version(path, Settings(), ((path, text),)))
    try:
        records = evaluate(Source(path, text))
    except Diagnostic as problem:
        assert str(problem.location) in [str(each.location) for each in unit.errors], text
    else:
        assert not unit.errors and unit.records.defs.keys() == records.defs.keys(), text


def test_recovery_finds_the_error_that_evaluation_stops_at(tmp_path):
    chance = random.Random(1)
    for _ in range(300):
        check_recovery(mutilated(LANGUAGE, chance), str(tmp_path / "A.td"))


def ask_everything(editor, name, chance):
    text = editor.texts[name]
    assert "could not be checked" not in str(editor.diagnostics(name)), text
    editor.symbols(name)
    for offset in (*chance.sample(range(len(text) + 1), min(len(text), 4)), 0, len(text)):
        cursor = {"textDocument": editor.document(name), "position": editor.position(text, offset)}
        for method in ("definition", "hover", "completion"):
            editor.request(f"textDocument/{method}", **cursor)
        editor.request("textDocument/references", **cursor, context={"includeDeclaration": True})


@pytest.mark.parametrize(("name", "text"), [("A.td", LANGUAGE), ("Ops.td", OPS), ("a.mlir", NAMES + INPUT)], ids=len)
def test_every_request_is_answered_in_a_broken_file(editor, name, text):
    chance = random.Random(2)
    open_calc(editor)
    editor.open(name, text)
    for broken in ("", *(mutilated(text, chance) for _ in range(5))):
        editor.replace(name, 0, len(editor.texts[name]), broken)
        ask_everything(editor, name, chance)


class RecordingParser(Parser):
    def __init__(self, source):
        super().__init__(source)
        self.uses = {}

    def resolve(self, operand, type):
        value = self.uses[operand[1]] = super().resolve(operand, type)
        return value


def misresolved_values(text, dialects):
    """How many uses the parser resolves at once, and those for which the outline has another definition."""
    parser, body = RecordingParser(Source("a.mlir", text)), Block()
    parser.accept_location = lambda accept=parser.accept_location: accept() and None
    while not parser.at_end and not parser.peek("{-#"):
        parser.define_alias() if parser.text[parser.pos] in "#!" else parser.operation(body)
    outline, wrong = Outline(text, 0, len(text), dialects), []
    for offset, value in parser.uses.items():
        found = outline.name_at(offset).definition
        if not isinstance(value, BlockArgument):
            op = found and found.scope.op_at(found.start)
            is_right = op and op.start <= found.start < origin_of(value.owner).offset < op.end
        else:  # one with no origin stands in for a value that is defined later
            is_right = found and (value.origin is None or found.start == value.origin.offset)
        if not is_right:
            wrong.append(text[text.rfind("\n", 0, offset) + 1 : offset + 20])
    return len(parser.uses), wrong


def test_the_outline_resolves_values_as_the_parser_does():
    files = [file for file in sorted(FILECHECK.rglob("*.mlir")) if re.search("scf|cf|affine|gpu", file.stem)]
    dialects, count = Dialects(Settings(), ()), 0
    dialects.allow_unregistered = True
    for text in (NAMES, *(file.read_text(encoding="utf-8", errors="replace") for file in files)):
        for start, end in parts(text):
            with dialects.reading(text), suppress(Diagnostic):
                uses, wrong = misresolved_values(text[start:end], dialects)
                assert wrong == []
                count += uses
    assert count > 200
