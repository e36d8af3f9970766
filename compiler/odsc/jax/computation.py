"""Compiles a traced JAX function, and calls it on NumPy arrays."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Iterable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import jax
import numpy as np
from jax.core import ShapedArray
from jax.extend.core import ClosedJaxpr

from odsc.codegen.results import as_list
from odsc.device.memory import DeviceArray, to_device
from odsc.jax import donation
from odsc.pipeline import Options
from odsc.program import Program, target_here
from odsc.target import CPU
from odsgen.diagnostics import Source

_MOST_ELEMENTS_IN_CODE = 256  # a smaller constant may fold; a larger one is passed as an argument
_snapshots: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


class Machine(NamedTuple):
    threads: int
    device: str


class Computation:
    """A jaxpr, which is compiled at its first call. A random key crosses to it as the integers that it holds."""

    def __init__(self, name: str, jaxpr: ClosedJaxpr, machine: Machine, donated: Iterable[int] = ()) -> None:
        self.name, self.jaxpr, self.machine = name, jaxpr, machine
        self.derived: dict[Hashable, Computation] = {}  # what JAX's transformations have made of it
        self._donors = donation.pair(donated, jaxpr.in_avals, jaxpr.out_avals)
        self._readers = [_reader(type, machine.device) for type in jaxpr.in_avals]
        self._keys = {position: each.dtype for position, each in enumerate(jaxpr.out_avals) if _is_key(each)}

    def __repr__(self) -> str:
        return self.name

    def __call__(self, arguments: Sequence[Any], *, may_overwrite: bool = False) -> list[Any]:
        donation.check_not_spent(self.name, arguments)
        main, weights = self._compiled
        arrays = [*(read(each) for read, each in zip(self._readers, arguments, strict=True)), *weights]
        if self._donors and self.machine.device != CPU:
            arrays = donation.overwritable_on_device(arrays, self._donors.values())
        elif self._donors:
            arrays = donation.overwritable(arrays, self._donors.values(), may_overwrite=may_overwrite)
        results = as_list(main(*arrays))
        for position, donor in self._donors.items():
            results.insert(position, arrays[donor])
        if self.machine.device == CPU:
            donation.own(results)
        elif not any(isinstance(each, DeviceArray) for each in arguments):
            results = list(map(np.asarray, results))
        for position, dtype in self._keys.items():
            results[position] = jax.random.wrap_key_data(np.asarray(results[position]), dtype=dtype)
        return results

    def evaluate(self, *arguments: Any) -> Any:
        """Applies its ops one by one, for JAX to trace."""
        return jax.core.eval_jaxpr(self.jaxpr.jaxpr, self.jaxpr.consts, *arguments)

    @functools.cached_property
    def _compiled(self) -> tuple[Callable[..., Any], list[Any]]:
        """The function, and the captured arrays that it takes after the arguments."""
        captured = self.jaxpr.consts
        weights = {position: each for position, each in enumerate(captured) if np.size(each) > _MOST_ELEMENTS_IN_CODE}

        def main(arguments: Sequence[Any], passed: dict[int, Any]) -> Any:
            constants = [passed.get(position, each) for position, each in enumerate(captured)]
            return jax.core.eval_jaxpr(self.jaxpr.jaxpr, constants, *arguments)

        types = {position: self.jaxpr.jaxpr.constvars[position].aval for position in weights}
        lowered = jax.jit(main, keep_unused=True).lower(*jax.tree.map(_shape_of, (self.jaxpr.in_avals, types)))
        source = Source(f"<StableHLO of {self.name}>", donation.marked_text(lowered, self._donors))
        options = Options(target_here(self.machine.device), self.machine.threads)
        compiled = Program(source, options, use_cache=jax.config.jax_enable_compilation_cache).main
        return compiled, [_snapshot(each, types[n], self.machine.device) for n, each in weights.items()]


def _shape_of(type: ShapedArray) -> jax.ShapeDtypeStruct:
    return jax.ShapeDtypeStruct(type.shape, type.dtype, weak_type=type.weak_type)


def _is_key(type: ShapedArray) -> bool:
    return bool(jax.dtypes.issubdtype(type.dtype, jax.dtypes.prng_key))


def _reader(type: ShapedArray, device: str) -> Callable[[Any], Any]:
    if device != CPU:
        return functools.partial(_on_device, _reader(type, CPU), type.dtype, device)
    if _is_key(type):
        return lambda key: np.asarray(jax.random.key_data(key), order="C")
    return functools.partial(np.asarray, dtype=type.dtype, order="C")


def _on_device(read: Callable[[Any], Any], dtype: Any, device: str, argument: Any) -> DeviceArray:
    is_ready = isinstance(argument, DeviceArray) and (argument.dtype, argument.device) == (dtype, device)
    return argument if is_ready else to_device(read(argument), device)


def _snapshot(captured: Any, type: ShapedArray, device: str) -> Any:
    """As with `jax.jit`, a later change to a captured NumPy array has no effect. Equal arrays share one copy."""
    array = _reader(type, device)(captured)
    if isinstance(captured, jax.Array) or device != CPU:
        return array
    copy = array.copy()
    return _snapshots.setdefault((copy.shape, copy.dtype, sha256(copy.view(np.uint8)).digest()), copy)
