"""The grader in a practice site's worker, beside the one that `dashpot grade` runs."""

import json
import re
from collections import defaultdict
from typing import NamedTuple

from dashpot.documents.html.scripts import script_data
from dashpot.documents.templating import asset
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem, with_decimals_settled
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance
from tests.grader.cases import DATA
from tests.practice.practising import site_data

# As JSON both ways, which is many times quicker than Playwright's own passing of values.
GRADE_ALL = """async (data) => {
  const [variants, cases] = JSON.parse(data);
  const all = [];
  for (const [variant, answers] of cases) {
    const verdicts = [];
    let before = performance.now();
    await graded(variants[variant], answers, (place, verdict) => {
      verdicts.push([verdict, performance.now() - before]);
      before = performance.now();
    });
    all.push(verdicts);
  }
  return JSON.stringify(all);
}"""
SLIP = re.compile(r"\d\.|\*")  # a 3 goes in after it


class Attempt(NamedTuple):
    keys: dict
    answers: dict
    values: dict


def of_cases(cases):
    return [Attempt({"": case.key}, {"": case.answer}, {}) for case in cases]


def _keys(variant):
    return {part.name: variant.issued(part.key) for part in variant.parts if part.key.text}


def of_sheets(name):
    """Whole problems, with words, working and follow-through."""
    answers = defaultdict(dict)
    for line in (DATA / "sheets" / name).read_text(encoding="utf-8").rstrip().split("\n"):
        row = json.loads(line)
        answers[row["problem"], row["sheet"]][row["part"]] = row["answer"]
    variants = {id: load_problem(id).nominal({}) for id in {id for id, _ in answers}}
    return [
        Attempt(_keys(variants[id]), typed, dict(variants[id].parameters))
        for (id, _), typed in sorted(answers.items())
    ]


def of_problem(id):
    """A variant with its keys, and then with a mistake or a slip in each part alone.

    A slip, which no listed mistake gives, sets off diagnosis and follow-through.
    """
    variant = load_problem(id).draw(Chance("two graders"), {})
    keys, values = _keys(variant), {name: float(x) for name, x in variant.parameters.items()}
    right = {name: key.text for name, key in keys.items()}
    wrong = [{name: each.answer} for name, key in keys.items() for each in key.mistakes[:1]]
    wrong += [{name: SLIP.sub(r"\g<0>3", x, count=1)} for name, x in right.items()]
    return [Attempt(keys, right | change, values) for change in ({}, *wrong)]


def bare_page(folder):
    """The address of a page that has the site's grader and nothing else."""
    scripts = [
        asset("sheet", "page.js"),
        *(asset("practice", f"{x}.js") for x in ("files", "grader")),
    ]
    (folder / "bare.html").write_text(
        f'<meta charset="utf-8"><p id="grader"></p><script type="application/json" id="site">'
        f"{script_data(site_data(folder))}</script><script>{''.join(scripts)}</script>",
        encoding="utf-8",
    )
    return (folder / "bare.html").as_uri()


def in_browser(page, attempts):
    """For each attempt, each part's verdict and the milliseconds that it took."""
    variants, cases = {}, []
    for keys, answers, values in attempts:
        data = [(name, key.to_data()) for name, key in keys.items()]
        text = json.dumps({"keys": data, "policy": Policy().to_data(), "values": values})
        cases.append((variants.setdefault(text, len(variants)), [answers.get(x, "") for x in keys]))
    return json.loads(page.evaluate(GRADE_ALL, json.dumps([list(variants), cases])))


def in_python(attempt):
    keys, answers, values = attempt
    return grade_problem(keys, with_decimals_settled(keys, answers), Policy(), values)


def disagreements(attempts, results):
    """Each answer whose verdict differs in any field, with the two values of those fields."""
    for attempt, timed in zip(attempts, results, strict=True):
        for (name, ours), (theirs, _) in zip(in_python(attempt).items(), timed, strict=True):
            fields = json.loads(json.dumps(vars(ours)))
            if found := {x: (v, theirs.get(x)) for x, v in fields.items() if v != theirs.get(x)}:
                yield attempt.answers.get(name), found
