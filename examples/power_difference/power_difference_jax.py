"""The op in JAX, with its derivative."""

from typing import Any

import jax
import jax.numpy as jnp

import odsc.jax


@odsc.jax.jit
def traced(x: Any, y: Any, pow: Any) -> Any:
    return _call(*jnp.broadcast_arrays(x, y, pow))


@jax.custom_jvp
def _call(x: Any, y: Any, pow: Any) -> Any:
    result = jax.ShapeDtypeStruct(x.shape, x.dtype)
    return jax.ffi.ffi_call("power_difference", result, vmap_method="broadcast_all")(x, y, pow)


def _derivative(operands: Any, tangents: Any) -> Any:
    x, y, pow = operands
    result = _call(x, y, pow)
    by_base = jnp.where((pow == 0) & (x == y), 0, pow * _call(x, y, pow - 1))
    by_exponent = result * jnp.log(jnp.where(x == y, 1, x - y))
    terms = zip((by_base, -by_base, by_exponent), tangents, strict=True)
    # An operand that does not vary is left out, since its slope may be NaN.
    varying = [slope * each for slope, each in terms if not isinstance(each, jax.custom_derivatives.SymbolicZero)]
    return result, sum(varying[1:], varying[0])


_call.defjvp(_derivative, symbolic_zeros=True)
