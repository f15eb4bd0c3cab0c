"""A linkage takes the asks of any model, and sections."""

import tomllib
from functools import cache

import numpy as np
import pytest

from dashpot.documents.terminal import to_text
from dashpot.errors import InputError
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.loading import load_problem
from dashpot.problems.validation import validate
from tests.problems.asks.listings import files, run_in_octave, run_python
from tests.problems.asks.posing import by_name, graded, verdict
from tests.reference import REFERENCE

PENDULUM = """
[system]
m = { pendulum = "2 kg", turns = "theta", length = "L" }
b = { friction = "0.3 N*m*s/rad", on = "m" }
tau = { torque = "4 N*m", on = "m" }
[given]
L = "0.5 m"
"""
CRANE = """
[system]
M = { mass = "3 kg", moves = "x" }
m = { pendulum = "2 kg", turns = "theta", length = "L", on = "M" }
k = { spring = "40 N/m", ends = ["ground", "M"] }
f = { force = "6 N", on = "M" }
[given]
L = "0.5 m"
"""
SECTIONS = """
[[section]]
ask = ["eom"]
[[section]]
id = "held"
hold = ["M"]
ask = ["eom", "poles"]
[[section]]
id = "driven"
drive = ["M"]
set = { k = "0 N/m", f = "0 N" }
ask = ["eom", "driving_force"]
"""
SHARED = 'ask = ["eom", "eom_small", "state_count", "states", "state_space", "rhs", "blocks"]\n'
SWING = "def rhs(t, y, p):\n return [y[1], (4 - 0.3*y[1] {} 9.81*{})/0.5]"


@cache
def problem(text):
    return problem_from_data({"title": "A", **tomllib.loads(text)}, "a")


def parts(text):
    return by_name(problem(text).nominal({}))


@pytest.mark.parametrize(
    "text",
    [
        SHARED + PENDULUM,
        SHARED + CRANE,
        SHARED.replace('"eom_small", ', "") + "small = true\n" + CRANE,
        CRANE + SECTIONS,
        *(
            f'ask = ["state_space"]\nparts.state_space.form = "{form}"\n{CRANE}'
            for form in ("Ab", "AB", "ABCD")
        ),
    ],
)
def test_every_key_earns_full_marks_and_every_page_is_sound(text):
    assert validate(problem(text), draws=1).faults == {}


@pytest.mark.parametrize(
    ("text", "part", "answer"),
    [
        (SHARED + PENDULUM, "state_count", "2"),
        (SHARED + CRANE, "state_count", "4"),
        (SHARED + PENDULUM, "rhs", SWING.format("-", "np.sin(y[0])")),
        ('ask = ["rhs"]\nsmall = true\n' + PENDULUM, "rhs", SWING.format("-", "y[0]")),
        (
            'ask = ["state_space"]\nparts.state_space.form = "ABCD"\n' + PENDULUM,
            "state_space",
            "A = [0 1; -g/L -b/(m*L^2)]; B = [0; 1/(m*L^2)]; C = [1 0]; D = 0",
        ),
        (CRANE + SECTIONS, "eom.held", "L theta'' + g sin(theta) = 0"),
        (CRANE + SECTIONS, "poles", "4.429i; -4.429i"),
        (CRANE + SECTIONS, "eom.driven", "L theta'' + x'' cos(theta) + g sin(theta) = 0"),
        (
            CRANE + SECTIONS,
            "driving_force",
            "(M + m) x'' + m L theta'' cos(theta) - m L theta'^2 sin(theta)",
        ),
    ],
)
def test_the_textbooks_answers_are_correct(text, part, answer):
    assert verdict(parts(text), part, answer).status == "correct"


def test_the_blocks_are_those_of_the_small_motion():
    gains = parts(SHARED + PENDULUM)["blocks"].key.text.split("; ")[:3]
    assert sorted(each.partition(" = ")[2] for each in gains) == ["1/(m*L^2)", "b", "m*g*L"]


