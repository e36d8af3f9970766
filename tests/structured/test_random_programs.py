"""Random programs on tensors give the same results after each pass, and compiled."""

import os
from functools import cache

import pytest

from tests.structured.checks import PIPELINES, Checker
from tests.structured.random_programs import Program

SEEDS = range(int(os.environ.get("RANDOM_PROGRAMS", "30")))


@cache
def checker(seed):
    program = Program(seed)
    return Checker(program.text, [program.arguments(1), program.arguments(2)])


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("seed", SEEDS)
def test_each_pass_keeps_the_results(seed, pipeline):
    checker(seed).check_passes(PIPELINES[pipeline])


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_native_code_agrees_with_the_interpreter(seed):
    checker(seed).check_compiled(threads=1 + seed % 2)
