"""Random types and attributes: whatever can be built is read back from what is printed."""

import os
import random
from functools import cache
from typing import NamedTuple

import pytest

import odsgen
from odsgen.diagnostics import Diagnostic
from odsgen.formats.definitions import read_format
from odsgen.ir import ArrayAttr, Context, TypeAttr, parse_attribute, parse_type
from odsgen.ods.typedefs import Definition
from odsgen.tablegen import evaluate

SEEDS = int(os.environ.get("ODSGEN_ROUND_TRIP_SEEDS", "3"))
HEADER = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
let cppNamespace = "::d" in {
  def Mode : I32Enum<"Mode", "mode", [I32EnumCase<"To", 0, "to">, I32EnumCase<"Odd", 1, "so odd">,
                                      I32EnumCase<"P1", 2, "p1">]>;
  def Bits : I32BitEnum<"Bits", "bits", [I32BitEnumCaseBit<"by", 0>, I32BitEnumCaseBit<"B", 1, "b">]> {
    let separator = ", ";
  }
}
def Inner : AttrDef<D, "Inner"> {
  let mnemonic = "inner";
  let parameters = (ins "int":$n);
  let assemblyFormat = "`<` $n `>`";
}
"""
LITERALS = [",", ",", ",", ":", "to", "by", "x", "->", "=", "*", "index", "-", ""]


class Kind(NamedTuple):
    cpp: str
    values: list
    default: str = ""  # the first of the values, in C++


@cache
def kinds(module):
    types = [parse_type(text) for text in ("i32", "index", "tensor<?xf32>", "(i32) -> i32", "!ext.t")]
    attributes = [parse_attribute(text) for text in ("1", '"a"', "[]", "unit", "i32", "@a", "#ext.a", "true")]
    return [
        Kind("int64_t", [0, -7, 2**40], "0"),
        Kind("unsigned", [8, 0, 2**32 - 1], "8"),
        Kind("bool", [True, False], "true"),
        Kind("double", [1.5, -0.25, float("inf")], "1.5"),
        Kind("std::string", ["a", "", 'q"\\\n\xe9'], '\\"a\\"'),
        Kind("::d::Mode", [0, 1, 2], "Mode::To"),
        Kind("::d::Bits", [1, 0, 2, 3], "Bits::by"),
        Kind("::mlir::Type", types),
        Kind("::mlir::Attribute", attributes),
        Kind("::mlir::StringAttr", attributes[1:2]),
        Kind("::d::InnerAttr", [module.InnerAttr(1), module.InnerAttr(-2)] if module else []),
    ]


class RandomParameter:
    def __init__(self, name, rng):
        self.name = name
        self.kind = rng.randrange(len(kinds(None)))
        cpp, _, default = kinds(None)[self.kind]
        self.form = rng.choice(["plain", "plain", "optional", "optional", "optional", "array", "optional array"])
        self.is_nullable = self.form == "optional" and (not default or rng.random() < 0.2)
        optional = f"std::optional<{cpp}>" if default else cpp
        self.declaration = {
            "plain": f'"{cpp}"',
            "optional": f'OptionalParameter<"{optional}">'
            if self.is_nullable
            else f'DefaultValuedParameter<"{cpp}", "{default}">',
            "array": f'ArrayRefParameter<"{cpp}">',
            "optional array": f'OptionalArrayRefParameter<"{cpp}">',
        }[self.form]

    def value(self, rng, kinds):
        values = kinds[self.kind].values
        if "array" in self.form:
            return rng.choices(values, k=rng.randrange(3))
        if self.form == "optional" and rng.random() < 0.5:
            return None if self.is_nullable else values[0]
        return rng.choice(values)


class RandomDefinition:
    def __init__(self, name, rng):
        self.name, self.rng = name, rng
        self.category = rng.choice(["Type", "Attr"])
        self.parameters = [RandomParameter(f"p{n}", rng) for n in range(rng.randint(1, 4))]
        self.format = f"`<` {rng.choice(['params', 'struct(params)', *[self._free_format()] * 4])} `>`"

    def _free_format(self):
        rng, pending, pieces = self.rng, list(self.parameters), []
        while pending:
            some = [pending.pop() for _ in range(min(len(pending), rng.choice([1, 1, 1, 2])))]
            first, *others = (f"${parameter.name}" for parameter in some)
            before, between = (f"`{rng.choice(LITERALS)}` " * (rng.random() < 0.8) for _ in range(2))
            rest = "".join(f" {between}{other}" for other in others)
            forms = [
                f"{before}{first}{rest}",
                f"{before}struct({', '.join([first, *others])})",
                f"`[` {first} `]`{rest}",
            ]
            if all("optional" in parameter.form for parameter in some):
                forms += [f"({before}{first}^{rest})?"] * 4 + [f"({first}^{rest} {between})?"]
                forms += [f"({before}{first}^) : (`?`{rest})?", f"(`?`{rest}) : ({before}{first}^)?"]
            pieces.append(rng.choice(forms))
        return " ".join(pieces)

    def __str__(self):
        parameters = ", ".join(f"{each.declaration}:${each.name}" for each in self.parameters)
        return f"""def {self.name} : {self.category}Def<D, "{self.name}"> {{
  let mnemonic = "{self.name.lower()}";
  let parameters = (ins {parameters});
  let assemblyFormat = [{{ {self.format} }}];
}}
"""

    def instance(self, module, kinds):
        values = {each.name: each.value(self.rng, kinds) for each in self.parameters}
        return getattr(module, self.name + self.category)(**values)


def is_accepted(record):
    try:
        read_format(Definition(record))
    except Diagnostic:
        return False
    return True


def read_back(attribute):
    try:
        return parse_attribute(str(attribute))
    except Diagnostic as problem:
        return problem.message


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_types_and_attributes_read_back(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "random.td"
    with Context(allow_unregistered=True):
        definitions = [RandomDefinition(f"R{n}", rng) for n in range(120)]
        path.write_text(HEADER + "".join(map(str, definitions)))
        records = evaluate(path).defs
        definitions = [each for each in definitions if is_accepted(records[each.name])]
        path.write_text(HEADER + "".join(map(str, definitions)))
        module = odsgen.load(path)

        texts, all_kinds = [], kinds(module)
        for definition in definitions:
            for entity in {definition.instance(module, all_kinds): None for _ in range(16)}:
                holder = ArrayAttr([TypeAttr(entity) if definition.category == "Type" else entity])
                assert read_back(holder) is holder, f"{definition}\n{entity}"
                texts.append(str(entity))
    # Printing everything in generic form would pass the above.
    assert len(texts) > 600
    assert sum("<generic " in text for text in texts) < 0.2 * len(texts)
