import pytest
from sympy import symbols

from dashpot.dynamics.symbols import rate
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.problems.library.constraints.mechanisms import MECHANISMS
from dashpot.problems.library.constraints.mobility import Constraint, Mechanism, mobility
from dashpot.problems.loading import load_problem
from dashpot.problems.validation import validate
from tests.problems.authored import keys
from tests.reference import REFERENCE

ANSWERS = {name: answer["key"] for name, answer in REFERENCE["constraints"]["answers"].items()}
CASES = [name.removesuffix("_coordinates") for name in ANSWERS if name.endswith("_coordinates")]


def keys_for(mechanism):
    return keys(load_problem("constraints", {"mechanism": mechanism}).nominal({}))


@pytest.mark.parametrize("case", CASES)
def test_each_mechanism_has_the_reference_counts(case):
    holonomic = "holonomic" if ANSWERS[f"{case}_nonholonomic"] == "0" else "nonholonomic"
    expected = [ANSWERS[f"{case}_dof"], ANSWERS[f"{case}_coordinates"], holonomic]
    assert [key.text for key in keys_for(case).values()] == expected


def test_the_textbook_instance_is_the_rolling_sphere_and_the_reference_count():
    variant = load_problem("constraints", {"counting": True}).nominal({})
    assert [part.key.text for part in variant.parts] == ["3", "5", "nonholonomic", "16", "7"]


@pytest.mark.parametrize(("sign", "coordinates"), [(1, 2), (-1, 3)])
def test_a_constraint_on_rates_integrates_only_if_it_has_an_integrating_factor(sign, coordinates):
    x, y, z = symbols("x y z")
    # With +, it is d(xy) = xy dz, so ln(xy) - z is constant. With -, it is a contact form.
    form = y * rate(x) + sign * x * rate(y) - (x * y if sign > 0 else 1) * rate(z)
    found = mobility(
        Mechanism(0, 1, False, (x, y, z), (Constraint("", (form,)),), {x: 2, y: 3, z: 1})
    )
    assert (found.freedoms, found.coordinates) == (2, coordinates)


@pytest.mark.parametrize(
    ("case", "part", "answer", "id"),
    [
        ("double_pendulum", "dof", "4", "pins-as-one"),
        ("double_pendulum", "dof", "3", "one-pin-as-one"),
        ("two_bearings", "dof", "0", "redundant-subtracted"),
        ("bead_on_driven_rod", "dof", "2", "prescribed-as-free"),
        ("wheel_on_line", "holonomic", "nonholonomic", "rolling-nonholonomic"),
    ],
)
def test_every_listed_mistake_is_recognised(case, part, answer, id):
    every = keys_for(case)
    verdict = grade_problem(every, dict.fromkeys(every, "") | {part: answer}, Policy())[part]
    assert (verdict.status, verdict.mistake) == ("incorrect", id)


def test_every_mechanism_is_drawn_cleanly_and_its_key_earns_full_marks():
    findings = validate(load_problem("constraints"), 100)
    assert (findings.distinct, findings.faults, findings.notes) == (len(MECHANISMS), {}, {})
