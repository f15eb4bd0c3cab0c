"""The manual is held to the product."""

import re
import shlex
from pathlib import Path

import pytest

from dashpot.generator.assignment.file import Assignment, ProblemEntry
from tests.commands import dashpot, results_of
from tests.interface import commands

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def links_in(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", text_of(page)))
    for address in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        path, _, anchor = address.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links_in(page)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ]

    assert broken == []


def test_every_page_is_linked_to():
    assert set(PAGES[1:]) - {target for page in PAGES for target, _ in links_in(page)} == set()


@pytest.mark.parametrize("name", commands())
def test_the_reference_has_each_command_with_its_flags(name):
    usages = re.findall(rf"^dashpot {name}\b.*(?:\n +.*)*", text_of("docs/commands.md"), re.M)
    shown = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(usages)))
    flags = [set(each.opts) for each in commands()[name].params if each.opts[0].startswith("-")]

    assert usages
    assert [spellings for spellings in flags if not spellings & shown] == []
    assert shown <= set().union(*flags)


def test_every_key_of_an_assignment_is_described():
    described = set(re.findall(r"`\[*(\w+)\]*`", text_of("docs/assignments.md")))

    assert {*Assignment.model_fields, *ProblemEntry.model_fields} - described == set()


def test_the_first_assignment_goes_as_told(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("answers").mkdir()
    files = {"toml": "ps1.toml", "csv": "roster.csv", "text": "answers/00101.txt"}
    for language, block in FENCED.findall(text_of("docs/first-assignment.md")):
        if language in files:
            Path(files[language]).write_text(block, encoding="utf-8")
        else:
            *_, explanation = [dashpot(*shlex.split(line)[1:]) for line in block.splitlines()]
    parts = {part["label"]: part for part in results_of(Path("ps1"))["00101"]["parts"]}

    assert parts["1b"]["score"] == parts["1b"]["points"] / 2
    assert "wrong sign" in explanation
    assert parts["2a"]["mistake"] == "missing-unit and dropped-length"
