"""The grader as a practice page uses it, in the browser. Data come and go as JSON."""

import json
from collections.abc import Iterator

from dashpot.grader.credit import Policy
from dashpot.grader.graded_part import GradedPart
from dashpot.grader.key import Key
from dashpot.grader.kinds.forces.marking import diagrams_under
from dashpot.grader.problem import grade_part, with_decimals_settled
from dashpot.grader.verdict import Verdict
from dashpot.notation.printers.messages import message_pieces


class Checker:
    """Grades one variant again and again. A part is graded anew only after a change up to it."""

    def __init__(self, variant: str) -> None:
        data = json.loads(variant)
        self.keys = {name: Key.from_data(key) for name, key in data["keys"]}
        self.policy = Policy(**data["policy"])
        self.values = data["values"]
        self._latest: list[tuple[str, str, GradedPart]] = []  # answer, verdict as JSON, part

    def check(self, answers: str) -> Iterator[str]:
        """The verdict on each of a list of answers, which are those to the first parts."""
        earlier: dict[str, GradedPart] = {}
        typed = dict(zip(self.keys, json.loads(answers), strict=False))
        for place, (name, answer) in enumerate(with_decimals_settled(self.keys, typed).items()):
            key = self.keys[name]
            if place == len(self._latest) or self._latest[place][0] != answer:
                verdict, part = grade_part(key, answer, earlier, self.policy, self.values)
                self._latest[place:] = [(answer, json.dumps(_shown(verdict, answer, key)), part)]
            _, shown, earlier[name] = self._latest[place]
            yield shown


def _shown(verdict: Verdict, answer: str, key: Key) -> dict[str, object]:
    """The verdict with its words ready to be typeset, and the arrows to mark."""
    vocabulary = key.names.vocabulary
    is_wrong = verdict.status == "incorrect"
    return vars(verdict) | {
        "hint_pieces": message_pieces(verdict.hint, vocabulary),
        "message_pieces": message_pieces(verdict.message, vocabulary),
        "arrows": diagrams_under(verdict.message, answer, key).wrong_places if is_wrong else [],
    }
