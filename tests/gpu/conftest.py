import pytest

from odsc.device.memory import open_device
from odsgen.diagnostics import Diagnostic


@pytest.fixture(scope="session")
def opencl():
    try:
        return open_device("opencl")
    except Diagnostic as problem:
        pytest.skip(f"{problem.message}; docs/gpu.md says how to get PoCL")
