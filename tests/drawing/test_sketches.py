"""The `[figure]` table: geometry from the textbook's constructions, and bad input."""

from cmath import rect
from math import radians

import pytest

from dashpot.documents.html.pictures import scene_svg
from dashpot.documents.scene import Circle, Label, Polyline
from dashpot.drawing.canvas.overlaps import overlaps
from dashpot.drawing.sketches.kinds import KINDS
from dashpot.problems import FormulaProblem, Step
from dashpot.problems.files.problem_file import prepare
from dashpot.problems.files.schema import problem_schema
from dashpot.problems.validation import validate
from tests.problems.authored import CARTS, DOCS, draws, examples, load, refusal

CRATE = examples("figures.md")[0]
HEAD = CRATE[: CRATE.index("alt =")]
PNG = (DOCS / "crate.png").read_bytes()


def scene_of(variant):
    (scene,) = variant.statement[-1].pictures
    return scene


def drawn(folder, *lines, **values):
    return scene_of(load(folder, HEAD + "\n".join(lines)).nominal(values))


def centres(scene):
    return [complex(*each.center) for each in scene.shapes if isinstance(each, Circle)]


def paths(scene):
    lines = (each for each in scene.shapes if isinstance(each, Polyline))
    return [[complex(*point) for point in line.points] for line in lines]


def labels(scene):
    return {each.latex: complex(*each.at) for each in scene.shapes if isinstance(each, Label)}


def near(expected):
    return pytest.approx(expected, abs=0.002)


def test_a_wheel_on_a_slope_is_one_radius_from_it(tmp_path):
    scene = drawn(
        tmp_path,
        'slope = { ground = "", turn = 30, length = 5 }',
        'wheel = { disc = "", on = "slope", distance = 2, radius = 1 }',
        'contact = { point = "P", at = "wheel.bottom" }',
    )

    assert centres(scene) == near([complex(3**0.5 - 0.5, 1 + 3**0.5 / 2), complex(3**0.5, 1)])


@pytest.mark.parametrize(("kind", "apart"), [("disc", 2.5), ("arc", 1.5)])
def test_a_disc_touches_another_outside_and_a_track_inside(tmp_path, kind, apart):
    scene = drawn(
        tmp_path,
        f'large = {{ {kind} = "", at = [1, 1], radius = 2 }}',
        'small = { disc = "", on = "large", along = "down", turn = 40, radius = 0.5 }',
    )

    assert centres(scene)[-1] == near(1 + 1j + rect(apart, radians(-50)))


def test_a_block_stands_on_a_block_and_an_arrow_can_be_placed_by_its_tip(tmp_path):
    lower, upper, line = paths(
        drawn(
            tmp_path,
            'lower = { block = "", length = 4, height = 2 }',
            'upper = { block = "", on = "lower", distance = 1, length = 1, height = 1 }',
            'push = { line = "", to = "upper.left", length = 2 }',
        )
    )

    assert lower == near([-2 - 1j, 2 - 1j, 2 + 1j, -2 + 1j])
    assert upper == near([0.5 + 1j, 1.5 + 1j, 1.5 + 2j, 0.5 + 2j])
    assert line == near([-1.5 + 1.5j, 0.5 + 1.5j])


@pytest.mark.parametrize("other", ['"floor"', '"left"'])
def test_an_angle_lies_in_the_corner_whichever_way_its_lines_run(tmp_path, other):
    vertex = ', at = "slope.end"' * (other == '"left"')
    scene = drawn(
        tmp_path,
        'floor = { line = "", length = 4 }',
        'slope = { line = "", at = [0, 3], to = "floor.end" }',
        f'mark = {{ angle = "", between = [{other}, "slope"], radius = 1{vertex} }}',
    )
    mark = paths(scene)[2]

    assert [mark[0], mark[-1]] == near([3, 3.2 + 0.6j])


def test_a_parabola_is_the_path_of_a_projectile(tmp_path):
    scene = drawn(
        tmp_path,
        'flight = { parabola = "", at = [0, 3], to = [3, 0], height = 1 }',
        'top = { point = "T", at = "flight.top" }',
    )
    (path,) = paths(scene)

    assert [at.imag for at in path] == pytest.approx(
        [4 - (at.real - 1) ** 2 for at in path], abs=0.01
    )
    assert centres(scene) == near([1 + 4j])


def test_formulas_and_labels_follow_the_values(tmp_path):
    line = 'a = { line = "{{m}}", turn = "theta - 90 deg", length = "m/10" }'
    scene = drawn(tmp_path, line, m="40 kg", theta="30 deg")

    assert paths(scene)[0] == near([0, rect(4, radians(-60))])
    assert scene.alt.startswith("A sketch that shows: line 40 ")


def test_a_figure_without_formulas_is_drawn_once(tmp_path):
    first, second = draws(load(tmp_path, HEAD + 'a = { disc = "m" }'), 2)

    assert scene_of(first) is scene_of(second)


@pytest.mark.parametrize("extra", ["", ", dashed = true", ', side = "left"'])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_clear_label_and_is_in_the_manual(tmp_path, kind, extra):
    extra += ', between = ["right", "base"]' * (kind == "angle")
    base = 'base = { line = "", at = [2, 2], turn = 60 }'
    scene = drawn(tmp_path, base, f'item = {{ {kind} = "q_1"{extra} }}')

    assert list(labels(scene)) == ["q_1"]
    assert overlaps(scene) == []
    assert f"`{kind}`" in (DOCS / "figures.md").read_text(encoding="utf-8")


