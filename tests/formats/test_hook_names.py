"""The hooks of a custom directive are named after its arguments, and the numbered names still bind."""

import re

import odsgen
from odsgen.backends import ACTIONS, Options
from odsgen.ir import Context, implements, parse_module, to_text
from odsgen.tablegen import evaluate

HEADER = """
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
class FormatOp<string mnemonic, dag args, string format> : Op<D, mnemonic> {
  let arguments = args;
  let assemblyFormat = format # " attr-dict";
}
"""
OPS = [
    'def A : FormatOp<"a", (ins I64Attr:$n), "custom<Pin>($n)">;',
    'def B : FormatOp<"b", (ins Variadic<I32>:$xs, OptionalAttr<StrAttr>:$s), "custom<Pin>($xs, $s)">;',
    'def C : FormatOp<"c", (ins AnyType:$x, UnitAttr:$u), "$x type($x) (custom<Pin>(ref(type($x)), $u)^)?">;',
    'def E : FormatOp<"e", (ins I32Attr:$n), "custom<Only>($n)">;',
]
NAMES = {
    "d.a": "parse_pin__integer_attr",
    "d.b": "parse_pin__values_opt_string_attr",
    "d.c": "parse_pin__ref_type_opt_unit_attr_if_present",
    "d.e": "parse_only",
}


def write(tmp_path, ops):
    (path := tmp_path / "d.td").write_text(HEADER + "\n".join(ops))
    return path


def parse_hooks(path, **options):
    return set(re.findall(r"d\.(parse_\w+)", ACTIONS["report"].run(evaluate(path), Options(**options))))


def test_neither_order_nor_selection_renames_a_hook(tmp_path):
    for ops in (OPS, OPS[::-1]):
        path = write(tmp_path, ops)
        assert parse_hooks(path) == set(NAMES.values())
        for op, hook in NAMES.items():
            assert parse_hooks(path, selects=op.__eq__) == {hook}


def test_the_numbered_names_and_the_full_ones_are_the_same_hooks(tmp_path):
    with Context():
        d = odsgen.load(write(tmp_path, OPS))
        assert [d.parse_pin, d.parse_pin_, d.parse_pin_2, d.parse_only__integer_attr] == [
            getattr(d, name) for name in NAMES.values()
        ]
        for parse, write_ in ((d.parse_pin, d.print_pin), (d.parse_only__integer_attr, d.print_only__integer_attr)):
            implements(parse)(lambda parser: parser.attribute())
            implements(write_)(lambda printer, op, n: printer.write(f"<{n.value}>"))
        assert to_text(parse_module("d.a 1\nd.e 2 : i32")).split() == ["module", "{", "d.a", "<1>", "d.e", "<2>", "}"]


def test_long_names_that_begin_alike_stay_apart_in_any_order(tmp_path):
    arguments = ", ".join(f"OptionalAttr<StrAttr>:$s{n}" for n in range(5))
    ops = [
        f'def {last}Op : FormatOp<"{last}", (ins {arguments}, {last}:$z), "custom<Pin>($s0, $s1, $s2, $s3, $s4, $z)">;'
        for last in ("I64Attr", "F32Attr")
    ]
    names = [parse_hooks(write(tmp_path, order), selects="d.I64Attr".__eq__) for order in (ops, ops[::-1])]
    assert names[0] == names[1] < parse_hooks(write(tmp_path, ops))
