"""Runs JAX functions with this compiler in the place of XLA."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from odsc.program import compile
from odsgen.diagnostics import Source

try:
    import jax
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "odsc.jax needs JAX; install it with `pip install 'odsgen[jax]'`", name="jax"
    ) from missing

__all__ = ["jit"]


def jit(
    function: Callable[..., Any], *, static_argnums: int | Iterable[int] = (), threads: int = 1
) -> Callable[..., Any]:
    """Like `jax.jit`, but the results are NumPy arrays. It compiles once for each signature of shapes and dtypes.

    The positional arguments in `static_argnums` are part of the signature, and reach `function` as they are.
    """
    static = {static_argnums} if isinstance(static_argnums, int) else set(static_argnums)
    traced = jax.jit(function, static_argnums=tuple(static), keep_unused=True)
    name = getattr(function, "__name__", "function")
    compiled: dict[Hashable, _Compiled] = {}

    @functools.wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        fixed, varying = _split(arguments, static) if static else ((), arguments)
        leaves, tree = jax.tree_util.tree_flatten((varying, named))
        signature = (fixed, tree, jax.config.jax_enable_x64, *map(_kind_of, leaves))
        if (found := compiled.get(signature)) is None:
            found = compiled[signature] = _Compiled(name, traced.lower(*arguments, **named), threads)
        return found(leaves)

    return call


def _split(arguments: Sequence[Any], static: set[int]) -> tuple[tuple[Any, ...], Sequence[Any]]:
    """The static arguments, with their types since 1 == 1.0, and the others."""
    positions = {position + len(arguments) * (position < 0) for position in static}
    fixed = tuple((type(each), each) for position, each in enumerate(arguments) if position in positions)
    return fixed, tuple(each for position, each in enumerate(arguments) if position not in positions)


def _kind_of(leaf: Any) -> object:
    """A Python number is weakly typed, and so may a JAX array be."""
    if hasattr(leaf, "dtype"):
        return leaf.shape, leaf.dtype, getattr(leaf, "weak_type", False)
    return type(leaf)


def _is_key(info: Any) -> bool:
    return bool(jax.dtypes.issubdtype(info.dtype, jax.dtypes.prng_key))


def _key_data(key: Any) -> Any:
    return np.asarray(jax.random.key_data(key))


class _Compiled:
    """One signature's code. A random key crosses to it as the integers that it holds."""

    def __init__(self, name: str, lowered: Any, threads: int) -> None:
        self._main = compile(Source(f"<StableHLO of {name}>", lowered.as_text()), threads).main
        inputs = jax.tree_util.tree_leaves(lowered.args_info)
        self._readers = [
            _key_data if _is_key(each) else functools.partial(np.asarray, dtype=each.dtype) for each in inputs
        ]
        outputs, self._tree = jax.tree_util.tree_flatten(lowered.out_info)
        self._keys = {position: each.dtype for position, each in enumerate(outputs) if _is_key(each)}

    def __call__(self, leaves: Sequence[Any]) -> Any:
        returned = self._main(*[read(leaf) for read, leaf in zip(self._readers, leaves, strict=True)])
        results = list(returned) if isinstance(returned, tuple) else [] if returned is None else [returned]
        for position, dtype in self._keys.items():
            results[position] = jax.random.wrap_key_data(results[position], dtype=dtype)
        return self._tree.unflatten(results)
