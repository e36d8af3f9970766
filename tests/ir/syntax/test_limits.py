"""Input that is huge, deep or damaged gives a located error, and input within the limits works."""

import random
from pathlib import Path

import pytest

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, collect
from odsgen.ir import Context, parse_module, to_text
from odsgen.ir.syntax.limits import MAX_NESTING

SAMPLES = sorted((Path(__file__).parents[2] / "filecheck" / "syntax").glob("*.mlir"))


@pytest.fixture(autouse=True)
def open_context():
    with Context(allow_unregistered=True), collect():
        yield


def with_attribute(text):
    return f'"test.op"() {{a = {text}}} : () -> ()\n'


def alias_chain(count, first, link):
    prefix = "!" if "tuple" in link else "#"
    lines = [f"{prefix}a0 = {first}"] + [f"{prefix}a{n + 1} = {link.format(f'{prefix}a{n}')}" for n in range(count)]
    return "\n".join([*lines, with_attribute(f"{prefix}a{count}")])


NESTS = {
    "regions": lambda n: '"test.op"() ({' * n + "}) : () -> ()" * n,
    "modules": lambda n: "module {" * n + "}" * n,
    "arrays": lambda n: with_attribute("[" * n + "]" * n),
    "dictionaries": lambda n: with_attribute("{a = " * n + "1" + "}" * n),
    "tuples": lambda n: with_attribute("tuple<" * n + ">" * n),
    "functions": lambda n: with_attribute("(" * n + "i1" + ") -> i1" * n),
    "results": lambda n: with_attribute("() -> (" * n + ")" * n),
    "elements": lambda n: with_attribute(f"dense<{'[' * n}1, 2{']' * n}> : tensor<{'1x' * (n - 1)}2xi8>"),
    "parentheses": lambda n: with_attribute(f"affine_map<(d0) -> ({'(' * n}d0{')' * n})>"),
    "negations": lambda n: with_attribute(f"affine_map<(d0) -> ({'- ' * n}d0)>"),
    "sums": lambda n: with_attribute(f"affine_map<(d0, d1) -> ({'d0 + d1 + ' * n}1)>"),
    "locations": lambda n: with_attribute("loc(" + '"a"(' * n + "unknown" + ")" * n + ")"),
    "types of literals": lambda n: with_attribute("dense<1> : tensor<i1, " * n + "1" + ">" * n),
    "distinct": lambda n: with_attribute("".join(f"distinct[{level}]<" for level in range(n)) + ">" * n),
    "aliases": lambda n: alias_chain(n, "1", "[{0}]"),
}


@pytest.mark.parametrize("nest", NESTS)
def test_nesting_up_to_the_limit_reads_back(nest):
    text = to_text(parse_module(NESTS[nest](MAX_NESTING - 5)))
    assert to_text(parse_module(text)) == text


@pytest.mark.parametrize("nest", NESTS)
def test_ten_thousand_levels_are_refused(nest):
    with pytest.raises(Diagnostic, match=r"<string>:\d+:\d+: error: .*limit"):
        parse_module(NESTS[nest](10_000))


def test_brackets_in_an_opaque_body_have_no_limit():
    body = "<" * 10_000 + ">" * 10_000
    assert body in to_text(parse_module(with_attribute(f"#test.a{body}")))


@pytest.mark.parametrize(("first", "link"), [("1", "[{0}, {0}]"), ("i1", "tuple<{0}, {0}>")])
def test_aliases_that_double_are_refused(first, link):
    with pytest.raises(Diagnostic, match="aliases expand past the limit"):
        parse_module(alias_chain(60, first, link))


@pytest.mark.parametrize(
    "form",
    ["{}", "0x{}", "i{}", "tensor<{}xi1>", "dense<{}> : tensor<i8>", "affine_map<() -> ({})>", 'loc("f":{})',
     "strided<[{}]>", "array<i64: {}>", "distinct[{}]<>", "0x{} : f32"],
)  # fmt: skip
def test_an_integer_of_a_million_digits_is_refused(form):
    with pytest.raises(Diagnostic, match=r"<string>:1:\d+: error: .*(limited|out of range)"):
        parse_module(with_attribute(form.format("9" * 10**6)))


def test_a_very_wide_integer_reads_back_in_hexadecimal():
    literal = f"0x{'f' * 10_000} : i50000"
    assert literal in to_text(parse_module(with_attribute(literal)))


def test_a_splat_of_any_size_stays_one_element():
    literal = "dense<1.500000e+00> : tensor<1000000000x1000000000xf32>"
    assert literal in to_text(parse_module(with_attribute(literal)))


def test_a_short_list_cannot_ask_for_gigabytes():
    with pytest.raises(Diagnostic, match="a list of elements is limited"):
        parse_module(with_attribute(f"dense<[{'0, ' * 999}1]> : tensor<1000xi16777215>"))


def test_bytecode_that_was_decoded_is_named():
    with pytest.raises(Diagnostic, match="this is MLIR bytecode"):
        parse_module(b"ML\xefR\rMLIR22.1.8\x00\x01\x0f".decode(errors="replace"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\u201ctest.op\u201d() : () -> ()", "1:1: error: unexpected character U\\+201C LEFT DOUBLE QUOTATION MARK"),
        (with_attribute("[1\uff0c2]"), "1:20: error: unexpected character U\\+FF0C FULLWIDTH COMMA; did you mean ','"),
        (with_attribute("tensor<2\xd72xf32>"), "1:26: error: unexpected character U\\+00D7 MULTIPLICATION SIGN"),
        (with_attribute("\u0663"), "1:18: error: unexpected character U\\+0663"),
    ],
)
def test_a_character_that_passes_for_ascii_is_named(text, message):
    with pytest.raises(Diagnostic, match=message):
        parse_module(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "latin-1", "gbk"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    clean = '// caf\xe9\n"test.op"() ({\n\t"test.op"() : () -> ()\n}) : () -> () // no last newline'
    saved = Source.from_bytes("a.mlir", clean.replace("\n", "\r\n").encode(encoding))
    assert to_text(parse_module(saved)) == to_text(parse_module(clean))


def chunks():
    texts = [chunk for sample in SAMPLES for chunk in sample.read_text().split("// -----")]
    return ["\n".join(line for line in text.splitlines() if not line.lstrip().startswith("//")) for text in texts]


def assert_reads_back_or_is_refused(text):
    try:
        printed = to_text(parse_module(text), debuginfo=True)
    except Diagnostic as problem:
        assert isinstance(problem.location, SourceLocation | str), (text, problem.message)
    else:
        assert to_text(parse_module(printed), debuginfo=True) == printed, text


def test_a_file_cut_short_anywhere():
    for text in chunks():
        for end in range(0, len(text), 1 + len(text) // 150):
            assert_reads_back_or_is_refused(text[:end])


def test_damaged_text():
    generator, texts = random.Random(1), chunks()
    for _ in range(3000):
        text, donor = generator.choice(texts), generator.choice(texts)
        start, source = generator.randrange(len(text)), generator.randrange(len(donor))
        patch = generator.choice(["", donor[source : source + generator.randint(1, 12)], chr(generator.randrange(130))])
        assert_reads_back_or_is_refused(text[:start] + patch + text[start + generator.randrange(6) :])
