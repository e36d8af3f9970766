"""Random op definitions and instances: whatever verifies is read back from what is printed."""

import os
import random
import re
import subprocess
from typing import NamedTuple

import pytest

from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic
from odsgen.formats.checks import read_op_format
from odsgen.ir import Context, parse_module, to_text
from odsgen.ods.ops import Op
from odsgen.tablegen import evaluate

SEEDS = int(os.environ.get("ODSGEN_ROUND_TRIP_SEEDS", "3"))
HEADER = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def D : Dialect {
  let name = "d";
  let cppNamespace = "::d";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}
def Box : TypeDef<D, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "int":$size);
  let assemblyFormat = "`<` $size `>`";
}
def Bare : AttrDef<D, "Bare"> {
  let mnemonic = "bare";
  let parameters = (ins "int":$size);
  let assemblyFormat = "$size";
}
def EndOp : Op<D, "end", [Terminator]> { let arguments = (ins Variadic<AnyType>); }
def Mode : I32Enum<"Mode", "mode", [I32EnumCase<"To", 0, "to">, I32EnumCase<"Odd", 1, "so odd">]> {
  let cppNamespace = "::d";
}
def ModeAttr : EnumAttr<D, Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }
def Old : I64EnumAttr<"Old", "old", [I64EnumAttrCase<"by", 0>, I64EnumAttrCase<"index", 1>]> {
  let cppNamespace = "::d";
}
"""
TYPES = ["i32", "f32", "tensor<?xf32>", "tensor<2xf32>", "(i32) -> i32", "!ext.t", "!d.box<1>"]
ONLY_TYPE = {"I32": "i32", "Box": "!d.box<1>"}
LITERALS = [",", ",", ",", ":", "to", "by", "(", "[", "<", "{", "->", "index", "-", ">", "", " ", "\\\\n"]
# A constraint, some of its values, and the first of them as a default.
ATTRIBUTES = [
    ("I64Attr", ["0", "-7"], "0"),
    ("F32Attr", ["1.0 : f32", "-2.5 : f32"], "1.0"),
    ("BoolAttr", ["true", "false"], "true"),
    ("StrAttr", ['"a"', '""'], '\\"a\\"'),
    ("SymbolNameAttr", ['"a"', '"a b"'], None),
    ("FlatSymbolRefAttr", ["@a"], None),
    ("TypeAttr", TYPES, None),
    ("ArrayAttr", ["[]", "[1, [2]]"], "{}"),
    ("DictionaryAttr", ["{}", "{a = 1}"], None),
    ("DenseI64ArrayAttr", ["array<i64>", "array<i64: 1, 2>"], "{}"),
    ("AnyAttr", ["1", '"a"', "{}", "[]", "unit", "i32", "@a", "#ext.a"], None),
    ("ModeAttr", ["#d.mode<to>", '#d.mode<"so odd">'], "::d::Mode::To"),
    ("Bare", ["#d<bare 1>", "#d<bare -2>"], None),
    ("Old", ["0", "1"], "::d::Old::by"),
]
PROPERTIES = [
    ("I64Prop", ["0", "-7"]),
    ("BoolProp", ["true", "false"]),
    ("StringProp", ['"a"']),
    ("UnitProp", [None, "unit"]),
    ('DefaultValuedProp<I32Prop, "1">', [None, "2 : i32"]),
    ("OptionalProp<I64Prop>", [None, "[2]"]),
    ("IntArrayProp<I64Prop>", ["array<i64>", "array<i64: 1, 2>"]),
]
COUNTS = {"": [1], "Optional": [0, 1], "Variadic": [0, 1, 2], "VariadicOfVariadic": [0, 1, 2]}


class Values(NamedTuple):
    name: str
    wrapper: str
    constraint: str

    def declaration(self):
        type = self.constraint
        sizes = f', "{self.name}_sizes"' if self.wrapper == "VariadicOfVariadic" else ""
        declared = f"{self.wrapper}<{type}{sizes}>:${self.name}" if self.wrapper else f"{type}:${self.name}"
        return f"{declared}, DenseI32ArrayAttr:${self.name}_sizes" if sizes else declared


class Attribute(NamedTuple):
    name: str
    constraint: str
    values: list  # None stands for absent

    def declaration(self):
        return f"{self.constraint}:${self.name}"


class RandomOp:
    def __init__(self, name, rng):
        self.name, self.rng = name, rng
        self.operands = self.values("x", list(COUNTS), 3)
        self.results = self.values("r", list(COUNTS)[:3], 2)
        self.attributes = [self.attribute(f"a{n}") for n in range(rng.randint(0, 3))]
        self.regions = rng.choice([[], [], [], ["AnyRegion"], ["AnyRegion", "VariadicRegion<AnyRegion>"]])
        self.successors = rng.choice([[]] * 8 + [["AnySuccessor"], ["VariadicSuccessor<AnySuccessor>"]])
        self.sized = {
            kind: sum(bool(each.wrapper) for each in group) > 1
            for kind, group in (("Operand", self.operands), ("Result", self.results))
        }
        self.traits = ["NoTerminator", *(f"AttrSized{kind}Segments" for kind, sized in self.sized.items() if sized)]
        self.traits += rng.choice([[], [], ["SingleBlock"], ['SingleBlockImplicitTerminator<"EndOp">']])
        self.traits += rng.choice([[], [], ["SameOperandsAndResultType"], ["SameTypeOperands"], self.matching_types()])
        self.traits += ["Terminator"] * bool(self.successors)

    def values(self, stem, wrappers, most):
        rng = self.rng
        return [
            Values(f"{stem}{n}", rng.choice(["", *wrappers]), rng.choice(["I32", "I32", "Box", *["AnyType"] * 4]))
            for n in range(rng.randint(0, most))
        ]

    def matching_types(self):
        if len(values := self.operands + self.results) < 2:
            return []
        first, second = self.rng.sample(values, 2)
        if first.wrapper == second.wrapper in ("", "Variadic"):
            return [f'AllTypesMatch<["{first.name}", "{second.name}"]>']
        is_optional = {first.wrapper, second.wrapper} <= {"", "Optional"}
        return [f'OptionalTypesMatchWith<"same", "{first.name}", "{second.name}", "$_self">'] * is_optional

    def attribute(self, name):
        if self.rng.random() < 0.2:
            return Attribute(name, *self.rng.choice(PROPERTIES))
        constraint, values, default = self.rng.choice(ATTRIBUTES)
        choices = [(constraint, values), (f"OptionalAttr<{constraint}>", [None, *values]), ("UnitAttr", [None, "unit"])]
        choices += [(f'DefaultValuedAttr<{constraint}, "{default}">', [None, *values])] * (2 if default else 0)
        return Attribute(name, *self.rng.choice(choices))

    def literals(self):
        return " ".join(f"`{self.rng.choice(LITERALS)}`" for _ in range(self.rng.choice([0, 1, 1, 1, 2])))

    def perhaps_qualified(self, element):
        return f"qualified({element})" if self.rng.random() < 0.1 else element

    def pieces(self):
        """Each element of the format, and whether it may stand in a group."""
        rng = self.rng
        whole = rng.random() < 0.15
        pieces = [("operands", False)] if whole else [(f"${each.name}", bool(each.wrapper)) for each in self.operands]
        if rng.random() < 0.2:
            pieces.append(("functional-type(operands, results)", False))
        else:
            chance = 0.5 if any("Type" in trait for trait in self.traits) else 1
            typed = [
                each
                for each in self.operands + self.results
                if rng.random() < (0.5 if each.constraint == "I32" else chance)
            ]
            pieces += [(self.perhaps_qualified(f"type(${each.name})"), bool(each.wrapper)) for each in typed]
        pieces += [
            (self.perhaps_qualified(f"${each.name}"), None in each.values)
            for each in self.attributes
            if rng.random() < 0.9
        ]
        pieces += [(f"$b{n}", True) for n in range(len(self.regions))] + [("$s", False)] * len(self.successors)
        pieces += [
            (rng.choice(["attr-dict", "attr-dict-with-keyword"]), False),
            *[("prop-dict", False)] * (rng.random() < 0.1),
        ]
        rng.shuffle(pieces)
        return pieces

    def format(self):
        rng, pieces, text = self.rng, self.pieces(), []
        while pieces:
            element, is_optional = pieces.pop()
            other = pieces.pop()[0] if is_optional and pieces and pieces[-1][1] and rng.random() < 0.4 else ""
            lead = self.literals() or "`at`" * ("type" in element)
            forms = [f"{lead} {element} {self.literals()} {other}"]
            forms += [
                f"({lead} {element}^ {self.literals()} {other})?",
                f"({lead} {element}^ {self.literals()} {other})?",
                f"({lead} {element}^) : ({self.literals() or '`no`'} {other})?",
                f"({lead} {element}^ (`with` {other}^)?)?" if other else f"(`at` {element}^)?",
                f"(`no` {other}) : ({lead} {element}^)?",
                f"oilist(`to` {element} | `with` {other})" if other else f"oilist(`by` {element})",
            ] * is_optional
            text.append(rng.choice(forms))
        return " ".join(text)

    def definition(self):
        arguments = ", ".join(each.declaration() for each in self.operands + self.attributes)
        return f"""def {self.name} : Op<D, "{self.name}", [{", ".join(self.traits)}]> {{
  let arguments = (ins {arguments});
  let results = (outs {", ".join(each.declaration() for each in self.results)});
  let regions = (region {", ".join(f"{region}:$b{n}" for n, region in enumerate(self.regions))});
  let successors = (successor {", ".join(f"{successor}:$s" for successor in self.successors)});
  let assemblyFormat = "{self.format()}";
}}\n"""

    def types(self, kind, groups, properties):
        rng, types, sizes = self.rng, [], []
        for group in groups:
            count = rng.choice(COUNTS[group.wrapper])
            if group.wrapper == "VariadicOfVariadic":
                rows = [rng.randint(0, 2) for _ in range(count)]
                properties[f"{group.name}_sizes"], count = array(rows), sum(rows)
            sizes.append(count)
            types += [ONLY_TYPE.get(group.constraint) or rng.choice(self.pool) for _ in range(count)]
        if self.sized[kind]:
            properties[f"{kind.lower()}SegmentSizes"] = array(sizes)
        return types

    def instance(self):
        """A module in generic form, in which the op is followed by something that it might swallow."""
        rng = self.rng
        self.pool = rng.choice([TYPES, TYPES, ["i32"], TYPES[2:4]])
        properties = {each.name: value for each in self.attributes if (value := rng.choice(each.values))}
        inputs, outputs = (
            self.types("Operand", self.operands, properties),
            self.types("Result", self.results, properties),
        )
        bodies = ["{}", '{"ext.in"() : () -> ()}', "{^bb0:}", "{^bb0(%in: i32):}"]
        if any("Implicit" in trait for trait in self.traits):
            bodies = ["{}", '{"d.end"() : () -> ()}', '{^bb0(%in: i32): "d.end"(%in) : (i32) -> ()}']
        regions = [rng.choice(bodies) for kind in self.regions for _ in range(rng.randint(0, 2) if "<" in kind else 1)]
        targets = ["^next" for kind in self.successors for _ in range(rng.randint(0, 2) if "<" in kind else 1)]
        following = ["^next:"] if self.successors else ["", '"ext.b"() : () -> ()', '%after = "ext.b"() : () -> i1']
        return f""""ext.f"() ({{
^entry({", ".join(f"%v{n}: {type}" for n, type in enumerate(TYPES))}):
  "d.{self.name}"({", ".join(f"%v{TYPES.index(type)}" for type in inputs)}){f"[{', '.join(targets)}]" * bool(targets)}
    <{{{", ".join(f"{name} = {value}" for name, value in properties.items())}}}>
    {f"({', '.join(regions)})" * bool(regions)} {rng.choice(["", "", "{extra}"])}
    : ({", ".join(inputs)}) -> ({", ".join(outputs)})
{rng.choice(following)}
  "ext.end"() : () -> ()
}}) : () -> ()"""


def array(sizes):
    return f"array<i32: {', '.join(map(str, sizes))}>" if sizes else "array<i32>"


def is_accepted(record):
    try:
        read_op_format(Op(record))
    except Diagnostic:
        return False
    return True


def verified(text):
    try:
        return parse_module(text)
    except Diagnostic:
        return None


def read_back(text):
    try:
        return to_text(parse_module(text), generic=True)
    except Diagnostic as problem:
        return problem.render()


def random_dialect(tmp_path, seed, count):
    rng = random.Random(seed)
    ops = {op.name: op for op in (RandomOp(f"op{n}", rng) for n in range(count))}
    definitions = {name: op.definition() for name, op in ops.items()}
    (path := tmp_path / "random.td").write_text(HEADER + "".join(definitions.values()))
    return ops, definitions, path


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_formats_are_refused_where_mlir_refuses_them(tmp_path, mlir, seed):
    _, definitions, path = random_dialect(tmp_path, seed, 300)
    command = [mlir.tool("mlir-tblgen"), "--gen-op-defs", "--asmformat-error-is-fatal=false", "-I", mlir.include_dir]
    messages = subprocess.run([*command, path], capture_output=True, text=True, check=False).stderr
    refused = set(re.findall(r"^def (op\d+) ", messages, re.MULTILINE))
    records = evaluate(path)
    assert 20 < len(refused) < 200
    assert [text for name, text in definitions.items() if is_accepted(records.defs[name]) == (name in refused)] == []


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_ops_read_back(tmp_path, seed):
    ops, definitions, path = random_dialect(tmp_path, seed, 100)
    records = evaluate(path)
    accepted = [name for name in ops if is_accepted(records.defs[name])]
    namespace = {"__name__": "random_ops"}
    exec(ACTIONS["gen-op-decls"].run(records, Options(selects=lambda name: name[2:] in (*accepted, "end"))), namespace)

    is_custom = []
    with Context(allow_unregistered=True) as context:
        context.add_dialect(namespace["DIALECT"])
        for name in accepted:
            for module in filter(None, (verified(ops[name].instance()) for _ in range(12))):
                text, generic = to_text(module), to_text(module, generic=True)
                for printed in (text, to_text(module, debuginfo=True)):
                    assert read_back(printed) == generic, f"{definitions[name]}\n{printed}"
                is_custom.append(f'"d.{name}"' not in text)
    # Printing everything in generic form would pass the above.
    assert len(is_custom) > 400
    assert sum(is_custom) > 0.6 * len(is_custom)
