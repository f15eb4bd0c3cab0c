import io
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pikepdf
import pytest

from dashpot.drawing.plots import Axis, Mark, Panel, Plot, Rule, Series
from dashpot.drawing.plots.pole_zero import pole_zero_map

TIME = np.linspace(0, 10, 201)


def decay(size=2.0, text="peak"):
    series = Series(TIME, size * np.exp(-TIME / 3) * np.cos(3 * TIME), "$x_1$")
    return Plot((Panel((series,), "$x$ (m)", (Mark(0, size, text),), (Rule(0, "rest"),)),))


def test_a_plot_is_named_by_what_it_shows():
    assert decay().name == decay(2.0 + 1e-13).name
    assert len({decay().name, decay(2.01).name, decay(text="top").name}) == 3


@pytest.mark.parametrize("format", ["svg", "pdf"])
def test_a_file_does_not_depend_on_earlier_plots_or_on_the_users_settings(format):
    first = decay().render(format)
    Plot((Panel((Series([0, 1], [5, 7]),), height=8),), width=6).render(format)
    with matplotlib.rc_context({"lines.scale_dashes": True, "path.sketch": (1, 100, 2)}):
        assert decay().render(format) == first


def test_the_files_are_as_wide_as_the_plot_says():
    points = 12 / 2.54 * 72
    svg = ElementTree.fromstring(decay().render("svg"))

    assert float(svg.attrib["width"].removesuffix("pt")) == pytest.approx(points, abs=0.01)
    with pikepdf.open(io.BytesIO(decay().render("pdf"))) as pdf:
        assert float(pdf.pages[0].MediaBox[2]) == pytest.approx(points, abs=0.01)


def test_a_curve_passes_through_the_ticks_of_its_values():
    layout = Plot((Panel((Series([0, 8], [1, 3]),)),), x_label="").layout
    (line,) = layout.strokes[-1].lines
    # A figure is 4 points wide and is set 2.6 points under its tick.
    across = {each.piece: each.x + 2 for each in layout.stamps if each.y < 20}
    up = [each.y + 2.6 for each in layout.stamps if each.y > 20]

    assert line[:, 0] == pytest.approx([across["0"], across["8"]], abs=0.02)
    assert line[:, 1] == pytest.approx([min(up), max(up)], abs=0.02)


@pytest.mark.parametrize(
    "values",
    [[0, 0, 0], [5, 5, 5], [1, np.nan, 2], [1e-9, 2e-9, 0], [1e12, np.inf, 0], [np.nan] * 3],
)
def test_flat_broken_and_extreme_curves_can_be_drawn(values):
    panel = Panel((Series([0, 1, 2], values, r"é $\unknown$ 50%"),))

    svg = Plot((panel,)).render("svg")

    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert b"nan" not in svg


def test_describing_a_plot_does_not_load_matplotlib():
    code = (
        "import sys; from dashpot.drawing.plots import *; "
        "Plot((Panel((Series([0, 1], [0, 1]),)),)).name; print('matplotlib' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)

    assert done.stdout.strip() == "False"


@pytest.mark.parametrize("top", [1.0, 2.0, 1.235, 0.5])
def test_the_last_bits_of_round_numbers_do_not_change_a_name(top):
    def name(error):
        return Plot((Panel((Series([0, 1, 2], [0, top / 2 + error, top + error]),)),)).name

    assert name(-1e-15) == name(1e-15)


def lines_of(plot, width):
    """The lines that are stroked with this width, as arrays of points."""
    strokes = (each for each in plot.layout.strokes if each.width == width)
    return [np.array(line) for stroke in strokes for line in stroke.lines]


def test_a_logarithmic_axis_gives_each_decade_the_same_room_and_rules_it_in_nine():
    plot = Plot(
        (
            Panel(
                (Series([1, 10, 100], [0, 1, 2]),),
            ),
        ),
        x_axis=Axis(log=True),
    )
    (curve,), minor = lines_of(plot, 1.1), [line[0, 0] for line in lines_of(plot, 0.3)]
    start, decade = curve[0, 0], curve[1, 0] - curve[0, 0]

    assert curve[2, 0] == pytest.approx(start + 2 * decade, abs=0.02)
    assert minor[:9] == pytest.approx(start + decade * np.log10(range(1, 10)), abs=0.02)


@pytest.mark.parametrize("size", [0.037, 1, 2.6, 7100])
def test_a_fine_grid_has_a_line_at_least_every_four_percent(size):
    panel = Panel((Series([0, 1], [0, size]),), height=8, y_axis=Axis(fine=True))
    plot = Plot((panel,))
    (curve,), levels = lines_of(plot, 1.1), [line[0, 1] for line in lines_of(plot, 0.3)]

    assert np.diff(levels).max() <= 0.04 * np.ptp(curve[:, 1])


def test_a_map_of_poles_keeps_angles_true_and_cuts_a_branch_off_at_its_frame():
    plot = pole_zero_map([-3 + 4j, -3 - 4j], [1], branches=[[0, -600 + 800j]])
    (branch,), frame = lines_of(plot, 1.1), lines_of(plot, 0.5)[0]
    across, up = branch[1] - branch[0]

    assert up / across == pytest.approx(-4 / 3, rel=2e-3)
    assert branch[1, 1] == pytest.approx(frame[:, 1].max(), abs=0.02)
    assert sorted(map(len, lines_of(plot, 1))) == [2, 2, 2, 2, 25]  # two crosses and a ring
