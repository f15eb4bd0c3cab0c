import pytest

from dashpot.drawing.canvas.geometry import DOWN, UP, cross, heading
from dashpot.drawing.canvas.overlaps import overlaps
from dashpot.drawing.canvas.pens import LOAD_COLOR
from dashpot.drawing.mechanics.labels import slopes_of
from dashpot.drawing.mechanics.lumped.free_body import free_body
from tests.drawing import reading
from tests.drawing.systems import NAMES, example
from tests.drawing.test_schematic import CLASSICS
from tests.mechanics import systems


def by_element(system, body):
    """A diagram whose arrows are labelled with their elements' names."""
    kinds = {"weight": "W", "normal": "N"}
    names = (kinds.get(arrow.kind, arrow.element) for arrow in system.arrows[body])
    return free_body(system, body, tuple(names))


@pytest.mark.parametrize("name", [*CLASSICS, *NAMES])
@pytest.mark.parametrize("form", ["F_{{{}}}", "k_{{{}}}(x_2 - x_1)"])
def test_each_label_is_by_an_arrow_that_points_as_its_force_does(name, form):
    system = CLASSICS.get(name) or example(name)
    for body, arrows in system.arrows.items():
        labels = tuple(map(form.format, range(len(arrows))))
        scene = free_body(system, body, labels)

        assert overlaps(scene) == []
        assert len(reading.arrows(scene, LOAD_COLOR)) == len(arrows)
        for arrow, label in zip(arrows, labels, strict=True):
            if arrow.direction:
                slope = slopes_of(system).get(arrow.direction.angle, 0)
                expected = heading(arrow.direction.degrees(slope))
                assert reading.direction(scene, label) == pytest.approx(expected, abs=0.01)
            else:
                assert reading.sense(scene, label) == arrow.sense


def test_the_forces_on_a_block_on_a_slope_are_the_textbooks():
    scene, up_slope = by_element(systems.INCLINE, "m_1"), heading(30)
    expected = {"k_1": up_slope, "b_1": -up_slope, "f_a": -up_slope, "W": DOWN, "N": up_slope * UP}

    drawn = {name: reading.direction(scene, name) for name in expected}

    assert drawn == pytest.approx(expected, abs=0.01)


def test_the_two_ropes_turn_a_pulley_opposite_ways():
    scene = by_element(example("atwood"), "J")
    left, right = (reading.arrow(scene, name) for name in ("T_1", "T_2"))

    assert cross(left[0], left[-1]) > 0 > cross(right[0], right[-1])


def test_a_blank_body_shows_its_coordinate_and_gives_no_force_away():
    scene = free_body(systems.HANGING, "m_2")

    assert sorted(reading.labels(scene)) == ["m_{2}", "x_{2}"]
    assert reading.arrows(scene, LOAD_COLOR) == []
    assert "acts" not in scene.alt
