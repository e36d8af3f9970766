import pytest

from tests.lsp.client import Editor


@pytest.fixture(scope="package")
def _running_editor(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("start")) as editor:
        yield editor


@pytest.fixture
def editor(_running_editor, tmp_path):
    """One server for most tests, each in a folder of its own."""
    _running_editor.folder = tmp_path
    yield _running_editor
    for name in list(_running_editor.texts):
        _running_editor.close(name)
