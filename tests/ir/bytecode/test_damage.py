"""A damaged file gets an error, in little time and memory."""

import random
import resource
import subprocess
import tracemalloc
from contextlib import suppress

import pytest

from odsgen import ir
from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir.bytecode.emitter import Emitter
from odsgen.ir.bytecode.layout import Section

HUGE = 2**50


def varints(*numbers):
    emitter = Emitter()
    emitter.numbers(numbers)
    return emitter.getvalue()


def op(parts, rest=b""):
    return varints(0) + bytes([parts]) + varints(0) + rest


def file(ops=None, attributes=(), types=(), **replaced):
    """In version 4. Attribute 0 is a location, 1 is "a", and type 0 is `index`. The last attribute is on the op."""
    attributes, types = [varints(15), varints(2, 1), *attributes], [varints(1), *types]
    attributes.append(varints(1, 1, 1, len(attributes) - 1))
    entries = attributes + types
    sections = {
        "STRINGS": varints(2, 2, 8) + b"builtin\0a\0",
        "DIALECTS": varints(2, 0, 2, 1, 1, 1, 1),
        "ENTITY_SIZES": varints(len(attributes), len(types), 0, len(entries), *(2 * len(each) + 1 for each in entries)),
        "ENTITIES": b"".join(entries),
        "IR": varints(2) + (ops or op(0x01, varints(len(attributes) - 1))),
    }
    contents = (bytes([Section[name]]) + varints(len(data)) + data for name, data in (sections | replaced).items())
    return b"ML\xefR" + varints(4) + b"test\0" + b"".join(contents)


def test_the_file_that_others_are_made_from(context):
    assert '"a.a"() {a = ["a", "a"]}' in str(ir.parse_module(file(attributes=[varints(0, 2, 1, 1)])))


WIDE_DICTIONARY = {
    "STRINGS": varints(2002, *[5] * 2000, 2, 8) + b"builtin\0a\0" + b"".join(b"%04d\0" % n for n in range(2000)),
    "attributes": [
        *(varints(2, n + 2) for n in range(2000)),
        varints(1, 2000, *(n for i in range(2000) for n in (i + 2, 0))),
    ],
    "IR": varints(2 * 5000) + op(0x01, varints(2002)) * 5000,
}
LIES = {
    "strings": (file(STRINGS=varints(HUGE)), "states a size of"),
    "a string": (file(STRINGS=varints(1, HUGE)), "states a size of"),
    "dialects": (file(DIALECTS=varints(HUGE)), "states a size of"),
    "attributes": (file(ENTITY_SIZES=varints(HUGE, 0)), "states a size of"),
    "an entry": (file(ENTITY_SIZES=varints(1, 0, 0, 1, HUGE)), "states a size of"),
    "a section": (file() + b"\x08" + varints(HUGE), "states a size of"),
    "an alignment": (file() + b"\x88" + varints(0, HUGE), "states a size of"),
    "ops": (file(IR=varints(HUGE) + op(0)), "unexpected end"),
    "results": (file(op(0x02, varints(HUGE))), "states a size of"),
    "operands": (file(op(0x04, varints(HUGE, 0))), "states a size of"),
    "an operand": (file(op(0x04, varints(1, HUGE))), "invalid value index"),
    "regions": (file(op(0x10, varints(HUGE))), "more values, blocks and regions than"),
    "blocks": (file(op(0x10, varints(2, HUGE))), "more values, blocks and regions than"),
    "values": (file(op(0x10, varints(2, 1, HUGE))), "more values, blocks and regions than"),
    "too few values": (file(op(0x10, varints(2, 1, 1, 0))), "fewer values than it states"),
    "too many values": (file(op(0x10, varints(2, 1, 0, 2) + op(0x02, varints(1, 0)))), "more values than it states"),
    "deep regions": (file(op(0x10, varints(2, 1, 0, 2)) * 5000 + op(0)), "nesting is deeper"),
    "an array": (file(attributes=[varints(0, HUGE)]), "states a size of"),
    "a cycle": (file(attributes=[varints(0, 1, 2)]), "nesting is deeper"),
    "a deep array": (file(attributes=[varints(0, 1, n + 1) for n in range(5000)]), "nesting is deeper"),
    "a doubling array": (file(attributes=[varints(0, 2, n + 1, n + 1) for n in range(60)]), "expands past the limit"),
    "a wide dictionary": (file(**WIDE_DICTIONARY), "expand past the limit"),
    "a location": (file(varints(0) + b"\0" + varints(2), [varints(11, 0, 1, 1)]), "expected StringAttr"),
    "elements": (file(None, [varints(18, 1, 3) + b"abc"], [varints(13, 1, HUGE, 0)]), "3 bytes are not the elements"),
    "element strings": (file(None, [varints(19, 1, 0)], [varints(13, 1, HUGE, 0)]), "states a size of"),
    "sparse indices": (
        file(None, [varints(18, 1, 8) + bytes(8), varints(20, 1, 2, 2)], [varints(13, 1, HUGE, 0)]),
        "may repeat one index",
    ),
    "the version": (b"ML\xefR" + varints(7) + b"\0", "bytecode version 7 is newer than the current version 6"),
}


@pytest.mark.parametrize("name", LIES)
def test_a_lie_costs_little_memory(context, name):
    data, message = LIES[name]
    tracemalloc.start()
    try:
        with pytest.raises(Diagnostic, match=rf"<bytes>: byte \d+: error: .*{message}"):
            ir.parse_module(data)
        assert tracemalloc.get_traced_memory()[1] < (2**27 if name == "a wide dictionary" else 2**23)
    finally:
        tracemalloc.stop()


def test_the_command_fails_cleanly_under_a_memory_cap(tmp_path):
    (tmp_path / "in.mlirbc").write_bytes(LIES["values"][0])
    done = subprocess.run(
        ["ods-opt", "--allow-unregistered-dialect", "in.mlirbc", "-o", "out.mlir"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28)),
    )
    assert (done.returncode, done.stderr.split(" ")[:2]) == (1, ["in.mlirbc:", "byte"])
    assert not (tmp_path / "out.mlir").exists()


def test_every_truncation_is_refused(sample):
    data = sample.bytecode()
    for size in range(4, len(data)):
        with pytest.raises(Diagnostic, match="byte"):
            ir.parse_module(data[:size])


@pytest.mark.parametrize("version", [0, 5, 6])
def test_what_is_accepted_after_damage_is_whole_ir(sample, version):
    original, generator, accepted = sample.bytecode(version), random.Random(version), 0
    for _ in range(150):
        data = bytearray(original)
        for _ in range(generator.choice([1, 1, 3])):
            at = generator.randrange(4, len(data))
            data[at] = generator.choice([generator.randrange(256), data[at] ^ 2, data[at] + 2 & 255, 0])
        module = None
        with collect(), suppress(Diagnostic):
            module = ir.parse_module(bytes(data))
        if module:
            accepted += 1
            with collect():
                again = ir.parse_module(ir.to_bytecode(module))
            assert ir.to_text(again, debuginfo=True) == ir.to_text(module, debuginfo=True)
    assert 10 < accepted < 140
