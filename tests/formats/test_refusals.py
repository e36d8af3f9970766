"""One bad definition for each message. `@` marks where the error must point."""

import re
import subprocess

import pytest

from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic
from odsgen.tablegen import evaluate

HEADER = 'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "d"; }\n'
X = "let arguments = (ins I32:$x);"
ANY = "let arguments = (ins AnyType:$x);"
LIST = "let arguments = (ins Variadic<I32>:$x);"
ATTRIBUTE = "let arguments = (ins I64Attr:$a);"
OPTIONAL = "let arguments = (ins OptionalAttr<I64Attr>:$a, OptionalAttr<I64Attr>:$b);"
RESULT = "let results = (outs AnyType:$r);"
REGION = "let regions = (region AnyRegion:$body);"
SUCCESSOR = "let successors = (successor AnySuccessor:$next);"

FORMATS = [
    # Syntax
    ("", "attr-dict @`a", "unexpected end of file in literal"),
    ("", 'attr-dict custom<F>(@"a)', "unexpected end of file in string"),
    ("", "attr-dict @$", "expected variable name"),
    ("", "attr-dict @%", "unexpected character '%'"),
    ("", "@attr-dcit", "expected directive, literal, variable, or optional group; did you mean 'attr-dict'?"),
    ("", "attr-dict @`1`", "single character literal must be a letter or one of"),
    ("", "attr-dict @`a-b`", "keywords should contain only alphanum"),
    ("", "attr-dict @`1a`", "valid keyword starts with a letter or '_'"),
    (LIST, "($x^) @attr-dict", "expected '?' after optional group"),
    (LIST, "attr-dict ($x^@", "expected ')'"),
    (X, "$x attr-dict type @$x", "expected '('"),
    (X, "custom @($x) attr-dict", "expected '<'"),
    (LIST, "@($x)? attr-dict", "optional group has no anchor element"),
    (LIST, "@$x^ attr-dict", "'^' marks the anchor of an optional group"),
    (OPTIONAL, "($a^ @$b^)? attr-dict", "only one element can be marked as the anchor"),
    # Variables
    ("let arguments = (ins I32:$input);", "@$inptu attr-dict", "'inptu' is none; did you mean 'input'?"),
    (X, "$x @$x attr-dict", "operand 'x' is already bound"),
    (ATTRIBUTE, "$a @$a attr-dict", "attribute 'a' is already bound"),
    (REGION, "$body @$body attr-dict", "region 'body' is already bound"),
    (RESULT, "@$r attr-dict", "result variables can only be used as a child to a 'type' directive"),
    (ATTRIBUTE, "type(@$a) attr-dict", "attributes cannot be used as children to a `type` directive"),
    ("let arguments = (ins I64Prop:$p);", "type(@$p) attr-dict", "properties cannot be used as children"),
    (REGION, "type(@$body) attr-dict", "regions can only be used at the top level or in a ref directive"),
    (X, "custom<F>(ref(@$x)) $x attr-dict", "operand 'x' must be bound before it is referenced"),
    # Directives
    ("", "@`a`", "'attr-dict' directive not found in custom assembly format"),
    ("", "attr-dict @attr-dict-with-keyword", "'attr-dict' directive has already been seen"),
    ("", "type(@attr-dict)", "'attr-dict' directive can only be used as a top-level directive"),
    ("", "custom<F>(ref(@attr-dict)) attr-dict", "'ref' of 'attr-dict' is not bound by a prior 'attr-dict' directive"),
    (X, "$x @operands attr-dict", "'operands' directive creates overlap in format"),
    (X, "custom<F>(ref(@operands)) attr-dict", "'ref' of 'operands' is not bound by a prior 'operands' directive"),
    (RESULT, "@results attr-dict", "'results' directive can only be used as a child to a 'type' directive"),
    (REGION, "type(@regions) attr-dict", "'regions' is only valid as a top-level directive"),
    (X, "$x type($x) type(@$x) attr-dict", "'type' of 'x' is already bound"),
    (X, "$x type($x) type(@operands) attr-dict", "'operands' 'type' is already bound"),
    (X, "$x custom<F>(ref(type(@$x))) attr-dict", "'ref' of 'type($x)' is not bound by a prior 'type' directive"),
    (X, "$x type(@type($x)) attr-dict", "'type' cannot be used as a child of another `type`"),
    (X, "$x type(@`a`) attr-dict", "literals may only be used in the top-level section of the format"),
    (X, "$x @functional-type($x) attr-dict", "'functional-type' takes 2 arguments"),
    (X, "$x custom<F>(@functional-type($x, results)) attr-dict", "'functional-type' is only valid as a top-level"),
    (X, "$x @ref($x) attr-dict", "'ref' is only valid within a `custom` directive"),
    (X, "@qualified($x) attr-dict", "'qualified' directive expects an attribute or a `type` directive"),
    (X, "custom<F>(@custom<G>($x)) attr-dict", "`custom` can only be used at the top-level context"),
    (LIST, "custom<F>(@($x^)?) attr-dict", "optional groups can only be used as top-level elements"),
    ("", '@"text" attr-dict', "strings may only be used as 'custom' directive arguments"),
    ("", "@params attr-dict", "unsupported directive kind"),
    # Groups and oilists
    (X, "(`a` @$x^)? attr-dict", "only variable length operands can be used within an optional group"),
    (ATTRIBUTE, "(@$a^)? attr-dict", "only optional or default-valued attributes can be used to anchor"),
    ("let arguments = (ins I64Prop:$p);", "(@$p^)? attr-dict", "only properties with default values"),
    ("", "(@`a`^)? attr-dict", "only variables and types can be used to anchor an optional group"),
    (LIST, "($x^ @attr-dict)?", "only literals, types, and variables can be used within an optional group"),
    (LIST, "(@type($x) $x^)? attr-dict", "first parsable element of an optional group must be"),
    ("", "(@custom<F>()^)? attr-dict", "`custom` directive with no bound parameters cannot be used"),
    (REGION, "custom<F>(@regions) attr-dict", "only variables and types may be used as parameters to a custom"),
    ("let arguments = (ins I64Prop:$p);", "oilist(`a` @$p) attr-dict", "only default-valued or optional properties"),
    (OPTIONAL, "oilist(@$a) attr-dict", "expected literal at the start of an oilist clause"),
    (ATTRIBUTE, "oilist(`a` @$a) attr-dict", "only optional attributes can be used in an oilist parsing group"),
    (X, "oilist(`a` @$x) attr-dict", "only variable length operands can be used within an oilist parsing group"),
    (SUCCESSOR, "oilist(`a` @$next) attr-dict", "only literals, types, and variables can be used within an oilist"),
    (OPTIONAL, "oilist(`a` $a) oilist(@`a` $b) attr-dict", "a is used in two adjacent oilist elements"),
    (OPTIONAL, "oilist(`a` $a) @`a` attr-dict", "a is used both in oilist element and the adjacent literal"),
    # The whole format
    (X, "@attr-dict", "operand #0, named 'x', not found"),
    (REGION, "@attr-dict", "region #0, named 'body', not found"),
    (SUCCESSOR, "@attr-dict", "successor #0, named 'next', not found"),
    (ANY, "@$x attr-dict", "type of operand #0, named 'x', is not buildable"),
    (LIST, "@operands attr-dict", "type of operand #0, named 'x', is not buildable"),
    (RESULT, "@attr-dict", "type of result #0, named 'r', is not buildable"),
    (REGION, "@attr-dict $body", "`attr-dict` directive followed by region `body`"),
    ("let arguments = (ins AnyAttr:$a);", "$a attr-dict @`:`", "`:` literal found after attribute `a`"),
]

