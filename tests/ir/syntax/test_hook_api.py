"""What a hand-written `parse` and `print` call, one token at a time."""

import pytest

from odsgen.diagnostics import Diagnostic, Source
from odsgen.ir import DYNAMIC, Parser, Printer


def parser_of(text):
    return Parser(Source("<test>", text))


@pytest.mark.parametrize(
    ("text", "method", "value"),
    [
        ("-2.500000e-01", "float", -0.25),
        ("0x7FF0000000000000", "float", float("inf")),
        ('"a\\0A"', "string", "a\n"),
        ("a.b$", "keyword_or_string", "a.b$"),
        ('"1st"', "keyword_or_string", "1st"),
        ('@"a b"', "symbol_name", "a b"),
    ],
)
def test_each_printer_method_writes_what_its_namesake_reads(text, method, value):
    printer = Printer()
    getattr(printer, method)(value)
    assert printer.finish() == text
    assert getattr(parser_of(text), method)() == value


def test_dimension_lists():
    assert parser_of("0x?x4 rest").dimension_list(trailing_x=False) == [0, DYNAMIC, 4]
    assert parser_of("2x3xf32").dimension_list() == [2, 3]
    with pytest.raises(Diagnostic, match="1:3: error: expected static shape"):
        parser_of("2x?x").dimension_list(allow_dynamic=False)
    printer = Printer()
    printer.dimension_list([2, DYNAMIC])
    assert printer.finish() == "2x?"


@pytest.mark.parametrize(("text", "token"), [("total", "to"), ("to.be", "to"), ("->", "-"), ("{-#", "{")])
def test_a_token_does_not_match_the_start_of_a_longer_one(text, token):
    parser = parser_of(text)
    assert not parser.accept(token)
    assert parser.accept(text) and parser.at_end


@pytest.mark.parametrize(
    "what", ["integer", "float", "string", "symbol_name", "operand", "type", "attribute", "region"]
)
def test_accept_consumes_nothing_on_no_match(what):
    parser = parser_of("index.add")
    assert getattr(parser, f"accept_{what}")() is None
    assert parser.keyword() == "index.add"
