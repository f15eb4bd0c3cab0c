from collections import Counter
from itertools import islice

import numpy as np
import pytest

from benchmarks.against_lcapy import cases, ours
from dashpot.dynamics.symbols import LAPLACE
from dashpot.problems.proofreading import Proofreader
from tests.networks.posing import (
    capacitor,
    graded,
    inductor,
    is_right,
    line,
    opamp,
    posed,
    refusal,
    resistor,
    source,
    step_titles,
)

LOW_PASS = source() + resistor("R", "a", "o") + capacitor("C", "o", "ground")
HIGH_PASS = source() + capacitor("C", "a", "o") + resistor("R", "o", "ground")
INVERTING = (
    source() + resistor("R_1", "a", "n") + resistor("R_2", "n", "o") + opamp("ground", "n", "o")
)
SALLEN_KEY = (
    source() + resistor("R_1", "a", "b") + resistor("R_2", "b", "p") + capacitor("C_1", "b", "o")
    + capacitor("C_2", "p", "ground") + opamp("p", "o", "o")
)  # fmt: skip
DIVIDER = source() + resistor("R_1", "a", "o") + resistor("R_2", "o", "ground")


def by_nodal_analysis(case, s):
    """The node's voltage for a unit source, from a numerical modified nodal analysis."""
    network = case.circuit.network
    sources = [each for each in network.branches if each.kind == "voltage_source"]
    names = ["ground", *network.potentials, *(each.name for each in (*sources, *network.opamps))]
    at = {name: index for index, name in enumerate(names)}
    matrix, given = np.zeros((len(at), len(at)), complex), np.zeros(len(at), complex)
    for each in network.branches:
        ends = np.eye(len(at))[at[each.ends[0]]] - np.eye(len(at))[at[each.ends[1]]]
        value = float(case.values.get(each.name, each.name == case.source))
        if each in sources:
            matrix[at[each.name]] += ends
            matrix[:, at[each.name]] += ends
            given[at[each.name]] = value
        elif each.kind == "current_source":
            given -= value * ends
        else:
            admittance = {
                "resistor": 1 / value,
                "capacitor": s * value,
                "inductor": 1 / (s * value),
            }
            matrix += admittance[each.kind] * np.outer(ends, ends)
    for each in network.opamps:
        matrix[at[each.name], [at[each.plus], at[each.minus]]] = 1, -1
        matrix[at[each.out], at[each.name]] = 1
    return np.linalg.solve(matrix[1:, 1:], given[1:])[at[case.node] - 1]


def test_any_circuit_has_the_transfer_function_of_its_nodal_analysis():
    for case in islice(cases(Counter()), 80):
        found = complex(ours(case).subs(LAPLACE, 0.3 + 0.7j))

        assert found == pytest.approx(by_nodal_analysis(case, 0.3 + 0.7j), abs=1e-9)


@pytest.mark.parametrize(
    ("circuit", "answer", "rule"),
    [
        (LOW_PASS, "1/(R C s + 1)", "Voltage divider"),
        (HIGH_PASS, "R C s/(R C s + 1)", "Voltage divider"),
        (DIVIDER, "R_2/(R_1 + R_2)", "Voltage divider"),
        (INVERTING, "-R_2/R_1", "Inverting amplifier"),
        (
            source()
            + resistor("R_1", "n", "ground")
            + resistor("R_2", "n", "o")
            + opamp("a", "n", "o"),
            "1 + R_2/R_1",
            "Non-inverting amplifier",
        ),
        (
            source()
            + capacitor("C", "a", "n")
            + resistor("R", "n", "o")
            + opamp("ground", "n", "o"),
            "-R C s",
            "Inverting amplifier",
        ),
        (SALLEN_KEY, "1/(R_1 R_2 C_1 C_2 s^2 + (R_1 + R_2) C_2 s + 1)", "Node equations"),
    ],
)
def test_textbook_filters_are_worked_by_impedances(circuit, answer, rule):
    variant = posed(circuit, "transfer_function", output="v_o")

    assert is_right(variant, answer)
    assert rule in step_titles(variant)


def test_a_capacitor_across_a_source_is_no_state_and_draws_its_rate():
    circuit = LOW_PASS + capacitor("C_2", "a", "ground", ', through = "i"')

    assert is_right(posed(circuit, "state_count"), "1")
    assert is_right(posed(circuit, "transfer_function", output="i"), "C_2 s")


def test_inductors_in_series_are_one_store_and_the_first_is_kept():
    circuit = (
        source()
        + inductor("L_1", "a", "b")
        + inductor("L_2", "b", "c")
        + resistor("R", "c", "ground")
    )

    assert is_right(posed(circuit, "eom"), "(L_1 + L_2) i_L1' + R i_L1 = v_s")
    assert is_right(posed(circuit, "transfer_function", output="i_L1"), "1/((L_1 + L_2) s + R)")


