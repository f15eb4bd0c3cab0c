import json
import re

import pytest

from dashpot.grader.judge import prepare, public_spec, read_as
from dashpot.grader.key import Key
from dashpot.notation.answers import read_expression
from dashpot.notation.browser import script
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.spelling import passage_of
from tests.grader.hostile import HOSTILE
from tests.grader.students import TYPED, key_of
from tests.grader.test_dynamics_answers import FORMS
from tests.grader.two_readers import (
    built_in_answers,
    disagreements,
    in_browser,
    labelled,
    random_answers,
)
from tests.problems.asks.test_operating_point import DEVIATIONS
from tests.problems.asks.test_typed_forms import RIGHT, keys_of
from tests.problems.library.test_dynamics import paper

FORMULA = Key("expression", "k/m", ("k", "m"), ("theta",))


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.add_script_tag(content=script())
    yield page
    page.close()


@pytest.fixture(scope="module")
def built_in():
    return built_in_answers()


def test_both_readers_agree_on_the_labelled_answers(page):
    assert disagreements(page, labelled()) == []


def test_both_readers_agree_on_the_built_in_keys_and_mistakes(page, built_in):
    assert {"forces", "states", "state_space", "blocks"} <= {key.kind for _, key in built_in}
    assert disagreements(page, built_in) == []


def test_both_readers_agree_on_what_students_type_for_dynamics(page):
    cases = [(answer, paper(id)[0][part]) for id, part, answer, _ in FORMS]

    assert disagreements(page, cases) == []


def test_both_readers_agree_on_random_answers(page, built_in):
    cases = list(random_answers([*labelled(), *built_in], 4500, seed=0))
    unreadable = sum(read_as(*case).status == "invalid" for case in cases[:600])

    assert 150 < unreadable < 450
    assert disagreements(page, cases) == []


def test_both_readers_agree_on_what_students_type_for_circuits_and_given_models(page):
    cases = [(answer, key_of(name, part)) for name, part, answer, _ in TYPED]

    assert disagreements(page, [*cases, *random_answers(cases, 1200, seed=2)]) == []


def test_both_readers_agree_on_a_number_that_ends_a_sentence(page):
    keys = [Key("quantity", "2.34"), Key("quantity", "2.34 s"), FORMULA]

    assert disagreements(page, [("2.34.", key) for key in keys]) == []


def test_both_readers_take_a_raised_order_for_a_derivative_where_the_key_says_so(page):
    answers = ["y^(4) + y^{(3)} + y^3 = u^(7)", "k^(2) y'^(2) = y^(2.5) + y^(0)"]
    plain = Key("equation", "y' = k*u", ("k",), ("y", "u"))
    linear = Key("equation", "y' = k*u", ("k",), ("y", "u"), details={"raised_orders": True})

    assert read_as(answers[0], linear).read_as == "y'''' + y''' + y^3 = u^7"
    assert disagreements(page, [(each, key) for each in answers for key in (plain, linear)]) == []


def test_both_readers_have_the_same_limits(page):
    cases = [(case.answer, case.key) for case in HOSTILE.values() if case.key.kind == "expression"]

    assert disagreements(page, cases) == []


def test_a_formula_is_typeset_as_the_worked_key_would_set_it(page):
    known = [case for case in labelled() if case[1].kind == "expression"]
    known = [case for case in known if not public_spec(case[1]).get("inequality")]
    cases = [*known, *random_answers(known, 600, seed=1)]
    read = zip(in_browser(page, cases), cases, strict=True)
    shown = [(seen, *case) for seen, case in read if not seen["error"]]

    assert len(shown) > 300
    assert [seen["latex"] for seen, *_ in shown] == [
        [to_latex(read_expression(passage_of(answer), prepare(key)[1]).value.last)]
        for _, answer, key in shown
    ]


def test_positions_count_characters_as_they_were_typed(page):
    unknown, doubtful = in_browser(page, [("𝑘/𝑚 + z", FORMULA), ("𝑘/2m", FORMULA)])

    assert unknown["error"]["position"] == 6
    assert (doubtful["readAs"], doubtful["tossUps"]) == ("(k/2)*m", [3])


def test_every_table_that_the_scripts_name_is_exported():
    code, _, data = script().rpartition("\n})(")
    tables = json.loads(data.removesuffix(");\n"))
    named = set(re.findall(r"\bshared\.(\w+)\.(\w+)", code))

    assert named == {(module, name) for module in tables for name in tables[module]}
    assert "</" not in script()


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("expression", "k/m", "sqrt(k)*sin(theta)"),
        ("system", "m*theta'' = k", "theta' = 0; k = m"),
        ("matrix", "[[0, 1], [k, m]]", "[[k, 0, 0], [0, m, 0], [0, 0, 1]]"),
        ("quantity", "2.5 m/s", "7 kg"),
        ("set", "1 rad/s; 2 rad/s", "3 Hz"),
        ("forces", "m: k up", "m: k left, m down"),
    ],
)
def test_what_a_browser_is_told_is_the_same_whatever_the_key(kind, one, other):
    specs = [public_spec(Key(kind, text, ("k", "m"), ("theta",))) for text in (one, other)]

    assert specs[0] == specs[1]
    assert public_spec(Key("function", one)) is None


def test_both_readers_agree_on_deviations(page):
    key = Key("system", "dx' = dq", ("k",), ("x", "theta_1", "q", "dx", "dtheta_1", "dq"))
    others = [
        "dθ_1' = δθ_1",
        "δk = 1",
        "2δ = dx",
        "dx/dt = d x",
        "delta_q = Delta x",
        "d dx/dt = 0",
    ]
    answers = [each.replace("f", "q").replace("qrac", "frac") for each in DEVIATIONS]

    assert disagreements(page, [(answer, key) for answer in (*answers, *others)]) == []


def test_both_readers_agree_on_customary_names_and_units(page):
    cases = [
        (text, keys_of(system)[part]) for system, part in RIGHT for text in RIGHT[system, part]
    ]

    assert disagreements(page, cases) == []
