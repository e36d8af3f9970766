"""Damages each op of the syntax tests at random. What mlir-opt then refuses, we refuse, and never with a traceback."""

import os
import random
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from odsgen import ir
from odsgen.ir.symbols import symbol_references

SYNTAX = Path(__file__).parents[1] / "filecheck" / "dialects" / "syntax"
DIALECTS = ["tensor", "complex", "index", "bufferization", "memref", "vector", "linalg", "gpu"]
ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "6"))  # for each op
SPLIT = "\n// -----\n"
TYPES = ["i1", "i32", "index", "f32", "f64", "complex<f32>", "tensor<*xf32>", "memref<*xf32>", "vector<4xf32>"]


class Spares(NamedTuple):
    """What else the file has, which is how a dialect's own types and attributes get replaced."""

    types: list
    attributes: list


def damaged_numbers(numbers, choices, rng):
    numbers, position = list(numbers), rng.randrange(len(numbers) + 1)
    numbers[position : position + rng.randrange(2)] = rng.choices(choices, k=rng.choice([0, 1, 1]))
    return numbers


def damaged_type(type, spares, rng):
    if rng.random() < 0.3 and (alike := [each for each in spares.types if each.NAME == type.NAME and each is not type]):
        return rng.choice(alike)
    if not isinstance(type, ir.ShapedType) or not type.has_rank or rng.random() < 0.2:
        return ir.parse_type(rng.choice(TYPES))
    if rng.random() < 0.2:
        return type.with_element_type(rng.choice([ir.i32, ir.f16, ir.index]))
    return type.with_shape(
        damaged_numbers(type.shape, [1, 2, 3, 4, 8] + [ir.DYNAMIC] * (type.NAME != ir.VectorType.NAME), rng)
    )


def damaged_map(map, rng):
    dims = [f"d{position}" for position in range(map.num_dims + (rng.random() < 0.15))]
    symbols = [f"s{position}" for position in range(map.num_symbols + (rng.random() < 0.1))]
    choices = [
        *dims,
        *symbols,
        "0",
        "1",
        *(f"{dim} + {dims[0]}" for dim in dims[-1:]),
        *(f"{dim} * 2" for dim in dims[:1]),
    ]
    results = damaged_numbers([str(result) for result in map.results], choices, rng)
    return ir.parse_attribute(f"affine_map<({', '.join(dims)})[{', '.join(symbols)}] -> ({', '.join(results)})>")


def damaged_attribute(attribute, spares, rng):
    alike = [each for each in spares.attributes if type(each) is type(attribute) and each is not attribute]
    if alike and rng.random() < 0.3:
        return rng.choice(alike)
    if isinstance(attribute, ir.AffineMapAttr):
        return damaged_map(attribute.value, rng)
    if isinstance(attribute, ir.DenseArrayAttr) and attribute.element_type in (ir.i32, ir.i64):
        choices = [-1, 0, 1, 2, 9] + [ir.DYNAMIC] * (attribute.element_type is ir.i64)
        return ir.DenseArrayAttr(attribute.element_type, damaged_numbers(attribute.values, choices, rng))
    if isinstance(attribute, ir.DenseElementsAttr) and attribute.element_type is ir.i64:
        numbers = damaged_numbers(attribute.values, [-1, 0, 1, 2, 9], rng)
        return ir.DenseElementsAttr(ir.RankedTensorType([len(numbers)], ir.i64), numbers)
    if isinstance(attribute, ir.IntegerAttr) and attribute.type is not ir.i1:
        return ir.IntegerAttr(attribute.type, rng.choice([-1, 0, 1, 2, 3, 9]))
    if isinstance(attribute, ir.ArrayAttr) and len(attribute):
        elements = list(attribute)
        position = rng.randrange(len(elements))
        elements[position : position + 1] = rng.choice(
            [[], [damaged_attribute(elements[position], spares, rng)], elements[-1:] * 2]
        )
        return ir.ArrayAttr(elements)
    return rng.choice([ir.UnitAttr(), ir.StringAttr("x"), ir.IntegerAttr(ir.i32, 1)])


def unknown_value(type, block):
    producer = ir.Context.current().op_class("builtin.unrealized_conversion_cast").create([], [type])
    block.insert(producer, before=block.first_op)
    return producer.results[0]


def damage(op, block, spares, rng):
    """Changes one type, one attribute, or the number of operands or of a region's arguments."""
    values = [*op.results, *(each for region in op.regions for inner in region.blocks for each in inner.arguments)]
    op.attributes.pop("linalg.memoized_indexing_maps", None)  # mlir-opt trusts this cache, and we never read it
    attributes = sorted(op.attributes.keys() - {"operandSegmentSizes"})
    entries = [region.entry for region in op.regions if region.blocks]
    kind = rng.choice(
        ["operand"] * len(op.operands)
        + ["value"] * len(values)
        + ["attribute"] * len(attributes)
        + ["count"]
        + ["argument"] * len(entries)
    )
    if kind == "operand":
        position = rng.randrange(len(op.operands))
        op.set_operand(position, unknown_value(damaged_type(op.operands[position].type, spares, rng), block))
    elif kind == "value":
        value = rng.choice(values)
        value.type = damaged_type(value.type, spares, rng)
    elif kind == "attribute":
        name = rng.choice(attributes)
        op.attributes[name] = damaged_attribute(op.attributes[name], spares, rng)
        if rng.random() < 0.1:
            del op.attributes[name]
    elif kind == "argument":
        change_argument_count(rng.choice(entries), rng)
    else:
        change_operand_count(op, unknown_value(ir.index, block), rng)


