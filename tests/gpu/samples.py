"""The programs under programs/, with arguments for them and the interpreter's answers."""

from functools import cache
from pathlib import Path

import numpy as np

from odsc.codegen.signatures import public_signatures
from odsc.interpreter import Interpreter
from odsc.interpreter.data import dtype_of
from odsgen.ir import DYNAMIC, parse_module
from tests.structured.checks import as_list

PROGRAMS = {path.stem: path for path in sorted(Path(__file__).with_name("programs").glob("*.mlir"))}


def arguments_for(module, dynamic_size=21):
    """Small whole numbers, whose sums are the same in any order."""
    random, (signature,) = np.random.default_rng(0), public_signatures(module)

    def array(type):
        shape = [dynamic_size if size == DYNAMIC else size for size in type.shape]
        return random.integers(-3, 4, shape).astype(dtype_of(type.element_type))

    return [array(parameter.type) for parameter in signature.parameters]


def outcome(call, arguments):
    """The results, and the arguments as the call leaves them."""
    copies = [each.copy() for each in arguments]
    return [*as_list(call(*copies)), *copies]


@cache
def expected(name):
    module = parse_module(PROGRAMS[name].read_text())
    arguments = arguments_for(module)
    return arguments, outcome(lambda *given: Interpreter(module).call("main", *given), arguments)


def assert_same(found, wanted):
    for ours, right in zip(found, wanted, strict=True):
        if np.asarray(right).dtype == np.float32:  # tanh is approximated
            np.testing.assert_allclose(ours, right, rtol=1e-6, strict=True)
        else:
            assert np.asarray(ours).tolist() == np.asarray(right).tolist()
