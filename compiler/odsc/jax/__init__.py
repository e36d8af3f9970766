"""Runs JAX functions with this compiler instead of XLA."""

from __future__ import annotations

import functools
import inspect
import warnings
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

import numpy as np

try:
    import jax

    # The settings in the key of jax.jit's own cache, and whether anything is being traced. Neither has a public name.
    from jax._src.config import trace_context
    from jax._src.core import trace_state_clean
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "odsc.jax needs JAX; install it with `pip install 'odsgen[jax]'`", name="jax"
    ) from missing

from odsc.device.memory import DeviceArray
from odsc.jax.computation import Computation, Machine
from odsc.jax.transformations import bind, is_staging
from odsc.program import check_threads
from odsc.target import CPU, check_device

__all__ = ["jit"]

_Static = tuple[tuple[int | str, type, Any], ...]  # the position or name, type and value of each static argument
_outer_device: ContextVar[str] = ContextVar("outer device", default="XLA's device")


def jit(
    function: Callable[..., Any] | None = None,
    *,
    static_argnums: int | Iterable[int] | None = None,
    static_argnames: str | Iterable[str] | None = None,
    donate_argnums: int | Iterable[int] | None = None,
    donate_argnames: str | Iterable[str] | None = None,
    threads: int = 1,
    device: str = CPU,
) -> Callable[..., Any]:
    """Like `jax.jit`, but the results are NumPy arrays. It compiles once for each signature of shapes and dtypes,
    and again if a setting of JAX that tracing reads has changed. Without `function`, it gives a decorator.

    Static arguments are part of the signature, and reach `function` as they are. Donated ones must not be used again.
    The `device` "opencl" or "cuda" runs it on a GPU, where the results stay if an argument is there.
    """
    check_threads(threads)
    if device != CPU:
        check_device(device)
    options: dict[str, Any] = {
        "static_argnums": _as_tuple(static_argnums),
        "static_argnames": _as_tuple(static_argnames),
        "donate_argnums": _as_tuple(donate_argnums),
        "donate_argnames": _as_tuple(donate_argnames),
    }
    if function is None:
        return functools.partial(jit, **options, threads=threads, device=device)
    jitted = jax.jit(function, **options, inline=True)  # so what it captures is captured by its caller
    static_keys = _static_parameters(function, options["static_argnums"], options["static_argnames"])
    name = getattr(function, "__name__", "function")
    traces: dict[Hashable, _Trace] = {}

    def trace_for(static: _Static, tree: jax.tree_util.PyTreeDef, leaves: Sequence[Any]) -> _Trace:
        def flat(*leaves: Any, callee: Callable[..., Any] = jitted) -> Any:
            return _call_joined(callee, static, *tree.unflatten(leaves))

        leaves = [jax.ShapeDtypeStruct(it.shape, it.dtype) if isinstance(it, DeviceArray) else it for it in leaves]
        token = _outer_device.set(device)
        try:
            traced = flat(*leaves, callee=jitted.trace)  # says what is wrong with an argument, by its name
            donated = [position for position, each in enumerate(jax.tree.leaves(traced.args_info)) if each.donated]
            return _Trace(name, flat, leaves, donated, Machine(threads, device))
        finally:
            _outer_device.reset(token)

    @functools.wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        is_transformed = not trace_state_clean()
        if jax.config.jax_disable_jit or (is_transformed and is_staging()):
            if device not in (CPU, outer := _outer_device.get()):
                warnings.warn(f"'{name}' runs on {outer}, as its caller does, and not on {device}", stacklevel=2)
            return jitted(*arguments, **named)
        static, varying = _split(arguments, named, static_keys) if static_keys else ((), (arguments, named))
        leaves, tree = jax.tree_util.tree_flatten(varying)
        signature = (static, tree, trace_context(), *map(_kind_of, leaves))
        try:
            trace = traces[signature]
        except (KeyError, TypeError):
            trace = None
        if trace is None:
            trace = trace_for(static, tree, leaves)
            if not trace.tracers:
                traces[signature] = trace
        if is_transformed:
            on_host = [np.asarray(each) if isinstance(each, DeviceArray) else each for each in leaves]
            return trace.result_tree.unflatten(bind(trace.computation, [*trace.tracers, *on_host]))
        return trace.result_tree.unflatten(trace.computation(leaves, may_overwrite=True))

    return call


class _Trace:
    """A function for one signature. The tracers that it captures become its first arguments."""

    def __init__(
        self, name: str, flat: Callable[..., Any], leaves: Sequence[Any], donated: Sequence[int], machine: Machine
    ) -> None:
        closed, shapes = jax.make_jaxpr(flat, return_shape=True)(*leaves)
        self.result_tree = jax.tree_util.tree_structure(shapes)
        self.tracers = [each for each in closed.consts if isinstance(each, jax.core.Tracer)]

        def evaluate(tracers: Sequence[Any], *arguments: Any) -> Any:
            given = iter(tracers)
            captured = [next(given) if isinstance(each, jax.core.Tracer) else each for each in closed.consts]
            return jax.core.eval_jaxpr(closed.jaxpr, captured, *arguments)

        jaxpr = jax.make_jaxpr(evaluate)(self.tracers, *leaves) if self.tracers else closed
        self.computation = Computation(name, jaxpr, machine, () if self.tracers else donated)


def _as_tuple(option: Any) -> tuple[Any, ...] | None:
    if option is None:
        return None
    return tuple(option) if isinstance(option, Iterable) and not isinstance(option, str) else (option,)


def _static_parameters(
    function: Callable[..., Any], positions: Sequence[int] | None, names: Sequence[str] | None
) -> set[int | str]:
    """Positions and names. As in JAX, where only one kind is given the other follows from it."""
    static: set[int | str] = {*(positions or ()), *(names or ())}
    if static and (positions is None or names is None):
        with suppress(ValueError, TypeError):  # some built-in functions have no signature
            for position, each in enumerate(inspect.signature(function).parameters.values()):
                if each.kind is each.POSITIONAL_OR_KEYWORD and static & {position, each.name}:
                    static |= {position, each.name}
    return static


def _split(arguments: Sequence[Any], named: dict[str, Any], parameters: set[int | str]) -> tuple[_Static, Any]:
    """The static arguments, with their types since 1 == 1.0; and all arguments, with None for those."""
    keys = {each + len(arguments) if isinstance(each, int) and each < 0 else each for each in parameters}
    given: list[tuple[int | str, Any]] = [*enumerate(arguments), *sorted(named.items())]
    static = tuple((key, type(each), each) for key, each in given if key in keys)
    positional = [None if position in keys else each for position, each in enumerate(arguments)]
    return static, (positional, {name: None if name in keys else each for name, each in named.items()})


def _call_joined(function: Callable[..., Any], static: _Static, arguments: Sequence[Any], named: dict[str, Any]) -> Any:
    values = {key: each for key, _, each in static}
    positional = [values.get(position, each) for position, each in enumerate(arguments)]
    return function(*positional, **{name: values.get(name, each) for name, each in named.items()})


def _kind_of(leaf: Any) -> object:
    """A Python number is weakly typed, and so may a JAX array be."""
    if hasattr(leaf, "dtype"):
        return leaf.shape, leaf.dtype, getattr(leaf, "weak_type", False)
    return type(leaf)
