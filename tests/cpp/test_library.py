"""Every entry of the library is Python that runs, and gives a value of the kind that it states."""

import pytest

from odsgen import ir
from odsgen.cpp import kinds, library
from odsgen.cpp.calls import Calls
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.ir import predicates, support
from odsgen.ods.predicates import Code
from odsgen.tablegen import evaluate

TYPES = {
    "Type": "i32",
    "IntegerType": "i32",
    "ComplexType": "complex<f32>",
    "TupleType": "tuple<i1, i1>",
    "FunctionType": "(i1, i1) -> (i1, i1)",
    "ShapedType": "tensor<1x2xi32>",
    "VectorType": "vector<2x[2]xi8>",
    "RankedTensorType": "tensor<2xf32, 1>",
    "BaseMemRefType": "memref<2xf32, 3>",
    "MemRefType": "memref<2xf32>",
}
ATTRIBUTES = {
    **dict.fromkeys(("Attribute", "IntegerAttr", "APInt", "APSInt"), "1"),
    "BoolAttr": "true",
    "FloatAttr": "1.0",
    "StringAttr": '"a"',
    "TypeAttr": "i1",
    "AffineMapAttr": "affine_map<(i) -> (i)>",
    "FlatSymbolRefAttr": "@a",
    "ArrayAttr": "[1, 2]",
    "DictionaryAttr": "{ab}",
    "DenseArrayAttr": "array<i32: 1, 2>",
    **{name: f"array<{type}: 1, 1>" for name, type in kinds.DENSE_ARRAYS.items() if type[0] == "i"},
    **{f"DenseF{width}ArrayAttr": f"array<f{width}: 1.0, 1.0>" for width in (32, 64)},
    "DenseBoolArrayAttr": "array<i1: true, true>",
    "ElementsAttr": "dense<1> : tensor<2xi32>",
}
OP = """
"t.outer"() ({
^entry(%a: i1, %b: i1):
  %0:2 = "t.op"(%a, %b)[^next, ^next] ({}, {}) {ab} : (i1, i1) -> (i1, i1)
^next:
  "t.end"() : () -> ()
}) : () -> ()
"""
PYTHON_CLASSES = {"bool": bool, "int": int, "float": float, "str": str, "list": tuple | list, "APInt": ir.IntegerAttr}


@pytest.fixture
def samples():
    with ir.Context(allow_unregistered=True):
        op = next(op for op in ir.parse_module(OP).walk() if op.OPERATION_NAME == "t.op")
        yield {
            **{name: ir.parse_type(text) for name, text in TYPES.items()},
            **{name: ir.parse_attribute(text) for name, text in ATTRIBUTES.items()},
            "int": 1,
            "any": 1,
            "number": 1,
            "bool": True,
            "float": 1.0,
            "str": "ab",
            "list": (1, 1),
            "none": (),
            "builder": None,
            "Operation": op,
            "Value": op.results[0],
            "Block": op.parent_block,
            "Region": op.parent.regions[0],
            "AffineMap": ir.AffineMap.identity(1),
            "IntegerSet": ir.parse_attribute("affine_set<(i) : (i >= 0)>").value,
            "matcher": bool,
            "Signedness": ir.Signedness.SIGNED,
        }


def sample(kind, name, samples):
    if name.endswith(("getFloatAttr", "FloatAttr::get")) and kind.name == "Type":
        return ir.f32
    if kind.name != "list":
        return samples[kind.name]
    return (samples[kind.element.name],) * (1 if "Elements" in name else 2)


def test_every_entry_runs(tmp_path, samples):
    (path := tmp_path / "empty.td").write_text("")
    calls = Calls(DialectScope(evaluate(path), "d"), Code("", None), allows_hooks=False)
    for owner, table in {"": library.FUNCTIONS, **library.METHODS}.items():
        for name in dict.fromkeys(signature.lstrip("+").partition("(")[0] for signature in table):
            for parameters, result, template, _ in library.overloads(name, owner):
                values = [samples[owner]] if owner else []
                values += [sample(kind, name, samples) for kind in parameters]
                if owner == "any":
                    values = [samples["Value" if name == "getType" else "list"]]
                if name.startswith("getType") and owner == "list":
                    values = [samples["Operation"].results]
                operands = [Expression(f"values[{position}]", kinds.ANY) for position in range(len(values))]
                code = calls.fill(template, result, *operands).code or "None"
                found = eval(
                    code, {**vars(ir), "ir": ir, "predicates": predicates, "support": support, "values": values}
                )
                builtin = kinds.CLASSES.get(result.name)
                expected = getattr(ir, builtin.python) if builtin else PYTHON_CLASSES.get(result.name, object)
                assert isinstance(found, expected), f"{owner}.{name}: {code}"
