"""The Python reader and the browser's, side by side."""

import json
from random import Random

from dashpot.grader.judge import prepare, public_spec, read_as
from dashpot.notation.grammar import TOSS_UP
from dashpot.notation.source import UnreadableError
from dashpot.notation.spelling import passage_of
from dashpot.problems.catalog import built_in_ids
from dashpot.problems.loading import load_problem
from tests.grader.cases import AWKWARD, CORPUS, DOUBTFUL, SPECIAL
from tests.grader.random_typing import mangled, well_formed

# As JSON both ways, which is many times quicker than Playwright's own passing of values.
READ_ALL = """(data) => {
  const [specs, cases] = JSON.parse(data);
  return JSON.stringify(cases.map(([answer, spec]) => {
    try { return dashpotReader.read(answer, specs[spec]); } catch (fault) { return fault.stack; }
  }));
}"""


def labelled():
    return [(case.answer, case.key) for case in (*CORPUS, *AWKWARD, *DOUBTFUL, *SPECIAL)]


def built_in_answers():
    """The key and the typical mistakes of each part that a browser reads."""
    variants = [load_problem(id).nominal({}) for id in built_in_ids()]
    keys = [part.key for variant in variants for part in variant.parts if public_spec(part.key)]
    return [(text, key) for key in keys for text in (key.text, *(m.answer for m in key.mistakes))]


def random_answers(known, count, seed):
    """Spread evenly over the kinds: a third well-formed, and the rest mangled."""
    random, by_kind = Random(seed), {}
    for answer, key in known:
        by_kind.setdefault(key.kind, []).append((answer, key))
    for number in range(count):
        answer, key = random.choice(random.choice(list(by_kind.values())))
        if number % 3 < 2:
            answer = well_formed(random, key)
        yield mangled(random, answer, key) if number % 3 else answer, key


def in_browser(page, cases):
    places = {key: place for place, key in enumerate(dict.fromkeys(key for _, key in cases))}
    data = [list(map(public_spec, places)), [(answer, places[key]) for answer, key in cases]]
    return json.loads(page.evaluate(READ_ALL, json.dumps(data)))


def disagreements(page, cases):
    """In the reading, in the message of the error, which names its place, or in the toss-ups."""
    found = []
    for (answer, key), seen in zip(cases, in_browser(page, cases), strict=True):
        verdict = read_as(answer, key)
        python = verdict.read_as, verdict.message, _toss_ups(answer, key)
        if isinstance(seen, dict):
            message = seen["error"]["message"] if seen["error"] else ""
            seen = seen["readAs"], message, sorted(seen["tossUps"])
        if seen != python:
            found.append({"kind": key.kind, "answer": answer, "python": python, "browser": seen})
    return found


def _toss_ups(answer, key):
    kind, form = prepare(key)
    try:
        passage = passage_of(answer)
        kind.read(passage, form)
    except UnreadableError:
        return []
    source = passage.source
    return sorted({source.position(index) for index, name in source.doubts if name == TOSS_UP})
