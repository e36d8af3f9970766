"""Short ways to build common ops. Like the ops' own constructors, they use the enclosing `with InsertionPoint(...)`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from ods_dialects import affine, arith, func, scf
from odsc.dialects._utils.folding import filled
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.affine.maps import AppliedMap
from odsgen.ir import (
    AffineExpr,
    AffineMap,
    Block,
    FunctionType,
    IndexType,
    InsertionPoint,
    IntegerType,
    Operation,
    Region,
    Type,
    Value,
    element_type_or_self,
    index,
    support,
    traits,
)
from odsgen.ir.builtin import arguments
from odsgen.ir.origins import origin_of

__all__ = [
    "AppliedMap",
    "affine_apply",
    "affine_for",
    "affine_load",
    "affine_store",
    "constant",
    "function",
    "index_constant",
    "induction_variable",
    "inside",
    "scf_for",
    "scf_if",
]


def constant(type: Type, number: int | float) -> Value:
    """A scalar, or a vector or tensor with `number` in every element."""
    is_integer = isinstance(element_type_or_self(type), IntegerType | IndexType)
    value = filled(type, arguments.integer(number) if is_integer else number)
    if value is None:
        raise ValueError(f"'{type}' has no constants")
    return arith.ConstantOp(value).result


def index_constant(number: int) -> Value:
    return constant(index, number)


def as_index(size: int | Value) -> Value:
    return index_constant(size) if isinstance(size, int) else size


def function(name: str, inputs: Iterable[Type], results: Iterable[Type] = (), *, private: bool = False) -> func.FuncOp:
    """A func.func with an empty entry block."""
    signature = FunctionType(inputs, results)
    op = func.FuncOp(name, signature, sym_visibility="private" if private else None)
    op.body.append(Block(signature.inputs))
    return op


def inside(where: Operation | Region) -> InsertionPoint:
    """The end of a region, or of an op's first one, but before its terminator."""
    block = (where if isinstance(where, Region) else where.regions[0]).blocks[-1]
    is_terminated = block.last_op is not None and block.last_op.has_trait(traits.Terminator)
    return InsertionPoint(block.terminator if is_terminated else block)


def induction_variable(loop: Operation) -> Value:
    return loop.regions[0].entry.arguments[0]


@contextmanager
def inside_nested(loops: Iterable[Operation]) -> Iterator[list[Value]]:
    """Builds inside the loops that a generator makes, each in the one before, and gives their induction variables."""
    with ExitStack() as stack:
        ivs = []
        for loop in loops:
            stack.enter_context(inside(loop))
            ivs.append(induction_variable(loop))
        yield ivs


def _add_body(op: Operation, region: Region, argument_types: Iterable[Type], terminator: type[Operation]) -> None:
    """If `op` has results, it is left to the caller to yield them."""
    block = region.append(Block(argument_types))
    if not op.results:
        block.append(terminator.create())
        block.terminator.location = origin_of(op)


def scf_for(lower: Mixed, upper: Mixed, step: Mixed = 1, inits: Sequence[Value] = ()) -> scf.ForOp:
    """An scf.for with its block, which ends in scf.yield if the loop carries nothing."""
    type = next((bound.type for bound in (lower, upper, step) if isinstance(bound, Value)), index)
    lower, upper, step = (constant(type, it) if isinstance(it, int) else it for it in (lower, upper, step))
    op = scf.ForOp(support.types(inits), lower, upper, step, inits)
    _add_body(op, op.region, [type, *support.types(inits)], scf.YieldOp)
    return op


def scf_if(condition: Value, result_types: Sequence[Type] = (), *, with_else: bool = False) -> scf.IfOp:
    """An scf.if with its blocks, which end in scf.yield if it has no results. With results it has an else."""
    op = scf.IfOp(result_types, condition)
    for region in op.regions if with_else or result_types else op.regions[:1]:
        _add_body(op, region, (), scf.YieldOp)
    return op


def _composed(entries: AppliedMap | Iterable[Mixed]) -> AppliedMap:
    return (entries if isinstance(entries, AppliedMap) else AppliedMap.of(entries)).composed()


def _bound(bound: Mixed | AppliedMap) -> AppliedMap:
    if isinstance(bound, int):
        return AppliedMap(AffineMap.constant(bound))
    return _composed(bound if isinstance(bound, AppliedMap) else [bound])


def affine_for(
    lower: Mixed | AppliedMap, upper: Mixed | AppliedMap, step: int = 1, inits: Sequence[Value] = ()
) -> affine.AffineForOp:
    """An affine.for with its block, which ends in affine.yield if the loop carries nothing."""
    start, stop = _bound(lower), _bound(upper)
    op = affine.AffineForOp(support.types(inits), start.operands, stop.operands, inits, start.map, stop.map, step)
    _add_body(op, op.region, [index, *support.types(inits)], affine.AffineYieldOp)
    return op


def affine_apply(map: AffineMap | AffineExpr, operands: Sequence[Value]) -> Value:
    """The value of a map with one result, or of an expression in dimensions. It may be an operand or a constant."""
    applied = AppliedMap(map if isinstance(map, AffineMap) else AffineMap(len(operands), 0, [map]), operands).composed()
    if (number := applied.map.constant_value) is not None:
        return index_constant(number)
    return applied.operand_for(applied.map.results[0]) or affine.AffineApplyOp(*applied).result


def affine_load(buffer: Value, subscripts: AppliedMap | Iterable[Mixed]) -> Value:
    map, indices = _composed(subscripts)
    return affine.AffineLoadOp(element_type_or_self(buffer.type), buffer, indices, map).result


def affine_store(value: Value, buffer: Value, subscripts: AppliedMap | Iterable[Mixed]) -> affine.AffineStoreOp:
    map, indices = _composed(subscripts)
    return affine.AffineStoreOp(value, buffer, indices, map)
