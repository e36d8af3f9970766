"""The figures in docs/limits.md are those in the code."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

PAGE = (Path(__file__).parents[1] / "docs/limits.md").read_text(encoding="utf-8")
ROWS = {
    "nested includes": "odsgen.tablegen.limits:MAX_INCLUDE_DEPTH",
    "includes in all": "odsgen.tablegen.limits:MAX_INCLUDES",
    "characters in all": "odsgen.tablegen.limits:MAX_SOURCE_LENGTH",
    "lists and dags": "odsgen.tablegen.limits:MAX_VALUE_DEPTH",
    "a class instantiated": "odsgen.tablegen.limits:MAX_INSTANTIATION_DEPTH",
    "elements of a list": "odsgen.tablegen.limits:MAX_ELEMENTS",
    "characters of a string": "odsgen.tablegen.limits:MAX_STRING_LENGTH",
    "`bits<n>`": "odsgen.tablegen.limits:MAX_BITS",
    "steps for one": "odsgen.tablegen.limits:MAX_STEPS",
    "levels of a predicate": "odsgen.ods.predicates:_MAX_DEPTH",
    "parts of a predicate": "odsgen.ods.predicates:_MAX_PARTS",
    "characters that a predicate's": "odsgen.ods.predicates:_MAX_CHARACTERS",
    "nested groups": "odsgen.formats.syntax:_MAX_DEPTH",
    "nesting of regions": "odsgen.ir.syntax.limits:MAX_NESTING",
    "depth of an affine": "odsgen.ir.syntax.limits:MAX_AFFINE_DEPTH",
    "digits of a decimal": "odsgen.ir.syntax.limits:MAX_DECIMAL_DIGITS",
    "bits of an integer type": "odsgen.ir.builtin.types:MAX_INTEGER_WIDTH",
    "bytes of a dense": "odsgen.ir.syntax.limits:MAX_DENSE_BYTES",
    "characters that aliases": "odsgen.ir.syntax.limits:MAX_ALIAS_GROWTH",
    "characters that an ambiguous": "odsgen.ir.syntax.limits:MAX_REREAD",
    "axes of a tensor": "odsc.toy.parser:MAX_RANK",
    "elements of a tensor": "odsc.toy.parser:MAX_SIZE",
    "tensors in a struct": "odsc.toy.irgen:MAX_STRUCT_TENSORS",
    "levels of the tree": "odsc.toy.dump:MAX_DEPTH",
    "nested brackets in a pass": "odsc.passes.options:_DEEPEST",
    "ops inlined": "odsc.passes.transforms.inline:_MOST_INLINED_OPS",
    "copies made": "odsc.passes.transforms.unroll:_MOST_COPIES",
    "sweeps of": "odsgen.ir.rewrite.greedy:_MOST_SWEEPS",
    "bits of an integer, or lanes": "odsc.passes.lowering.types:_MOST_BITS",
    "bytes of a global": "odsc.codegen.spelling:_MOST_BYTES",
    "bytes of one `memref.alloca`": "odsc.passes.lowering.memory:_STACK_BYTES",
}


@pytest.mark.parametrize("row", ROWS)
def test_a_figure(row):
    assert re.findall(rf"^\| {row}.*\| (.*) \|$", PAGE, re.MULTILINE) == [f"{resolve_name(ROWS[row]):,}"]