def test_a_kept_node_voltage_takes_the_place_of_the_capacitors():
    variant = posed(HIGH_PASS, "eom", top='keep = ["v_o"]')

    assert is_right(variant, "C v_o' + v_o/R = C v_s'")
    assert not is_right(variant, "C v_C' = v_o/R")


def test_another_name_for_the_same_voltage_may_be_used():
    assert is_right(posed(LOW_PASS, "eom"), "R C v_o' + v_o = v_a")


def test_a_resistor_that_is_not_linear_passes_the_current_of_its_law():
    diode = line("D", "resistor", "0.002 A/V^3", "o", "ground", ', law = "D*across^3"')

    assert is_right(posed(LOW_PASS + diode, "eom"), "C v_C' = (v_s - v_C)/R - D v_C^3")


def test_a_law_in_series_with_an_inductor_keeps_the_voltage_that_it_needs():
    diode = line("D", "resistor", "0.002 A/V^3", "o", "ground", ', law = "D*across^3"')
    variant = posed(source() + inductor("L", "a", "o") + diode, "eom")

    assert is_right(variant, "L i_L' = v_s - v_o; i_L = D v_o^3")


def test_one_output_may_be_named_wherever_several_can():
    variant = posed(HIGH_PASS, "state_space", form="ABCD", output="v_o")

    assert is_right(variant, "y = [v_C]; A = [-1/(R*C)]; B = [1/(R*C)]; C = [-1]; D = [1]")


def test_nodes_may_be_numbered():
    numbered = LOW_PASS.replace('"a"', "1").replace('"o"', "2").replace('"ground"', "0")

    assert is_right(posed(numbered, "transfer_function", output="v_2"), "1/(R C s + 1)")


def test_a_source_that_is_reversed_inside_another_term_is_named():
    found = graded(posed(LOW_PASS, "eom"), eom="R C v_C' + v_C = -v_s")["eom"]

    assert (found.mistake, found.credit) == ("sign:v_s", 0.5)


def test_a_floating_capacitor_is_worked_as_one_node():
    circuit = (
        source()
        + resistor("R_1", "a", "b")
        + capacitor("C", "b", "o")
        + resistor("R_2", "o", "ground")
    )

    assert step_titles(posed(circuit, "eom"))[:3] == ["Kirchhoff's current law", "Nodes", "Solve"]


def test_a_wrong_equation_is_named_and_costs_only_once():
    variant = posed(LOW_PASS, "eom", "transfer_function", output="v_o")
    found = graded(variant, eom="C v_C' = R (v_s - v_C)", transfer_function="R/(C s + R)")

    assert found["eom"].mistake == "conductance:R"
    assert found["transfer_function"].follow_through
    assert found["transfer_function"].credit == 1


@pytest.mark.parametrize(
    ("circuit", "place", "cause"),
    [
        (LOW_PASS + resistor("R_2", "o", "x"), "system.R_2", "node x is floating: only R_2"),
        (
            LOW_PASS + resistor("R_2", "x", "y") + capacitor("C_2", "x", "y"),
            "system.R_2",
            "nodes x and y are floating: no path from R_2 and C_2",
        ),
        (LOW_PASS + source(name="v_2"), "system.v_2", "v_s and v_2 form a loop of voltage sources"),
        (LOW_PASS + resistor("R_2", "o", "o"), "system.R_2", "R_2 is shorted"),
        (LOW_PASS.replace("2 kohm", "4k7"), "system.R.resistor", "'4k7' has no unit"),
        (LOW_PASS.replace("ground", "g"), "system", "no node is ground"),
        (
            source() + resistor("R", "o", "ground") + opamp("a", "ground", "o"),
            "system.U",
            "op-amp U has no feedback",
        ),
        (
            INVERTING.replace('"ground", minus = "n"', '"n", minus = "ground"'),
            "system.U",
            "`plus` alone",
        ),
        (LOW_PASS.replace('["a", "o"]', '["v_s", "o"]'), "system.R.ends", "v_s is an element"),
        (
            HIGH_PASS.replace('"o"] }', '"o"], across = "v_o" }', 1),
            "system.C",
            "v_o stands for two",
        ),
        (
            source() + "".join(capacitor(f"C_{n}", "a", "ground") for n in range(9)),
            "system",
            "of which 9 store something, are too many",
        ),
    ],
)
def test_a_senseless_circuit_is_refused_with_its_elements(circuit, place, cause):
    error = refusal(circuit)

    assert (error.place, cause in error.cause, bool(error.cure)) == (place, True, True), error


def test_a_slip_that_leaves_the_transfer_function_as_it_is_is_not_listed():
    variant = posed(DIVIDER + capacitor("C", "a", "ground"), "transfer_function", output="v_o")

    assert not [each.id for each in variant.parts[0].key.mistakes if is_right(variant, each.answer)]


def test_the_rate_of_a_current_fits_in_a_block_diagram():
    series = (
        source()
        + resistor("R", "a", "b")
        + inductor("L_1", "b", "o")
        + capacitor("C", "o", "ground")
    )

    assert Proofreader().read(posed(series, "blocks")) == ([], [])
