import pytest

from tests.generator.answering import run_with_every_editor


@pytest.fixture(scope="session")
def editors_run(tmp_path_factory):
    return run_with_every_editor(tmp_path_factory.mktemp("editors"))
