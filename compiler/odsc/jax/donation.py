"""Decides which results take the memory of donated arguments, and when that memory may be overwritten."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

import jax
from jax.core import ShapedArray
from jax.interpreters.mlir import ir

from odsc.codegen.arguments import Array, address
from odsc.device.memory import DeviceArray, buffer_of, to_device
from odsc.passes.bufferization.donation import DONATED_TO

_MOST_ELEMENTS_COPIED = 256  # for so few, a new result costs less than the checks

_results: WeakValueDictionary[int, Array] = WeakValueDictionary()  # by id
_spent: WeakValueDictionary[int, Array | DeviceArray] = WeakValueDictionary()


def pair(donated: Iterable[int], inputs: Sequence[ShapedArray], outputs: Sequence[ShapedArray]) -> dict[int, int]:
    """The argument for each result that gets one. As in JAX, those of one shape and dtype pair up in order."""
    waiting: dict[object, list[int]] = {}
    for position in donated:
        type = inputs[position]
        if type.size > _MOST_ELEMENTS_COPIED and not jax.dtypes.issubdtype(type.dtype, jax.dtypes.extended):
            waiting.setdefault((type.shape, type.dtype), []).append(position)
    queues = (waiting.get((type.shape, type.dtype)) for type in outputs)
    return {result: queue.pop(0) for result, queue in enumerate(queues) if queue}


def marked_text(lowered: jax.stages.Lowered, donors: Mapping[int, int]) -> str:
    """The StableHLO, with the result that each donated argument is to hold."""
    module = lowered.compiler_ir("stablehlo")
    with module.context:
        main = ir.SymbolTable(module.operation)["main"]
        attributes = (
            list(main.arg_attrs) if "arg_attrs" in main.attributes else [ir.DictAttr.get()] * len(main.arguments)
        )
        for result, argument in donors.items():
            named = {each.name: each.attr for each in attributes[argument]}
            attributes[argument] = ir.DictAttr.get(named | {DONATED_TO: ir.Attribute.parse(str(result))})
        if donors:
            main.arg_attrs = ir.ArrayAttr.get(attributes)
    return str(lowered.as_text())


def own(results: Iterable[Array]) -> None:
    """Only a result may be overwritten later. JAX, too, leaves alone a NumPy array that is donated to it."""
    for each in results:
        if each.size > _MOST_ELEMENTS_COPIED:
            _results[id(each)] = each


def check_not_spent(name: str, arguments: Sequence[Any]) -> None:
    if _spent and not set(_spent).isdisjoint(map(id, arguments)):
        raise RuntimeError(f"'{name}' was given an array that was donated before, and has been overwritten")


def overwritable(arrays: Sequence[Array], donated: Collection[int], *, may_overwrite: bool) -> list[Array]:
    """`arrays`, which are contiguous, with a copy of each donated one that must keep its elements."""
    addresses, passed = list(map(address, arrays)), list(arrays)
    starts, ends = sorted(addresses), sorted([at + each.nbytes for at, each in zip(addresses, arrays, strict=True)])
    for position in donated:
        array, start = arrays[position], addresses[position]
        # Of the arrays that start before one ends, all but those that end before it starts overlap it.
        overlaps = bisect_left(starts, start + array.nbytes) - bisect_right(ends, start)
        if may_overwrite and overlaps == 1 and array.flags.writeable and id(array) in _results:
            # A new view becomes the result, so that a second use of the old one can be told.
            _spent[id(array)], passed[position] = _results.pop(id(array)), array.view()
        else:
            passed[position] = array.copy()
    return passed


def overwritable_on_device(arrays: Sequence[DeviceArray], donated: Collection[int]) -> list[DeviceArray]:
    """As in JAX, any array on a GPU may be overwritten, unless another argument has its memory."""
    holders, passed = Counter(map(buffer_of, arrays)), list(arrays)
    for position in donated:
        array = arrays[position]
        if holders[buffer_of(array)] == 1:
            _spent[id(array)], passed[position] = array, DeviceArray(buffer_of(array), array.shape, array.dtype)
        else:
            passed[position] = to_device(array, array.device)
    return passed
