"""Every example on the two pages about typed answers is run."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from dashpot.grader import check
from dashpot.grader.algebra.budget import LARGEST_EXPONENT, MOST_TERMS
from dashpot.grader.diagnosis.members import LARGEST_SEARCHED
from dashpot.grader.judge import CHARACTERS_REREAD
from dashpot.notation.finding.kinds.placing import LONGEST_PLACED
from dashpot.notation.tables.spellings import LIMITS
from tests.commands import attempt

DOCS = Path(__file__).parents[2] / "docs"
TYPING, RIGHT = (DOCS / name for name in ("typing-answers.md", "what-counts-as-right.md"))
TYPING_NAMES = "m m_1 k b g L omega_n", "x x_1 theta"
ANY_KEY = {
    **{
        "expression": "g",
        "equation": "x = g",
        "system": "x = g; x_1 = g",
        "values": "x = g; x_1 = g",
    },
    **{"matrix": "[[g, g]]", "vector": "[1, 1]", "set": "1; 2", "quantity": "1 s", "count": "1"},
}


def rows(page, column):
    """Those of every table that has this column."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", page.read_text(encoding="utf-8")):
        head, _, *body = ([c.strip() for c in line.split("|")[1:-1]] for line in table.splitlines())
        if column in head:
            yield from (dict(zip(head, cells, strict=True)) for cells in body)


def codes(cell):
    return re.findall("`([^`]+)`", cell)


def typed(answer, kind="expression"):
    if kind == "inequality":
        return check(answer, "k < 1", "expression", *TYPING_NAMES)
    return check(answer, ANY_KEY[kind], kind, *TYPING_NAMES)


@pytest.mark.parametrize(
    "row", list(rows(TYPING, "it is read as")), ids=lambda row: row["you type"]
)
def test_how_an_answer_is_read(row):
    kind = row.get("kind", "expression")
    readings = {typed(answer, kind).read_as for answer in codes(row["you type"])}

    assert readings == set(codes(row["it is read as"]))
    for other in codes(row.get("for the other meaning, type", "")):
        assert check(other, *readings, "expression", *TYPING_NAMES).status == "incorrect"


@pytest.mark.parametrize("row", list(rows(TYPING, "you are told")), ids=lambda row: row["you type"])
def test_what_a_student_is_told(row):
    assert row["you are told"] in typed(*codes(row["you type"])).message


@pytest.mark.parametrize("row", list(rows(RIGHT, "verdict")), ids=lambda row: row["answer"])
def test_the_verdicts(row):
    texts = *codes(row["answer"]), *codes(row["key"])
    if form := row.get("form"):
        verdict = check(*texts, "expression" if "s" in row["key"] else "quantity", "s", form=form)
    else:
        verdict = check(*texts, row["kind"], "m k b g L a", "x v theta", "m k b g L")

    assert verdict.status == row["verdict"]


def test_the_commands():
    (session,) = re.findall(r"(?s)```console\n(.*?)```", RIGHT.read_text(encoding="utf-8"))
    for example in session.split("$ dashpot ")[1:]:
        command, shown = example.split("\n", 1)

        assert attempt(*shlex.split(command)).out == shown


def test_the_python_example():
    failed, tried = doctest.testfile(str(RIGHT), module_relative=False, encoding="utf-8")

    assert tried and not failed


def test_the_limits():
    names = "characters", "lines", "entries", "brackets", "height", "digits", "primes", "bounds"
    limits = [*map(LIMITS.get, names), LARGEST_EXPONENT, MOST_TERMS, CHARACTERS_REREAD]
    limits += [LONGEST_PLACED, LARGEST_SEARCHED]

    assert [row["at most"] for row in rows(RIGHT, "at most")] == [f"{n:,}" for n in limits]
