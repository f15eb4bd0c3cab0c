import os
import subprocess
import sys
from pathlib import Path

import pytest

from dashpot.documents.scene import Circle
from dashpot.drawing.canvas.geometry import heading
from dashpot.drawing.canvas.overlaps import crossings, overlaps
from dashpot.drawing.mechanics.labels import coordinate_label, slopes_of, tex
from dashpot.drawing.mechanics.lumped.schematic import schematic
from dashpot.mechanics.elements import Damper, Disk, Friction, Link, Mass, Node, Spring
from dashpot.mechanics.lumped.system import System
from tests.drawing import reading
from tests.drawing.systems import NAMES, example, row_of_blocks
from tests.drawing.tangles import tangle
from tests.mechanics import systems

CLASSICS = {name: each for name, each in vars(systems).items() if isinstance(each, System)}


def assert_shows_the_model(system):
    """Every symbol is there, and every arrow points as the equations have it."""
    scene, slopes = schematic(system), slopes_of(system)
    written = " ".join(reading.labels(scene))
    for span in system.spans:
        assert span.kind in ("mesh", "rolling") or tex(span.symbol) in written
    marked = [(tex(load.symbol), load.direction, load.sense) for load in system.loads]
    for body in system.bodies.values():
        marked.append((coordinate_label(body, body.moves), body.along, 0))
        marked.append((coordinate_label(body, body.turns), None, body.sense))
    for label, direction, sense in marked:
        if label and direction:
            expected = heading(direction.degrees(slopes.get(direction.angle, 0)))
            assert reading.direction(scene, label) == pytest.approx(expected, abs=0.01), label
        elif label:
            assert reading.sense(scene, label) == sense, label


@pytest.mark.parametrize("name", [*CLASSICS, *NAMES])
def test_a_textbook_system_is_drawn_cleanly_and_as_its_equations_have_it(name):
    system = CLASSICS.get(name) or example(name)

    assert overlaps(schematic(system)) == []
    assert crossings(schematic(system)) == 0
    assert_shows_the_model(system)


@pytest.mark.parametrize("seed", range(25))
def test_bodies_tied_together_at_random_are_drawn_as_their_equations_have_it(seed):
    system = tangle(seed)

    assert overlaps(schematic(system)) == []
    assert_shows_the_model(system)


def test_hanging_masses_hang_in_order_and_the_second_is_wide_enough_for_the_long_spring():
    scene = schematic(systems.HANGING)
    first, second, third = (reading.body(scene, f"m_{{{number}}}").box for number in (1, 2, 3))

    assert first.bottom > second.top > second.bottom > third.top
    assert second.right - second.left > first.right - first.left


def test_blocks_lie_on_the_deck_of_a_cart_that_has_wheels_until_it_is_held():
    def wheels(system):
        return sum(
            isinstance(each, Circle) and each.radius > 0.1 for each in schematic(system).shapes
        )

    scene = schematic(systems.CART)
    first, second, cart = (reading.body(scene, f"M_{{{number}}}").box for number in (1, 2, 3))

    assert cart.left < first.left < second.left < second.right < cart.right
    assert first.bottom == second.bottom > cart.bottom
    assert (wheels(systems.CART), wheels(systems.HELD_CART)) == (2, 0)
    assert "x_{3}(t)" in reading.labels(schematic(systems.DRIVEN_CART))


def test_the_block_on_the_slope_lies_below_the_one_on_the_level():
    scene = schematic(systems.INCLINE)
    apart = reading.place(scene, "m_{2}") - reading.place(scene, "m_{1}")

    assert apart.real > 0 and apart.imag > 0
    assert {r"\theta", "g"} <= set(reading.labels(scene))


def test_a_rope_hangs_from_the_side_of_the_pulley_that_it_names():
    scene = schematic(example("atwood"))

    assert reading.place(scene, "m_{1}").real < reading.place(scene, "J").real
    assert reading.place(scene, "m_{2}").real > reading.place(scene, "J").real


def test_rotors_stand_in_their_order_on_the_shaft_however_its_ends_are_written():
    system = System(
        Node("motor", turns="phi", driven=True),
        Disk("J_2", turns="theta_2"),
        Disk("J_1", turns="theta_1"),
        Spring("k", ends=("motor", "J_1")),
        Friction("b", ends=("J_1", "J_2")),
        Spring("k_2", ends=("ground", "J_2")),
    )
    names = (r"\text{motor}", "k", "J_{1}", "b", "J_{2}", "k_{2}")

    places = [reading.place(schematic(system), name).real for name in names]

    assert places == sorted(places)


def test_a_compound_gear_shows_which_radius_meets_which_gear():
    system = System(
        Disk("J_1", turns="theta_1", radius="r_1"),
        Disk("J_2", turns="theta_2", radius=("r_2", "r_3")),
        Disk("J_3", turns="theta_3", radius="r_4"),
        Link("F_1", ends=("J_1.bottom", "J_2.r_2.top"), link="mesh"),
        Link("F_2", ends=("J_2.r_3.bottom", "J_3.top"), link="mesh"),
    )

    assert overlaps(schematic(system)) == []
    assert {r"J_{2},\,r_{2}", "r_{3}"} <= set(reading.labels(schematic(system)))


def test_connectors_that_must_cross_still_go_through_no_body():
    blocks = [Mass(f"m_{number}", moves=f"x_{number}") for number in range(1, 6)]
    pairs = [(one, other) for one in blocks for other in blocks if one.name < other.name]
    dampers = [
        Damper(f"b_{n}", ends=(one.name, other.name)) for n, (one, other) in enumerate(pairs)
    ]

    assert overlaps(schematic(System(*blocks, *dampers))) == []


@pytest.mark.parametrize("along", ["right", "down"])
def test_twenty_bodies_are_folded_to_fit_a_page_and_lose_nothing(along):
    system = row_of_blocks(20, along)
    scene = schematic(system)
    left, bottom, right, top = scene.bounds

    assert max(right - left, top - bottom) < 24
    assert reading.labels(scene).count(r"\mathrm{A}") == 2
    assert overlaps(scene) == []
    assert_shows_the_model(system)


def test_the_alternative_text_gives_the_connections_and_the_signs():
    alt = schematic(systems.INCLINE).alt

    assert "positive up the slope of angle theta" in alt
    assert "Spring k_1 joins m_1 to m_2, over a pulley" in alt
    assert "Force f_a acts down the slope" in alt


def test_a_figure_does_not_depend_on_the_hash_seed():
    code = (
        "from dashpot.drawing.mechanics.lumped.schematic import schematic;"
        "from tests.drawing.tangles import tangle;"
        "print([schematic(tangle(seed, 4, 1)) for seed in range(4)])"
    )
    here = {"cwd": Path(__file__).parents[2], "capture_output": True, "check": True}
    first, second = (
        subprocess.run(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}, **here
        )
        for seed in "12"
    )

    assert first.stdout == second.stdout
