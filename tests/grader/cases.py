"""The labelled answers: the corpus, and further awkward ones."""

import json
from dataclasses import dataclass
from pathlib import Path

from dashpot.grader.key import Key

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Case:
    answer: str
    key: Key
    expect: tuple[str, ...]
    meaning: str = ""


def corpus():
    for line in (DATA / "corpus.jsonl").read_text(encoding="utf-8").rstrip().split("\n"):
        row = json.loads(line)
        names = [tuple(row[name]) for name in ("symbols", "varying", "positive")]
        key = Key(row["kind"], row["key"], *names)
        yield Case(row["answer"], key, tuple(row["expect"]), row.get("meaning", ""))


def awkward():
    key = None
    for line in (DATA / "awkward.txt").read_text(encoding="utf-8").split("\n"):
        if line.startswith("## "):
            kind, text, symbols, varying, positive = (part.strip() for part in line[3:].split("|"))
            names = symbols, varying, symbols if positive == "*" else positive
            key = Key(kind, text, *(tuple(group.split()) for group in names))
        elif line and not line.startswith("#"):
            status, answer = line.split(" ", 1)
            yield Case(answer.replace("⏎", "\n"), key, (status,))


CORPUS, AWKWARD = list(corpus()), list(awkward())