def test_the_example_validates_and_a_label_on_a_line_does_not(tmp_path):
    crossed = CRATE + 'word = { text = "w", at = "ramp.end" }'

    assert validate(load(tmp_path, CRATE), 10).faults == {}
    assert list(validate(load(tmp_path, crossed), 2).faults) == [
        "The statement: in a figure, the label w touches a line."
    ]


def test_it_takes_the_place_of_a_derived_figure(tmp_path):
    variant = load(tmp_path, CARTS + '[figure]\na = { block = "Q" }').nominal({})
    figures = [each for each in variant.statement if hasattr(each, "pictures")]

    assert [list(labels(each.pictures[0])) for each in figures] == [["Q"]]


def test_from_changes_single_items_and_swaps_figure_and_picture(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    load(tmp_path, CRATE, "base.toml")
    changed = load(tmp_path, 'from = "base.toml"\n[figure]\ncrate = { disc = "M", on = "ramp" }')
    pictured = load(tmp_path, 'from = "base.toml"\npicture = "a.png"', "pictured.toml")
    again = load(tmp_path, 'from = "pictured.toml"\n[figure]\na = { disc = "Z" }', "again.toml")

    assert set(labels(scene_of(changed.nominal({})))) == {"M", "P", "g", r"\theta"}
    assert scene_of(pictured.nominal({})).data == PNG
    assert set(labels(scene_of(again.nominal({})))) == {"Z"}
    assert "`picture` too" in refusal(tmp_path, 'picture = "a.png"\n' + CRATE).cause


def test_python_and_the_schema_take_the_same_table():
    written = FormulaProblem(
        title="T",
        ask=["y"],
        steps={"y": Step(formula="2")},
        figure={"alt": "A disc.", "a": {"disc": "m", "at": (1, 2)}},
    )
    scene = scene_of(prepare(written, "t").nominal({}))

    assert (centres(scene), scene.alt) == (near([1 + 2j]), "A disc.")
    assert {*KINDS, "at"} <= problem_schema()["$defs"]["FigureItem"]["properties"].keys()


def test_odd_text_stays_text_in_a_web_page(tmp_path):
    svg = scene_svg(drawn(tmp_path, """a = { block = '\\text{<b>"5% #1"</b>}' }"""))

    assert "<b>" not in svg
    assert "&lt;b&gt;" in svg


@pytest.mark.parametrize(
    ("lines", "place", "words"),
    [
        ('a = { disk = "m" }', ".a.disk", "Did you mean 'disc'"),
        ('a = { disc = "", raduis = 1 }', ".a.raduis", "Did you mean 'radius'"),
        ("a = { radius = 1 }", ".a", "has none"),
        ('a = { disc = "", block = "" }', ".a", "disc and block"),
        ('up = { disc = "" }', ".up", "cannot be the name"),
        ('alt = { disc = "" }', ".alt", "screen reader"),
        ('alt = "Nothing."', "", "no lines"),
        ('a = { line = "", radius = 1 }', ".a.radius", "set by length"),
        ('a = { line = "", at = [1, 1], to = [1, 1] }', ".a.to", "is 0 cm"),
        ('a = { line = "", at = [0, 0], to = [1, 1], length = 2 }', ".a.length", "cannot go with"),
        ('a = { line = "", along = 30 }', ".a.along", "goes in `turn`"),
        ('a = { spring = "", length = 0.3 }', ".a.length", "0.6 to 17"),
        ('a = { arc = "", sweep = 0 }', ".a.sweep", "no length"),
        ('a = { disc = "", at = 3 }', ".a.at", "[x, y]"),
        ('a = { disc = "", at = [nan, 0] }', ".a.at[1]", "finite"),
        ('a = { disc = "", at = [1e300, 0] }', ".a.at", "Scale it down"),
        ('a = { disc = "" }\nb = { text = "x", at = [40, 0] }', "", "within 17 cm"),
        ('a = { disc = "", at = "b" }\nb = { disc = "" }', ".a.at", "no item above"),
        ('a = { line = "" }\nb = { disc = "", at = "a.ends" }', ".b.at", "Did you mean 'end'"),
        ('a = { pivot = "" }\nb = { disc = "", on = "a" }', ".b.on", "nothing can rest"),
        ('a = { angle = "" }', ".a.between", "missing"),
        (
            'a = { line = "" }\nb = { angle = "", between = ["a", "left"] }',
            ".b.between",
            "parallel",
        ),
        ('a = { line = "", turn = "theta - 90" }', ".a.turn", "90 deg"),
        ('a = { line = "", length = "q" }', ".a.length", "not in this problem"),
        ('a = { line = "", length = "1/0" }', ".a.length", "no real value"),
        ('a = { line = "", length = "sqrt(-m)" }', ".a.length", "no real value"),
        (r"a = { disc = '\input{notes}' }", ".a.disc", "plain LaTeX"),
        (r"a = { disc = 'a$ and $b' }", ".a.disc", "plain LaTeX"),
        (r"a = { disc = 'a \\ b' }", ".a.disc", "one line"),
        ("\n".join(f'a{n} = {{ point = "W_{n}" }}' for n in range(40)), ".a", "no room"),
        ("\n".join(f'a{n} = {{ disc = "" }}' for n in range(61)), "", "up to 60"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_is_explained(tmp_path, lines, place, words):
    error = refusal(tmp_path, HEAD + lines)

    assert error.place.rstrip("0123456789") == f"figure{place}"
    assert words in str(error)