def test_a_function_must_not_be_linearised_unless_the_problem_is_of_small_motion():
    found = verdict(parts(SHARED + PENDULUM), "rhs", SWING.format("-", "y[0]"))
    assert (found.status, found.mistake) == ("incorrect", "linearised")


@pytest.mark.parametrize("inertia", ["m L^2 theta''", "d/dt(m L^2 theta')"])
def test_a_function_follows_from_a_students_own_equation(inertia):
    eom = f"{inertia} + b theta' - m g L sin(theta) = tau"
    verdicts = graded(parts(SHARED + PENDULUM), eom=eom, rhs=SWING.format("+", "np.sin(y[0])"))
    assert verdicts["eom"].mistake == "weight-sign"
    assert (verdicts["rhs"].credit, verdicts["rhs"].follow_through) == (1, True)


def test_a_mistake_in_a_function_is_named_without_the_equations():
    found = verdict(parts(SHARED + PENDULUM), "rhs", SWING.format("+", "np.sin(y[0])"))
    assert (found.status, found.mistake) == ("incorrect", "weight-sign")


SHAKEN = """
ask = ["rhs"]
given = {{ L = "0.8 m" }}
inputs.u = {{ shape = "sine", amplitude = "2 cm", frequency = "{}" }}
[system]
base = {{ moves = "u", driven = true, along = "{}" }}
m = {{ pendulum = "3 kg", turns = "theta", length = "L", on = "base" }}
b = {{ friction = "0.05 N*m*s/rad", on = "m" }}
"""


@pytest.mark.parametrize(
    ("frequency", "along", "rate", "status"),
    [
        ("1 rad/s", "right", "0.025*sin(t)*cos(q) - 12.3*sin(q) - 0.026*w", "correct"),
        ("1 rad/s", "right", "(0.02*sin(t)*cos(q) - p.g*sin(q))/p.L - p.b*w/p.m/p.L^2", "correct"),
        ("1 rad/s", "right", "0.025*sin(t) - 12.3*sin(q) - 0.026*w", "incorrect"),
        ("1 rad/s", "right", "0.025*sin(t)*cos(q) - 12.3*sin(q) - 0.028*w", "incorrect"),
        ("1 rad/s", "right", "0.025*sin(t)*cos(q) - 12.3*sin(q) - 0.026*w*abs(w)", "incorrect"),
        ("1 rad/s", "up", "(0.025*sin(t) - 12.3)*sin(q) - 0.026*w", "correct"),
        ("1 rad/s", "up", "-12.3*sin(q) - 0.026*w", "incorrect"),
        ("1 rad/s", "up", "(0.025*cos(t) - 12.3)*sin(q) - 0.026*w", "incorrect"),
        ("20 Hz", "right", "395*sin(40*pi*t)*cos(q) - 12.3*sin(q) - 0.026*w", "correct"),
        ("20 Hz", "right", "395*sin(125.7*t)*cos(q) - 12.3*sin(q) - 0.026*w", "correct"),
        ("20 Hz", "right", "395*sin(124*t)*cos(q) - 12.3*sin(q) - 0.026*w", "incorrect"),
    ],
)
def test_a_large_term_hides_no_small_one_and_rounding_does_no_harm(frequency, along, rate, status):
    answer = f"function d = rhs(t, y, p)\nq = y(1); w = y(2);\nd = [w; {rate}];\nend"
    assert verdict(parts(SHAKEN.format(frequency, along)), "rhs", answer).status == status


def test_the_function_of_a_chain_of_five_pendulums_can_be_graded():
    lines = (
        f'm_{n} = {{ pendulum = "{n} kg", turns = "q_{n}", length = "L", on = "{on}" }}'
        for n, on in enumerate(["ground", "m_1", "m_2", "m_3", "m_4"], 1)
    )
    chain = parts('ask = ["rhs"]\ngiven = { L = "2 m" }\n[system]\n' + "\n".join(lines))
    assert verdict(chain, "rhs", chain["rhs"].key.text).status == "correct"


