import pytest


@pytest.fixture(scope="session", params=["typst", "pdflatex"])
def engine(request):
    if request.param != "typst":
        request.getfixturevalue(request.param)
    return request.param


@pytest.fixture
def without_tex(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
