"""Runs the cases of a `kernels.jsonl` through the interpreter, and prints those that differ and a score."""

from __future__ import annotations

import argparse
import base64
import json
import re
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from odsc.interpreter import Interpreter
from odsgen.ir import Diagnostic, parse_module

TOLERANCES = {"bfloat16": 3e-2, "float16": 4e-3, "float32": 1e-5, "complex64": 1e-5}


def array_of(stored: dict[str, Any]) -> NDArray[Any]:
    dtype = getattr(ml_dtypes, stored["dtype"], stored["dtype"])
    return np.frombuffer(base64.b64decode(stored["bytes"]), dtype).reshape(stored["shape"])


def check(case: dict[str, Any]) -> None:
    """Only the arguments that the case changes in place are writable."""
    inputs = [
        array_of(each).copy() if n in case["in_place"] else array_of(each) for n, each in enumerate(case["inputs"])
    ]
    returned = Interpreter(parse_module(case["source"])).call("main", *inputs)
    results = () if returned is None else returned if isinstance(returned, tuple) else (returned,)
    found = [*results, *(inputs[number] for number in case["in_place"])]
    for value, expected in zip(found, map(array_of, case["expected"]), strict=True):
        array = np.array(value, expected.dtype if isinstance(value, int) else None)
        np.testing.assert_equal((array.dtype, array.shape), (expected.dtype, expected.shape))
        if expected.dtype.kind in "biu":
            np.testing.assert_array_equal(array, expected)
            continue
        tolerance, wide = TOLERANCES.get(expected.dtype.name, 1e-12), expected.astype(complex)
        finite = np.abs(wide[np.isfinite(wide)])
        scale = float(np.median(finite)) if finite.size else 0
        np.testing.assert_allclose(array.astype(complex), wide, rtol=tolerance, atol=tolerance * scale)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--only", default="", help="cases whose name matches")
    options = parser.parse_args()
    cases = map(json.loads, options.cases.read_text().splitlines())
    chosen = [case for case in cases if re.search(options.only, case["name"])]
    failures = 0
    for case in chosen:
        try:
            check(case)
        except (AssertionError, Diagnostic) as problem:
            failures += 1
            print(f"FAIL {case['name']}\n    {' '.join(str(problem).split())[:300]}", flush=True)
    print(f"{len(chosen) - failures} of {len(chosen)}")


if __name__ == "__main__":
    main()
