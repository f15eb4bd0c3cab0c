import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAKING = {"notation", "dynamics", "mechanics", "templates", "grader", "documents", "drawing"}
MAY_IMPORT = {
    "errors": set(),
    "decoding": set(),
    "notation": set(),
    "dynamics": {"mechanics"},
    "mechanics": {"dynamics"},
    "templates": set(),
    "grader": {"notation"},
    "documents": {"templates"},
    "drawing": {"dynamics", "mechanics", "documents"},
    "problems": MAKING,
    "record": {"grader"},
    "generator": MAKING | {"problems", "record"},
    "classroom": {"record", "grader", "notation", "documents"},
    "cli": MAKING | {"problems", "record", "generator", "classroom"},
}
HEAVY = {"sympy", "matplotlib", "scipy", "numpy", "pint", "typst", "pikepdf", "pydantic"}


def imports_of(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    allowed = MAY_IMPORT[package] | {package, "errors", "decoding"}
    ours = [(path, name) for path, name in imports_of(package) if name.startswith("dashpot.")]

    assert [(path, name) for path, name in ours if name.split(".")[1] not in allowed] == []


@pytest.mark.parametrize("package", ["notation", "grader", "record", "classroom"])
def test_grading_never_imports_sympy(package):
    assert [path for path, name in imports_of(package) if name.startswith("sympy")] == []


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_nothing_evaluates_text_as_code(package):
    forbidden = {"eval", "exec", "parse_expr", "parse_latex"}
    calls = [
        (path, node.lineno)
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in forbidden
    ]

    assert calls == []


@pytest.mark.parametrize("argument", ["--help", "list"])
def test_quick_commands_load_no_heavy_library(argument):
    command = [sys.executable, "-X", "importtime", "-m", "dashpot.cli", argument]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in log.splitlines()}

    assert "typer" in loaded
    assert not loaded & HEAVY
