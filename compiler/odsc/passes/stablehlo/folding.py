"""Constant folding, by running ops in the interpreter."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.region_rewrites import replace_with_block, take_branch
from odsc.dialects._utils.tensors import shape_of, uniform_value
from odsc.dialects.stablehlo.limitations import limitation_of
from odsc.interpreter.machine import Interpreter, hook_for
from odsc.passes.stablehlo.elementwise import ELEMENTWISE, VIEWS
from odsc.passes.stablehlo.types import is_supported_type
from odsgen.ir import DenseElementsAttr, Operation
from odsgen.ir.effects import is_pure
from odsgen.ir.rewrite import Rewriter, constant_value, pattern

_SMALL = 64  # a result with more elements than this, and than its operands, is cheaper to compute than to load
_OPS = [op for op in {*stablehlo.DIALECT.operations.values(), *ELEMENTWISE} if op is not stablehlo.ConstantOp]


def _evaluate(op: Operation, arrays: Sequence[Any]) -> DenseElementsAttr:
    run = hook_for(op.OPERATION_NAME)
    assert run is not None
    with np.errstate(all="ignore"):
        return DenseElementsAttr(op.result.type, np.asarray(run(Interpreter(op), op, *arrays)))


def _folded(op: Operation, constants: Sequence[DenseElementsAttr]) -> DenseElementsAttr | None:
    if all(constant.is_splat for constant in constants):
        if type(op) in VIEWS:
            return constants[0].resized(op.result.type)
        if type(op) in ELEMENTWISE:
            return _evaluate(op, [each.resized(each.type.with_shape([])).to_numpy() for each in constants])
    stored = sum(1 if constant.is_splat else constant.num_elements for constant in constants)
    if max(prod(shape_of(value)) for value in (op.result, *op.operands)) > max(stored, _SMALL):
        return None
    return _evaluate(op, [constant.to_numpy() for constant in constants])


def _may_fold(op: Operation) -> bool:
    is_opaque = isinstance(op, stablehlo.OptimizationBarrierOp) or not op.results or not is_pure(op)
    return not is_opaque and all(is_supported_type(value.type) for value in (*op.operands, *op.results))


@pattern(*_OPS, benefit=10)
def fold_constants(op: Operation, rewriter: Rewriter) -> bool:
    if len(op.results) != 1 or op.regions or (op.operands and constant_value(op.operands[0]) is None):
        return False
    constants = [each for each in map(constant_value, op.operands) if isinstance(each, DenseElementsAttr)]
    if len(constants) < len(op.operands) or not _may_fold(op) or not hook_for(op.OPERATION_NAME):
        return False
    if limitation_of(op) or not (folded := _folded(op, constants)):
        return False
    rewriter.replace(op, stablehlo.ConstantOp(folded))
    return True


@pattern(*_OPS, benefit=11)
def fold_empty_results(op: Operation, rewriter: Rewriter) -> bool:
    if not all(is_supported_type(each.type) and 0 in shape_of(each) for each in op.results) or not _may_fold(op):
        return False
    rewriter.replace(op, [stablehlo.ConstantOp(DenseElementsAttr(each.type, [])) for each in op.results])
    return True


@pattern(stablehlo.IfOp, stablehlo.CaseOp)
def inline_known_branch(op: Operation, rewriter: Rewriter) -> bool:
    if (choice := uniform_value(op.operands[0])) is None:
        return False
    if isinstance(op, stablehlo.IfOp):
        return take_branch(op, bool(choice), rewriter)
    branch = op.regions[choice if 0 <= choice < len(op.regions) else -1]
    return replace_with_block(op, branch.entry, rewriter)


PATTERNS = [fold_constants, fold_empty_results, inline_known_branch]
