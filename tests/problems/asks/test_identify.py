"""`identify`: its plot can be read, and nothing else on the paper gives the values away."""

import re
import tomllib
from math import hypot, log, pi, sqrt

import numpy as np
import pikepdf
import pytest

from dashpot.documents.tree import Figure
from dashpot.errors import InputError
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.validation import validate
from tests.commands import dashpot
from tests.documents.reading import text_of
from tests.problems.asks.test_step_response import BLOCK, EXAMPLES, HEATED, measures, posed, verdict
from tests.problems.authored import draws

HIDE = {"hide": ["k", "b"]}
COIL = {
    "v_s": {"voltage_source": "4 V", "ends": ["a", "ground"]},
    "R": {"resistor": "8 ohm", "ends": ["a", "c"]},
    "K": {"motor": "4 N/A", "ends": ["c", "ground"], "on": "m"},
    **{name: BLOCK[name] for name in "mkb"},
}  # the coil adds K^2/R = 2 N s/m of damping
SECRET = """
title = "Secrets"
ask = ["transfer_function", "identify", "poles", "step_response", "response", "rhs"]
[given]
w = "7.319"
k = "= w^2"
b = "3.867"
q = "= 1000/b"
[parts.identify]
hide = ["k", "b"]
"""
MODEL = """[model]\nequations = ["y'' + b*y' + k*y = 2*u"]\ninputs = ["u"]\n"""
SYSTEM = """[system]
m = { mass = "1 kg", moves = "x" }
k = { spring = "= w^2*m", ends = ["ground", "m"] }
b = { damper = "3.867 N*s/m", ends = ["ground", "m"] }
f = { force = "2 N", on = "m" }
"""


def panel_of(variant):
    part = next(each for each in variant.parts if each.name == "identify")
    return next(each for each in part.prompt if isinstance(each, Figure)).pictures[0]


def unit_of(label):
    return 1e-3 if re.search(r"\(m[ms]\)", label) else 1


def test_the_labelled_peak_gives_the_constants_by_the_textbook_formulas():
    for variant in draws(problem_from_data(tomllib.loads(EXAMPLES[1]), "rig"), 8):
        plot, m, f = panel_of(variant), variant.parameters["m"], variant.parameters["f"]
        (panel,) = plot.panels
        time, peak = map(float, panel.marks[0].text.strip("()").split(","))
        final, time = float(panel.levels[0].text), time * unit_of(plot.x_label)
        decrement = -log(peak / final - 1)
        k = f / (final * unit_of(panel.y_label))
        b = 2 * decrement / hypot(pi, decrement) * sqrt(k * m)
        answer = f"k = {m * (pi**2 + decrement**2) / time**2} N/m; b = {b} N*s/m"
        assert verdict(variant, "", identify=answer).status == "correct"


@pytest.mark.parametrize("slip", [-0.005, 0.005])
def test_a_careful_reading_of_the_grid_is_near_enough(slip):
    options = {"hide": ["C", "R"], "input": "q"}
    variant = posed(("identify",), options, system=HEATED, given={"T_a": "20 degC"})
    plot = panel_of(variant)
    (panel,) = plot.panels
    final = panel.levels[0].at - slip * panel.y_axis.limits[1]
    tau = np.interp(0.632 * final, panel.series[0].y, panel.series[0].x)
    tau -= slip * plot.x_axis.limits[1]
    answer = f"R = {final / 200} K/W; C = {tau * 200 / final} J/K"
    assert not panel.marks
    assert verdict(variant, answer).status == "correct"


@pytest.mark.parametrize(
    ("plot", "answer", "mistake"),
    [
        ("step", "k = 52 N/m; b = 9.6 kg/s", ""),
        ("step", "k = 50 N/m; b = 12 N*s/m", "no-back-emf:K"),
        ("step", "k = 12.5 N/m; b = 10 N*s/m", "unit-step"),
        ("bode", "k = 50 N/m; b = 4 N*s/m", "no-two"),
    ],
)
def test_values_are_right_within_five_percent_and_mistakes_are_named(plot, answer, mistake):
    found = verdict(posed(("identify",), HIDE | {"plot": plot, "output": "x"}, system=COIL), answer)
    assert (found.status == "correct", found.mistake) == (not mistake, mistake)


def test_it_follows_from_the_students_own_model_or_damping():
    variant = posed(("eom", "damping", "identify"), HIDE, system=BLOCK)
    for earlier in (
        {"eom": "m*x'' + 2*b*x' + k*x = f"},
        {"damping": "omega_n = 5 rad/s; zeta = 0.25"},
    ):
        found = verdict(variant, "k = 50 N/m; b = 5 N*s/m", **earlier)
        assert (found.status, found.follow_through) == ("correct", True)


def with_later(*asks, **tables):
    data = {"title": "T", "ask": ["identify", *asks], "system": BLOCK, **tables}
    return problem_from_data(
        data | {"parts": {"identify": HIDE, **tables.get("parts", {})}}, "p"
    ).nominal({})


