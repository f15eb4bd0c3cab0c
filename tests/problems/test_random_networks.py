import pytest

from benchmarks.structures import NETWORKS, network_faults, shape_of_network
from dashpot.errors import InputError
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance

OPAMP = ["resistor", "capacitor", "voltage_source", "opamp"]
SETTINGS = [
    *((family, {}) for family in NETWORKS),
    ("random-circuit", {"elements": OPAMP}),
    ("random-circuit", {"stores": 1, "elements": ["resistor", "inductor", "current_source"]}),
    ("random-thermal", {"stores": 2, "elements": ["heater"], "parts": ["transfer_function"]}),
    ("random-tanks", {"stores": 2, "elements": ["inflow", "orifice"]}),
]


def lines_of(problem, count):
    return [problem.description(Chance("class", str(n)))["system"] for n in range(count)]


@pytest.mark.parametrize(("family", "options"), SETTINGS)
def test_draws_are_drawn_clearly_and_their_keys_earn_full_marks(family, options):
    problem = load_problem(family, options)

    assert [network_faults(problem.draw(Chance(str(n)), {})) for n in range(3)] == [[]] * 3


@pytest.mark.parametrize(("family", "options"), SETTINGS)
def test_all_draws_are_equally_large(family, options):
    assert len({len(lines) for lines in lines_of(load_problem(family, options), 40)}) == 1


@pytest.mark.parametrize("family", NETWORKS)
def test_most_of_a_class_have_equations_of_their_own(family):
    problem = load_problem(family, {"parts": ["eom"]})
    keys = {problem.draw(Chance("class", str(n)), {}).parts[0].key.text for n in range(10)}

    assert len(keys) >= 9
    assert len(set(map(str, lines_of(problem, 300)))) >= 200


@pytest.mark.parametrize("options", [{}, {"stores": 3}, {"elements": OPAMP}])
def test_every_store_of_a_circuit_is_a_state_and_every_mode_dies_away(options):
    problem = load_problem("random-circuit", options | {"parts": ["poles"]})
    for n in range(8):
        poles = problem.draw(Chance(str(n)), {}).parts[0].key.text.split(";")

        assert len(poles) == options.get("stores", 2)
        assert all(pole.strip(" (").startswith("-") for pole in poles)


@pytest.mark.parametrize("elements", [["inflow", "junction", "reservoir"], ["inflow", "orifice"]])
def test_the_key_has_steady_levels_between_one_metre_and_six(elements):
    problem = load_problem("random-tanks", {"elements": elements, "parts": ["equilibrium"]})
    for n in range(3):
        answers = problem.draw(Chance(str(n)), {}).parts[0].key.text.split(";")

        assert [1 <= float(each.split()[2]) <= 6 for each in answers] == [True] * 3


def test_renaming_nodes_is_not_a_new_network_but_exchanging_elements_is():
    def filter(series, shunt, node):
        return {
            "v": {"voltage_source": "", "ends": ["a", "ground"]},
            "X": {series: "", "ends": ["a", node]},
            "Y": {shunt: "", "ends": ["ground", node]},
        }

    low_pass = shape_of_network(filter("resistor", "capacitor", "o"))

    assert low_pass == shape_of_network(filter("resistor", "capacitor", "0b"))
    assert low_pass != shape_of_network(filter("capacitor", "resistor", "o"))


@pytest.mark.parametrize(
    ("family", "options", "message"),
    [
        ("random-circuit", {"elements": ["resistor", "capacitr"]}, "Did you mean 'capacitor'"),
        ("random-circuit", {"elements": ["resistor", "capacitor"]}, "voltage_source or current"),
        ("random-circuit", {"elements": ["resistor", "inductor", "opamp"]}, "kind capacitor"),
        ("random-circuit", {"elements": OPAMP, "resistances": 1}, "no sound circuit"),
        ("random-thermal", {"resistances": 3}, "Ask for 5 or more"),
        ("random-thermal", {"stores": 1, "resistances": 9}, "cannot be joined"),
        ("random-thermal", {"elements": ["surface"]}, "nothing would keep up a flow"),
        ("random-tanks", {"stores": 1, "elements": ["inflow", "junction", "orifice"]}, "only pipe"),
    ],
)
def test_options_that_cannot_be_met_are_refused(family, options, message):
    with pytest.raises(InputError, match=message):
        load_problem(family, options)
