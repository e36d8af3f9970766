"""Whatever a .td says stays text, and breaking a line never changes what it means."""

import ast
import keyword

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odsgen.pycode import layout, literals, names
from odsgen.pycode.scope import Scope, renamed

FRAGMENTS = ['"', '"""', "'", "\\", "\\n", "\n", "\r", "\t", "\0", " ", "{{ x }}", "#", "é", "\udc80", "😀", "x" * 70]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=25).map("".join)


def fits(source):
    return all(len(line) <= literals.LINE_WIDTH for line in source.split("\n"))


@given(texts)
def test_a_literal_holds_its_text_however_it_is_broken(text):
    source = layout.wrap(f"value = str({literals.string(text)})")
    assert fits(source)
    assert ast.parse(source).body[0].value.args[0].value == text


@given(texts)
def test_a_docstring_holds_its_words_and_nothing_escapes_it(text):
    lines = [f"    {line}" for line in literals.docstring("Start", text)]
    source = "\n".join(["class A:", *lines])
    assert all(fits(line) or " " not in line.strip() for line in lines)
    [statement] = ast.parse(layout.wrap(source)).body[0].body
    assert statement.value.value.split() == f"Start {text}".split()


@given(texts)
def test_a_comment_is_one_comment(text):
    source = layout.wrap(literals.comment(f"About {text}"))
    assert fits(source)
    assert ast.parse(source).body == []


@given(texts | st.sampled_from(keyword.kwlist))
def test_any_name_gives_a_name(text):
    for name in (names.member_name(text), names.local_name(text), names.class_name(text)):
        assert name.isidentifier()
        assert not keyword.iskeyword(name)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("lowerBound", "lower_bound"), ("clusterSizeX", "cluster_size_x"), ("SSAValue", "ssa_value"), ("None", "none")],
)
def test_snake_case(name, expected):
    assert names.snake_case(name) == expected


words = st.sampled_from(["a", "some_long_variable_name", "self.attributes", '"a string, with (brackets]"', "1"])
expressions = st.recursive(
    words,
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or", "is not", "|", "not in"]), inner)
        | st.builds(lambda items: f"function({', '.join(items)})", st.lists(inner, max_size=5))
        | st.builds(literals.tuple_of, st.lists(inner, min_size=1, max_size=5))
        | st.builds("[{} for item in {} if {}]".format, inner, inner, inner)
        | st.builds("table[{}]".format, inner)
        | st.builds("call(lambda a, b: {}, key={})".format, inner, inner)
    ),
    max_leaves=20,
)


@given(expressions, expressions, st.sampled_from(["x = {} or {}", "f({}, {})", "if {} and not {}:\n    pass"]))
def test_breaking_a_line_keeps_its_meaning(first, second, statement):
    source = statement.format(first, second)
    wrapped = layout.wrap(source)
    assert fits(wrapped)
    assert ast.dump(ast.parse(wrapped)) == ast.dump(ast.parse(source))


def test_only_names_in_code_are_imported():
    scope = Scope("d", ["OpaqueType"])
    code = f'x: Value = f("Region", {scope.runtime("OpaqueType")}, Block=y.Type)  # Parser\n"""\nPrinter\n"""'
    assert scope.imports(code) == [["from odsgen import ir", "from odsgen.ir import Value"]]


def test_renaming_leaves_text_and_members_alone():
    assert renamed('self.f("self", x.self, self=self)', {"self": "op"}) == 'op.f("self", x.self, self=op)'