def change_argument_count(block, rng):
    if block.arguments and rng.random() < 0.5:
        block.arguments[-1].replace_all_uses_with(unknown_value(block.arguments[-1].type, block))
        block.erase_argument(len(block.arguments) - 1)
    else:
        block.add_argument(block.arguments[-1].type if block.arguments else ir.index)


def change_operand_count(op, extra, rng):
    segments = op.attributes.get("operandSegmentSizes")
    sizes, operands = list(segments.values) if segments else [len(op.operands)], list(op.operands)
    group = rng.randrange(len(sizes))
    end = sum(sizes[: group + 1])
    if sizes[group] and rng.random() < 0.5:
        del operands[end - 1]
    else:
        operands.insert(end, operands[end - 1] if sizes[group] else extra)
    sizes[group] += len(operands) - len(op.operands)
    op.set_operands(operands)
    if segments:
        op.attributes["operandSegmentSizes"] = ir.DenseArrayAttr(ir.i32, sizes)


def isolated(op, original):
    """A module with a clone of `op`, that clone, and a block for the values that it needs."""
    module = ir.parse_module("func.func @f() { return }")
    module.attributes.update(original.attributes)
    top = module.regions[0].entry
    block = top.first_op.regions[0].entry
    if op.parent is original:
        top.append(clone := op.clone())
        return module, clone, block
    if any(map(list, map(symbol_references, op.walk()))):
        for other in original.regions[0].entry:
            if other.OPERATION_NAME != "func.func":
                top.append(other.clone())
    inputs = (operand for inner in op.walk() for operand in inner.operands if operand.parent_block is op.parent_block)
    clone = op.clone({value: unknown_value(value.type, block) for value in dict.fromkeys(inputs)})
    block.insert(clone, before=block.last_op)
    return module, clone, block


def subjects(module):
    """The ops in the first block of each function, and those that stand beside the functions."""
    for op in module.regions[0].entry:
        if op.OPERATION_NAME != "func.func":
            yield op
        elif op.regions[0].blocks:
            yield from op.regions[0].entry.operations[:-1]


def damaged_texts(original, name, rounds):
    rng = random.Random(name)
    spares = Spares(
        list(dict.fromkeys(value.type for op in original.walk() for value in (*op.operands, *op.results))),
        list(dict.fromkeys(attribute for op in original.walk() for attribute in op.attributes.values())),
    )
    for op in subjects(original):
        names = [inner.OPERATION_NAME for inner in op.walk()]
        for _ in range(rounds * sum(each.startswith(f"{name}.") for each in names)):
            module, clone, block = isolated(op, original)
            target = rng.choice([inner for inner in clone.walk() if inner.OPERATION_NAME.startswith(f"{name}.")])
            damage(target, target.parent_block if target is not clone else block, spares, rng)
            yield ir.to_text(module, generic=True)


def mlir_accepts(mlir, texts):
    """For each text, whether mlir-opt takes it; None where it crashes."""
    command = [mlir.tool("mlir-opt"), "--split-input-file", "--mlir-disable-threading", "--mlir-print-op-generic"]
    done = subprocess.run(
        command, input=SPLIT.join(texts), capture_output=True, errors="replace", env={"LLVM_DISABLE_SYMBOLIZATION": "1"}
    )
    if done.returncode >= 0:
        return [bool(output.strip()) for output in done.stdout.split("// -----")]
    half = len(texts) // 2
    return mlir_accepts(mlir, texts[:half]) + mlir_accepts(mlir, texts[half:]) if half else [None]


def we_accept(text):
    """What we accept must also read back from its custom form."""
    try:
        ir.verify(module := ir.parse_module(text))
    except ir.Diagnostic:
        return False
    assert ir.to_text(ir.parse_module(str(module)), generic=True) == ir.to_text(module, generic=True)
    return True


@pytest.mark.parametrize("name", DIALECTS)
def test_we_refuse_what_mlir_refuses(mlir, name):
    original = ir.parse_module((SYNTAX / f"{name}.mlir").read_text())
    texts = list(dict.fromkeys(damaged_texts(original, name, ROUNDS)))
    verdicts = list(zip(texts, mlir_accepts(mlir, texts), map(we_accept, texts), strict=True))
    assert [text for text, theirs, ours in verdicts if ours and theirs is False] == []
    assert {(True, True), (False, False)} <= {(theirs, ours) for _, theirs, ours in verdicts}
