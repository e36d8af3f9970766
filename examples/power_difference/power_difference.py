"""`power_difference(x, y, pow)`, for NumPy arrays, lists and the functions that JAX traces."""

import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

import odsc
from odsc.extend import tensor_type
from odsgen import ir


def power_difference(x: Any, y: Any, pow: Any, device: str = "cpu") -> Any:
    """`(x - y) ** pow`, in one pass over the arrays. In a function that JAX traces, it runs where that does."""
    jax = sys.modules.get("jax")
    is_traced = jax is not None and any(isinstance(each, jax.core.Tracer) for each in jax.tree.leaves((x, y, pow)))
    numpy = jax.numpy if is_traced else np
    x, y, pow = (numpy.asarray(each) if isinstance(each, list | tuple) else each for each in (x, y, pow))
    dtype = numpy.result_type(x, y)
    if not np.can_cast(numpy.result_type(pow), np.float32 if dtype.kind == "V" else dtype, "same_kind"):
        dtype = numpy.result_type(dtype, pow)
    arrays = [numpy.asarray(each, dtype) for each in (x, y, pow)]
    if is_traced:
        from power_difference_jax import traced

        return traced(*arrays)
    shape = np.broadcast_shapes(*(each.shape for each in arrays))
    types = [tensor_type(each.shape, dtype) for each in arrays]
    is_constant = np.ndim(pow) == 0 and pow in range(1, 65)  # any other exponent is an argument
    constant = ir.DenseElementsAttr(types[2], arrays[2]) if is_constant else None
    return _compiled(*types, tensor_type(shape, dtype), constant, device)(*arrays)


@functools.lru_cache(128)
def _compiled(x: ir.Type, y: ir.Type, pow: ir.Type, result: ir.Type, constant: Any, device: str) -> Callable[..., Any]:
    text = f"""
        func.func @main(%x: {x}, %y: {y}, %pow: {pow}) -> {result} {{
          {f"%constant = stablehlo.constant {constant}" if constant else ""}
          %0 = power_difference.compute %x, %y, {"%constant" if constant else "%pow"} : ({x}, {y}, {pow}) -> {result}
          return %0 : {result}
        }}"""
    return odsc.compile(text, device=device).main
