"""Compares what a module on tensors gives after passes, and compiled, with what the interpreter gave before."""

import itertools

import numpy as np

import odsc
from odsc.codegen.signatures import public_signatures
from odsc.interpreter import Interpreter
from odsc.passes import order, run_passes
from odsc.passes.registry import bundled_passes
from odsgen.ir import parse_module, verify

BOUNDARIES, FREE = "one-shot-bufferize=bufferize-function-boundaries", "buffer-deallocation-pipeline=report-leaks=false"
PIPELINES = {
    "linalg-compile": list(order.linalg_compile()),
    "with boundaries": ["convert-elementwise-to-linalg", BOUNDARIES, FREE],
    "without boundaries": ["convert-elementwise-to-linalg", "one-shot-bufferize"],
}


def as_list(returned):
    return list(returned) if isinstance(returned, tuple) else [] if returned is None else [returned]


class Checker:
    def __init__(self, text, inputs):
        self.text, self.module, self.inputs = text, parse_module(text), inputs
        for array in itertools.chain(*inputs):
            if isinstance(array, np.ndarray):
                array.flags.writeable = False
        self.expected = [as_list(Interpreter(self.module).call("main", *arguments)) for arguments in inputs]

    def compare(self, found, arguments, expected):
        assert [each.tolist() for each in found] == [each.tolist() for each in expected]
        for number, result in enumerate(found):
            assert not any(np.shares_memory(result, other) for other in (*found[:number], *arguments))

    def interpret(self, module, *, is_freed):
        (signature,) = public_signatures(module)
        provided = sum(parameter.is_result for parameter in signature.parameters)
        for arguments, expected in zip(self.inputs, self.expected, strict=True):
            outputs = [np.full_like(each, -1) for each in expected[len(expected) - provided :]]
            interpreter = Interpreter(module)
            returned = as_list(interpreter.call("main", *arguments, *outputs))
            self.compare([*returned, *outputs], arguments, expected)
            if is_freed:
                assert interpreter.memory.heap_in_use == len(returned), "a buffer leaks"

    def check_passes(self, flags, *, after_each=True):
        module = self.module.clone()
        for number, flag in enumerate(flags, 1):
            try:
                run_passes(module, list(bundled_passes([flag])), verify=False)
                if after_each or number == len(flags):
                    verify(module)
                    self.interpret(module, is_freed=FREE in flags[:number])
            except Exception as problem:
                problem.add_note(f"after {flag}")
                raise

    def check_compiled(self, threads=1):
        main = odsc.compile(self.text, threads).main
        for arguments, expected in zip(self.inputs, self.expected, strict=True):
            self.compare(as_list(main(*arguments)), arguments, expected)
