from pathlib import Path

import pytest

from odsgen.diagnostics import Source
from odsgen.ir import Context, to_bytecode, to_text
from odsgen.ir.syntax.reading import parse_file


class Sample:
    """everything.mlir, and the steps that tests take with it."""

    path = Path(__file__).with_name("everything.mlir")

    def __init__(self):
        self.file = parse_file(Source.read(self.path))
        self.text = self.show(self.file)

    @staticmethod
    def show(file):
        return to_text(file.module, generic=True, debuginfo=True, external_resources=file.external_resources)

    def show_bytecode(self, data):
        return self.show(parse_file(Source.from_bytes("in.mlirbc", data)))

    def bytecode(self, version=None):
        """Versions without properties get the module without the ops that are there for theirs."""
        if version is not None and version < 5:
            for op in self.file.module.walk():
                if op.OPERATION_NAME == "any.properties":
                    op.properties = None
            self.text = self.show(self.file)
        return to_bytecode(self.file.module, version, external_resources=self.file.external_resources)


@pytest.fixture
def context():
    with Context(allow_unregistered=True) as context:
        yield context


@pytest.fixture
def sample(context):
    return Sample()
