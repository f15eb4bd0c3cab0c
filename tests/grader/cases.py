"""The labelled answers: the corpus, the doubtful forms, and further awkward ones."""

import json
from dataclasses import dataclass
from pathlib import Path

from dashpot.grader import check
from dashpot.grader.key import Key

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Case:
    answer: str
    key: Key
    expect: tuple[str, ...]
    meaning: str = ""

    def verdict(self, answer=None):
        """On this case's answer, or on another to the same key."""
        key = self.key
        typed = self.answer if answer is None else answer
        return check(typed, key.text, key.kind, key.symbols, key.varying, key.positive)


def corpus(name):
    for line in (DATA / name).read_text(encoding="utf-8").rstrip().split("\n"):
        row = json.loads(line)
        names = [tuple(row[name]) for name in ("symbols", "varying", "positive")]
        key = Key(row["kind"], row["key"], *names)
        yield Case(row["answer"], key, tuple(row["expect"]), row.get("meaning", ""))


def cases_in(name):
    """The head of awkward.txt explains the format."""
    key = None
    for line in (DATA / name).read_text(encoding="utf-8").split("\n"):
        if line.startswith("## "):
            kind, text, symbols, varying, positive = (part.strip() for part in line[3:].split("|"))
            names = symbols, varying, symbols if positive == "*" else positive
            key = Key(kind, text, *(tuple(group.split()) for group in names))
        elif line and not line.startswith("#"):
            statuses, answer = line.split(" ", 1)
            yield Case(answer.replace("⏎", "\n"), key, tuple(statuses.split("/")))


CORPUS = list(corpus("corpus.jsonl"))
SPECIAL = [*corpus("refused.jsonl"), *cases_in("special.txt")]
DOUBTFUL = list(cases_in("doubtful.txt"))
AWKWARD = [*cases_in("awkward.txt"), *cases_in("sources.txt")]
