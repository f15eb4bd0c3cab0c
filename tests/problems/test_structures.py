import json

import pytest

from benchmarks.structures import SETTINGS, faults_of, shape_of_equations, system_of
from dashpot.dynamics.states import states
from dashpot.errors import InputError
from dashpot.mechanics import Damper, Force, Mass, Spring, System, equilibrium
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance

BUILT_IN_SYSTEMS = ["hanging-masses", "cart", "incline-pulley"]


def two_blocks(first, second, damped):
    return System(
        Mass("m_1", moves="x_1"),
        Mass("m_2", moves="x_2"),
        Spring("k_1", ends=("ground", first)),
        Spring("k_2", ends=("m_1", "m_2")),
        Damper("b", ends=("ground", damped)),
        Force("f", on=second),
    )


def test_renaming_bodies_is_not_a_new_set_of_equations_but_moving_a_damper_is():
    shape = shape_of_equations(two_blocks("m_1", "m_2", damped="m_1"))

    assert shape == shape_of_equations(two_blocks("m_2", "m_1", damped="m_2"))
    assert shape != shape_of_equations(two_blocks("m_1", "m_2", damped="m_2"))


def test_nine_students_in_ten_have_equations_of_their_own():
    problem = load_problem("random-translational")
    systems = (system_of(problem, Chance("class", str(student))) for student in range(300))

    assert len(set(map(shape_of_equations, systems))) >= 270


@pytest.mark.parametrize(("family", "options"), SETTINGS)
def test_every_draw_is_well_posed_and_equally_large(family, options):
    problem = load_problem(family, options)
    systems = [system_of(problem, Chance("size", str(draw))) for draw in range(8)]
    sizes = {
        (len(each.bodies), len(each.elements), len(each.parameters), len(states(each.model)))
        for each in systems
    }

    assert len(sizes) == 1
    assert all(equilibrium(each) for each in systems)


@pytest.mark.parametrize(("family", "options"), SETTINGS)
def test_draws_agree_with_lagrange_are_drawn_clearly_and_earn_full_marks(family, options):
    problem = load_problem(family, options)

    assert [list(faults_of(problem, Chance("sound", str(n)))) for n in range(2)] == [[], []]


def test_options_choose_the_parts_and_the_elements():
    options = {"bodies": 2, "elements": ["spring"], "parts": ["eom", "modes"], "signs": False}
    problem = load_problem("random-translational", options)
    description = json.dumps(problem.description(Chance("any")))

    assert problem.part_names == ("eom", "modes")
    assert not any(word in description for word in ("damper", "friction", "left"))


@pytest.mark.parametrize(
    ("family", "options", "message"),
    [
        ("random-translational", {"bodys": 2}, "Did you mean 'bodies'"),
        ("random-translational", {"elements": ["spring", "dampr"]}, "Did you mean 'damper'"),
        ("random-translational", {"elements": ["damper"]}, "without springs"),
        ("random-translational", {"springs": 2}, "cannot hold 3 degrees"),
        ("random-translational", {"bodies": 1, "springs": 9}, "cannot be joined"),
        ("random-rotational", {"bodies": 1, "elements": ["spring", "gear"]}, "too few"),
        ("random-mixed", {"elements": ["spring"]}, "none of these elements turns"),
        ("hanging-masses", {"vary": "sings"}, "signs"),
    ],
)
def test_options_that_cannot_be_met_are_refused(family, options, message):
    with pytest.raises(InputError, match=message):
        load_problem(family, options)


@pytest.mark.parametrize("id", BUILT_IN_SYSTEMS)
def test_a_varied_built_in_has_many_arrangements_and_all_are_sound(id):
    problem = load_problem(id, {"vary": True})
    systems = [system_of(problem, Chance("vary", str(student))) for student in range(30)]

    assert len({str([each.right for each in system.model.balances]) for system in systems}) >= 10
    assert len({len(states(system.model)) for system in systems}) == 1
    assert [list(faults_of(problem, Chance("vary", str(n)))) for n in range(3)] == [[], [], []]


def test_turning_coordinates_round_changes_only_the_signs_of_the_rest_position():
    problem = load_problem("incline-pulley", {"vary": "signs"})
    textbook = equilibrium(system_of(problem, Chance()))
    ratios = {
        tuple((rest[name] / textbook[name]).simplify() for name in ("x_1", "x_2"))
        for rest in (equilibrium(system_of(problem, Chance(str(n)))) for n in range(20))
    }

    assert ratios == {(1, 1), (1, -1), (-1, 1), (-1, -1)}


def test_the_textbook_instance_is_not_varied():
    varied, plain = (load_problem("hanging-masses", {"vary": vary}) for vary in (True, False))

    assert [part.key for part in varied.nominal({}).parts] == [
        part.key for part in plain.nominal({}).parts
    ]


def test_a_problem_with_its_own_statement_cannot_be_varied(tmp_path):
    file = tmp_path / "own.toml"
    file.write_text('from = "hanging-masses"\ntext = "The force lifts the lowest mass."')

    with pytest.raises(InputError, match="fits one arrangement"):
        load_problem(str(file), {"vary": True})


def test_a_linkage_cannot_be_varied():
    with pytest.raises(InputError, match="linkage cannot be rearranged"):
        load_problem("double-pendulum", {"vary": True})
