"""Which indexing maps `contract` and the matmuls may be given."""

from collections import Counter

from ods_dialects import linalg
from odsc.dialects._utils.hooks import implements
from odsc.dialects.linalg.named import NAMED_OPS, maps_of
from odsc.dialects.linalg.structured import indexing_maps, is_projected_permutation, loops_in
from odsgen.ir import AffineDim, AffineMap, Operation, ShapedType, hooks_of

# What may be left of the subscripts of a batched product's inputs, over the loops b, m, n and k.
_BROADCASTS = ([3], [0, 3], [1, 3]), ([3], [0, 3], [3, 2])


def _default_maps(op: Operation) -> tuple[AffineMap, ...]:
    return maps_of(NAMED_OPS[op.OPERATION_NAME].loops)


@implements(linalg.MatmulOp.verify)
def verify_matmul(op: linalg.MatmulOp, /) -> None:
    for map, default in zip(indexing_maps(op)[:2], _default_maps(op), strict=False):
        if not set(map.results) <= set(default.results):
            raise op.op_error("Unexpected dim expression in map result.")
        if len(map.results) < 2 and loops_in(map) != [map.num_dims - 1]:
            raise op.op_error("Invalid broadcast requested, should be (d2).")


@implements(hooks_of("linalg.batch_matmul", "linalg.batch_reduce_matmul").verify)
def verify_batched_matmul(op: Operation, /) -> None:
    maps, defaults = indexing_maps(op), _default_maps(op)
    if len(maps) != 3:
        raise op.op_error("Indexing_map attribute must have 3 affine maps.")
    for map, default, broadcasts in zip(maps, defaults, _BROADCASTS, strict=False):
        if not set(map.results) <= set(default.results):
            raise op.op_error("Unexpected result dim expression (outside the set of default result dims).")
        if len(map.results) > 3:
            raise op.op_error("no. of result dim expressions exceeds 3.")
        if len(map.results) < 3 and loops_in(map) not in broadcasts:
            raise op.op_error("Invalid broadcast requested.")
        if len(map.results) == 3 and map.results[0] is not AffineDim(0):
            raise op.op_error("Invalid batch dimension expression.")
    subscripts, expected = maps[2].results, defaults[2].results
    if len(subscripts) != len(expected):
        raise op.op_error(f"expects {len(expected)} dims, but got ({len(subscripts)}).")
    if not all(loop in subscript.walk() for subscript, loop in zip(subscripts, expected, strict=True)):
        raise op.op_error("Invalid output map result dimension.")


@implements(linalg.ContractOp.verify)
def verify_contract(op: linalg.ContractOp, /) -> None:
    maps = op.indexing_maps[: min(3, len(op.operands))]
    for map, operand in zip(maps, op.operands, strict=False):
        if not is_projected_permutation(map):
            raise op.error("provided affine_map is not a projected permutation")
        if isinstance(type := operand.type, ShapedType):
            if not type.has_rank or type.rank != len(map.results):
                raise op.error("ranks of shaped operand and results of corresponding affine_map differ")
        elif map.results:
            raise op.error("affine_map specifies shaped access while operand has non-shaped type")
        if map.num_dims != maps[0].num_dims:
            raise op.error("iteration spaces of provided affine_maps differ")
    inputs_using = Counter(loop for map in maps[:2] for loop in loops_in(map))
    in_init = [loop for map in maps[2:] for loop in loops_in(map)]
    reductions = [loop for loop in range(maps[0].num_dims if maps else 0) if loop not in in_init]
    for loop in reductions:
        if inputs_using[loop] == 0:
            raise op.error(f"iteration space dim at index {loop} not used to access any operand")
        if inputs_using[loop] == 1:
            raise op.error(
                f"iteration space dim at index {loop} is neither a contracting dim nor of parallel iteration type"
            )
    if not reductions:
        raise op.error("'indexing_maps' do not specify a contracting dimension")
