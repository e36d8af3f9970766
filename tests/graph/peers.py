"""Runs one program compiled, interpreted and by XLA."""

import numpy as np
import pytest

import odsc
from odsc.extend import tensor_type
from odsc.interpreter import Interpreter
from odsgen import ir

jax = pytest.importorskip("jax")
backend = pytest.importorskip("jax.extend.backend")


def ours(text, *arguments):
    """What the compiled and the interpreted program give."""
    both = odsc.compile(text).main(*arguments), Interpreter(ir.parse_module(text)).call("main", *arguments)
    return [each if isinstance(each, tuple) else (each,) for each in both]


def expect(text, arguments, wanted, tolerance=0):
    """The tolerance is relative to the largest element."""
    for results in ours(text, *arguments):
        for got, right in zip(results, map(np.asarray, wanted), strict=True):
            assert (got.dtype, got.shape) == (right.dtype, right.shape)
            if right.dtype.kind in "biu":
                np.testing.assert_array_equal(got, right)
            else:
                scale = abs(right[np.isfinite(right)].astype(complex)).max(initial=0)
                np.testing.assert_allclose(got.astype(complex), right.astype(complex), 0, tolerance * scale)


def expect_as_xla(text, *arguments, tolerance=0):
    with jax.enable_x64():
        cpu = backend.get_backend("cpu")
        wanted = cpu.compile_and_load(text, cpu.devices()[:1]).execute(list(map(jax.numpy.asarray, arguments)))
    expect(text, arguments, wanted, tolerance)


def expect_as_jax(function, *arguments, tolerance=0):
    with jax.enable_x64():
        theirs = jax.jit(function, keep_unused=True)
        text, wanted = theirs.lower(*arguments).as_text(), jax.tree.leaves(theirs(*arguments))
    expect(text, arguments, wanted, tolerance)


def program(arguments, body, results):
    """The arguments are %a, %b and so on, of the types !a, !b. The results are %0, %1, of the types !r0, !r1."""
    inputs = {name: tensor_type(each.shape, each.dtype) for name, each in zip("abcde", arguments, strict=False)}
    outputs = {f"r{n}": f"tensor<{each}>" if isinstance(each, str) else each for n, each in enumerate(results)}
    aliases, types = "\n".join(f"!{name} = {it}" for name, it in (inputs | outputs).items()), ", !".join(outputs)
    return f"""{aliases}
func.func @main({", ".join(f"%{name}: !{name}" for name in inputs)}) -> (!{types}) {{
{body}
return {", ".join(f"%{n}" for n in range(len(results)))} : !{types}
}}"""


def normal(shape, dtype=np.float32, seed=0):
    real, imag = np.random.default_rng(seed).standard_normal((2, *shape))
    return np.asarray(real + 1j * imag if np.dtype(dtype).kind == "c" else real).astype(dtype)
