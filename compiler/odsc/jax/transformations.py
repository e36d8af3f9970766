"""A primitive that calls compiled code, so that `jax.grad` and `jax.vmap` around it give compiled code too."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from itertools import compress
from typing import Any

import jax
import jax.numpy as jnp
from jax._src.interpreters.batching import batch_jaxpr2  # unlike jax.vmap, it says which results are not mapped
from jax.extend.core import Primitive, jaxpr_as_fun
from jax.interpreters import ad, batching, mlir

from odsc.jax.computation import Computation

_call = Primitive("odsc_call")


def bind(computation: Computation, arguments: Sequence[Any]) -> Any:
    return _call.bind(*arguments, computation=computation)


def is_staging() -> bool:
    """Whether JAX is recording ops for an outer `jit` or loop, as it then does even those on constants."""
    return isinstance(jax.lax.neg(1), jax.core.Tracer)


def _bind_derived(original: Computation, how: Hashable, function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls `function`, which is traced only once for each way of deriving it from `original`."""
    leaves, tree = jax.tree.flatten(arguments)
    key = (how, tree, *map(jax.typeof, leaves))
    if key not in original.derived:
        original.derived[key] = Computation(original.name, jax.make_jaxpr(function)(*arguments), original.machine)
    return bind(original.derived[key], leaves)


def _evaluate(computation: Computation, *parts: dict[int, Any]) -> Any:
    """The parts hold the arguments by position, and the last one wins."""
    arguments = {position: each for part in parts for position, each in part.items()}
    return computation.evaluate(*(arguments[position] for position in range(len(arguments))))


def _batch(axis: Any, arguments: Sequence[Any], dimensions: Sequence[int | None], *, computation: Computation) -> Any:
    batched, result_dimensions = batch_jaxpr2(computation.jaxpr, axis, tuple(dimensions))
    how = ("vmap", axis.name, axis.size, *dimensions)
    return _bind_derived(computation, how, jaxpr_as_fun(batched), *arguments), result_dimensions


def _jvp(primals: Sequence[Any], tangents: Sequence[Any], *, computation: Computation) -> Any:
    """The tangents come from a call of their own, which is linear in them, so that it can be transposed."""
    types = [each.to_tangent_aval() for each in computation.jaxpr.out_avals]
    has_tangent = [each.dtype != jax.dtypes.float0 for each in types]

    def push_forward(point: dict[int, Any], direction: dict[int, Any]) -> Any:
        varying = {position: point[position] for position in direction}
        _, results = jax.jvp(lambda moved: _evaluate(computation, point, moved), [varying], [direction])
        return list(compress(results, has_tangent))

    nonzero = {position: each for position, each in enumerate(tangents) if not isinstance(each, ad.Zero)}
    found = iter(_bind_derived(computation, "jvp", push_forward, dict(enumerate(primals)), nonzero))
    results = [next(found) if has else ad.Zero(type) for type, has in zip(types, has_tangent, strict=True)]
    return bind(computation, primals), results


def _transpose(cotangents: Sequence[Any], *arguments: Any, computation: Computation) -> list[Any]:
    linear = {position: each.aval for position, each in enumerate(arguments) if ad.is_undefined_primal(each)}

    def pull_back(known: dict[int, Any], results: list[Any]) -> Any:
        return jax.linear_transpose(lambda unknown: _evaluate(computation, known, unknown), linear)(results)

    known = {position: each for position, each in enumerate(arguments) if position not in linear}
    found = iter(_bind_derived(computation, "transpose", pull_back, known, list(map(ad.instantiate_zeros, cotangents))))
    return [next(found) if position in linear else None for position in range(len(arguments))]


def _run(*arguments: Any, computation: Computation) -> list[Any]:
    return list(map(jnp.asarray, computation(arguments)))


_call.multiple_results = True
_call.def_impl(_run)
_call.def_abstract_eval(lambda *types, computation: computation.jaxpr.out_avals)
mlir.register_lowering(_call, mlir.lower_fun(lambda *arguments, computation: computation.evaluate(*arguments)))
batching.fancy_primitive_batchers[_call] = _batch
ad.primitive_jvps[_call] = _jvp
ad.primitive_transposes[_call] = _transpose
