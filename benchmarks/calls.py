"""What it costs to call a compiled function that does almost nothing, beside a function from jax.jit."""

import functools

import harness
import jax
import numpy as np

import odsc

REPEATS = 2000


def sum_of(count: int, shape: str) -> str:
    """A function that adds the first elements of `count` arrays."""
    type = f"memref<{shape}xf32>"
    parameters = "".join(f"%a{n}: {type}, " for n in range(count))
    loads = "".join(f"%x{n} = affine.load %a{n}[0] : {type}\n" for n in range(count))
    sums = "".join(f"%s{n + 1} = arith.addf %s{n}, %x{n} : f32\n" for n in range(count))
    return f"""func.func @main({parameters}%out: memref<f32> {{bufferize.result}}) {{
        %s0 = arith.constant 0.0 : f32
        {loads}{sums}affine.store %s{count}, %out[] : memref<f32>
        return
    }}"""


def compare(count: int) -> list[object]:
    arrays = [np.full(4, n, np.float32) for n in range(count)]
    on_device = [jax.device_put(array) for array in arrays]
    jitted = jax.jit(lambda *given: sum(array[0] for array in given))
    calls = {
        "static": functools.partial(odsc.compile(sum_of(count, "4")).main, *arrays),
        "dynamic": functools.partial(odsc.compile(sum_of(count, "?")).main, *arrays),
        "jax": lambda: jitted(*on_device).block_until_ready(),
    }
    assert {float(call()) for call in calls.values()} == {sum(range(count))}
    costs = harness.in_turns({name: functools.partial(harness.run_call, call, REPEATS) for name, call in calls.items()})
    static, dynamic, peer = (cost.cpu for cost in costs.values())
    return [count, peer * 1e6, static / peer, dynamic / peer]


if __name__ == "__main__":
    print(harness.machine(), end="\n\n")
    header = ["input arrays", "JAX, µs of CPU", "odsc / JAX, static shapes", "odsc / JAX, dynamic shapes"]
    harness.print_table(header, map(compare, (1, 3, 10)))
