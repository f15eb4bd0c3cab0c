"""Each mistake that the textbook lists is refused, and its cause is named in the right words."""

import re

import pytest

from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import parse_expression
from dashpot.notation.values.evaluation import evaluate
from tests.grader.models.marking import CART_STATES, keys_of, variant, verdict
from tests.reference import REFERENCE

# Every listed mistake of a family must be here. Those of `constraints` are tested with it.
WORDS = {
    "hanging-masses": {
        "no-gravity": "Gravity is missing",
        "force-sign": "f_a on m_3 has the wrong sign",
        "missed-long-spring": "ground and m_2 on m_2 is missing",
        "absolute-damper": "damper b on m_1 uses the body's own velocity",
        "no-reaction-sign": "m_1 and m_2 on m_2 has the wrong sign",
        "own-weight-only": "one spring",
        "plain-chain": "ground and m_2 on m_2 is missing",
    },
    "cart-force": {
        "absolute-coupling": "K_2 on M_2 uses the body's own displacement",
        "no-reaction-sign": "K_2 on M_2 has the wrong sign",
        "friction-between-blocks": "not relative to M_1",
        "missed-K_2": "K_2 on M_1 uses the other end",
        "wrong-row-mass": "M_1 where it needs M_2",
        "swapped-friction": "B_1 and B_2 have changed places",
        "undivided-input": "not divided",
        "parallel-springs": "parallel",
        "wrong-spring": "over K_2",
        "series-springs": "series",
    },
    "cart-displacement": {
        "printed-sign": "Every sign is reversed",
        "cart-only": "elements that are tied to M_3",
        "rigid-load": "do not move rigidly",
        "absolute-friction": "relative to the surface",
        "spring-to-wall": "K_1 on M_1 uses the body's own displacement",
        "undivided-input": "not divided",
    },
    "incline-pulley": {
        "cos-for-sin": "not the cosine",
        "whole-weight": "only in part",
        "both-masses": "weight of m_2",
        "wrong-spring": "k_1",
        "parallel-springs": "parallel",
        "stretch-only": "one spring",
        "sign": "wrong sign",
        "dropped-mass": "not g alone",
        "force-sign": "f_a on m_1 has the wrong sign",
        "degrees-as-radians": "taken as radians",
    },
    "double-pendulum": {
        "point-masses": "point mass",
        "no-lower-weight": "M_2 also hangs on M_1",
        "uncoupled": "oupl",
        "uncoupled-lower": "oupl",
        "centripetal-sign": "rate-squared terms",
        "no-weight-in-reaction": "weight of M_1",
    },
    "sympathetic-pendulums": {
        "no-factor-2": "spring k is stretched",
        "spring-at-bobs": "tied at a from the pin",
        "one-lever-arm": "arm",
        "envelope-period": "twice the beat period",
        "beat-for-transfer": "half a beat period",
    },
}
SAME_IDS = ("pendulum-wall", "variable-mass")  # whose causes are named as the textbook's are
PLACES = {
    "x_static": ("response", "x1_static"),
    "required_force": ("driving_force", ""),
    "R_1x": ("reactions", "R_1x"),
    "transfer_time": ("beats", "t_transfer"),
    "beat_period": ("beats", "T_beat"),
}


def seed_of(family):
    """The textbook's numbers hide mistakes, except where its formulas take the modes in order."""
    return None if family == "double-pendulum" else "marking"


def with_mistake(family, mistake, keys):
    """The part that a mistake belongs to, and the whole answer with it in."""
    where, wrong = mistake["part"], mistake["key"]
    true = {name: each["key"] for name, each in REFERENCE[family]["answers"].items()}
    if where.startswith("eom"):
        return "eom", true["eom"].replace(true[where], wrong)
    if where in ("A", "b"):
        matrices = {"A": true["A"], "b": true["b"], where: wrong}
        return "state_space", f"{CART_STATES}; A = {matrices['A']}; b = {matrices['b']}"
    part, member = PLACES.get(where, (where, ""))
    if where.endswith("_eq"):
        part, member = "equilibrium", where.removesuffix("_eq")
    elif re.fullmatch("omega_[12]", where):
        part, member = "frequencies" if "frequencies" in keys else "modes", where
    if part in ("response", "modes", "beats") or keys[part].kind == "quantity":
        formula = parse_expression(wrong, Vocabulary(REFERENCE[family]["symbols"]))
        values = variant(family, seed=seed_of(family)).parameters
        value = evaluate(formula, REFERENCE[family]["parameters"] | values)
        wrong = f"{value:.5g} {mistake['value'].split()[1].replace('deg', 'rad')}"
    if not member:
        return part, wrong
    return part, re.sub(rf"\b{member} = [^;]*", lambda _: f"{member} = {wrong}", keys[part].text)


