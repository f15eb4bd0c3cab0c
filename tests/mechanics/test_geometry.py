import pytest

from dashpot.errors import InputError
from dashpot.mechanics import (
    Bar,
    Damper,
    Disk,
    Force,
    Friction,
    Link,
    Mass,
    Node,
    Pulley,
    Spring,
    System,
    Torque,
    equilibrium,
)
from tests.mechanics import systems

BLOCK = Mass("m", moves="x")
ANCHOR = Spring("k", ends=("ground", "m"))
DISK = Disk("J", turns="theta", radius="r")


def ways(system):
    return {span.name: span.direction.words for span in system.spans if span.direction}


def test_ends_read_from_left_to_right_whichever_way_the_coordinate_points():
    system = System(Mass("m", moves="x", along="left"), ANCHOR, Damper("b", ends=("m", "ground")))
    assert ways(system) == {"k": "right", "b": "right"}
    assert str(system.stretch("k")) == "-x"


@pytest.mark.parametrize(
    ("ground", "along", "way"),
    [
        ("ground", "down", "down"),
        ("ground", "up", "up"),
        ("ceiling", "up", "down"),
        ("floor", "down", "up"),
    ],
)
def test_a_mass_hangs_or_stands_as_its_ground_or_its_coordinate_says(ground, along, way):
    system = System(Mass("m", moves="x", along=along), Spring("k", ends=(ground, "m")))
    assert ways(system) == {"k": way}


def test_a_connector_written_backward_is_turned_round():
    system = System(
        BLOCK, Mass("M", moves="y"), Spring("k", ends=("m", "M")), Damper("b", ends=("M", "m"))
    )
    assert ways(system) == {"k": "right", "b": "left"}


def test_a_wall_stands_on_the_side_away_from_the_pulley():
    elements = [each for each in systems.INCLINE.elements if each.name != "k_2"]
    assert ways(System(*elements, Spring("k_2", ends=("ground", "m_2"))))["k_2"] == "left"


def test_friction_between_blocks_puts_them_on_the_cart():
    system = System(
        Mass("cart", moves="x"), Mass("m_1", moves="x_1"), Mass("m_2", moves="x_2"),
        Friction("b_1", ends=("cart", "m_1")), Friction("b_2", ends=("m_2", "cart")),
    )  # fmt: skip
    assert [body.on for body in system.bodies.values()] == ["", "cart", "cart"]


def test_a_wall_spring_pushes_back_with_a_positive_size():
    (arrow,) = (each for each in systems.INCLINE.arrows["m_2"] if each.element == "k_2")
    assert (arrow.direction.words, str(arrow.size.expr)) == ("left", "k_2*x_2")


def test_equal_descriptions_are_equal_systems():
    assert {System(*systems.LEVER.elements, zero="equilibrium"), systems.LEVER} == {systems.LEVER}


@pytest.mark.parametrize(
    ("elements", "place", "words"),
    [
        ([BLOCK, Spring("k", ends=("ground", "m_3"))], "system.k.ends", "no body named 'm_3'"),
        ([BLOCK, ANCHOR, Mass("M", moves="y")], "system.M", "tied to nothing"),
        ([BLOCK, Spring("k", ends=("m", "m"))], "system.k.ends", "both ends"),
        ([BLOCK, Spring("k", ends=("m",))], "system.k.ends", "two ends"),
        ([BLOCK, Link("T", ends=("ground", "m"))], "system.T", "nothing is free to move"),
        (
            [BLOCK, ANCHOR, Link("T", ends=("ground", "m"), link="chain")],
            "system.T.link",
            "kind of link",
        ),
        ([BLOCK, DISK, Spring("k", ends=("m", "J"))], "system.k.ends", '"J.top"'),
        ([BLOCK, DISK, Spring("k", ends=("m", "J.left"))], "system.k.ends", "different lines"),
        ([BLOCK, DISK, Spring("k", ends=("m", "J.tpo"))], "system.k.ends", "'J.top'"),
        (
            [BLOCK, Disk("J", turns="a"), Spring("k", ends=("m", "J.top"))],
            "system.k.ends",
            "no radius",
        ),
        ([Mass("m", moves="x", along="upward"), ANCHOR], "system.m.along", "not a direction"),
        ([BLOCK, ANCHOR, Force("f", on="m", along="up")], "system.f.along", "across the motion"),
        ([BLOCK, ANCHOR, Torque("tau", on="m")], "system.tau.on", "does not turn"),
        ([DISK, Force("f", on="J")], "system.f.on", "axle"),
        ([BLOCK, ANCHOR, Damper("b", ends=("ground", "m"), symbol="k")], "system.b", "both"),
        ([BLOCK, ANCHOR, Mass("M", moves="x"), Spring("c", ends=("m", "M"))], "system.M", "both"),
        ([Mass("m", moves="x", on="m"), ANCHOR], "system.m.on", "lies on"),
        ([Disk("J", turns="a", moves="x"), ANCHOR], "system.J.mass", "needs a mass"),
        ([Node("n", moves="z"), Force("f", on="n")], "system.n", "nothing determines"),
        ([Pulley("P"), Spring("k", ends=("ground", "P.left"))], "system.P", "how far P turns"),
        ([ANCHOR], "system", "no body"),
        ([Mass(f"m_{n}", moves=f"x_{n}") for n in range(21)], "system", "too many"),
        (
            [BLOCK, Mass("M", moves="y"), Link("S", ends=("m", "M")), Link("T", ends=("m", "M"))],
            "system.T",
            "repeats",
        ),
        (
            [*systems.GEARS.elements, Link("S", ends=("J_1", "J_2"), link="shaft")],
            "system.S",
            "nothing is free to move",
        ),
    ],
)
def test_a_faulty_description_names_place_and_cause(elements, place, words):
    with pytest.raises(InputError) as raised:
        System(*elements)
    assert raised.value.place == place
    assert words in str(raised.value)


def test_a_free_cart_has_no_unique_equilibrium():
    with pytest.raises(InputError, match="no unique equilibrium"):
        equilibrium(systems.CART)


def test_a_falling_system_has_no_equilibrium_to_measure_from():
    with pytest.raises(InputError, match="no spring carries its weight"):
        systems.ATWOOD.with_zero("equilibrium")


def test_a_car_described_from_the_top_down_stands_on_its_road():
    system = System(
        Mass("m", moves="x", along="up"),
        Node("road", moves="u", along="up", driven=True),
        Spring("k", ends=("m", "road")),
    )
    assert ways(system) == {"k": "down"}


def test_no_force_is_written_in_the_unnamed_angle_of_a_pulley():
    (spring,) = (each for each in systems.MOVABLE_PULLEY.arrows["P"] if each.element == "k")
    assert (str(spring.size.expr), spring.direction.words) == ("2*k*y", "up")


def test_each_point_of_a_bar_has_a_row_of_its_own():
    system = System(
        Node("cam", moves="u", along="up", driven=True),
        Bar("J", turns="theta", points={"A": "-a", "B": "c"}),
        Spring("k_1", ends=("cam", "J.A")),
        Spring("k_2", ends=("J.B", "floor")),
    )
    assert ways(system) == {"k_1": "up", "k_2": "down"}
