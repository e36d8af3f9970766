"""After each pass on the way to a GPU, a program prints, reads back, verifies and means the same."""

from dataclasses import replace

import numpy as np
import pytest

from odsc.codegen.signatures import public_signatures
from odsc.interpreter import Interpreter
from odsc.passes import order
from odsc.passes.target_pass import run_for_target
from odsc.target import Gpu, Target
from odsgen.diagnostics import Diagnostic
from odsgen.ir import parse_module, verify
from tests.gpu.samples import PROGRAMS, assert_same, expected, outcome
from tests.structured.checks import as_list

FLAGS = [*order.TO_LAUNCHES, *order.TO_KERNELS, "convert-gpu-to-llvm", "legalize-for-spirv"]
SMALL_GPU = replace(Gpu.named("opencl"), block_threads=16, multiprocessors=1)  # the interpreter runs every thread


def interpreted(module, results):
    """By now, the function may take its last results as arguments."""
    (signature,) = public_signatures(module)
    provided = sum(parameter.is_result for parameter in signature.parameters)

    def call(*arguments):
        outputs = [np.ones_like(each) for each in results[len(results) - provided :]]
        pairs = zip([*arguments, *outputs], signature.parameters, strict=True)
        views = [array.reshape(it.type.shape) if it.outer_type else array for array, it in pairs]
        return (*as_list(Interpreter(module).call("main", *views)), *outputs)

    return call


@pytest.mark.parametrize("name", PROGRAMS)
def test_each_pass_keeps_the_results(name):
    (arguments, wanted), text = expected(name), PROGRAMS[name].read_text()
    for flag in FLAGS:
        module = parse_module(text)
        run_for_target(module, [flag], replace(Target.host(), gpu=SMALL_GPU), explain=False)
        before, text = text, str(module)
        if text != before:
            verify(module := parse_module(text))
            assert_same(outcome(interpreted(module, wanted[: -len(arguments)]), arguments), wanted)
    assert "gpu.launch_func" in text


def test_a_barrier_that_some_threads_miss_is_an_error():
    module = parse_module("""
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %is_early = arith.cmpi ule, %tx, %c1 : index
            scf.if %is_early { gpu.barrier }
            gpu.terminator
          }
          return
        }""")
    with pytest.raises(Diagnostic, match="only some threads of a block reach"):
        Interpreter(module).call("main")
