import ast
import re
import subprocess
import sys

import pytest

from tests.source import ROOT, global_caches, import_cycles, imported_names, modules, packages

PHYSICS = {"dynamics", "mechanics", "networks"}
MAKING = PHYSICS | {"notation", "templates", "grader", "documents", "drawing"}
MAY_IMPORT = {
    "errors": set(),
    "decoding": set(),
    "notation": set(),
    "dynamics": {"notation"},
    "mechanics": {"dynamics"},
    "networks": {"dynamics", "mechanics"},
    "templates": set(),
    "grader": {"notation", "dynamics"},
    "documents": {"templates"},
    "drawing": PHYSICS | {"documents"},
    "problems": MAKING,
    "record": {"grader"},
    "generator": MAKING | {"problems", "record"},
    "classroom": {"record", "grader", "notation", "documents"},
    "cli": MAKING | {"problems", "record", "generator", "classroom"},
}
HEAVY = {"sympy", "matplotlib", "scipy", "numpy", "pint", "typst", "pikepdf", "pydantic"}
# What is derived belongs on the object that it is derived from. A global cache is only for a pure
# function of immutable values that returns an immutable value, and must be listed here.
GLOBAL_CACHES = {
    "documents": """
        asset _installation font_source _calls _eexec_encrypted _redraw parse_maths parse_prose
        text_width unbroken_width displays is_tight code_lines _code_runs
        _text _displays _scene _block _inline_piece _equations scene_svg
        _compiler environment
    """,  # the last two are the process's Typst compiler and Jinja environments
    "drawing": "tex label_size block_diagram _glyph svg_outline pdf_outline",
    "grader": """
        seeded _context expression_of residuals_in first_order equation_rows keeps_structure
        coefficients _is_constant _key
    """,  # the last makes equal keys one object, so that `check` prepares each only once
    "notation": """
        canonical_name vocabulary_of _symbol _slope _letters _usual_unit _direction
        plain_formula usual_rates unit_beside script splitter_for
    """,  # the last is a vocabulary's compiled patterns, which remember their latest splits
    "classroom": "",
    "cli": "",
    "decoding": "",
    "generator": "share_points _comment",
    "record": "",
    "dynamics": "",
    "mechanics": "",
    "networks": "",
    "problems": "line_model _measure read_name reread _digest name_latex",
}


def modules_of(package):
    return {name: tree for name, tree in modules().items() if name.split(".")[1] == package}


def imports_of(package):
    trees = modules_of(package).items()
    return [(module, name) for module, tree in trees for name in imported_names(tree)]


def test_every_package_is_installed_type_checked_and_given_a_place():
    """The Makefile finds the packages by their py.typed, which mypy needs too."""
    typed = {marker.parent.name for marker in ROOT.glob("*/py.typed")}

    assert typed == set(MAY_IMPORT) == set(packages()) - {"examples"}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    allowed = MAY_IMPORT[package] | {package, "errors", "decoding"}
    ours = [(module, name) for module, name in imports_of(package) if name.startswith("dashpot.")]

    assert [(module, name) for module, name in ours if name.split(".")[1] not in allowed] == []


@pytest.mark.parametrize("folder", ["asks", "writing"])
def test_the_asks_import_no_domain(folder):
    physics = ("mechanics", "networks", "drawing.mechanics", "drawing.networks", "problems.domains")
    domains = tuple(f"dashpot.{each}" for each in physics)
    own = [
        each for each in imports_of("problems") if each[0].startswith(f"dashpot.problems.{folder}")
    ]

    assert own
    assert [(module, name) for module, name in own if name.startswith(domains)] == []


def test_the_grader_shares_only_the_numerical_part_of_dynamics():
    shared = {name for _, name in imports_of("grader") if name.startswith("dashpot.dynamics")}

    assert {name.split(".")[2] for name in shared} == {"numeric"}


def test_no_modules_import_each_other_in_a_cycle():
    assert [" -> ".join(cycle) for cycle in import_cycles(modules())] == []


@pytest.mark.parametrize(
    ("files", "is_cycle"),
    [
        ({"a": "import b", "b": ""}, False),
        ({"a": "import b", "b": "def late():\n import a"}, True),
        ({"a": "import b", "b": "if TYPE_CHECKING:\n from a import A"}, True),
        ({"a": "import b", "b": "import_module('a')"}, True),
        ({"a": "import b", "b": "import c; import_module(c.NAME)", "c": "NAME = 'a'"}, True),
        ({"a": "import b", "b": "resolve_name('a')"}, True),
        ({"a": "import b; KIND = 1", "b": "[import_module(m).KIND for m in iter_modules()]"}, True),
        ({"a": "import p.b", "p": "import a", "p.b": ""}, True),
        ({"p": "import p.a", "p.a": "from p import b", "p.b": ""}, True),
        ({"p": "import p.a", "p.a": "from p.b import B", "p.b": ""}, False),
    ],
)
def test_a_cycle_is_found_however_it_is_hidden(files, is_cycle):
    trees = {name: ast.parse(text) for name, text in files.items()}

    assert bool(import_cycles(trees)) == is_cycle


@pytest.mark.parametrize("package", GLOBAL_CACHES)
def test_every_global_cache_is_listed_bounded_and_returns_no_mutable_container(package):
    caches = [each for tree in modules_of(package).values() for each in global_caches(tree)]

    assert sorted(name for name, _ in caches) == sorted(GLOBAL_CACHES[package].split())
    for name, function in caches:
        assert function, f"{name} must be a decorated function, so that its types show"
        assert not re.search(r"\b(list|dict|set|ndarray)\b", ast.unparse(function.returns)), name
        decorators = " ".join(map(ast.unparse, function.decorator_list))
        is_bounded = "lru_cache" in decorators and "None" not in decorators
        assert is_bounded or all(ast.unparse(a.annotation) == "bool" for a in function.args.args), (
            name
        )


@pytest.mark.parametrize("package", ["notation", "grader", "record", "classroom"])
def test_grading_never_imports_sympy(package):
    assert [module for module, name in imports_of(package) if name.startswith("sympy")] == []


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_nothing_evaluates_text_as_code(package):
    forbidden = {"eval", "exec", "parse_expr", "parse_latex"}
    calls = [
        (module, node.lineno)
        for module, tree in modules_of(package).items()
        for node in ast.walk(tree)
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
