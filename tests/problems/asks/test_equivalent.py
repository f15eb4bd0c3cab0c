import pytest

from tests.networks.posing import (
    capacitor,
    graded,
    inductor,
    is_right,
    line,
    posed,
    refusal,
    resistor,
    source,
)

LADDER = (
    source()
    + resistor("R_1", "a", "b")
    + resistor("R_2", "b", "ground")
    + resistor("R_3", "b", "ground")
)
BLOCK = 'm = { mass = "2 kg", moves = "x" }\n'
GEARS = """J_1 = { disk = "0.01 kg*m^2", turns = "theta_1", radius = "r_1" }
J_2 = { disk = "0.08 kg*m^2", turns = "theta_2", radius = "r_2", sense = "clockwise" }
F = { link = "mesh", ends = ["J_1.bottom", "J_2.top"] }
"""


def spring(name, first, second):
    return line(name, "spring", "200 N/m", first, second)


@pytest.mark.parametrize(
    ("system", "names", "answer"),
    [
        (LADDER, "R_1 R_2 R_3", "R_1 + R_2 R_3/(R_2 + R_3)"),
        (LADDER, "R_2 R_3", "1/(1/R_2 + 1/R_3)"),
        (
            source()
            + resistor("R", "a", "b")
            + capacitor("C_1", "b", "c")
            + capacitor("C_2", "c", "ground"),
            "C_1 C_2",
            "C_1 C_2/(C_1 + C_2)",
        ),
        (
            source()
            + resistor("R", "a", "b")
            + inductor("L_1", "b", "c")
            + inductor("L_2", "c", "ground"),
            "L_1 L_2",
            "L_1 + L_2",
        ),
        (
            BLOCK + spring("k_1", "ground", "m") + spring("k_2", "m", "ground"),
            "k_1 k_2",
            "k_1 + k_2",
        ),
        (
            BLOCK
            + 'A = { moves = "z" }\n'
            + spring("k_1", "ground", "A")
            + spring("k_2", "A", "m"),
            "k_1 k_2",
            "k_1 k_2/(k_1 + k_2)",
        ),
    ],
)
def test_like_elements_combine_as_the_textbook_says(system, names, answer):
    assert is_right(posed(system, "equivalent", of=names.split()), answer)


def test_an_inertia_is_referred_through_gears_by_the_square_of_their_ratio():
    radii = 'given = { r_1 = "2 cm", r_2 = "8 cm" }'
    variant = posed(GEARS, "equivalent", top=radii, of=["J_1", "J_2"])

    assert is_right(variant, "J_1 + J_2 (r_1/r_2)^2")
    assert (
        graded(variant, equivalent="J_1 + J_2 r_1/r_2")["equivalent"].mistake == "ratio-not-squared"
    )


def test_in_numbers_it_is_a_quantity_in_any_prefix():
    variant = posed(LADDER, "equivalent", of=["R_1", "R_2", "R_3"], numbers=True)

    assert is_right(variant, "3 kohm")
    assert is_right(variant, "R_eq = 3000 ohm")
    assert not is_right(variant, "6 kohm")


@pytest.mark.parametrize(
    ("system", "names", "cause"),
    [
        (LADDER, "R_1 R_2", "not joined simply in series and in parallel: see R_3"),
        (LADDER, "R_1", "it needs the elements"),
        (LADDER + capacitor("C", "b", "ground"), "R_2 C", "not of one kind"),
        (LADDER, "R_1 v_s", "'v_s' is not a linear element"),
        (
            BLOCK
            + 'M = { mass = "1 kg", moves = "z" }\n'
            + spring("k_1", "ground", "M")
            + spring("k_2", "M", "m"),
            "k_1 k_2",
            "not joined simply",
        ),
    ],
)
def test_elements_that_no_single_one_can_replace_are_refused(system, names, cause):
    assert cause in refusal(system, "equivalent", of=names.split()).cause