TWO_LISTS = "let arguments = (ins Variadic<I32>:$x, Variadic<I32>:$y);"
DEFINITIONS = [
    ("[]> { let @results = (ins I32:$x); }", "'results' must have 'outs' directive"),
    ("[]> { let @arguments = (ins AnyRegion:$x); }", "undefined type for argument #0"),
    ("[]> { let @results = (outs I64Attr:$x); }", "undefined type for result #0"),
    ("[]> { let @arguments = (ins I64Attr); }", "attributes must be named"),
    ("[]> { let arguments = (ins I32:@$x, I32:$x); }", "conflict with two operands having the same name 'x'"),
    (f"[]> {{ {X} let results = (outs I32:@$x); }}", "operands and results both having an entry with the name 'x'"),
    ('[]> { let arguments = (ins DerivedTypeAttr<"">:@$x); }', "derived attributes not allowed in argument list"),
    ('[]> { let results = (outs VariadicOfVariadic<I32, "s">:@$r); }', "'VariadicOfVariadic' results are"),
    (
        "[]> { let regions = (region VariadicRegion<AnyRegion>:@$a, AnyRegion:$b); }",
        "only the last region can be variadic",
    ),
    ("[]> { let @regions = (region VariadicRegion<AnyRegion>); }", "variadic regions must be named"),
    (f"[]> {{ {TWO_LISTS} }}", "op has multiple variadic operands but no specification over their sizes"),
    (f"[AttrSizedOperandSegments]> {{ {LIST} }}", "op must have at least two variadic operands"),
    (f"[AttrSizedOperandSegments, SameVariadicOperandSize]> {{ {TWO_LISTS} }}", "op cannot have both"),
    ("[?]>;", "a list of traits cannot hold '?'"),
    ("[Scalarizable]>;", "Scalarizable requires Elementwise to precede it in traits list"),
]
# mlir-tblgen writes C++ for these that does not compile, or that registers one name twice.
ONLY_OURS = [
    ('[]> { let arguments = (ins I32Attr:$x); let assemblyFormat = "@enum($x) attr-dict"; }', "an enum attribute"),
    (f'[]> {{ {LIST} let assemblyFormat = "oilist<@` `>(`a` $x) attr-dict"; }}', "separator of an oilist must be"),
    ('[AllTypesMatch<["x", @"yy"]>]> { let arguments = (ins I32:$x, I32:$y); }', "names 'yy'"),
    ('[TypesMatchWith<"", @"inptu", "input", "$_self">]> { let arguments = (ins I32:$input); }', "mean 'input'?"),
    ('[TypeIs<@"inptu", I32>]> { let arguments = (ins AnyType:$input); }', "predicate names 'inptu'"),
    ('[PredOpTrait<"", CPred<"f($inptu)">>]> { let arguments = (ins I32:$input); }', "did you mean 'input'?"),
    ('[]> { let arguments = (ins VariadicOfVariadic<I32, @"size">:$x, DenseI32ArrayAttr:$sizes); }', "mean 'sizes'?"),
    ('[]> { let arguments = (ins VariadicOfVariadic<I32, "y">:@$x, I32:$y); }', "must be an attribute"),
    ('[SingleBlockImplicitTerminator<"">]>;', "takes the name of one op class"),
    (
        "[AttrSizedResultSegments]> { let arguments = (ins I32Attr:@$resultSegmentSizes); }",
        "is the attribute that the op's trait adds",
    ),
    ('[]>;\ndef @BOp : Op<D, "a">;', "op 'd.a' is defined twice"),
    (f"[]> {{ {LIST} let assemblyFormat = [{{{'(`a` ' * 16}@(`a` $x^)?{')?' * 16}}}]; }}", "nested more than 16"),
]