@pytest.mark.parametrize(
    ("family", "name"),
    [
        (family, name)
        for family in (*WORDS, *SAME_IDS)
        for name, mistake in REFERENCE[family]["mistakes"].items()
        if mistake["part"] != "mean_wall_force"  # an option, tested with its problem
    ],
)
def test_a_listed_mistake_is_named(family, name):
    keys = keys_of(family, seed=seed_of(family))
    found = verdict(keys, *with_mistake(family, REFERENCE[family]["mistakes"][name], keys))

    assert found.status == "incorrect"
    if family in SAME_IDS:
        assert found.mistake == name
    else:
        assert found.mistake
        assert WORDS[family][name] in found.message


def test_the_mistakes_of_counting_and_of_the_pulse_are_named():
    keys = keys_of("cart-force", seed=None)
    pulse = re.sub(r"x1_peak = \S+", "x1_peak = 6.850", keys["response"].text)

    assert "not the smallest" in verdict(keys, "state_count", "6").message
    assert "Springs store energy" in verdict(keys, "state_count", "3").message
    assert "square pulse" in verdict(keys, "response", pulse).message
    assert verdict("double-pendulum", "dof", "3").mistake == "joint-as-one"


SHORTHAND = {
    "J1": "(M1(l1^2 + i1^2) + M2 l^2)",
    "J2": "(M2(l2^2 + i2^2))",
    "C": "(M2 l l2)",
    "P1": "(C θ2'^2 sin(θ2-θ1) - (M1 l1 + M2 l) g sin(θ1))",
    "P2": "(-C θ1'^2 sin(θ2-θ1) - M2 l2 g sin(θ2))",
    "Rx": "M2(l(θ1'' sin(θ1) + θ1'^2 cos(θ1)) + l2(θ2'' sin(θ2) + θ2'^2 cos(θ2)) + g)",
    "Ry": "(-M2(l(θ1'' cos(θ1) - θ1'^2 sin(θ1)) + l2(θ2'' cos(θ2) - θ2'^2 sin(θ2))))",
}
DOUBLE_PENDULUM = {
    "Newton-Euler": "M1(l1^2 + i1^2)θ1'' = -M1 g l1 sin(θ1) + l(Ry cos(θ1) - Rx sin(θ1));"
    "M2 i2^2 θ2'' = l2(Ry cos(θ2) - Rx sin(θ2))",
    "Lagrange": "J1 θ1'' + C θ2'' cos(θ2-θ1) = P1; J2 θ2'' + C θ1'' cos(θ2-θ1) = P2",
    "divided": "J1/C*θ1'' + θ2'' cos(θ2-θ1) = P1/C; J2/C*θ2'' + θ1'' cos(θ2-θ1) = P2/C",
    "solved": "θ1'' = (J2 P1 - C cos(θ2-θ1) P2)/(J1 J2 - C^2 cos(θ2-θ1)^2);"
    "θ2'' = (J1 P2 - C cos(θ2-θ1) P1)/(J1 J2 - C^2 cos(θ2-θ1)^2)",
}


@pytest.mark.parametrize("form", DOUBLE_PENDULUM)
def test_the_double_pendulum_in_each_form_and_with_its_rate_squared_signs_swapped(form):
    answer = DOUBLE_PENDULUM[form]
    for name, meaning in reversed(SHORTHAND.items()):
        answer = answer.replace(name, meaning)
    swapped = verdict("double-pendulum", "eom", re.sub(r"(θ\d'\^2)", r"(-\1)", answer))

    assert verdict("double-pendulum", "eom", answer).status == "correct"
    assert (swapped.status, swapped.mistake) == ("incorrect", "centripetal-sign")
