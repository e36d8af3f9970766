"""Properties, attributes and types are encoded as the .td files say."""

from pathlib import Path

import pytest

import odsgen
from odsgen import ir
from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic, Source, collect
from odsgen.ir.bytecode.cursor import Cursor
from odsgen.ir.bytecode.layout import Section
from odsgen.tablegen import evaluate

HERE = Path(__file__).parent
NATIVE = """"props.native"() <{number = -2 : i32, z = 1, text = "hi", truth = true, unit, color = 5 : i32,
    dense = array<i64: 3, 4>, words = ["hi", "hi"], maybe = [9 : i32], small = -1 : i8}> : () -> ()"""
SEGMENTS = """%0 = "props.segments"() <{a = 1, p = 2, z = 3,
    operandSegmentSizes = array<i32: 0, 0>, resultSegmentSizes = array<i32: 0, 1>}> : () -> i1"""


@pytest.fixture
def props(context):
    context.search_in([HERE])
    return odsgen.load(HERE / "Properties.td")


def section(data, wanted):
    file = Cursor("", data, data.index(0) + 1, len(data))
    while True:
        found, size = file.section_header()
        content = bytes(file.view(size))
        if found is wanted:
            return content


def small(*numbers):
    return bytes(2 * number + 1 for number in numbers)


def written(text, version=None):
    module = ir.parse_module(text)
    data = ir.to_bytecode(module, version)
    assert str(ir.parse_module(data)) == str(module)
    return data


def test_native_properties(props):
    absent, z, hi = small(0), small(2), small(1)  # after the module's location and its file's name
    minus_two = b"\0\xfe" + 7 * b"\xff"
    blob = absent + z + minus_two + hi + b"\1\1" + small(5, 2, 3, 4, 2) + 2 * hi + b"\1" + small(9) + b"\xfe\3"
    assert section(written(NATIVE), Section.PROPERTIES).endswith(small(len(blob)) + blob)


def test_segment_sizes_were_attributes_in_version_5(props):
    assert section(written(SEGMENTS), Section.PROPERTIES).endswith(small(2, 3, 4) + small(4, 0, 0) + small(4, 0, 1))
    data = written(SEGMENTS, 5)
    entries = [
        b"\x11\1\5",
        b"\x23\3\5" + bytes([17, *8 * [0]]),
        b"\x11\1\x09",
        b"\x23\3\5\x11\0\0\0\0\1",
        b"\x11\1\x0d",
    ]
    starts = [section(data, Section.ENTITIES).index(entry) for entry in entries]
    assert starts == sorted(starts)
    assert section(data, Section.PROPERTIES).endswith(small(2, 3, 4, 5, 6))


def test_a_property_may_go_as_its_attribute(props):
    assert props.ViaAttributeOp.BYTECODE == (("number", "attribute"),)
    assert section(written('"props.via_attribute"() <{number = 3 : i16}> : () -> ()'), Section.PROPERTIES).endswith(
        small(1, 2)
    )


def test_an_encoding_in_cpp_is_named(props, monkeypatch):
    with collect() as warnings:
        written('"props.custom"() <{number = 3 : i32}> : () -> ()')
    assert ["only C++ can encode this op's properties" in each.message for each in warnings] == [True]
    data = written('"props.via_attribute"() <{number = 3 : i16}> : () -> ()')
    with pytest.raises(Diagnostic, match=r"only C\+\+ can decode the property 'number' of 'props.custom'"):
        ir.parse_module(data.replace(b"via_attribute\0", b"custom\0").replace(*renamed(data, 14, 7)))


def renamed(data, old_size, new_size):
    """The start of the string section, before and after one string has shrunk."""
    strings = section(data, Section.STRINGS)
    sizes = strings[: 1 + strings[0] // 2]
    shorter = len(strings) - old_size + new_size
    return small(len(strings)) + sizes, small(shorter) + sizes.replace(small(old_size), small(new_size))


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("!props.box<size = 3>", small(1, 3)),
        ("!props.box<size = -1>", small(1) + b"\0" + 8 * b"\xff"),
        ("!props.box<size = 3, content = i1>", small(2, 1, 3)),
        ("!props.box<size = 3, isOpen = true>", b"!props.box<size = 3, isOpen = true>\0"),  # no encoding has isOpen
        ('#props.label<"x", 1, -1>', small(0, 2, 2, 1, 1)),
    ],
)
def test_a_dialects_encodings_are_found_under_the_include_folders(props, text, entry):
    assert entry in section(written(f'"a.b"() {{x = {text}}} : () -> ()'), Section.ENTITIES)


def test_without_the_encodings_reading_says_what_to_pass(props):
    data = written('"a.b"() : () -> !props.box<size = 3>')
    with ir.Context(allow_unregistered=True):
        odsgen.load(HERE / "Properties.td")
        with pytest.raises(Diagnostic, match=r"pass -I with a folder that holds the dialect's \*Bytecode.td"):
            ir.parse_module(data)
    with ir.Context(allow_unregistered=True, include_dirs=[HERE]):
        assert "!props.box<size = 3>" in str(ir.parse_module(data))


@pytest.mark.parametrize(
    "member",
    [
        'WithParser<"readMine($_reader, $_var)", VarInt>',
        'WithGetter<"2 * $_attrType.getN()", VarInt>',
        'LocalVar<"int", "1 + 2">',
    ],
)
def test_a_member_in_cpp_is_named(member):
    text = f"""include "mlir/IR/BytecodeBase.td"
        def A : DialectType<(type {member}:$n)>;
        def : DialectTypes<"D"> {{ let elems = [A]; }}"""
    with collect() as warnings:
        output = ACTIONS["gen-bytecode"].run(evaluate(Source("D.td", text)), Options())
    assert [each.message for each in warnings] == ["the member 'n' of 'A' needs C++, so the encoding is not used"]
    assert 'Encoding("A", "A", None)' in output
