"""The asks know no domain: a circuit, a tank and two warm lumps go through them as bare models."""

from functools import cache
from math import exp, pi, sqrt

import pytest

from dashpot.errors import InputError
from dashpot.problems import SystemProblem
from dashpot.problems.asks.table import ASKS
from dashpot.problems.files.problem_file import prepare
from dashpot.problems.validation import validate
from tests.problems.asks import bare_models
from tests.problems.asks.posing import NEED_MORE, by_name, graded, verdict

SYSTEMS = {
    "circuit": (bare_models.CIRCUIT, "R = 2 ohm; L = 0.5 ohm*s; C = 0.02 s/ohm; e_s = 10 V"),
    "tank": (bare_models.TANK, "A = 2 m^2; R = 30 s/m^2; q = 0.05 m^3/s"),
    "orifice": (
        bare_models.FilledTank(bare_models.ORIFICE),
        "A = 2 m^2; c = 0.04 m^2.5/s; Q = 0.06 m^3/s; q = 0.06 m^3/s",
    ),
    "lumps": (
        bare_models.LUMPS,
        "C_1 = 200 J/K; C_2 = 500 J/K; R_1 = 0.3 K/W; R_2 = 0.8 K/W; T_a = 290 K; q = 40 W",
    ),
}
SENSELESS = {
    "circuit": {"modes"},
    "tank": {"modes", "damping", "energy"},
    "orifice": {"modes", "damping", "energy"},
    "lumps": {"modes", "energy"},
}
SENSELESS = {name: kinds | {"equivalent"} for name, kinds in SENSELESS.items()}  # it needs `of`
RINGING = 10 * sqrt(1 - 0.2**2)  # the circuit has omega_n = 10 and zeta = 0.2


def problem(name, ask, **parts):
    system, values = SYSTEMS[name]
    given = dict(each.split(" = ") for each in values.split("; "))
    return prepare(
        SystemProblem(title=name, system=system, given=given, ask=ask, parts=parts), name
    )


@cache
def whole(name):
    return problem(name, [kind for kind in ASKS if kind not in SENSELESS[name] | NEED_MORE])


def parts(name):
    return by_name(whole(name).nominal({}))


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_ask_with_a_meaning_is_posed_worked_and_graded(name):
    assert parts(name).keys() == ASKS.keys() - SENSELESS[name] - NEED_MORE
    assert validate(whole(name), draws=1).faults == {}


@pytest.mark.parametrize("kind", sorted(NEED_MORE))
def test_an_ask_that_lacks_what_it_needs_says_what_to_add(kind):
    with pytest.raises(InputError) as refusal:
        problem("circuit", [kind])
    assert refusal.value.cure


@pytest.mark.parametrize(("name", "kind"), [(n, k) for n in SYSTEMS for k in sorted(SENSELESS[n])])
def test_an_ask_with_no_meaning_is_refused(name, kind):
    with pytest.raises(InputError, match=f"{kind} cannot be asked"):
        problem(name, [kind])


@pytest.mark.parametrize(
    ("name", "kind", "answer"),
    [
        ("circuit", "state_count", "2"),
        ("circuit", "states", "v, v'"),
        ("circuit", "eom", "L i' + R i + v = e_s; v' = i/C"),
        ("circuit", "state_space", "y = [v, v']; A = [0 1; -1/(L*C) -R/L]; b = [0; e_s/(L*C)]"),
        ("circuit", "equilibrium", "i = 0; v = e_s"),
        ("circuit", "transfer_function", "(1/(L C))/(s^2 + R s/L + 1/(L C))"),
        ("circuit", "poles", f"-2 + {RINGING:.3f}j; -2 - {RINGING:.3f}j"),
        ("circuit", "damping", "omega_n = 10 rad/s; zeta = 0.2"),
        ("circuit", "energy", "E_magnetic = L i^2/2; E_electric = C v^2/2"),
        ("circuit", "rhs", "def rhs(t, y, p):\n return [20 - 4*y[0] - 2*y[1], 50*y[0]]"),
        ("tank", "state_count", "1"),
        ("tank", "eom", "R A h' + h = R q"),
        ("tank", "equilibrium", "h = R q"),
        ("tank", "transfer_function", "R/(R A s + 1)"),
        ("tank", "poles", "-1/60"),
        ("tank", "blocks", "G1 = 1/A; G2 = 1/R; S1 = -; S2 = +"),
        ("tank", "response", f"h_early = {1.5 * (1 - exp(-1))} m; h_static = 150 cm"),
        ("orifice", "state_count", "1"),
        ("orifice", "eom", "A h' + c sqrt(h) = q"),
        ("orifice", "rhs", "def rhs(t, y, p):\n return [0.03 - 0.02 * y[0] ** 0.5]"),
        ("orifice", "transfer_function", "1/(A s + c^2/(2 Q))"),
        ("lumps", "state_count", "2"),
        ("lumps", "states", "T_1 - T_2, T_2"),
        ("lumps", "equilibrium", "T_1 = T_a + q R_1 + q R_2; T_2 = T_a + q R_2"),
        ("lumps", "transfer_function", "R_2/((R_1 C_1 s + 1)(R_2 C_2 s + 1) + R_2 C_1 s)"),
    ],
)
def test_the_textbooks_answers_are_correct(name, kind, answer):
    assert verdict(parts(name), kind, answer).status == "correct"


def test_the_capacitor_overshoots_as_any_oscillator_does():
    options = {"outputs": ["v"], "read": ["peak", "peak_time"]}
    posed = by_name(problem("circuit", ["response"], response=options).nominal({}))
    answer = f"v_peak = {10 * (1 + exp(-2 * pi / RINGING))} V; v_peak_time = {pi / RINGING} s"
    assert verdict(posed, "response", answer).status == "correct"


def test_an_output_has_a_transfer_function_and_a_row_of_c():
    options = {"state_space": {"form": "ABCD", "outputs": ["v_R"]}}
    options["transfer_function"] = {"output": "v_R"}
    posed = by_name(problem("circuit", list(options), **options).nominal({}))
    assert "C = [[R, 0]]" in posed["state_space"].key.text
    assert verdict(posed, "transfer_function", "R C s/(L C s^2 + R C s + 1)").status == "correct"


def test_a_mistake_is_named_and_costs_once():
    verdicts = graded(
        parts("circuit"),
        eom="L i' + v = e_s; C v' = i",
        transfer_function="1/(L C s^2 + 1)",
        poles="10j; -10j",
    )
    assert (verdicts["eom"].status, verdicts["eom"].mistake) == ("incorrect", "missing:R")
    for name in ("transfer_function", "poles"):
        assert (verdicts[name].credit, verdicts[name].follow_through) == (1, True)


def test_the_linearised_tank_is_not_taken_for_the_real_one():
    linear = "def rhs(t, y, p):\n return [0.015 - y[0] / 150]"
    assert verdict(parts("orifice"), "rhs", linear).status == "incorrect"