UPSTREAM_TOO = [
    *((f"[]> {{ {fields} let assemblyFormat = [{{{format}}}]; }}", message) for fields, format, message in FORMATS),
    *DEFINITIONS,
]


def write(tmp_path, rest):
    text = HEADER + f'def {"@" * ("@" not in rest)}AOp : Op<D, "a", {rest}\n'
    (path := tmp_path / "bad.td").write_text(text.replace("@", ""))
    return path, text.index("@")


def short(case):
    return re.sub(r"\W+", "-", case[1])[:50]


@pytest.mark.parametrize("case", UPSTREAM_TOO + ONLY_OURS, ids=short)
def test_refused_at_its_place(tmp_path, case):
    path, offset = write(tmp_path, case[0])
    with pytest.raises(Diagnostic) as refusal:
        ACTIONS["gen-op-decls"].run(evaluate(path), Options())
    assert case[1] in refusal.value.message
    assert (refusal.value.location.source.name, refusal.value.location.offset) == (str(path), offset)


def test_mlir_refuses_the_same(tmp_path, mlir):
    def accepts(rest):
        command = [mlir.tool("mlir-tblgen"), "--gen-op-defs", "-I", mlir.include_dir, write(tmp_path, rest)[0]]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    assert accepts("[]>;")
    assert [message for rest, message in UPSTREAM_TOO if accepts(rest)] == []