@pytest.mark.parametrize(("k", "b"), [(52, 9.6), (72, 6)])
def test_later_parts_follow_from_the_values_that_were_read(k, b):
    variant, read = with_later("step_response"), f"k = {k} N/m; b = {b} N*s/m"
    answer = measures(b / (2 * sqrt(2 * k)), sqrt(k / 2), 20 / k)
    assert verdict(variant, answer, identify=read).status == "correct"
    assert verdict(variant, measures(0.1, 9), identify=read).status == "incorrect"


def test_a_question_of_ones_own_that_cannot_be_followed_goes_to_the_instructor():
    variant = with_later("own", parts={"own": {"prompt": "Sag?", "key": "{{f/k}}", "unit": "m"}})
    assert verdict(variant, "0.415 m").status == "correct"
    assert verdict(variant, "0.5 m", identify="k = 40 N/m; b = 10 N*s/m").status == "review"
    assert verdict(variant, "0.5 m", identify="k = 50 N/m; b = 10 N*s/m").status == "incorrect"


def test_a_part_that_is_set_without_identify_states_the_values():
    part = with_later("damping").parts[-1]
    assert "k = 50" in part.among(["damping"]).prompt[-1].text
    assert "50" not in repr(part.among(["identify", "damping"]).prompt)


@pytest.mark.parametrize("plot", ["step", "bode"])
@pytest.mark.parametrize(
    "transfer",
    ["c*(s + a)/(s + 7)", "c/(s*(s + a))", "-c*s/(s^2 + a*s + 30)", "c/((s + a)*(s^2 + s + 9))"],
)
def test_any_form_of_transfer_function_can_be_identified(transfer, plot):
    data = {"title": "T", "ask": ["identify"], "model": {"transfer_function": transfer}}
    data |= {"given": {"a": "2 to 4", "c": "5 to 9"}}
    data |= {"parts": {"identify": {"hide": ["a", "c"], "plot": plot}}}
    findings = validate(problem_from_data(data, "p"), 1)
    assert (findings.faults, findings.notes) == ({}, {})


def test_the_prompt_says_which_of_two_lags_is_meant():
    model, values = {"transfer_function": "3/((s + a)*(s + b))"}, {"a": "7", "b": "2"}
    variant = posed(("identify",), {"hide": ["a", "b"]}, model=model, given=values)
    assert "the largest $a$" in variant.parts[0].prompt[1].text


@pytest.mark.parametrize(
    ("options", "tables", "place", "cause"),
    [
        ({}, {}, "parts.identify.hide", "no values are hidden"),
        ({"hide": ["f"]}, {}, "parts.identify.hide", "not a constant"),
        (
            {"hide": ["R", "K", "m", "k", "b"]},
            {"system": COIL},
            "parts.identify.hide",
            "combination",
        ),
        (HIDE, {"text": "The spring has {{2*k}}."}, "text", "give away k"),
        (
            HIDE,
            {"section": [{"ask": ["poles"], "set": {"k": "= 2*k"}}]},
            "section[1].set",
            "away k",
        ),
    ],
)
def test_what_cannot_be_hidden_or_found_is_refused(options, tables, place, cause):
    data = {"title": "T", "ask": ["identify"], "system": BLOCK, "parts": {"identify": options}}
    with pytest.raises(InputError, match=cause) as caught:
        problem_from_data(data | tables, "p")
    assert caught.value.place == place


@pytest.mark.parametrize("subject", [MODEL, SYSTEM], ids=["model", "system"])
def test_no_file_for_a_student_holds_a_hidden_value(tmp_path, subject):
    text = SECRET
    if subject is SYSTEM:
        text = re.sub(r"(?m)^[kb] = .*\n", "", text).replace("7.319", "7.319 1/s")
    (tmp_path / "secret.toml").write_text(text + subject)
    assignment = 'title = "A"\nseed = "a private phrase"\n[[problem]]\nuse = "secret.toml"\n'
    (tmp_path / "a.toml").write_text(assignment)
    dashpot("generate", tmp_path / "a.toml", "--count", 1, "-o", tmp_path / "run")

    def secrets_in(file):
        if file.suffix != ".pdf":
            found = re.sub(r' (d|x|y|transform|points)="[^"]*"', "", file.read_text("utf-8"))
        else:
            with pikepdf.open(file) as pdf:  # its fields, tooltips and alternative texts
                entries = (x.values() for x in pdf.objects if isinstance(x, pikepdf.Dictionary))
                texts = [str(x) for each in entries for x in each if isinstance(x, pikepdf.String)]
            found = f"{texts} {text_of(file.read_bytes())}"
        return set(re.findall(r"7\.319|53\.5[67]|3\.867|258\.[56]", f"{file.name} {found}"))

    run = tmp_path / "run"
    seen = [*run.glob("handouts/*"), *run.glob("sheets/*"), *run.glob("source/*handout*")]
    assert {file.suffix for file in seen} == {".pdf", ".html", ".txt", ".tex"}
    assert [file.name for file in seen if secrets_in(file)] == []
    assert secrets_in(run / "keys/001.pdf") >= {"53.57", "3.867"}
