from dashpot.documents.scene import Label
from dashpot.drawing.canvas import Canvas
from dashpot.drawing.canvas.geometry import RIGHT, UP, rectangle
from dashpot.drawing.canvas.outlines import label_box
from dashpot.drawing.canvas.overlaps import crossings, overlaps
from dashpot.drawing.canvas.pens import CONNECTOR
from dashpot.drawing.mechanics import symbols


def labels(scene):
    return [shape for shape in scene.shapes if isinstance(shape, Label)]


def test_a_label_lies_where_it_was_asked_for_if_that_is_free():
    canvas = Canvas()
    canvas.label("k", 0, UP)

    (label,) = labels(canvas.scene(""))

    assert label.at[0] == 0
    assert 0 < label_box(label).bottom < 0.15


def test_many_labels_for_one_point_all_find_room():
    canvas = Canvas()
    symbols.spring(canvas, -1, 1)
    for number in range(25):
        canvas.label(f"k_{{{number}}}", 0, UP)

    scene = canvas.scene("")

    assert len(labels(scene)) == 25
    assert overlaps(scene) == []


def test_a_label_does_not_jump_a_line_to_find_room():
    canvas = Canvas()
    canvas.line([-2 + 0.2j, 2 + 0.2j])
    canvas.label("k", 0, UP)

    assert labels(canvas.scene(""))[0].at[1] < 0.2


def test_the_bounds_hold_every_label():
    canvas = Canvas()
    canvas.label("k_{1}(x_{2} - x_{1})", 0, RIGHT)
    scene = canvas.scene("")

    assert scene.bounds[2] > label_box(labels(scene)[0]).right


def test_the_check_finds_labels_on_labels_and_on_lines():
    canvas = Canvas()
    canvas.text("a", 0)
    canvas.text("b", 0.1)
    canvas.text("c", 3)
    canvas.circle(4, 1)

    assert overlaps(canvas.scene("")) == [
        "the labels a and b overlap",
        "the label c touches a line",
    ]


def test_the_check_finds_a_connector_through_a_body_but_not_one_that_ends_at_it():
    def faults(end):
        canvas = Canvas()
        canvas.polygon(rectangle(0, 2, 2))
        canvas.text("m", 0.6j)
        symbols.spring(canvas, -3, end)
        return overlaps(canvas.scene(""))

    assert faults(-1) == []
    assert faults(3) == ["a connector runs through the body m"]


def test_the_check_finds_a_body_on_a_body():
    canvas = Canvas()
    canvas.polygon(rectangle(0, 2, 2))
    canvas.circle(1.5, 1)

    assert overlaps(canvas.scene("")) == ["a body overlaps a body"]


def test_connectors_that_only_meet_do_not_cross():
    canvas = Canvas()
    for ends in ([-1, 1], [0, 1j], [0.5 - 1j, 0.5 + 1j]):
        canvas.line(ends, CONNECTOR)

    assert crossings(canvas.scene("")) == 1
