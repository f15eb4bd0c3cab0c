import doctest

import pytest

from dashpot.grader.judge import judge
from dashpot.problems import catalog
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.validation import validate
from tests.problems.authored import CARTS, DOCS, edited, examples, keys, load

PAGES = sorted(page.name for page in DOCS.glob("*.md"))
RECIPES = {text.split('"')[1]: text for text in examples("recipes.md")}
PNG = b"\x89PNG\r\n\x1a\n"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (kind, text)
        for page in PAGES
        for kind in ("toml", "python")
        for text in examples(page, kind)
    ],
    ids=lambda text: text[:40],
)
def test_every_example_in_the_manual_validates(tmp_path, language, text):
    problem = load(tmp_path, text, "example.py" if language == "python" else "example.toml")
    findings = validate(problem, 2)
    assert (findings.faults, findings.notes) == ({}, {})


@pytest.mark.parametrize(
    ("title", "equation"),
    [
        (
            "Block, rope and counterweight",
            "(m_1 + m_2) x_1'' + B x_1' + k x_1 = m_2 g - m_1 g sin(alpha)",
        ),
        ("A heavy pulley", "(m_1 + m_2 + J/r^2) x'' + k x = m_2 g"),
        ("A movable pulley", "m x'' + 4 k x = m g"),
        (
            "A two-stage gear train",
            "(J_3 + J_2 (R_3/r_2)^2 + J_1 (R_2 R_3/(r_1 r_2))^2) theta_3'' + B theta_3' + k theta_3"
            " = tau R_2 R_3/(r_1 r_2)",
        ),
        ("A hoist", "(m_1 + 4 m_2) x_1'' + 4 k x_1 = (m_1 - 2 m_2) g"),
        (
            "Motor, gears and load",
            "J_m theta_m'' + k (r_1/r_2) ((r_1/r_2) theta_m - theta_L) = tau;"
            "J_L theta_L'' + b theta_L' = k ((r_1/r_2) theta_m - theta_L)",
        ),
        ("Rack and pinion", "(m + J/r^2) x'' + k x = tau/r"),
        ("A wheel on a spring", "(m + J/R^2) x'' + b x' + k x = 0"),
        ("A mass on a lever", "m y'' + (a/c)^2 (b y' + k y) = 0"),
    ],
)
def test_a_recipe_gives_the_textbook_equation(tmp_path, title, equation):
    key = keys(load(tmp_path, RECIPES[title]).nominal({}))["eom"]
    assert judge(equation, key).status == "correct"


def test_python_gives_the_same_problem_as_toml(tmp_path):
    lines = [
        'title = "An oscillator"\nask = ["eom", "damping"]\n[system]',
        'm = { mass = "2 to 6 kg", moves = "x" }',
        'k = { spring = "100 to 400 by 50 N/m", ends = ["ground", "m"] }',
        'b = { damper = "5 to 20 N*s/m", ends = ["ground", "m"] }',
        'f = { force = "10 N", on = "m" }',
    ]
    from_toml = load(tmp_path, "\n".join(lines))
    from_python = load(tmp_path, examples("python.md", "python")[0], "problem.py")
    assert keys(from_toml.draw(Chance(), {})) == keys(from_python.draw(Chance(), {}))


def test_sections_share_a_draw_and_number_repeated_parts(tmp_path):
    variant = load(tmp_path, examples("parts.md")[1]).draw(Chance(), {})
    assert list(keys(variant)) == [
        *("eom", "response", "response.stiff", "eom.shaken", "driving_force", "stretch")
    ]
    assert judge("m x'' + B x' + k x = f", keys(variant)["eom"]).status == "correct"
    shaken = "m x'' + B(x' - u') + k(x - u) = 0"
    assert judge(shaken, keys(variant)["eom.shaken"]).status == "correct"


def test_an_own_question_knows_the_constraints_of_the_links(tmp_path):
    text = edited(RECIPES["A heavy pulley"], '"energy"', '"drop"')
    text += '[parts.drop]\nprompt = "How far does it drop?"\nkey = "x"'
    key = keys(load(tmp_path, text).nominal({}))["drop"]
    assert [judge(answer, key).status for answer in ("r theta", "-y")] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("lines", "right", "wrong"),
    [
        ("key = \"m1 x1'' = f\"", "x_1'' = f/m_1", "x_1'' = f"),
        ('kind = "values"\nkey = "p = f/k_1; q = f/k2"', "q = f/k_2; p = f/k_1", "p = f; q = f"),
        ('kind = "matrix"\nkey = "[m_1 0; 0 m_2]"', "[[m1, 0], [0, m2]]", "[m2 0; 0 m1]"),
        ('kind = "vector"\nkey = "[1, -2]"', "[-2, 4]", "[1, 2]"),
        ('kind = "set"\nkey = "k_1/m_1; k_2/m_2"', "k2/m2; k1/m1", "k1/m1; k1/m2"),
        ('kind = "count"\nkey = 4', "4", "2"),
        ('key = "30"\nunit = "cm"', "0.3 m", "30 m"),
        ('key = "2 m"\nkind = "quantity"', "200 cm", "3 m"),
        ('choices = ["$x_1$", "$x_2$", "both"]\nkey = "$x_2$"', "b", "a"),
        ('choices = ["$b$", "$k_1$"]\nkey = "$k_1$"', "b", "a"),
        ('choices = ["up", "down", "left"]\nkey = "A; left"', "a, c", "a"),
    ],
)
def test_an_own_question_of_any_kind_is_graded(tmp_path, lines, right, wrong):
    text = edited(CARTS, '"fbd", "eom", "state_space", "equilibrium"', '"own"')
    key = keys(load(tmp_path, f'{text}[parts.own]\nprompt = "?"\n{lines}').nominal({}))["own"]
    verdicts = [judge(answer, key).status for answer in (key.text, right, wrong)]
    assert verdicts == ["correct", "correct", "incorrect"]


def test_a_picture_replaces_the_schematic_and_is_among_the_files(tmp_path):
    (tmp_path / "rig.png").write_bytes(PNG)
    problem = load(tmp_path, 'picture = "rig.png"\n' + CARTS)
    (picture,) = problem.nominal({}).statement[-1].pictures
    assert picture.render("png") == PNG
    assert [name[-4:] for name in problem.files] == ["toml", ".png"]


@pytest.mark.parametrize("listed", catalog.built_in(), ids=lambda listed: listed.id)
def test_the_catalog_lists_each_problem_as_it_is(listed):
    problem = load_problem(listed.id)
    assert (problem.id, problem.title, problem.part_names) == (
        listed.id,
        listed.title,
        listed.parts,
    )
    assert tuple(keys(problem.nominal({}))) == listed.parts


def test_the_corners_of_an_input_may_have_units(tmp_path):
    def response(times):
        text = edited(CARTS, '"equilibrium"', '"response"')
        text += f'[inputs]\nf = {{ shape = "pulse", times = {times} }}'
        return keys(load(tmp_path, text).nominal({}))["response"].text

    assert response('["500 ms", "2 s"]') == response("[0.5, 2]") != response("[0.5, 0.7]")


def test_the_manuals_python_session_goes_as_shown():
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert (failed, tried) == (0, 2)