def test_a_section_says_what_it_changes():
    _, held, driven = problem(CRANE + SECTIONS).nominal({}).sections
    assert "held" in to_text(held.intro)
    assert "k = 0" in to_text(driven.intro)


@pytest.mark.parametrize(
    ("system", "section", "place", "words"),
    [
        (PENDULUM, 'hold = ["m"]', "section[1]", "Leave one body free"),
        (CRANE, 'hold = ["M"]\ndrive = ["M"]', "section[1].drive", "M is also held"),
        (CRANE, 'hold = ["x"]', "section[1].hold", "Use one of ground, M, m."),
        (CRANE, 'hold = ["MM"]', "section[1].hold", "Did you mean 'M'"),
        (CRANE, 'hold = ["ground"]', "section[1].hold", "Use one of M, m."),
        (CRANE, 'set = { f = "0 N" }', "section[1].ask", "transfer_function cannot be asked"),
        (CRANE, 'parts.transfer_function.output = "x + L"', ".output", "a constant term"),
        (CRANE, 'hold = ["m"]\nparts.transfer_function.output = "theta"', ".output", "held here"),
    ],
)
def test_a_faulty_section_is_refused_with_its_place(system, section, place, words):
    with pytest.raises(InputError) as refusal:
        problem(f'{system}[[section]]\nask = ["transfer_function"]\n{section}')
    assert refusal.value.place.endswith(place)
    assert words in str(refusal.value)


def test_a_function_cannot_start_with_a_bead_at_its_pin():
    bead = """ask = ["rhs"]
    [system]
    arm = { rod = true, turns = "theta" }
    m = { bead = "2 kg", moves = "u", on = "arm" }
    k = { spring = "90 N/m", ends = ["arm", "m"] }
    """
    with pytest.raises(InputError, match="at the start"):
        problem(bead)
    assert validate(problem(bead + "[parts.rhs]\nstart = { u = 0.2 }"), draws=1).faults == {}


def test_the_force_that_drives_a_small_motion_is_linear():
    posed = parts("small = true\n" + CRANE + SECTIONS)
    for answer in ("(M + m) x'' + m L theta''", "M x'' - m g theta"):
        assert verdict(posed, "driving_force", answer).status == "correct"
    exact = parts(CRANE + SECTIONS)["driving_force"].key.text
    assert verdict(posed, "driving_force", exact).mistake == "not-linear"


@pytest.mark.parametrize("held", ["m_1", "m_2"])
def test_the_energy_of_a_held_weight_is_no_part_of_a_mistake(held):
    text = f"""given = {{ L = "0.5 m" }}
    section = [{{ hold = ["{held}"], ask = ["energy"] }}]
    [system]
    m_1 = {{ pendulum = "2 kg", turns = "theta_1", length = "L" }}
    m_2 = {{ pendulum = "3 kg", turns = "theta_2", length = "L", on = "m_1" }}
    """
    assert validate(problem(text), draws=1).faults == {}


@pytest.mark.parametrize("language", ["matlab", "python"])
def test_the_keys_listing_follows_the_double_pendulums_reference_path(
    language, octave, tmp_path, monkeypatch
):
    (tmp_path / "own.toml").write_text(
        'from = "double-pendulum"\nask = ["rhs"]\n[parts.rhs]\nstart = { theta_1 = 0.5 }\nuntil = 2'
    )
    listings = files(load_problem(str(tmp_path / "own.toml")).nominal({}).parts[0].steps())
    if language == "matlab":
        times, *states = run_in_octave(listings, octave, tmp_path)
    else:
        run = run_python(listings["simulate.py"], monkeypatch)
        times, states = run.t, run.y
    rows = [
        row for row in REFERENCE["double-pendulum"]["samples"]["nonlinear"]["rows"] if row[0] <= 2
    ]
    assert len(rows) >= 3
    for time, *angles in rows:
        assert [np.interp(time, times, states[n]) for n in (0, 2)] == pytest.approx(
            angles, abs=2e-3
        )
