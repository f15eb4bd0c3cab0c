"""The ways in which people label their answers, and the lines that only look like labels."""

import pytest

from dashpot.classroom.intake.typed import parse_sheet

LABELS = {"1a", "2a", "2b", "3a"}
FREQUENCY, PERIOD = "2.696 rad/s", "2.331 s"
STYLES = [
    "{n}{l} {x}", "{n}{l} - {x}", "{n}{l} – {x}", "{n}{l}—{x}", "{n}{l} = {x}", "{n}{l}={x}",
    "{n}{l} -> {x}", "{n}{l}\n{x}", "{n}{l}){x}", "{n}.{l} {x}", "{n}.{l}) {x}", "{n}-{l}: {x}",
    "{n}({l}) {x}", "{n} ({l}) {x}", "{n}. ({l}) {x}", "{n}) {l}) {x}", "[{n}{l}] {x}",
    "Q{n} {l}) {x}", "Q{n}{l} {x}", "Q.{n}({l}) {x}", "Question {n}, part {l}: {x}",
    "Problem {n} ({l}) {x}", "Part {n}{l}\n{x}", "Answer to {n}{l}: {x}", "Ans {n}{l} = {x}",
    "# {n}{l}\n{x}", "### {n}{l}\n\n{x}", "## {n}{l}: {x}", "## Part {n}{l} (2 points)\n{x}",
    "**{n}{l}** {x}", "**{n}{l}:** {x}", "**{n}{l}**: {x}", "**{n}{l}.** {x}", "**{n}{l}: {x}**",
    "**{n}{l}**\n{x}", "__{n}{l}__ {x}", "`{n}{l}` {x}", "- **{n}{l}** - {x}", "* {n}{l}) {x}",
    "> {n}{l}: {x}", "  {n}{l}) {x}", "| {n}{l} | {x} |", "|{n}{l}|{x}|", "{n}{l} | {x}",
    "| **{n}{l}** | {x} |", "| {n} | {l} | {x} |",
]  # fmt: skip


def answers(text):
    return {answer.label: answer.text for answer in parse_sheet(text, LABELS).answers}


@pytest.mark.parametrize("style", STYLES)
def test_each_style_is_read_on_its_own_and_among_labels_with_colons(style):
    first, second = style.format(n=2, l="a", x=FREQUENCY), style.format(n=2, l="b", x=PERIOD)

    assert answers(f"{first}\n{second}") == {"2a": FREQUENCY, "2b": PERIOD}
    assert answers(f"1a: k/m\n{first}\n2b: 1") == {"1a": "k/m", "2a": FREQUENCY, "2b": "1"}


@pytest.mark.parametrize(
    "heading",
    [
        "Problem {}",
        "## Problem {}",
        "# Problem {}. A title",
        "**Question {}**",
        "Q{}",
        "{}.",
        "{})",
    ],
)
@pytest.mark.parametrize("letter", ["({}) ", "{}) ", "{}. ", "{}: ", "Part {}: ", "### ({})\n"])
def test_a_letter_takes_its_number_from_the_problems_heading(heading, letter):
    lines = [heading.format(1), letter.format("a") + "k/m", heading.format(2)]
    lines += [letter.format("a") + FREQUENCY, letter.format("b") + PERIOD]

    assert answers("\n".join(lines)) == {"1a": "k/m", "2a": FREQUENCY, "2b": PERIOD}


@pytest.mark.parametrize(
    "text",
    [
        "Problem 1\nk/m\nProblem 2\na) 5\nb) 6\nProblem 3\n7",
        "1. k/m\n2. a) 5\n   b) 6\n3. 7",
        "Q1: k/m\n2a) 5\nb) 6\nQ3 7",
        "Problem 3: 7\nProblem 2\n(a) 5\n(b) 6\nProblem 1: k/m",
        "| Part | Answer |\n|---|:-:|\n| 1 | k/m |\n| 2a | 5 |\n| 2b | 6 |\n| 3a | 7 |",
        "| 1a | 2a | 2b | 3a |\n|-|-|-|-|\n| k/m | 5 | 6 | 7 |",
    ],
)
def test_whole_sheets(text):
    assert answers(text) == {"1a": "k/m", "2a": "5", "2b": "6", "3a": "7"}


@pytest.mark.parametrize(
    "answer",
    [
        "x = 1\n2a + b = c",
        "x = 1\n2a - b = c",
        "x = 1\n2a*b = c",
        "x = 1\n2a/b",
        "x = 1\n2(a + b) = c",
        "x = 1\n2(a) + b",
        "x = k +\n2a",
        "x = k(c +\n2b) y",
        "x = 1\n2k x = f",
        "q1 = 1\nq2 = 2\nq3 = 3",
        "1. the forces balance\n2. so x = 1\n3. done",
        "x = 1\nProblem 1 gives x = 2",
        "| x | y |\n|---|---|\n| 1 | 2 |",
        "|x| = 1",
    ],
)
def test_a_later_line_of_an_answer_is_no_label(answer):
    assert answers(f"1a: {answer}") == {"1a": answer}


def test_a_choice_is_no_label():
    assert answers("2a:\n(b)") == {"2a": "(b)"}
    assert answers("2a:\n(a)\n(b)") == {"2a": "(a)\n(b)"}


def test_a_plainer_label_elsewhere_leaves_a_formula_whole():
    assert answers("1a: x = 1\n2a = b + c\n2a: 5") == {"1a": "x = 1\n2a = b + c", "2a": "5"}


def test_a_minus_sign_is_kept_and_one_that_may_be_a_dash_is_doubted():
    assert answers("1a -k/m\n2a 5") == {"1a": "-k/m", "2a": "5"}
    assert answers("1a - -k/m\n2a - 5") == {"1a": "-k/m", "2a": "5"}
    assert answers("1a) - k/m\n2a) 5") == {"1a": "- k/m", "2a": "5"}
    assert answers("**1a** - k/m\n**2a** 5") == {"1a": "- k/m", "2a": "5"}
    assert not any(each.doubt for each in parse_sheet("1a - k/m\n2a - 5", LABELS).answers)
    for text in ("1a - k/m\n2a 5", "1a -k/m\n2a - 5", "1a - k/m\n2a: 5", "1a) - k/m"):
        assert "minus sign" in parse_sheet(text, LABELS).answers[0].doubt


def test_header_lines_may_be_in_markdown():
    sheet = parse_sheet("**Student:** 00123\n- **Version**: B\n## Assignment: ps3\n1a: 5", LABELS)

    assert (sheet.student, sheet.version, sheet.assignment) == ("00123", "B", "ps3")
